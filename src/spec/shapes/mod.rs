//! The shape of each message in each revision, as `types.yaml` gives it. String formats are left to the monitors.

mod notation;
mod shape;

use std::collections::HashMap;
use std::sync::OnceLock;

use foldhash::fast::FixedState;
use serde_json::Value;

use self::notation::Types;
pub use self::notation::defines_member;
use self::shape::Shape;
pub use self::shape::{Departure, is_integer};
use crate::extension;
use crate::spec::{Revision, code};
use crate::wire::{Kind, Members, Message, Side};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Conformance {
    Fits,
    /// The revision does not define the method for that sender, or has no type of that name.
    UnknownMethod,
    Departs(Departure),
}

/// Whether the revision defines a request or notification of this method for this sender.
pub fn exists(revision: Revision, from: Side, method: &str) -> bool {
    sent_by(revision, from, method).is_some()
}

/// Judges the method and parameters of a request or notification. Pointers start at the message.
pub fn message(revision: Revision, from: Side, message: Message) -> Conformance {
    let Some(method) = message.method().and_then(|method| sent_by(revision, from, method)) else {
        return Conformance::UnknownMethod;
    };
    match (method.result, message.kind()) {
        (Some(_), Kind::Notification) => Conformance::Departs(Departure::new(method.name, r#"lacks "id""#)),
        (None, Kind::Request) => Conformance::Departs(Departure::new(method.name, r#"has an "id""#)),
        _ => named(revision, method.name, message.0),
    }
}

/// Judges the result of a request, or of an input request. Whether that request may be answered with a task or with
/// `input_required` is not a matter of shape.
pub fn result(revision: Revision, request: Message, result: &Value) -> Conformance {
    let method = request.method().unwrap_or_default();
    let Some(usual) = methods(revision).get(method).and_then(|method| method.result) else {
        return Conformance::UnknownMethod;
    };
    let may_ask = || revision.is_modern() && extension::of_method(method).is_none();
    if result.at("resultType") == "input_required" && may_ask() {
        return named(revision, "InputRequiredResult", result);
    }
    let other = extension::ALL.iter().find_map(|extension| extension.result_type(revision, request, result, usual));
    named(revision, other.unwrap_or(usual), result)
}

/// Judges the `error` member of a response, with the `data` that the revision prescribes for its code.
pub fn error(revision: Revision, error: &Value) -> Conformance {
    let particular = match error.at("code").as_i64() {
        Some(code::MISSING_CLIENT_CAPABILITY) => Some("MissingRequiredClientCapabilityError"),
        Some(code::UNSUPPORTED_VERSION) => Some("UnsupportedProtocolVersionError"),
        Some(code::URL_ELICITATION_REQUIRED) => Some("URLElicitationRequiredError"),
        _ => None,
    };
    let mut responses = particular.into_iter().chain(["JSONRPCErrorResponse", "JSONRPCError"]);
    let checked =
        responses.find_map(|name| Some(Types::of(revision).get(name)?.member("error")?.shape.check(name, error)));
    checked.expect("every revision has an error response").err().map_or(Conformance::Fits, Conformance::Departs)
}

/// Judges a value as the type of that official name, such as `ElicitResult`.
pub fn named(revision: Revision, type_name: &str, value: &Value) -> Conformance {
    let Some(shape) = Types::of(revision).get(type_name) else { return Conformance::UnknownMethod };
    shape.check("", value).err().map_or(Conformance::Fits, Conformance::Departs)
}

struct Method {
    name: &'static str,
    /// A notification has none.
    result: Option<&'static str>,
    /// Empty for a method that only travels inside a result.
    senders: Vec<Side>,
}

fn sent_by(revision: Revision, from: Side, method: &str) -> Option<&'static Method> {
    methods(revision).get(method).filter(|method| method.senders.contains(&from))
}

fn methods(revision: Revision) -> &'static HashMap<&'static str, Method, FixedState> {
    static ALL: [OnceLock<HashMap<&str, Method, FixedState>>; Revision::ALL.len()] = [const { OnceLock::new() }; _];
    ALL[revision as usize].get_or_init(|| {
        let types = Types::of(revision);
        let result_of = |stem| match types.get(&format!("{stem}Result")) {
            Some(Shape::Named(name, _)) => name,
            _ => "EmptyResult",
        };
        let mut methods = HashMap::default();
        for (union, sender) in [
            ("ClientRequest", Some(Side::Client)),
            ("ClientNotification", Some(Side::Client)),
            ("ServerRequest", Some(Side::Server)),
            ("ServerNotification", Some(Side::Server)),
            ("InputRequest", None),
        ] {
            let Some(Shape::Named(_, union)) = types.get(union) else { continue };
            for branch in union.branches() {
                let (&Shape::Named(name, _), Some(method)) = (branch, branch.member("method")) else { continue };
                let known = Method { name, result: name.strip_suffix("Request").map(result_of), senders: Vec::new() };
                methods.entry(method.shape.words()[0]).or_insert(known).senders.extend(sender);
            }
        }
        methods
    })
}
