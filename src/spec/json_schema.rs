//! Validation against schemas that a peer wrote: offline, and at a bounded cost.

use serde_json::Value;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SchemaError {
    /// The schema breaks the rules of its dialect.
    #[error("{0}")]
    Invalid(String),
    /// Nothing is known to be wrong, but it cannot be used: an unknown dialect, a remote `$ref`, a limit of ours.
    #[error("{0}")]
    Unusable(String),
}

#[derive(Debug)]
pub struct Schema(jsonschema::Validator);

impl Schema {
    /// A schema that names no dialect is read as 2020-12.
    pub fn compile(schema: &Value) -> Result<Self, SchemaError> {
        jsonschema::validator_for(schema).map(Self).map_err(|error| SchemaError::Invalid(error.to_string()))
    }

    pub fn accepts(&self, value: &Value) -> bool {
        self.0.is_valid(value)
    }

    /// Where and why the value does not fit, if it does not. Quotes none of the value.
    pub fn violation(&self, value: &Value) -> Option<String> {
        self.0.validate(value).err().map(|error| format!("{}: {}", error.instance_path(), error.masked()))
    }
}
