//! A view of a JSON value as a JSON-RPC message.

use serde_json::Value;

/// The kind of a message, judged by its members alone. It may still be malformed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Request,
    Notification,
    Response,
    Other,
}

#[derive(Debug, Clone, Copy)]
pub struct Message<'a>(pub &'a Value);

impl<'a> Message<'a> {
    pub fn kind(self) -> Kind {
        let has = |member| self.0.member(member).is_some();
        match (has("method"), has("id")) {
            (true, true) => Kind::Request,
            (true, false) => Kind::Notification,
            _ if has("result") || has("error") => Kind::Response,
            _ => Kind::Other,
        }
    }

    /// The id, unless it is absent or null.
    pub fn id(self) -> Option<&'a Value> {
        self.0.member("id").filter(|id| !id.is_null())
    }

    pub fn method(self) -> Option<&'a str> {
        self.0.at("method").as_str()
    }

    /// The parameters, or null.
    pub fn params(self) -> &'a Value {
        self.0.at("params")
    }

    /// The `_meta` of the parameters or of the result, or null.
    pub fn meta(self) -> &'a Value {
        self.result().unwrap_or_else(|| self.params()).at("_meta")
    }

    pub fn result(self) -> Option<&'a Value> {
        self.0.member("result")
    }

    /// The error, unless it is absent or null.
    pub fn error(self) -> Option<&'a Value> {
        self.0.member("error").filter(|error| !error.is_null())
    }

    pub fn error_code(self) -> Option<i64> {
        self.0.at("error").at("code").as_i64()
    }

    /// The tool, prompt or resource that a request addresses.
    pub fn subject(self) -> Option<&'a str> {
        match self.method()? {
            "tools/call" | "prompts/get" => self.params().at("name").as_str(),
            "resources/read" => self.params().at("uri").as_str(),
            _ => None,
        }
    }
}

/// Up to this many members, comparing the keys is quicker than hashing one.
const FEW: usize = 8;

/// Quick access to the members of small objects, for the code that every message passes.
pub trait Members {
    /// The same as `get`.
    fn member(&self, key: &str) -> Option<&Value>;

    /// The same as indexing: null for what is not there.
    #[inline]
    fn at(&self, key: &str) -> &Value {
        self.member(key).unwrap_or(&Value::Null)
    }
}

impl Members for Value {
    #[inline]
    fn member(&self, key: &str) -> Option<&Value> {
        match self.as_object()? {
            members if members.len() > FEW => members.get(key),
            members => members.iter().find(|(name, _)| *name == key).map(|(_, member)| member),
        }
    }
}
