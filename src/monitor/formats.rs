//! Tests of strings and results that the rules of several areas share.

use iri_string::types::{IriStr, UriStr};
use regex::regex;

use super::prelude::*;

pub const URI_GRADING: &str = "A URI whose only fault is unencoded text beyond ASCII is a valid IRI, and warns.";

/// Tests a member that holds a URI. A server is not at fault for repeating an invalid one from the request.
pub fn uri(cx: &Context, pointer: &str) -> RuleResult {
    let value = cx.value.pointer(pointer)?;
    let text = value.as_str()?;
    if UriStr::new(text).is_ok() {
        return PASS;
    }
    given(!cx.was_supplied(|sent| {
        sent == text || (text.contains(sent) && !sent.bytes().all(|b| b.is_ascii_alphanumeric()))
    }))?;
    let is_iri = IriStr::new(text).is_ok();
    let why =
        if is_iri { "whose characters beyond ASCII need percent-encoding" } else { "which is no URI by RFC 3986" };
    fail(format!("has the {} {}, {why}", &pointer[1..], show(value)).at(pointer).lowered_if(is_iri, Level::Should))
}

/// As RFC 4648 has it: the standard alphabet, padded, and on one line.
pub fn is_base64(text: &str) -> bool {
    let digits = text.strip_suffix("==").or_else(|| text.strip_suffix('=')).unwrap_or(text);
    text.len().is_multiple_of(4)
        && digits.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+' || byte == b'/')
}

/// A calendar, week or ordinal date in ISO 8601, with or without a time and a zone.
pub fn is_timestamp(text: &str) -> bool {
    regex!(r"^(?-u)\d{4}-?((0[1-9]|1[0-2])-?([0-2]\d|3[01])|W[0-5]\d-?[1-7]|[0-3]\d\d)([Tt ][0-2]\d(:?[0-5]\d(:?([0-5]\d|60))?)?([.,]\d+)?([Zz]|[+-]\d\d(:?\d\d)?)?)?$")
        .is_match(text)
}

/// Whether the name of a field says that it holds a credential.
pub fn names_a_secret(name: &str) -> bool {
    const ENDINGS: &str = "password passwd passphrase apikey secretkey privatekey clientsecret accesstoken authtoken \
        refreshtoken apitoken cardnumber creditcard cvv";
    let plain: String = name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    plain == "secret" || ENDINGS.split(' ').any(|ending| plain.ends_with(ending))
}

/// Too short to hold 64 random bits, or a number with little around it.
pub fn is_guessable(id: &str) -> bool {
    id.len() < 11 || regex!(r"^(?-u)([a-z]+[-_:])*[0-9]{1,13}$").is_match(id)
}

/// Passes if a result has no members but `_meta` and the `allowed` ones.
pub fn is_empty(cx: &Context, allowed: &[&str]) -> RuleResult {
    forbid(members(cx.value).find(|(key, _)| *key != "_meta" && !allowed.contains(key)), |(key, _)| {
        format!("is not empty: it has the member \"{}\"", brief(key)).at(pointer_step(key))
    })
}
