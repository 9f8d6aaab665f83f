//! How a command or a request ends, in the form that a driver reports.

use serde_json::{Value, json};

/// A result, or an error with a `message` and, if a server gave one, its `code`.
pub type Outcome<T = Value> = Result<T, Value>;

pub fn failure(message: impl ToString) -> Value {
    json!({"message": message.to_string()})
}
