//! What a message must satisfy before any method sees it.

use serde_json::{Value, json};

use super::catalog::CATALOG;
use super::connection::Server;
use super::error::Error;
use super::switch::{Switch, Switches};
use crate::case::pattern;
use crate::spec::{Revision, code, meta, severity};
use crate::wire::{Flaw, Frame, Kind, Message};

/// The largest integer that every JSON parser keeps exactly.
const SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

pub fn parsed(frame: &Frame) -> Result<&Value, Error> {
    let flaw = frame.flaws.iter().find(|flaw| !matches!(flaw, Flaw::DuplicateKey(_)));
    let cause = || flaw.map_or("is not JSON".to_owned(), Flaw::to_string);
    let value = frame.value.as_ref().filter(|_| flaw.is_none());
    let code = if flaw == Some(&Flaw::TooDeep) { code::INVALID_REQUEST } else { code::PARSE_ERROR };
    value.ok_or_else(|| Error::new(code, format!("The message {}", cause())))
}

/// The id, if it is one that a response can carry.
pub fn readable_id(message: Message<'_>) -> Option<&Value> {
    let is_whole = |number: f64| number.fract() == 0.0 && number.abs() <= SAFE_INTEGER;
    message.id().filter(|id| id.is_string() || id.is_i64() || id.is_u64() || id.as_f64().is_some_and(is_whole))
}

pub fn envelope(message: Message, switches: Switches) -> Result<(), Error> {
    let invalid = |problem: &'static str| move || Error::invalid_request(problem);
    if message.kind() != Kind::Response && message.method().is_none() {
        return Err(Error::invalid_request("A request is an object whose method is a string"));
    }
    switches.check(Switch::JsonrpcVersion, message.0["jsonrpc"] == "2.0", invalid("jsonrpc must be \"2.0\""))?;
    if message.kind() != Kind::Request {
        return Ok(());
    }
    switches.check(Switch::RequestId, readable_id(message).is_some(), invalid("An id is a string or an integer"))?;
    let structured = message.0.get("params").is_none_or(|params| params.is_object() || params.is_array());
    switches.check(Switch::Params, structured, invalid("params must be an object"))
}

pub fn has_modern_meta(message: Message) -> bool {
    [meta::PROTOCOL_VERSION, meta::CLIENT_CAPABILITIES].iter().any(|key| message.meta().get(key).is_some())
}

/// The revision in which a stateless request is served.
pub fn modern(server: &Server, message: Message, switches: Switches) -> Result<Revision, Error> {
    let fields = message.meta();
    let supported = server.modern();
    let is_handshake = message.method() == Some("initialize") && !has_modern_meta(message);
    let requested = if is_handshake { &message.params()["protocolVersion"] } else { &fields[meta::PROTOCOL_VERSION] };
    let revision = supported.iter().copied().find(|revision| requested == revision.as_str());
    switches.check(Switch::VersionCheck, revision.is_some() || !requested.is_string(), || {
        Error::new(code::UNSUPPORTED_VERSION, format!("Unsupported protocol version. {}", supported_versions(server)))
            .with(json!({"supported": supported, "requested": requested}))
    })?;
    let complete = fields[meta::PROTOCOL_VERSION].is_string() && fields[meta::CLIENT_CAPABILITIES].is_object();
    switches.check(Switch::RequiredMeta, complete, || {
        let version = meta::PROTOCOL_VERSION;
        let capabilities = meta::CLIENT_CAPABILITIES;
        Error::invalid_params(format!("_meta must hold {version} and {capabilities}. {}", supported_versions(server)))
    })?;
    fields.get(meta::LOG_LEVEL).map_or(Ok(()), |level| log_level(level, switches))?;
    Ok(revision.unwrap_or(Revision::LATEST))
}

/// For an error's message, which may be all that a legacy client shows its user.
pub fn supported_versions(server: &Server) -> String {
    let revisions: Vec<_> = server.modern().into_iter().map(Revision::as_str).collect();
    format!("This server speaks {}.", revisions.join(", "))
}

pub(super) fn log_level(level: &Value, switches: Switches) -> Result<(), Error> {
    let known = severity(level).is_some();
    switches.check(Switch::ValidLogLevel, known, || Error::invalid_params("There is no such log level"))
}

pub(super) fn params(method: &str, params: &Value, switches: Switches) -> Result<(), Error> {
    let mut shapes = ["*", method].into_iter().filter_map(|name| CATALOG.params.get(name));
    let Some(wrong) = shapes.find_map(|shape| pattern::compare(shape, Some(params)).err()) else { return Ok(()) };
    let at: String = wrong.path.iter().map(|step| format!(".{step}")).collect();
    switches
        .check(Switch::Params, false, || Error::invalid_params(format!("Expected {} at params{at}", wrong.expected)))
}
