//! The checks on the headers of an HTTP request.

use http::{HeaderMap, StatusCode};
use serde_json::Value;

use crate::reference::server::catalog::CATALOG;
use crate::reference::server::{Error, Server, Switch, Switches, validation};
use crate::spec::{Revision, code, meta};
use crate::transport::listen::is_loopback;
use crate::wire::{Message, header};

/// An HTTP error, with the JSON-RPC error that is its body.
pub type Refusal = (StatusCode, Error);

pub fn refuse(status: StatusCode, problem: &str) -> impl FnOnce() -> Refusal {
    move || (status, Error::invalid_request(problem))
}

/// Keeps web pages out, also those that reach this machine by DNS rebinding.
pub fn origin(headers: &HeaderMap, switches: Switches) -> Result<(), Refusal> {
    let is_local = |name, scheme| {
        let mut values = headers.get_all(name).iter();
        values.all(|value| value.to_str().is_ok_and(|value| is_loopback(&format!("{scheme}{value}"))))
    };
    switches.check(
        Switch::Origin,
        is_local("origin", ""),
        refuse(StatusCode::FORBIDDEN, "This Origin is not allowed"),
    )?;
    switches.check(Switch::Host, is_local("host", "http://"), refuse(StatusCode::FORBIDDEN, "This Host is not allowed"))
}

pub fn accept(headers: &HeaderMap, types: &[&str], switches: Switches) -> Result<(), Refusal> {
    let ranges: Vec<mime::Mime> = header::list(headers, "accept").filter_map(|range| range.parse().ok()).collect();
    let covers =
        |range: &mime::Mime, wanted: &str| wanted.starts_with(range.essence_str().trim_end_matches(['*', '/']));
    let holds = !headers.contains_key("accept") || types.iter().all(|wanted| ranges.iter().any(|r| covers(r, wanted)));
    let problem = format!("Accept must list {}", types.join(", "));
    switches.check(Switch::Accept, holds, refuse(StatusCode::NOT_ACCEPTABLE, &problem))
}

pub fn content_type(headers: &HeaderMap, switches: Switches) -> Result<(), Refusal> {
    let is_json = header::media_type(headers).is_some_and(|media| media == header::JSON);
    let refusal = refuse(StatusCode::UNSUPPORTED_MEDIA_TYPE, "The body must be application/json");
    switches.check(Switch::ContentType, is_json, refusal)
}

/// Holds the headers of a stateless request against the values in its body that they mirror.
pub fn mirrors(server: &Server, headers: &HeaderMap, request: Message, switches: Switches) -> Result<(), Error> {
    let mirror = |name: &str, present: Switch, equal: Switch, body: &Value| {
        let mismatch = |problem| move || Error::new(code::HEADER_MISMATCH, format!("The {name} header {problem}"));
        switches.check(present, body.is_null() || headers.contains_key(name), mismatch("is missing"))?;
        headers.get_all(name).iter().try_for_each(|value| {
            let may_be_wrapped = matches!(equal, Switch::NameHeaderMatch | Switch::ParamHeaderMatch);
            let text = match may_be_wrapped && switches.is_enabled(Switch::HeaderDecoding) {
                true => header::decode(value.as_bytes()),
                false => value.to_str().ok().map(Into::into),
            };
            switches.check(Switch::HeaderEncoding, text.is_some(), mismatch("is malformed"))?;
            let is_equal = text.is_none_or(|text| stands_for(&text, body, switches));
            switches.check(equal, is_equal, mismatch("contradicts the body"))
        })
    };
    switches.check(Switch::VersionHeader, headers.contains_key(header::PROTOCOL_VERSION), || {
        let problem =
            format!("The {} header is missing. {}", header::PROTOCOL_VERSION, validation::supported_versions(server));
        Error::new(code::HEADER_MISMATCH, problem)
    })?;
    // A body that lacks a value gets the error for that, which says more.
    if let version @ Value::String(_) = &request.meta()[meta::PROTOCOL_VERSION] {
        mirror(header::PROTOCOL_VERSION, Switch::VersionHeader, Switch::VersionHeaderMatch, version)?;
    }
    mirror(header::METHOD, Switch::MethodHeader, Switch::MethodHeaderMatch, &request.0["method"])?;
    let Some(name) = crate::extension::header_name(request) else { return Ok(()) };
    mirror(header::NAME, Switch::NameHeader, Switch::NameHeaderMatch, &name.into())?;
    let tool = CATALOG.tool(name, Revision::LATEST).filter(|_| request.method() == Some("tools/call"));
    for parameter in tool.into_iter().flat_map(|tool| header::mirrored(tool.member("inputSchema"))) {
        let value = parameter.path.iter().fold(&request.params()["arguments"], |value, key| &value[key]);
        if !(value.is_object() || value.is_array()) {
            mirror(&parameter.header, Switch::ParamHeader, Switch::ParamHeaderMatch, value)?;
        }
    }
    Ok(())
}

fn stands_for(text: &str, value: &Value, switches: Switches) -> bool {
    match value {
        Value::String(value) => text == value,
        Value::Number(number) if switches.is_enabled(Switch::NumericHeaders) => text.parse().ok() == number.as_f64(),
        Value::Number(_) | Value::Bool(_) => text.parse::<Value>().is_ok_and(|parsed| parsed == *value),
        _ => false,
    }
}
