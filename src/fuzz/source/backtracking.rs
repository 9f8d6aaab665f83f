//! URIs that fit a template in very many ways up to their last characters, and then in none.
//!
//! A matcher that is built from a backtracking regular expression tries every one of those ways.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::features::request;
use crate::fuzz::input::{Pending, ready};
use crate::generate;
use crate::wire::path::items;

/// Holds a character that ends each kind of expression.
pub const MISMATCH: &str = "/&?#\n!";

/// Each value starts and ends with this, so that it names no real host or file.
const NOWHERE: &str = "mcproof-nowhere.invalid";
const MARK: &str = "MCPROOFMARK";
const REPEATS: usize = 400;
const MAX_TEMPLATES: usize = 50;

pub fn sweep(inventory: &Value) -> Vec<Pending> {
    let templates = items(&inventory["templates"]).iter().filter_map(|template| template["uriTemplate"].as_str());
    let uris = templates.take(MAX_TEMPLATES).flat_map(uris);
    uris.map(|uri| ready(request("resources/read", json!({"uri": uri})))).collect()
}

/// One for each separator of a list's items, and for each text that stands between two variables.
fn uris(template: &str) -> Vec<String> {
    let expanded = generate::expand(template, MARK).unwrap_or_default();
    let literals: Vec<_> = expanded.split(MARK).collect();
    let [_, between @ .., _] = &literals[..] else { return Vec::new() };
    let separators: BTreeSet<_> =
        between.iter().copied().filter(|text| text.len() <= 8).chain([",", "/", "."]).collect();
    let filled = |separator: &str| {
        let value = format!("{NOWHERE}{}{separator}{NOWHERE}", format!("{separator}a").repeat(REPEATS));
        literals.join(&value) + MISMATCH
    };
    separators.into_iter().map(filled).collect()
}
