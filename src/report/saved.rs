//! The JSON report: its schema, and reading it back.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::text;
use crate::system::file;
use crate::verdict::{self, FORMAT, Run};

/// A whole run, with a short name for it.
pub struct Saved {
    pub name: String,
    pub run: Run,
}

/// The JSON Schema of what `--json` writes.
#[cfg(feature = "internals")]
pub fn schema() -> String {
    let generator = schemars::generate::SchemaSettings::draft2020_12().for_serialize().into_generator();
    text::json(&generator.into_root_schema_for::<Run>())
}

/// Reads reports in the order given, and joins those that are shards of one run.
pub fn load(paths: &[PathBuf]) -> Result<Vec<Saved>> {
    let mut groups: Vec<(&Path, Vec<Run>)> = Vec::new();
    let mut sharded = HashMap::new();
    for path in paths {
        let run = read(path).with_context(|| format!("cannot read the report `{}`", path.display()))?;
        let new = groups.len();
        let group = if run.shard.is_some() { *sharded.entry(run.arguments.clone()).or_insert(new) } else { new };
        if group == new {
            groups.push((path, Vec::new()));
        }
        groups[group].1.push(run);
    }
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut stems = HashMap::<_, usize>::new();
    for (path, _) in &groups {
        *stems.entry(stem(path)).or_default() += 1;
    }
    let whole = |(path, mut runs): (&Path, Vec<Run>)| {
        let name = if stems[&stem(path)] == 1 { stem(path) } else { path.with_extension("").display().to_string() };
        let command = text::plain(&runs[0].arguments.join(" "));
        let run = if runs[0].shard.is_some() { verdict::merge(runs) } else { Ok(runs.remove(0)) };
        let run = run.with_context(|| format!("cannot merge the shards of `mcproof {command}`"))?;
        Ok(Saved { name, run })
    };
    groups.into_iter().map(whole).collect()
}

fn read(path: &Path) -> Result<Run> {
    #[derive(Deserialize)]
    #[serde(expecting = "what `--json` writes")]
    struct Head {
        format: Option<u32>,
    }
    let json = file::read(path)?;
    match serde_json::from_str::<Head>(&json)?.format {
        Some(FORMAT) => {}
        Some(format) => bail!("it has format {format}, and this mcproof reads format {FORMAT}"),
        None => bail!("it has no `format`, so `--json` did not write it"),
    }
    let run: Run = serde_json::from_str(&json)?;
    ensure!(run.shard.is_none_or(|shard| (1..=shard.count).contains(&shard.index)), "it names no possible shard");
    Ok(run)
}
