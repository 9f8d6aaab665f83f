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

use super::rule::Rule;
use crate::extension;

pub fn all() -> impl Iterator<Item = &'static Rule> {
    let core = [
        framing::RULES,
        envelope::RULES,
        errors::RULES,
        results::RULES,
        metadata::RULES,
        lifecycle::RULES,
        capabilities::RULES,
        lists::RULES,
        caching::RULES,
        tools::RULES,
        content::RULES,
        logging::RULES,
        progress::RULES,
        cancellation::RULES,
        subscriptions::RULES,
        mrtr::RULES,
        elicitation::RULES,
        sampling::RULES,
        http::RULES,
        streams::RULES,
        deprecated::RULES,
        client::RULES,
        client_http::RULES,
        client_answers::RULES,
    ];
    core.into_iter().chain(extension::ALL.iter().map(|extension| extension.rules())).flatten()
}
