//! The rules, a file for each area of the specification.

mod caching;
mod cancellation;
mod capabilities;
mod client;
mod client_answers;
mod client_http;
mod content;
mod deprecated;
mod elicitation;
mod envelope;
mod errors;
mod formats;
mod framing;
mod http;
mod lifecycle;
mod lists;
mod logging;
mod metadata;
mod mrtr;
mod progress;
mod results;
mod sampling;
mod streams;
mod subscriptions;
mod tasks;
mod tools;

use super::rule::Rule;

/// What every file of rules uses.
mod prelude {
    pub use serde_json::Value;

    pub use crate::monitor::json::*;
    pub use crate::monitor::rule::*;
    pub use crate::monitor::seen::{Seen, Topic};
    pub use crate::spec::{Level, Revision, code, meta};
    pub use crate::wire::pointer_step;
}

pub fn all() -> impl Iterator<Item = &'static Rule> {
    let base = [framing::RULES, envelope::RULES, errors::RULES, results::RULES, metadata::RULES];
    let opening = [lifecycle::RULES, capabilities::RULES];
    let features = [lists::RULES, caching::RULES, tools::RULES, content::RULES, logging::RULES];
    let patterns = [progress::RULES, cancellation::RULES, subscriptions::RULES, tasks::RULES];
    let asking = [mrtr::RULES, elicitation::RULES, sampling::RULES];
    let rest = [http::RULES, streams::RULES, deprecated::RULES];
    let clients = [client::RULES, client_http::RULES, client_answers::RULES];
    base.into_iter().chain(opening).chain(features).chain(patterns).chain(asking).chain(rest).chain(clients).flatten()
}
