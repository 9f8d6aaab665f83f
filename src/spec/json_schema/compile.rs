//! Compiles a peer's schema with the library, and says why that failed.

use jsonschema::error::ValidationErrorKind;
use jsonschema::{Draft, PatternOptions, ReferencingError, ValidationError, Validator};
use serde_json::Value;

const MAX_BACKTRACKING: usize = 50_000;
const MAX_REGEX_BYTES: usize = 2 << 20;
const MAX_MESSAGE_CHARS: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SchemaError {
    /// The schema breaks the rules of its dialect.
    #[error("{0}")]
    Invalid(String),
    /// Nothing is known to be wrong, but it cannot be used: an unknown dialect, a remote `$ref`, a limit of mcproof.
    #[error("{0}")]
    Unusable(String),
}

impl From<&ReferencingError> for SchemaError {
    fn from(error: &ReferencingError) -> Self {
        use ReferencingError::*;
        let message = shortened(error.to_string());
        match error {
            PointerToNowhere { .. } | InvalidArrayIndex { .. } | NoSuchAnchor { .. } => Self::Invalid(message),
            Unretrievable { uri, .. } => Self::Unusable(shortened(format!("refers to {uri}, which is never fetched"))),
            _ => Self::Unusable(message),
        }
    }
}

impl From<ValidationError<'_>> for SchemaError {
    fn from(error: ValidationError) -> Self {
        match error.kind() {
            ValidationErrorKind::Referencing(error) => error.into(),
            // Mostly a pattern that our engine lacks. No dialect makes a format binding.
            ValidationErrorKind::Format { .. } => Self::Unusable(describe(&error)),
            _ => Self::Invalid(describe(&error)),
        }
    }
}

/// The engine that `backtracks` has look-around, but only the other reads `\b` as ECMA-262 does.
pub fn build(draft: Draft, schema: &Value, backtracks: bool) -> Result<Validator, SchemaError> {
    let options = jsonschema::options().offline().with_draft(draft);
    let options = if backtracks {
        options.with_pattern_options(
            PatternOptions::fancy_regex().backtrack_limit(MAX_BACKTRACKING).size_limit(MAX_REGEX_BYTES),
        )
    } else {
        options.with_pattern_options(PatternOptions::regex().size_limit(MAX_REGEX_BYTES))
    };
    // Like formats, these are annotations, which the library would assert in the older dialects.
    let options = options.without_content_media_type_support("application/json");
    Ok(options.without_content_encoding_support("base64").should_validate_formats(false).build(schema)?)
}

pub fn over_limit(limit: usize, unit: &str) -> SchemaError {
    SchemaError::Unusable(format!("passes mcproof's limit of {limit} {unit}"))
}

fn describe(error: &ValidationError) -> String {
    let place = error.instance_path();
    let problem = error.masked();
    shortened(if place.as_str().is_empty() { problem.to_string() } else { format!("{place}: {problem}") })
}

pub fn shortened(mut message: String) -> String {
    if let Some((end, _)) = message.char_indices().nth(MAX_MESSAGE_CHARS) {
        message.replace_range(end.., "…");
    }
    message
}
