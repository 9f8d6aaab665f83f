//! The values that a case holds: templates, patterns and spans of time, each with its place in the file.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_saphyr::{Location, Spanned};

use super::{functions, template};

/// Any value. `$name.path` and `${name.path}` stand for variables.
// Boxed, since a step has room for dozens and uses a few.
#[derive(Debug, Clone, JsonSchema)]
#[schemars(transparent)]
pub struct Template(#[schemars(with = "Value")] Box<Placed>);

#[derive(Debug, Clone)]
pub struct Placed {
    pub value: Value,
    pub(super) location: Location,
}

impl std::ops::Deref for Template {
    type Target = Placed;

    fn deref(&self) -> &Placed {
        &self.0
    }
}

impl Template {
    /// Fills in the variables and applies the functions. The result is still escaped: see [`template::plain`].
    pub fn fill(&self, lookup: &dyn Fn(&str) -> Option<Value>) -> Value {
        functions::apply(template::fill(&self.value, lookup))
    }

    /// Applies the functions, and leaves the variables for later.
    pub fn with_functions_applied(&self) -> Value {
        functions::apply(self.value.clone())
    }
}

impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Spanned { value, referenced: location, .. } = Spanned::deserialize(deserializer)?;
        Ok(Self(Box::new(Placed { value, location })))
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
