//! A reply that turns a request down, and what its words say about why.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::log::Log;
use crate::spec::code;
use crate::verdict::shorten;
use crate::wire::{Event, Members, Side};

static LIMIT: LazyLock<Regex> = LazyLock::new(|| {
    let too_many = "too many (?:[a-z]+ ){0,2}(?:requests|calls|invocations|sessions|connections|subscriptions|streams)";
    let words = "rate.?limit|quota|throttl|slow down|too (?:fast|often|frequent|soon)|overloaded|server (?:is )?busy";
    Regex::new(&format!("(?i-u:{})", [too_many, words].join("|").replace('.', "[ _-]"))).unwrap()
});

/// Two refusals for the same reason are equal, whatever counts and times they name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Refusal {
    /// An HTTP status of 400 or more.
    pub status: Option<u16>,
    pub code: Option<i64>,
    /// The start of its message, without digits.
    words: String,
}

impl Refusal {
    /// A JSON-RPC error, a tool error or an HTTP error, if the reply is one.
    pub fn of(log: &Log) -> Option<Self> {
        let (status, response) = (log.status().filter(|status| *status >= 400), log.response());
        let tool_error = response.and_then(|it| it.result()).filter(|result| result.at("isError") == true);
        let text = match (response.and_then(|it| it.error()), tool_error) {
            (Some(error), _) => text(error.get("message").unwrap_or(error)),
            (_, Some(result)) => text(&result["content"][0]["text"]),
            _ if status.is_none() => return None,
            _ => {
                let body = log.events.iter().filter(|event| event.from == Side::Server).find_map(Event::frame);
                body.map(|it| String::from_utf8_lossy(&it.bytes[..it.bytes.len().min(200)]).into()).unwrap_or_default()
            }
        };
        let words = text.chars().filter(|it| !it.is_ascii_digit()).collect();
        Some(Self { status, code: response.and_then(|it| it.error_code()), words })
    }

    /// Whether it says that too much was sent. The errors that find fault with a request do not, whatever they quote.
    pub fn names_a_limit(&self) -> bool {
        let is_about_request = matches!(self.code, Some(code::METHOD_NOT_FOUND | code::INVALID_PARAMS));
        self.code == Some(429) || (!is_about_request && LIMIT.is_match(&self.words))
    }

    /// Whether its code is one with which no server says that it is busy, or that its data has changed.
    pub fn is_about_protocol(&self) -> bool {
        use code::*;
        matches!(
            self.code,
            Some(
                PARSE_ERROR
                    | INVALID_REQUEST
                    | METHOD_NOT_FOUND
                    | HEADER_MISMATCH
                    | MISSING_CLIENT_CAPABILITY
                    | UNSUPPORTED_VERSION
            )
        )
    }

    /// Whether it may say that the server does not know the session. Many servers say so with 400.
    pub fn may_be_about_session(&self) -> bool {
        let words = self.words.to_lowercase();
        match (self.status, self.code) {
            (Some(404), Some(code::METHOD_NOT_FOUND | code::INVALID_PARAMS | code::RESOURCE_NOT_FOUND)) => {
                words.contains("session")
            }
            (Some(400), _) => words.contains("session") && !words.contains("initializ"),
            (status, _) => status == Some(404),
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().map(|text| shorten(text, 200)).unwrap_or_default()
}
