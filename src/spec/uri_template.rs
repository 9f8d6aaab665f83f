//! URI templates (RFC 6570) that a peer wrote.

use iri_string::template::UriTemplateString;
use percent_encoding::{CONTROLS, utf8_percent_encode};

/// The template, unless it is malformed.
///
/// The RFC allows text beyond ASCII outside the braces, and has it percent-encoded on expansion. That is done first
/// here, since the library refuses such text, and panics at it after a `%`.
pub fn uri_template(text: &str) -> Option<UriTemplateString> {
    let mut expressions = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    let is_legal = expressions.all(str::is_ascii) && !text.contains(char::is_control);
    is_legal.then(|| utf8_percent_encode(text, CONTROLS).to_string().try_into().ok())?
}
