//! OAuth as MCP profiles it: a client that gets tokens, and an authorization server for tests that gives them.

mod access;
mod browser;
pub mod discovery;
mod fetch;
mod flow;
pub mod issuer;
pub mod jwt;
pub mod params;
mod registration;

pub use access::{Access, CompletedLogin, Login, ResourceServer};
#[cfg(feature = "internals")]
pub use fetch::Resolver;
pub use fetch::{Fetch, FetchError, Fetched, Fetcher, Payload, Request, Zone};
pub use flow::{Flow, Grant};
pub use issuer::ISSUER;
pub use params::random_id;
pub use registration::Identity;
