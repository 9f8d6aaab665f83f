//! OAuth's parameters as a JSON object, whether they travel in a query, a form or a JSON body.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Map, Value};
use url::{Url, form_urlencoded};

use crate::wire::path::{items, members};

pub fn decode_form(form: &[u8]) -> Value {
    form_urlencoded::parse(form).collect()
}

pub fn decode_query(query: Option<&str>) -> Value {
    decode_form(query.unwrap_or_default().as_bytes())
}

/// Leaves out the members that are not text.
pub fn encode_form(params: &Value) -> String {
    let pairs = members(params).filter_map(|(name, value)| Some((name, value.as_str()?)));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

/// A URL with more parameters in its query.
pub fn with_query(mut url: Url, params: &Value) -> Url {
    let parts = [url.query().unwrap_or_default().to_owned(), encode_form(params)];
    let query = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("&");
    url.set_query(Some(&*query).filter(|query| !query.is_empty()));
    url
}

/// The strings of a list.
pub fn strings(list: &Value) -> impl Iterator<Item = &str> {
    items(list).iter().filter_map(Value::as_str)
}

/// The scopes that a request asks for, or that a token's claims grant.
pub fn scopes(params: &Value) -> impl Iterator<Item = &str> {
    params["scope"].as_str().unwrap_or_default().split_whitespace()
}

/// An object with some members replaced. Null leaves one out.
pub fn with_overrides(mut object: Value, overrides: &Map<String, Value>) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.extend(overrides.clone());
        members.retain(|_, member| !member.is_null());
    }
    object
}

/// A value that cannot be guessed, long enough for a PKCE verifier.
pub fn random_id() -> String {
    let random = ring::rand::generate::<[u8; 32]>(&ring::rand::SystemRandom::new());
    BASE64_URL_SAFE_NO_PAD.encode(random.expect("the system has randomness").expose())
}

/// A SHA-256 hash as OAuth writes it, such as the PKCE challenge of a verifier.
pub fn s256(verifier: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(ring::digest::digest(&ring::digest::SHA256, verifier.as_bytes()))
}
