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
mod framing;
pub mod handlers;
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
mod tools;

use std::convert::identity;
use std::sync::LazyLock;

use super::rule::{Area, Rule};
use crate::extension;

static AREAS: &[Area] = &[
    (framing::RULES, Rule::any_traffic),
    (envelope::RULES, identity),
    (errors::RULES, identity),
    (results::RULES, identity),
    (metadata::RULES, identity),
    (lifecycle::RULES, Rule::legacy),
    (capabilities::RULES, identity),
    (lists::RULES, identity),
    (caching::RULES, Rule::modern),
    (tools::RULES, |rule| rule.needs("tools")),
    (handlers::RULES, identity),
    (content::RULES, identity),
    (logging::RULES, identity),
    (progress::RULES, identity),
    (cancellation::RULES, identity),
    (subscriptions::MODERN, Rule::modern),
    (subscriptions::LEGACY, Rule::legacy),
    (mrtr::RULES, Rule::modern),
    (elicitation::RULES, identity),
    (sampling::RULES, identity),
    (http::RULES, Rule::http),
    (streams::RULES, Rule::http),
    (deprecated::RULES, identity),
    (client::RULES, Rule::client),
    (client_http::RULES, |rule| rule.http().client()),
    (client_answers::RULES, Rule::client),
];

pub static ALL: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let areas = AREAS.iter().chain(extension::definitions().flat_map(|extension| extension.rules));
    areas.flat_map(|(rules, shared)| rules.iter().copied().map(*shared)).collect()
});
