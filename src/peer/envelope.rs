//! What a revision wants around each message: ids, `_meta` and HTTP headers.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderMap, HeaderName, HeaderValue, Method};
use serde_json::{Map, Value, json};

use super::policy::Guard;
use crate::case::template::{ABSENT, overlay, plain};
use crate::spec::{Revision, meta};
use crate::wire::{Members, Message, header};

/// Who sends. Each sender numbers its own requests, so that ids do not depend on how cases interleave.
#[derive(Debug, Default)]
pub struct Sender {
    pub case: Option<Arc<str>>,
    /// It renews a session, which all other requests wait for.
    pub(super) is_urgent: bool,
    block: u64,
    sent: AtomicU64,
}

impl Sender {
    pub fn of_case(id: &str, position: usize) -> Self {
        Self { case: Some(id.into()), block: position as u64 + 1, ..Self::default() }
    }

    pub(super) fn urgent() -> Self {
        Self { is_urgent: true, block: 90_000, ..Self::default() }
    }

    /// Ids below 1000 are left to cases that choose their own.
    pub fn next_id(&self) -> u64 {
        self.id(self.sent.fetch_add(1, Ordering::Relaxed))
    }

    pub fn last_id(&self) -> u64 {
        self.id(self.sent.load(Ordering::Relaxed).saturating_sub(1))
    }

    fn id(&self, count: u64) -> u64 {
        (self.block + 1) * 1000 + count % 1000 + count / 1000 * 100_000_000
    }
}

pub fn client_info() -> Value {
    json!({"name": "mcproof", "version": env!("CARGO_PKG_VERSION")})
}

/// Everything that a server might ask of a client in this revision.
pub fn all_capabilities(revision: Revision) -> Value {
    match revision {
        Revision::V2024_11_05 | Revision::V2025_03_26 => json!({"roots": {}, "sampling": {}}),
        Revision::V2025_06_18 => json!({"roots": {}, "sampling": {}, "elicitation": {}}),
        _ => json!({"roots": {}, "sampling": {"tools": {}, "context": {}}, "elicitation": {"form": {}, "url": {}}}),
    }
}

/// Lays a filled template over the envelope, and replaces keys of `_meta`. Without an id, it is a notification.
pub fn wrap(revision: Revision, capabilities: &Value, id: Option<u64>, template: Value, changes: Value) -> Value {
    let mut members = Map::with_capacity(4);
    members.insert("jsonrpc".into(), "2.0".into());
    id.and_then(|id| members.insert("id".into(), id.into()));
    members.insert("method".into(), Value::Null);
    let mut message = Value::Object(members);
    if template.at("method") == "initialize" {
        let version = revision.min(Revision::LEGACY);
        message["params"] =
            json!({"protocolVersion": version, "capabilities": capabilities, "clientInfo": client_info()});
    } else if revision.is_modern() && id.is_some() {
        message["params"] = json!({"_meta": {
            meta::PROTOCOL_VERSION: revision,
            meta::CLIENT_CAPABILITIES: capabilities,
            meta::CLIENT_INFO: client_info(),
        }});
    }
    // Merging would add capabilities that the template leaves out.
    if Message(&template).params().at("_meta").member(meta::CLIENT_CAPABILITIES).is_some() {
        overlay(&mut message, json!({"params": {"_meta": {meta::CLIENT_CAPABILITIES: ABSENT}}}));
    }
    overlay(&mut message, template);
    if let Value::Object(changes) = changes {
        for (key, value) in changes {
            let prefixed = [meta::PROTOCOL_VERSION, meta::CLIENT_CAPABILITIES, meta::CLIENT_INFO, meta::LOG_LEVEL];
            let key = prefixed.into_iter().find(|long| long.rsplit('/').next() == Some(&key)).unwrap_or(&key);
            overlay(&mut message, json!({"params": {"_meta": {key: ABSENT}}}));
            overlay(&mut message, json!({"params": {"_meta": {key: value}}}));
        }
    }
    if message.at("method").is_null() {
        overlay(&mut message, json!({"method": ABSENT}));
    }
    message
}

/// What a legacy server's response to `initialize` fixed.
#[derive(Debug, Clone, Default)]
pub struct Session {
    pub id: Option<HeaderValue>,
    pub version: Option<String>,
    /// No case has sent the handshake itself, so another would do as well.
    pub is_renewable: bool,
}

/// The headers that a conforming client would send with this message.
pub fn headers(revision: Revision, session: &Session, guard: &Guard, verb: &Method, message: Message) -> HeaderMap {
    let mut headers = HeaderMap::new();
    let mut set = |name: &str, value: &str| {
        if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::from_str(value)) {
            headers.insert(name, value);
        }
    };
    if verb == Method::GET {
        set(ACCEPT.as_str(), header::EVENT_STREAM);
    } else {
        set(ACCEPT.as_str(), "application/json, text/event-stream");
    }
    if verb == Method::POST {
        set(CONTENT_TYPE.as_str(), header::JSON);
    }
    if message.method() == Some("initialize") {
        return headers;
    }
    if revision.is_modern() {
        set(header::PROTOCOL_VERSION, message.meta()[meta::PROTOCOL_VERSION].as_str().unwrap_or(revision.as_str()));
        message.method().inspect(|method| set(header::METHOD, method));
        crate::extension::header_name(message).inspect(|name| set(header::NAME, &header::encode(name)));
        let tool = message.subject().filter(|_| message.method() == Some("tools/call"));
        if let Some(schema) = tool.and_then(|name| guard.input_schema(name)) {
            for parameter in header::mirrored(&schema) {
                if let Some(value) = parameter.value(&message.params()["arguments"]) {
                    set(&parameter.header, &header::encode(&value));
                }
            }
        }
    } else if let Some(version) = session.version.as_deref().filter(|_| revision >= Revision::V2025_06_18) {
        set(header::PROTOCOL_VERSION, version);
    }
    headers.extend(session.id.clone().map(|id| (HeaderName::from_static(header::SESSION_ID), id)));
    headers
}

/// Applies a filled map of header names to values. Characters up to U+00FF are sent as single bytes.
pub fn replace_headers(headers: &mut HeaderMap, changes: &Value) -> Result<(), String> {
    for (name, value) in changes.as_object().into_iter().flatten() {
        let name = HeaderName::try_from(name).map_err(|_| format!("`{name}` is not a header name"))?;
        headers.remove(&name);
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for value in values.iter().filter(|value| *value != ABSENT).map(|value| plain(value.clone())) {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let latin1: Result<Vec<u8>, _> = text.chars().map(u8::try_from).collect();
            let value = HeaderValue::from_bytes(&latin1.unwrap_or_else(|_| text.into_bytes()));
            headers.append(&name, value.map_err(|_| format!("HTTP cannot carry the value of `{name}`"))?);
        }
    }
    Ok(())
}
