//! An upper estimate of the work of a validation. The validator cannot be interrupted, so a value only reaches it after
//! a dry run that follows every branch has stayed within a budget.

use std::collections::{HashMap, HashSet};

use jsonschema::error::ValidationErrorKind;
use jsonschema::{Draft, ReferencingError, Registry, Validator};
use regex::regex;
use serde_json::{Value, json};

use super::compile::{SchemaError, build, over_limit};
use crate::wire::path::children;

/// A step is about one subschema applied to one value.
const MAX_STEPS: usize = 2_000_000;
/// Subschemas applied within one another, which the validator keeps on the stack.
const MAX_NESTING: usize = 256;
const MAX_PATTERNS: usize = 500;
const BYTES_PER_STEP: usize = 256;
const STEPS_PER_BACKTRACKING_MATCH: usize = 1_000;

/// The subschemas that validation can reach, the root first.
#[derive(Debug)]
pub struct Cost {
    nodes: Vec<Node>,
    /// A validator of each backtracking pattern alone. Within `not` or `anyOf`, giving up would look like a mismatch.
    backtracking: HashMap<String, Validator>,
    /// Some pattern needs the backtracking engine, which then runs them all.
    pub backtracks: bool,
}

#[derive(Debug, Default)]
struct Node {
    steps: usize,
    /// Applied to the value itself.
    here: Vec<usize>,
    /// Applied to the member of that name.
    properties: HashMap<String, usize>,
    /// Possibly applied to any member or item.
    children: Vec<usize>,
    /// Applied to each member's name.
    names: Option<usize>,
    pattern: Option<String>,
    name_patterns: Vec<String>,
    /// Reads the whole of the value.
    compares_items: bool,
}

impl Cost {
    pub fn of(draft: Draft, schema: &Value) -> Result<Self, SchemaError> {
        let nodes = graph(draft, schema).map_err(|error| SchemaError::from(&error))?.ok_or_else(|| {
            SchemaError::Unusable("has dynamic references across resources, whose cost is unknown".to_owned())
        })?;
        let patterns: HashSet<_> =
            nodes.iter().flat_map(|node| node.pattern.iter().chain(&node.name_patterns)).collect();
        if patterns.len() > MAX_PATTERNS {
            return Err(over_limit(MAX_PATTERNS, "patterns"));
        }
        // Look-around and back-references: what a linear-time engine cannot run.
        let needs_backtracking = |pattern: &str| regex!(r"\(\?[^:]|\\[1-9k]|[*+?}]\+").is_match(pattern);
        let backtracks = patterns.iter().any(|pattern| needs_backtracking(pattern));
        let backtracking = (patterns.into_iter())
            .filter(|pattern| needs_backtracking(pattern) || (backtracks && has_word_boundary(pattern)))
            .filter_map(|pattern| Some((pattern.clone(), build(draft, &json!({"pattern": pattern}), true).ok()?)))
            .collect();
        let cost = Self { nodes, backtracking, backtracks };
        let mut run = DryRun { cost: &cost, steps: MAX_STEPS, explains: false };
        if (0..cost.nodes.len()).any(|node| run.apply(node, &Value::Null, 0).is_none()) {
            return Err(SchemaError::Unusable("has references that loop, or expand past mcproof's limit".to_owned()));
        }
        Ok(cost)
    }

    pub fn is_bounded(&self, value: &Value) -> bool {
        DryRun { cost: self, steps: MAX_STEPS, explains: false }.apply(0, value, 0).is_some()
    }

    /// To explain a violation, the validator copies the value into the error of each branch.
    pub fn can_explain(&self, value: &Value) -> bool {
        DryRun { cost: self, steps: MAX_STEPS, explains: true }.apply(0, value, 0).is_some()
    }
}

fn has_word_boundary(pattern: &str) -> bool {
    pattern.contains(r"\b") || pattern.contains(r"\B")
}

/// Gives nothing if the target of a reference depends on the way to it.
fn graph(draft: Draft, root: &Value) -> Result<Option<Vec<Node>>, ReferencingError> {
    const BASE: &str = "json-schema:///";
    let registry = Registry::new().draft(draft).add(BASE, draft.create_resource_ref(root))?.prepare()?;
    let resolver =
        registry.resolver(jsonschema::uri::from_str(BASE)?).in_subresource(draft.create_resource_ref(root))?;
    let home = resolver.base_uri();
    let mut found = vec![(root, resolver, draft)];
    let mut numbers = HashMap::from([(std::ptr::from_ref(root), 0)]);
    let mut nodes = Vec::new();
    let mut leaves_home = false;
    while let Some((schema, resolver, draft)) = found.get(nodes.len()).cloned() {
        leaves_home |= resolver.base_uri() != home;
        let mut number = |schema, resolver, draft| {
            *numbers.entry(std::ptr::from_ref(schema)).or_insert_with(|| {
                found.push((schema, resolver, draft));
                found.len() - 1
            })
        };
        let mut node = Node { steps: 1, pattern: schema["pattern"].as_str().map(str::to_owned), ..Node::default() };
        node.compares_items = schema["uniqueItems"] == true;
        for (keyword, operand) in schema.as_object().into_iter().flatten() {
            if let ("$ref" | "$dynamicRef" | "$recursiveRef", Some(reference)) = (keyword.as_str(), operand.as_str()) {
                let (target, resolver, draft) = resolver.lookup(reference)?.into_inner();
                node.here.push(number(target, resolver, draft));
            }
            node.steps += operand.as_array().map_or(0, Vec::len) / 8;
            for (name, subschema) in subschemas(keyword, operand) {
                let draft = draft.detect(subschema);
                let next = number(subschema, resolver.in_subresource(draft.create_resource_ref(subschema))?, draft);
                node.link(keyword, name, next);
            }
        }
        if schema.get("unevaluatedProperties").or(schema.get("unevaluatedItems")).is_some() {
            // These run their neighbours again to learn what was evaluated.
            node.here.extend_from_within(..);
            node.children.extend_from_within(..);
        }
        nodes.push(node);
    }
    let is_dynamic =
        || ["\"$dynamicAnchor\":", "\"$recursiveAnchor\":"].iter().any(|key| root.to_string().contains(key));
    Ok((!leaves_home || !is_dynamic()).then_some(nodes))
}

/// The schemas that a keyword of any dialect applies, with their names where they have any.
fn subschemas<'a>(keyword: &str, operand: &'a Value) -> Vec<(&'a str, &'a Value)> {
    match (keyword, operand) {
        ("properties" | "patternProperties" | "dependentSchemas" | "dependencies", Value::Object(named)) => {
            named.iter().map(|(name, schema)| (name.as_str(), schema)).collect()
        }
        ("allOf" | "anyOf" | "oneOf" | "prefixItems" | "items", Value::Array(listed)) => {
            listed.iter().map(|schema| ("", schema)).collect()
        }
        ("not" | "if" | "then" | "else" | "items" | "contains" | "propertyNames", _)
        | ("additionalItems" | "additionalProperties" | "unevaluatedItems" | "unevaluatedProperties", _) => {
            vec![("", operand)]
        }
        _ => Vec::new(),
    }
}

impl Node {
    fn link(&mut self, keyword: &str, name: &str, next: usize) {
        match keyword {
            "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" | "dependentSchemas" | "dependencies" => {
                self.here.push(next);
            }
            "properties" => drop(self.properties.insert(name.to_owned(), next)),
            "propertyNames" => self.names = Some(next),
            "patternProperties" => {
                self.name_patterns.push(name.to_owned());
                self.children.push(next);
            }
            _ => self.children.push(next),
        }
    }
}

/// Each method gives nothing once a limit is passed.
struct DryRun<'a> {
    cost: &'a Cost,
    steps: usize,
    explains: bool,
}

impl DryRun<'_> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.checked_sub(steps)?;
        Some(())
    }

    fn apply(&mut self, node: usize, value: &Value, nesting: usize) -> Option<()> {
        let node = self.cost.nodes.get(node).filter(|_| nesting < MAX_NESTING)?;
        self.spend(node.steps)?;
        let readings = usize::from(node.compares_items) + if self.explains { node.here.len() } else { 0 };
        (0..readings).try_for_each(|_| self.read(value))?;
        let mut apply_all = |nodes: &[usize], value| nodes.iter().try_for_each(|&n| self.apply(n, value, nesting + 1));
        apply_all(&node.here, value)?;
        match value {
            Value::String(text) => {
                self.spend(text.len() / BYTES_PER_STEP)?;
                node.pattern.iter().try_for_each(|pattern| self.search(pattern, text))
            }
            Value::Array(items) => {
                items.iter().try_for_each(|item| apply_all(&node.children, item))?;
                self.spend(items.len())
            }
            Value::Object(members) => members.iter().try_for_each(|(name, member)| {
                self.spend(1)?;
                let mut applied = node.children.iter().chain(node.properties.get(name));
                applied.try_for_each(|&next| self.apply(next, member, nesting + 1))?;
                node.names.iter().try_for_each(|&next| self.apply(next, &name.as_str().into(), nesting + 1))?;
                node.name_patterns.iter().try_for_each(|pattern| self.search(pattern, name))
            }),
            _ => Some(()),
        }
    }

    fn read(&mut self, value: &Value) -> Option<()> {
        self.spend(1 + value.as_str().map_or(0, str::len) / BYTES_PER_STEP)?;
        children(value).try_for_each(|child| self.read(child))
    }

    fn search(&mut self, pattern: &str, text: &str) -> Option<()> {
        let Some(alone) = self.cost.backtracking.get(pattern) else { return self.spend(text.len() / 16) };
        // This engine counts every letter as part of a word, and ECMA-262 only those of ASCII.
        (text.is_ascii() || !has_word_boundary(pattern)).then_some(())?;
        // A look-ahead can scan the rest of the text from every position.
        self.spend(STEPS_PER_BACKTRACKING_MATCH + text.len().saturating_pow(2) / BYTES_PER_STEP)?;
        match alone.validate(&text.into()) {
            Err(error) if matches!(error.kind(), ValidationErrorKind::BacktrackLimitExceeded { .. }) => None,
            _ => Some(()),
        }
    }
}
