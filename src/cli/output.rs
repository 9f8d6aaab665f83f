//! The options that say where a run's results go. Every verb that judges has them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::checks;
use crate::report::page::{ACCENT, DIM, Page};
use crate::report::{badge, github, html, junit, markdown, sarif, terminal, text};
use crate::system::file;
use crate::verdict::{Baseline, Layer, Run, Secrets, Status};

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Results")]
pub struct Output {
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// List every result, and show warnings and notes in full
    #[arg(long)]
    pub verbose: bool,
    /// Show in the terminal what the target sent and logged. No file gets it, and known secrets stay masked
    #[arg(long)]
    pub reveal: bool,
    /// Report and judge only the checks of these layers
    #[arg(long, value_name = "LAYER", value_delimiter = ',')]
    pub layer: Vec<Layer>,
    /// A few words about the target for the reports, such as its SDK and that SDK's version
    #[arg(long, value_name = "TEXT")]
    pub label: Option<String>,
    /// Excuse the findings that this file lists, and fail if one of them is gone
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Make the baseline list what this run finds
    #[arg(long, requires = "baseline")]
    pub update_baseline: bool,
    /// Write the results as JSON. For each format, "-" is stdout
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write the compliance report as one HTML file
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write SARIF 2.1.0
    #[arg(long, value_name = "FILE")]
    pub sarif: Option<PathBuf>,
    /// Write Markdown
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
    /// Write an SVG badge
    #[arg(long, value_name = "FILE")]
    pub badge: Option<PathBuf>,
    /// On GitHub Actions, annotate the findings and add to the job summary
    #[arg(long)]
    pub github: bool,
    /// Stdout carries the protocol.
    #[arg(skip)]
    pub stdout_is_taken: bool,
    /// The server of a config file that this run is about, where `--name` did not say.
    #[arg(skip)]
    pub server: Option<String>,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Format {
    Json,
    Html,
    Junit,
    Sarif,
    Markdown,
    Badge,
}

impl Output {
    fn files(&self) -> Vec<(Format, &Path)> {
        let all = [
            (Format::Json, &self.json),
            (Format::Html, &self.html),
            (Format::Junit, &self.junit),
            (Format::Sarif, &self.sarif),
            (Format::Markdown, &self.markdown),
            (Format::Badge, &self.badge),
        ];
        all.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?))).collect()
    }

    /// Refuses now what would otherwise fail only after the run. No report may replace the verb's `own` file.
    pub fn prepare(&self, own: Option<&Path>) -> Result<()> {
        if self.reveal {
            crate::verdict::reveal_content();
        }
        let mut taken = Vec::new();
        for path in own.into_iter().chain(self.baseline.as_deref()).chain(self.files().iter().map(|(_, path)| *path)) {
            let name = path.display();
            let is_free = !(self.stdout_is_taken && is_stdout(path));
            ensure!(is_free, "stdout carries the server's messages; name a file instead of `{name}`");
            ensure!(!taken.contains(&identity(path)), "`{name}` is given for two different things");
            taken.push(identity(path));
        }
        for (_, path) in self.files().into_iter().filter(|(_, path)| !is_stdout(path)) {
            file::check(path).with_context(|| cannot_write(path))?;
        }
        if let Some(path) = &self.baseline {
            self.read_baseline(path)?;
            if self.update_baseline {
                file::check(path).with_context(|| cannot_write(path))?;
            }
        }
        Ok(())
    }

    /// Masks a new run, and reports it.
    pub fn deliver(&self, mut run: Run, secrets: &Secrets) -> Result<Status> {
        if let Some(name) = self.server.as_ref().filter(|_| !run.arguments.is_empty()) {
            run.arguments.insert(1, format!("--name={name}"));
        }
        // The run's own arguments may hide the path.
        run.file = sarif::file(&Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned())));
        if run.fuzzing.is_some() {
            run.reproducers = reproducers(&run);
        }
        run.mask(secrets);
        self.report(run, Run::for_upload)
    }

    /// Applies the baseline to a run, shows it, and writes what `for_files` makes of it in each format.
    pub(super) fn report(&self, mut run: Run, for_files: fn(&Run) -> Run) -> Result<Status> {
        run.strict |= self.strict;
        run.file = run.file.or_else(|| sarif::file(&run.arguments));
        run.label = self.label.clone().or(run.label);
        run.advise();
        run.limit_to(&self.layer);
        run.sort();
        let excused = self.baseline.as_ref().map_or(Ok(()), |path| self.apply_baseline(path, &mut run));
        let page = terminal::render(&run, self.verbose);
        let run = for_files(&run);
        let published = self.publish(&page, run.results.is_empty(), |format| {
            Some(match format {
                Format::Json => text::json(&run),
                Format::Html => html::render(&run),
                Format::Junit => junit::render(&run),
                Format::Sarif => sarif::render(&run),
                Format::Markdown => markdown::render(&run),
                Format::Badge => badge::render(&run),
            })
        });
        if self.github {
            // The runner reads commands from both streams, and stdout may belong to a report.
            io::stderr().write_all(github::annotations(&run).as_bytes()).ok();
        }
        join_errors([excused, published]).map(|()| run.status())
    }

    /// Writes each format and then shows the page. A format that fails does not stop the others.
    pub(super) fn publish(&self, page: &Page, is_error: bool, render: impl Fn(Format) -> Option<String>) -> Result<()> {
        let files = self.files();
        let render = |format| render(format).with_context(|| format!("a comparison cannot be written as --{format}"));
        let mut written: Vec<_> = files.iter().map(|(format, path)| write(path, &render(*format)?)).collect();
        if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|_| self.github) {
            let summary = render(Format::Markdown)? + "\n";
            let file = OpenOptions::new().append(true).create(true).open(&path);
            let appended = file.and_then(|mut file| file.write_all(summary.as_bytes()));
            written.push(appended.with_context(|| cannot_write(path.as_ref())));
        }
        self.show(page, is_error);
        join_errors(written)
    }

    pub(super) fn show(&self, page: &Page, is_error: bool) {
        if is_error || self.stdout_is_taken || self.files().iter().any(|(_, path)| is_stdout(path)) {
            page.eprint();
        } else {
            page.print();
        }
    }

    /// Puts a label before the extension of each file whose option is `shared` with other runs.
    pub(super) fn label_files(&mut self, label: &str, shared: impl Fn(&str) -> bool) {
        let Self { baseline, json, html, junit, sarif, markdown, badge, .. } = self;
        let options = ["baseline", "json", "html", "junit", "sarif", "markdown", "badge"];
        for (option, path) in options.into_iter().zip([baseline, json, html, junit, sarif, markdown, badge]) {
            let is_file = |path: &&mut PathBuf| !is_stdout(path) && !path.starts_with("/dev/fd");
            if let Some(path) = path.as_mut().filter(|path| shared(option) && is_file(path)) {
                label_file(path, label);
            }
        }
    }

    fn apply_baseline(&self, path: &Path, run: &mut Run) -> Result<()> {
        let mut baseline = self.read_baseline(path)?;
        if self.update_baseline && run.status() != Status::NoVerdict {
            baseline.update(run, checks::exists);
            file::write(path, &baseline.to_string()).with_context(|| cannot_write(path))?;
        }
        baseline.apply(run, checks::exists);
        Ok(())
    }

    fn read_baseline(&self, path: &Path) -> Result<Baseline> {
        if self.update_baseline && !path.exists() { Ok(Baseline::default()) } else { Baseline::read(path) }
    }
}

/// The cases that a campaign wrote, so that its report is of use without their folder.
fn reproducers(run: &Run) -> BTreeMap<String, String> {
    const MAX_BYTES: usize = 64 << 10;
    let paths = BTreeSet::from_iter(run.results.iter().filter_map(|verdict| verdict.reproducer.as_ref()));
    let texts = paths.into_iter().filter_map(|path| Some((path.clone(), file::read(Path::new(path)).ok()?)));
    texts.filter(|(_, text)| text.len() <= MAX_BYTES).collect()
}

/// Puts a label before the file's extension.
pub(super) fn label_file(path: &mut PathBuf, label: &str) {
    let extension = path.extension().map(|extension| format!(".{}", extension.display()));
    path.set_extension(format!("{label}{}", extension.unwrap_or_default()));
}

/// Names every file that could not be written, since one with an older run in it may be taken for this one's.
fn join_errors(outcomes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let errors: Vec<_> = outcomes.into_iter().filter_map(Result::err).map(|error| format!("{error:#}")).collect();
    if errors.is_empty() { Ok(()) } else { Err(anyhow!(errors.join("\n"))) }
}

fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

/// The same for two spellings of one destination.
fn identity(path: &Path) -> PathBuf {
    let path = if is_stdout(path) { Path::new("-") } else { path };
    std::fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_default()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write `{}`", path.display())
}

/// Writes to a file, or to stdout for `-`.
pub(super) fn write(path: &Path, content: &str) -> Result<()> {
    let written = if is_stdout(path) {
        let content = content.to_owned();
        crate::system::interruptible(move || io::stdout().write_all(content.as_bytes()))
    } else {
        file::write(path, content)
    };
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.with_context(|| cannot_write(path)),
    }
}

pub(super) fn print_error(error: &anyhow::Error) -> Status {
    let lines: Vec<_> = format!("{error:#}").lines().map(text::line).collect();
    _ = writeln!(io::stderr(), "error: {}", lines.join("\n"));
    Status::BadUsage
}

pub(super) fn heading(title: &str) -> Page {
    let mut page = Page::default();
    page.blank();
    page.line(0, &[(DIM, "── "), (ACCENT.bold(), title), (DIM, " ──")]);
    page.blank();
    page
}
