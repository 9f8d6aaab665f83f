//! The JSON-RPC errors that the server answers with.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::spec::code;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Error {
    pub code: i64,
    pub message: String,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub data: Value,
}

impl Error {
    pub fn new(code: i64, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), data: Value::Null }
    }

    pub fn invalid_request(message: impl Into<String>) -> Self {
        Self::new(code::INVALID_REQUEST, message)
    }

    pub fn invalid_params(message: impl Into<String>) -> Self {
        Self::new(code::INVALID_PARAMS, message)
    }

    pub fn missing_capability(required: Value) -> Self {
        Self::new(code::MISSING_CLIENT_CAPABILITY, format!("The client must declare {required}"))
            .with(json!({"requiredCapabilities": required}))
    }

    pub fn with(self, data: Value) -> Self {
        Self { data, ..self }
    }

    pub fn response(&self, id: Option<&Value>) -> Value {
        match id {
            Some(id) => json!({"jsonrpc": "2.0", "id": id, "error": self}),
            None => json!({"jsonrpc": "2.0", "error": self}),
        }
    }
}
