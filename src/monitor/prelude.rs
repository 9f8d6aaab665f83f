//! What every file of rules uses.

pub use serde_json::Value;

pub use super::context::{Context, Topic};
pub use super::json::*;
pub use super::rule::*;
pub(crate) use crate::spec::{Level, Revision, code, meta};
pub(crate) use crate::wire::pointer_step;
