//! The options that say where a run's results go. Every verb that judges has them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::report::{self, file, terminal};
use crate::verdict::{Run, Secrets, Status};

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Results")]
pub struct Output {
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// List every result, and show warnings and notes in full
    #[arg(long, short)]
    pub verbose: bool,
    /// Write the results as JSON ("-" is stdout)
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

type Format = fn(&Run) -> String;

impl Output {
    fn files(&self) -> Vec<(&Path, Format)> {
        let all: [(_, Format); 1] = [(&self.json, report::json)];
        all.into_iter().filter_map(|(path, format)| Some((path.as_deref()?, format))).collect()
    }

    /// Refuses now what would otherwise fail only after the run.
    pub fn prepare(&self) -> Result<()> {
        let files = self.files();
        for (at, (path, _)) in files.iter().enumerate() {
            if files[..at].iter().any(|(other, _)| other == path || (is_stdout(other) && is_stdout(path))) {
                bail!("two reports cannot both go to `{}`", path.display());
            }
            if !is_stdout(path) {
                file::check(path).with_context(|| format!("cannot write `{}`", path.display()))?;
            }
        }
        Ok(())
    }

    /// Writes every report that was asked for. One that fails does not keep the others back.
    pub fn deliver(&self, mut run: Run, secrets: &Secrets) -> Result<Status> {
        run.strict |= self.strict;
        run.mask(secrets);
        run.sort();
        let files = self.files();
        let written: Vec<_> = files.iter().map(|(path, format)| write(path, &format(&run))).collect();
        let page = terminal::render(&run, self.verbose);
        if run.results.is_empty() || files.iter().any(|(path, _)| is_stdout(path)) {
            page.eprint();
        } else {
            page.print();
        }
        written.into_iter().collect::<Result<()>>()?;
        Ok(run.status())
    }
}

pub(super) fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

/// Writes to a file, or to stdout for `-`.
pub(super) fn write(path: &Path, content: &str) -> Result<()> {
    let written = if is_stdout(path) { io::stdout().write_all(content.as_bytes()) } else { file::write(path, content) };
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.with_context(|| format!("cannot write `{}`", path.display())),
    }
}
