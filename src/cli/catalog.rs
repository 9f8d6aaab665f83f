//! `mcproof list`, `explain` and `coverage`: what is checked, why, and what cannot be.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use wildmatch::WildMatch;

use super::output;
use crate::case::Suite;
use crate::report::catalog::{self, CheckEntry};
use crate::report::{coverage, text};
use crate::spec::{Check, clauses};
use crate::verdict::Layer;
use crate::{checks, reference};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof list
  mcproof list 'http/*'")]
pub struct List {
    /// Only the checks whose id matches, such as "http/*"
    glob: Option<String>,
    /// Only the checks of these layers
    #[arg(long, value_name = "LAYER", value_delimiter = ',')]
    layer: Vec<Layer>,
    #[command(flatten)]
    suites: Suites,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof explain envelope/id-matches
  mcproof explain 'basic/index#requests/1'")]
pub struct Explain {
    /// The id of a case, a rule or a clause
    id: String,
    #[command(flatten)]
    suites: Suites,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof coverage
  mcproof coverage --json -")]
pub struct Coverage {
    /// List the clauses that could be checked and are not
    #[arg(long)]
    todo: bool,
    /// List every clause
    #[arg(long)]
    verbose: bool,
    /// Write the clauses as JSON ("-" is stdout)
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    #[command(flatten)]
    suites: Suites,
}

#[derive(clap::Args)]
struct Suites {
    /// Use the cases of this file or folder in place of the built-in ones
    #[arg(long, value_name = "PATH")]
    suite: Vec<PathBuf>,
}

impl Suites {
    fn load(&self) -> Result<Suite> {
        Ok(if self.suite.is_empty() { Suite::built_in()? } else { Suite::load(&self.suite)? })
    }
}

pub fn list(args: List) -> Result<()> {
    let suite = args.suites.load()?;
    let glob = args.glob.as_deref().unwrap_or("*");
    let pattern = WildMatch::new(glob);
    let area = format!("{glob}/");
    let is_chosen = |entry: &CheckEntry| pattern.matches(entry.check.id) || entry.check.id.starts_with(&area);
    let (mut chosen, others): (Vec<_>, Vec<_>) = entries(&suite).into_iter().partition(is_chosen);
    ensure!(!chosen.is_empty(), "no check matches `{glob}`{}", did_you_mean(glob.trim_matches('*'), &others));
    chosen.retain(|entry| args.layer.is_empty() || args.layer.contains(&entry.layer()));
    catalog::list(&chosen).print();
    Ok(())
}

pub fn explain(args: Explain) -> Result<()> {
    let suite = args.suites.load()?;
    let id = args.id.as_str();
    let entries = entries(&suite);
    if let Some(entry) = entries.iter().find(|entry| entry.check.id == id) {
        catalog::explain_check(entry, &faults(id)?).print();
    } else if let Some(page) = catalog::explain_clause(id, &entries) {
        page.print();
    } else {
        bail!("no case, rule or clause has the id `{id}`{}", did_you_mean(id, &entries));
    }
    Ok(())
}

pub fn coverage(args: Coverage) -> Result<()> {
    let suite = args.suites.load()?;
    let mut all = clauses::coverage(entries(&suite).into_iter().map(|entry| entry.check));
    let tables = coverage::tables(&all);
    all.clauses.retain(|row| !args.todo || row.status == clauses::Status::Todo);
    match &args.json {
        Some(path) => output::write(path, &text::json(&all))?,
        None if args.todo || args.verbose => coverage::rows(&all).print(),
        None => tables.print(),
    }
    Ok(())
}

/// Every case and rule, by id.
fn entries<'a>(suite: &'a Suite) -> Vec<CheckEntry<'a>> {
    let cases: HashMap<_, _> = suite.cases.iter().map(|case| (case.id.as_str(), case)).collect();
    let entry = |check: Check<'a>| CheckEntry { case: cases.get(check.id).copied(), check };
    let mut entries: Vec<_> = checks::all(suite).map(entry).collect();
    entries.sort_by_key(|entry| entry.check.id);
    entries
}

/// The commands that start a peer which this check has to fail.
fn faults(id: &str) -> Result<Vec<String>> {
    let peers = [("serve", reference::faults()?), ("connect --driver", reference::client::faults()?)];
    let all = peers.iter().flat_map(|(verb, faults)| faults.iter().map(move |fault| (verb, fault)));
    let proofs = all.filter(|(_, fault)| fault.proves.iter().any(|proven| proven == id));
    Ok(proofs.map(|(verb, fault)| format!("mcproof {verb} {}--fault {}", protection(fault), fault.name)).collect())
}

fn did_you_mean(id: &str, entries: &[CheckEntry]) -> String {
    match catalog::nearest(id, entries) {
        near if near.is_empty() => "; `mcproof list` shows them all".to_owned(),
        near => format!("; did you mean `{}`?", near.join("` or `")),
    }
}

/// The arguments that a fault in authorization needs before it shows.
fn protection(fault: &reference::Fault) -> String {
    let flags = fault.access.map(|access| access.serve_arguments().join(" "));
    flags.map(|flags| format!("--listen URL {flags} ")).unwrap_or_default()
}
