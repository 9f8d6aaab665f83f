//! A request for a tool, a prompt or a resource that ended in an error, and whether an exception was behind it.

use iri_string::types::UriStr;
use percent_encoding::percent_decode_str;
use regex::regex;
use serde_json::Value;

use super::usage::Definition;
use super::wording;
use crate::monitor::context::Context;
use crate::monitor::conversation::Call;
use crate::monitor::json::{items, members};
use crate::spec::{LOG_LEVELS, code, meta};
use crate::verdict::exception::Exception;
use crate::verdict::shorten;
use crate::wire::Members;

const TEXT_CHARS: usize = 8192;

#[derive(Debug)]
pub struct Failure {
    /// What the caller was told.
    pub text: String,
    /// Nothing for a result with `isError`.
    pub code: Option<i64>,
    /// Nothing was wrong with the request, as far as the server has said what it takes.
    pub is_valid: bool,
    /// The same item has worked on this connection, with other arguments.
    pub works_otherwise: bool,
    /// What the server logged about it.
    pub exception: Option<Exception>,
}

impl Failure {
    pub fn of(cx: &Context, call: &Call, definition: Option<&Definition>) -> Option<Self> {
        let text = match (cx.message.error(), cx.message.result()) {
            (Some(error), _) => {
                let details = [error.at("data")].into_iter().chain(members(error.at("data")).map(|(_, it)| it));
                joined([error.at("message")].into_iter().chain(details))
            }
            (_, Some(result)) if result.at("isError") == true => {
                joined(items(result.at("content")).iter().map(|block| block.at("text")))
            }
            _ => return None,
        };
        let is_valid = cx.revision.is_some() && is_valid(call, definition);
        Some(Self { text, code: cx.message.error_code(), is_valid, works_otherwise: false, exception: None })
    }

    pub fn first_line(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_end()
    }

    /// Whether the error is of the kind in which an exception can end. Other codes are chosen on purpose.
    pub fn may_be_exception(&self) -> bool {
        self.code.is_none_or(|code| [code::INTERNAL_ERROR, 0, -32000].contains(&code))
    }

    /// Many calls may be in flight, so a logged exception is this one's only if the error repeats it, or says nothing.
    pub(super) fn is_about(&self, exception: &Exception) -> bool {
        let is_of_a_task = regex!(r"(?i-u)never retrieved|exception in (thread|callback)").is_match(&exception.heading);
        let is_hidden = wording::says_nothing(self.first_line()) && !is_of_a_task;
        self.may_be_exception() && (is_hidden || exception.chain().any(|exception| self.repeats(exception)))
    }

    pub fn repeats(&self, exception: &Exception) -> bool {
        // A log may break or cut a long message.
        const DISTINCTIVE: usize = 30;
        let text = exception.text.trim_end_matches('…').trim();
        let is_inside = || self.text.find(text).is_some_and(|at| at > 0);
        !text.is_empty() && (self.first_line().ends_with(text) || (text.len() >= DISTINCTIVE && is_inside()))
    }
}

fn joined<'a>(texts: impl Iterator<Item = &'a Value>) -> String {
    Vec::from_iter(texts.filter_map(Value::as_str).take(4).map(|text| shorten(text, TEXT_CHARS))).join("\n")
}

fn is_valid(call: &Call, definition: Option<&Definition>) -> bool {
    let params = call.params();
    let is_usual = |(key, value): (&str, &Value)| match key {
        "name" | "uri" | "requestState" => value.is_string(),
        "arguments" => value.is_object(),
        "_meta" => value.is_object() && members(value).all(is_usual_meta),
        "inputResponses" => value.is_object() && members(value).all(|(_, answer)| members(answer).next().is_some()),
        _ => false,
    };
    let fits = || match params.at("uri").as_str().filter(|_| call.method() == "resources/read") {
        Some(uri) => {
            UriStr::new(uri).is_ok() && url::Url::parse(uri).is_ok() && percent_decode_str(uri).decode_utf8().is_ok()
        }
        None => definition.is_some_and(|definition| definition.accepts(params.member("arguments"))),
    };
    call.well_formed && !call.truncated && call.cancel.is_none() && members(params).all(is_usual) && fits()
}

fn is_usual_meta((key, value): (&str, &Value)) -> bool {
    match key {
        meta::CLIENT_CAPABILITIES => value.is_object() && members(value).all(|(_, it)| it.is_object()),
        meta::CLIENT_INFO => value.at("name").is_string() && value.at("version").is_string(),
        meta::LOG_LEVEL => LOG_LEVELS.iter().any(|level| value == level),
        meta::PROGRESS_TOKEN => value.is_string() || value.as_i64().is_some_and(|token| i32::try_from(token).is_ok()),
        _ => key == meta::PROTOCOL_VERSION,
    }
}
