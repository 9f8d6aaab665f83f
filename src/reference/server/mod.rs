//! A correct MCP server of every revision. It knows no transport and no fault: frames go in, messages come out.

pub(crate) mod call;
pub mod catalog;
pub(crate) mod changes;
mod connection;
mod dispatch;
mod error;
pub(crate) mod input;
pub(crate) mod lists;
mod methods;
mod request_state;
pub(crate) mod revision;
pub(crate) mod script;
mod subscriptions;
mod switch;
pub mod validation;

pub use connection::{Connection, Server};
pub use error::Error;
pub use switch::{Switch, Switches};
