//! The values that a case holds: templates, patterns and spans of time, each with its place in the file.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_saphyr::{Location, Spanned};

use super::{functions, template};

/// Any value. `$name.path` and `${name.path}` stand for variables.
#[derive(Debug, Clone, JsonSchema)]
#[schemars(transparent)]
pub struct Template {
    pub value: Value,
    #[schemars(skip)]
    pub(super) location: Location,
}

impl Template {
    /// Fills in the variables and applies the functions. The result is still escaped: see [`template::plain`].
    pub fn fill(&self, lookup: &dyn Fn(&str) -> Option<Value>) -> Value {
        functions::apply(template::fill(&self.value, lookup))
    }
}

impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Spanned::deserialize(deserializer).map(|found| Self { value: found.value, location: found.referenced })
    }
}

/// A value to compare with. Objects match as subsets, and keys that start with `$` are operators.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Pattern(pub Template);

/// A span of time, such as `200ms` or `2s`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Span(pub Duration);

impl TryFrom<String> for Span {
    type Error = humantime::DurationError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        humantime::parse_duration(&text).map(Self)
    }
}
