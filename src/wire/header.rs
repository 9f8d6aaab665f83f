//! The HTTP headers of MCP, and how body values are mirrored into them.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use http::HeaderMap;
use serde_json::Value;

pub const PROTOCOL_VERSION: &str = "mcp-protocol-version";
pub const SESSION_ID: &str = "mcp-session-id";
pub const METHOD: &str = "mcp-method";
pub const NAME: &str = "mcp-name";
pub const PARAM_PREFIX: &str = "mcp-param-";
pub const LAST_EVENT_ID: &str = "last-event-id";
pub const BEARER: &str = "Bearer";
pub const JSON: &str = "application/json";
pub const EVENT_STREAM: &str = "text/event-stream";

/// A header's first value, if it is text.
pub fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// The items of a header that is a comma-separated list, from all its values that are text.
pub fn list<'a>(headers: &'a HeaderMap, name: &str) -> impl Iterator<Item = &'a str> {
    headers
        .get_all(name)
        .into_iter()
        .filter_map(|list| list.to_str().ok())
        .flat_map(|list| list.split(','))
        .map(str::trim)
}

/// The content type in lower case, without parameters.
pub fn media_type(headers: &HeaderMap) -> Option<String> {
    Some(text(headers, "content-type")?.parse::<mime::Mime>().ok()?.essence_str().to_owned())
}

pub fn is_event_stream(headers: &HeaderMap) -> bool {
    media_type(headers).is_some_and(|media| media == EVENT_STREAM)
}

/// A value as it travels in `Mcp-Name` or `Mcp-Param-*`: plain where that is safe.
pub fn encode(value: &str) -> Cow<'_, str> {
    let plain = value.bytes().all(|byte| matches!(byte, b' '..=b'~')) && value.trim() == value;
    if plain && wrapped(value).is_none() { value.into() } else { wrap(value).into() }
}

/// A value in the Base64 form, whether it needs that or not.
pub fn wrap(value: &str) -> String {
    format!("=?base64?{}?=", BASE64_STANDARD.encode(value))
}

/// The value that a header stands for, unless the header is malformed.
pub fn decode(header: &[u8]) -> Option<Cow<'_, str>> {
    let legal = header.iter().all(|byte| matches!(byte, b'\t' | b' '..=b'~'));
    let header = str::from_utf8(header).ok().filter(|_| legal)?;
    match wrapped(header) {
        Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok().map(Cow::from),
        None => Some(header.into()),
    }
}

fn wrapped(header: &str) -> Option<&str> {
    header.strip_prefix("=?base64?")?.strip_suffix("?=")
}

/// A tool parameter that `x-mcp-header` mirrors into a header.
#[derive(Debug, Clone, PartialEq)]
pub struct Mirrored<'a> {
    /// The whole header name.
    pub header: String,
    /// The property names that lead to the parameter.
    pub path: Vec<&'a str>,
    pub schema: &'a Value,
}

impl Mirrored<'_> {
    /// The text that the header must stand for, or none if the header is to be left out.
    pub fn value(&self, arguments: &Value) -> Option<String> {
        match self.path.iter().fold(arguments, |value, key| &value[key]) {
            Value::String(text) => Some(text.clone()),
            value @ (Value::Number(_) | Value::Bool(_)) => Some(value.to_string()),
            _ => None,
        }
    }
}

/// A `HeaderMap` panics when it outgrows some 24,000 names, and servers refuse far fewer.
const MAX_MIRRORED: usize = 1000;

/// The first mirrored parameters of an input schema that a chain of `properties` reaches.
pub fn mirrored(schema: &Value) -> Vec<Mirrored<'_>> {
    let mut found = Vec::new();
    for (key, property) in super::path::members(&schema["properties"]) {
        if let Some(name) = property["x-mcp-header"].as_str() {
            let header = format!("{PARAM_PREFIX}{}", name.to_ascii_lowercase());
            found.push(Mirrored { header, path: vec![key], schema: property });
        }
        for mut nested in mirrored(property) {
            nested.path.insert(0, key);
            found.push(nested);
        }
    }
    found.truncate(MAX_MIRRORED);
    found
}

/// Whether a client may use a tool: each `x-mcp-header` of its input schema is in a legal place, with a legal name.
pub fn is_mirrorable(schema: &Value) -> bool {
    let (all, mut names) = (mirrored(schema), std::collections::HashSet::new());
    let is_legal = |it: &Mirrored| {
        let is_primitive = matches!(it.schema["type"].as_str(), Some("string" | "integer" | "boolean"));
        is_primitive && it.header != PARAM_PREFIX && http::HeaderName::try_from(&it.header).is_ok()
    };
    all.len() == schema.to_string().matches("\"x-mcp-header\":").count()
        && all.iter().all(|it| is_legal(it) && names.insert(&it.header))
}

/// The usual spelling of a scheme that carries OAuth tokens.
pub fn token_scheme(name: &str) -> Option<&'static str> {
    let of_extensions = crate::extension::definitions().filter_map(|extension| extension.auth_scheme);
    [BEARER].into_iter().chain(of_extensions).find(|scheme| scheme.eq_ignore_ascii_case(name))
}

/// The scheme and the OAuth token in `Authorization`.
pub fn token(headers: &HeaderMap) -> Option<(&'static str, &str)> {
    let (scheme, token) = text(headers, "authorization")?.split_once(' ')?;
    Some((token_scheme(scheme)?, token))
}
