//! What the specification says, as data: revisions, wire names, clauses and message shapes.

pub mod clauses;
pub mod json_schema;
mod names;
mod revision;
mod scope;
pub mod shapes;
mod uri_template;

pub use names::{LISTS, LOG_LEVELS, List, Subscribable, code, is_cacheable, meta, severity};
pub use revision::Revision;
pub use scope::{Check, Level, Scope, Transport};
pub use uri_template::uri_template;
