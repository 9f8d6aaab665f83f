//! `mcproof report`: renders, merges and compares saved runs.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::output::{Format, Output};
use crate::report::diff::Diff;
use crate::report::matrix::Matrix;
use crate::report::{html, saved, text};
use crate::verdict::{Run, Status};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof report run.json --html report.html
  mcproof report --diff before.json after.json
  mcproof report python.json typescript.json --markdown matrix.md")]
pub struct Args {
    /// What `--json` wrote. The shards of a run are merged, and several runs make a matrix
    #[arg(value_name = "RUN.json", required = true)]
    runs: Vec<PathBuf>,
    /// Show what changed from the first run to the second, and fail on a new failure or on what breaks a caller
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status> {
    let output = &args.output;
    output.prepare(None)?;
    let mut runs = saved::load(&args.runs)?;
    if runs.len() == 1 && !args.diff {
        return output.report(runs.remove(0).run, Run::clone);
    }
    ensure!(output.baseline.is_none(), "a baseline applies to one run, not to a comparison");
    ensure!(output.label.is_none(), "a label applies to one run, not to a comparison");
    for saved in &mut runs {
        saved.run.advise();
        saved.run.limit_to(&output.layer);
    }
    if !args.diff {
        for saved in &mut runs {
            saved.run.forget_baseline_and_strict();
        }
        let matrix = Matrix::of(&runs);
        output.publish(&matrix.terminal(), false, |format| match format {
            Format::Html => Some(html::render_matrix(&matrix)),
            Format::Markdown => Some(matrix.markdown()),
            _ => None,
        })?;
        return Ok(Status::Passed);
    }
    let [earlier, later] = &mut runs[..] else { bail!("`--diff` compares two runs, not {}", runs.len()) };
    later.run.strict |= output.strict;
    let diff = Diff::between(&earlier.run, &later.run);
    output.publish(&diff.terminal(output.verbose), false, |format| match format {
        Format::Json => Some(text::json(&diff)),
        Format::Markdown => Some(diff.markdown()),
        _ => None,
    })?;
    Ok(diff.status())
}
