//! Validation against schemas that a peer wrote: offline, and at a bounded cost.

mod compile;
mod cost;

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::BuildHasher;

use jsonschema::error::ValidationErrorKind;
use jsonschema::{Draft, ValidationError, Validator};
use serde_json::Value;

pub use self::compile::SchemaError;
use self::compile::{build, over_limit, shortened};
use self::cost::Cost;
use crate::wire::MAX_DEPTH;
use crate::wire::path::children;

/// The most JSON values that one schema may hold.
pub const MAX_SCHEMA_VALUES: usize = 100_000;
const MAX_REMEMBERED: usize = 100_000;

#[derive(Debug)]
pub struct Schema {
    validator: Validator,
    cost: Cost,
}

impl Schema {
    /// A schema that names no dialect is read as 2020-12.
    pub fn compile(schema: &Value) -> Result<Self, SchemaError> {
        Self::compile_as(Draft::Draft202012, schema)
    }

    /// A schema that names no dialect is read as draft-07, a fair reading in the revisions that set no default.
    pub fn compile_draft7(schema: &Value) -> Result<Self, SchemaError> {
        Self::compile_as(Draft::Draft7, schema)
    }

    /// Either reading, if one is valid.
    pub fn compile_leniently(schema: &Value) -> Option<Self> {
        Self::compile(schema).or_else(|_| Self::compile_draft7(schema)).ok()
    }

    /// Whether it compiles. Those that do are remembered, since every connection lists the same ones again.
    pub fn check(schema: &Value) -> Result<(), SchemaError> {
        thread_local! {
            static VALID: RefCell<HashSet<u64>> = RefCell::default();
        }
        VALID.with_borrow_mut(|valid| {
            if valid.len() == MAX_REMEMBERED {
                valid.clear();
            }
            let hash = valid.hasher().hash_one(schema);
            if !valid.contains(&hash) {
                Self::compile(schema)?;
                valid.insert(hash);
            }
            Ok(())
        })
    }

    fn compile_as(default: Draft, schema: &Value) -> Result<Self, SchemaError> {
        measure(schema, 0, &mut 0)?;
        let draft = default.detect(schema);
        if draft == Draft::Unknown {
            return Err(SchemaError::Unusable(shortened(format!("names the unknown dialect {}", schema["$schema"]))));
        }
        // Compiling is itself costly for some schemas, so the cost comes first.
        let cost = Cost::of(draft, schema)?;
        Ok(Self { validator: build(draft, schema, cost.backtracks)?, cost })
    }

    /// Whether the value fits, unless finding out would pass a limit of mcproof.
    pub fn decide(&self, value: &Value) -> Option<bool> {
        self.cost.is_bounded(value).then(|| self.validator.is_valid(value))
    }

    /// The same for a peer's value, in which a number past 64 bits has been rounded. That may be all that does not fit.
    pub fn decide_received(&self, value: &Value) -> Option<bool> {
        let fits = self.decide(value)?;
        let may_be_rounding = || {
            has_rounded_number(value)
                && (!self.cost.can_explain(value)
                    || self.validator.iter_errors(value).all(|error| is_about_digits(&error)))
        };
        (fits || !may_be_rounding()).then_some(fits)
    }

    /// Whether the value is free of any known violation.
    pub fn accepts(&self, value: &Value) -> bool {
        self.decide(value) != Some(false)
    }

    /// Where and why the value does not fit, if it is known not to. Quotes none of the value.
    pub fn violation(&self, value: &Value) -> Option<String> {
        if self.accepts(value) {
            return None;
        }
        if !self.cost.can_explain(value) {
            return Some("value does not fit the schema".to_owned());
        }
        self.validator.validate(value).err().map(|error| describe_violation(&error))
    }
}

fn has_rounded_number(value: &Value) -> bool {
    (value.is_f64() && value.as_f64().is_some_and(|number| number.abs() >= 2f64.powi(53)))
        || children(value).any(has_rounded_number)
}

/// Whether the last digits of a large number could decide the error.
fn is_about_digits(error: &ValidationError) -> bool {
    use ValidationErrorKind::*;
    match error.kind() {
        ExclusiveMaximum { limit } | ExclusiveMinimum { limit } => limit == error.instance().as_ref(),
        AnyOf { context } | OneOfNotValid { context } => {
            context.iter().any(|branch| branch.iter().all(is_about_digits))
        }
        MultipleOf { .. } | UniqueItems | Not { .. } | OneOfMultipleValid { .. } => {
            has_rounded_number(error.instance())
        }
        _ => false,
    }
}

fn measure(value: &Value, depth: usize, values: &mut usize) -> Result<(), SchemaError> {
    *values += 1;
    match (depth > MAX_DEPTH, *values > MAX_SCHEMA_VALUES) {
        (true, _) => Err(over_limit(MAX_DEPTH, "levels")),
        (_, true) => Err(over_limit(MAX_SCHEMA_VALUES, "values")),
        _ => children(value).try_for_each(|child| measure(child, depth + 1, values)),
    }
}

/// The names in a value may be data too. So this shows only those that the schema declares or that look like fields.
fn describe_violation(error: &ValidationError) -> String {
    let declares = |step: &str| format!("{}/", error.evaluation_path()).contains(&format!("/properties/{step}/"));
    let is_index = |step: &str| step.len() <= 6 && step.parse::<usize>().is_ok();
    let steps = error.instance_path().as_str().split('/').skip(1);
    let place: String =
        steps.flat_map(|step| ["/", if declares(step) || is_index(step) { step } else { "*" }]).collect();
    let is_field = |name: &String| {
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
    };
    let problem = match error.kind() {
        ValidationErrorKind::AdditionalProperties { unexpected }
        | ValidationErrorKind::UnevaluatedProperties { unexpected }
            if !unexpected.iter().all(is_field) =>
        {
            format!("Additional properties are not allowed ({} unexpected)", unexpected.len())
        }
        _ => error.masked().to_string(),
    };
    shortened(if place.is_empty() { problem } else { format!("{place}: {problem}") })
}
