//! OAuth as MCP profiles it: a client that gets tokens, and an authorization server that gives them.

mod access;
mod browser;
pub mod discovery;
mod duty;
mod flow;
mod grant;
pub mod issuer;
pub mod jwt;
mod web;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Map, Value};

pub use access::{Access, Door, ISSUER, Login, Session};
pub use duty::{Conduct, Duty};
pub use flow::{Flow, Identity};
pub use grant::Grant;
pub use web::{Miss, Page, Resolver, Web, Zone};

/// A value that cannot be guessed, and is long enough for a PKCE verifier.
pub fn random_id() -> String {
    let random = ring::rand::generate::<[u8; 32]>(&ring::rand::SystemRandom::new());
    BASE64_URL_SAFE_NO_PAD.encode(random.expect("the system has randomness").expose())
}

/// The `S256` challenge of a PKCE verifier.
fn s256(verifier: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(ring::digest::digest(&ring::digest::SHA256, verifier.as_bytes()))
}

/// Seconds since 1970, as tokens count time.
pub fn now() -> u64 {
    std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// A query or a form as an object.
pub fn decode_form(form: &[u8]) -> Value {
    url::form_urlencoded::parse(form).collect()
}

/// The members of an object that are text, as a query or a form.
pub fn encode_form(params: &Value) -> String {
    let pairs = params.as_object().into_iter().flatten().filter_map(|(name, value)| Some((name, value.as_str()?)));
    url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

/// A URL with more parameters in its query.
pub fn with_query(mut url: url::Url, params: &Value) -> url::Url {
    let parts = [url.query().unwrap_or_default().to_owned(), encode_form(params)];
    let query = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("&");
    url.set_query(Some(&*query).filter(|query| !query.is_empty()));
    url
}

/// The strings of a list.
pub fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// An object with some members replaced. Null leaves one out.
pub fn amended(mut object: Value, changes: &Map<String, Value>) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.extend(changes.clone());
        members.retain(|_, member| !member.is_null());
    }
    object
}
