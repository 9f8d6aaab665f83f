//! What every file of rules uses.

pub use serde_json::Value;

pub use super::context::{Context, Topic};
pub use super::json::*;
pub use super::rule::*;
pub use crate::spec::{Level, Revision, code, meta};
pub use crate::wire::pointer_step;
