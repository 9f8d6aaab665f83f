//! The file that holds a contract: an inventory, with a format number.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use crate::system::file;
use crate::verdict::Inventory;
use crate::wire::path;

const FORMAT: u64 = 1;

#[derive(Debug, Clone)]
pub struct ContractFile {
    pub path: PathBuf,
    /// It is rewritten after the run, and need not exist before.
    pub update: bool,
}

#[derive(Serialize)]
struct Stored<'a> {
    format: u64,
    revisions: &'a Inventory,
}

impl ContractFile {
    /// Also refuses now a file that could not be written after the run.
    pub fn read(&self) -> Result<Inventory> {
        let read = || match file::read(&self.path) {
            Ok(text) if !text.trim().is_empty() => parse(&text),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
            _ if self.update => Ok(Inventory::default()),
            Ok(_) => bail!("it is empty; `--update-contract` fills it"),
            Err(_) => bail!("it does not exist; `--update-contract` makes it"),
        };
        let contract = read().with_context(|| format!("cannot read the contract `{}`", self.path.display()))?;
        if self.update {
            file::check(&self.path).with_context(|| self.cannot_write())?;
        }
        Ok(contract)
    }

    /// A file that already says the same stays as it is, with its comments and line ends.
    pub fn write(&self, inventory: &Inventory) -> Result<()> {
        if self.read().is_ok_and(|written| written == *inventory) {
            return Ok(());
        }
        let text = serde_json::to_string_pretty(&Stored { format: FORMAT, revisions: inventory })? + "\n";
        file::write(&self.path, &text).with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write `{}`", self.path.display())
    }
}

fn parse(text: &str) -> Result<Inventory> {
    let mut stored = file::parse_json(text)?;
    let (Some(format), true) = (stored["format"].as_f64(), stored["revisions"].is_object()) else {
        bail!("it lacks a `format` number or `revisions`, so `--update-contract` did not write it");
    };
    ensure!(format == FORMAT as f64, "it has format {format}, and this mcproof reads format {FORMAT}");
    let inventory: Inventory = serde_json::from_value(path::take(&mut stored, "revisions"))?;
    ensure!(!inventory.is_empty(), "it names no revision");
    for (revision, offer) in &inventory.0 {
        ensure!(offer.capabilities.is_object(), "{revision} has no `capabilities`");
        for (list, items) in offer.lists() {
            ensure!(items.is_some(), "{revision} has no `{list}`");
        }
    }
    Ok(inventory)
}
