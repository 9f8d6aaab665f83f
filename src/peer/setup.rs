//! What kind of client a connection is.

use serde_json::{Value, json};

use super::envelope::all_capabilities;
use crate::generate::{self, Choice};
use crate::spec::{Revision, code};

#[derive(Debug, Clone)]
pub struct Setup {
    pub revision: Revision,
    pub capabilities: Value,
    /// How the server's own requests are answered.
    pub input: Choice,
    /// Whether a legacy HTTP client keeps a GET stream open.
    pub listen: bool,
    /// Whether it makes unjudged HTTP requests to the URL of an HTTP+SSE server, instead of opening the stream.
    pub bare: bool,
}

impl Setup {
    pub fn new(revision: Revision) -> Self {
        Self { revision, capabilities: all_capabilities(revision), input: Choice::Accept, listen: true, bare: false }
    }

    /// The result or the error that a client with these capabilities gives to a request of the server's.
    pub fn answer(&self, request: &Value) -> Result<Value, Value> {
        let feature = request["method"].as_str().and_then(|method| method.split('/').next()).unwrap_or_default();
        generate::answer(request, self.input, self.revision)
            .filter(|_| feature == "ping" || self.capabilities[feature].is_object())
            .ok_or_else(|| json!({"code": code::METHOD_NOT_FOUND, "message": "Method not found"}))
    }
}
