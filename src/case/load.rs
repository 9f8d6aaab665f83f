//! Reads suites, and shows a mistake in one with its file, line and a caret.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_saphyr::{Location, Spanned};

use super::lint::{Mistake, lint, unknown};
use super::model::Case;
use super::named::BuiltIn;
use crate::extension;
use crate::system::file;
use crate::wire::Side;

/// Stands for the built-in suites among paths.
const BUILT_IN: &str = "built-in";

/// The parser's terms, and those of someone who writes YAML.
const PLAIN_WORDS: [(&str, &str); 3] = [
    ("sequence start", "a list, with `- ` before each item"),
    ("mapping start", "members, each written `key: value`"),
    ("cannot deserialize null into string; use Option<String>", "expected text, but the value is empty"),
];

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SuiteError(String);

#[derive(Debug, Clone, Default)]
pub struct Suite {
    pub cases: Vec<Case>,
    pub has_built_in: bool,
    /// Whether any case is the user's.
    pub has_own: bool,
    ids: HashSet<String>,
}

impl Suite {
    pub fn built_in() -> Result<Self, SuiteError> {
        Self::load(&[BUILT_IN.into()])
    }

    fn add_built_in(&mut self, sides: &[Side], only: &[String]) -> Result<(), SuiteError> {
        let mut files = Vec::new();
        for &side in sides {
            files.extend(file::embedded::<BuiltIn>(side));
            files.extend(extension::definitions().flat_map(|extension| (extension.cases)(side)));
        }
        files.sort();
        // A choice of cases needs only their files. Any other name may be that of a rule, which all cases provoke.
        let start =
            |id: &String| id.strip_suffix('*').map_or(format!("- id: {id}\n"), |start| format!("- id: {start}"));
        let has = |(_, content): &file::Embedded, id| memchr::memmem::find(content, start(id).as_bytes()).is_some();
        if !only.is_empty() && only.iter().all(|id| files.iter().any(|file| has(file, id))) {
            files.retain(|file| only.iter().any(|id| has(file, id)));
        }
        let read = |files: &[file::Embedded]| {
            // The tests have linted them, which a release need not do again at each start.
            let (mut part, is_trusted) = (Self::default(), !cfg!(debug_assertions));
            for (name, content) in files {
                part.read(name, content, is_trusted)?;
            }
            Ok(part.cases)
        };
        // Reading them is most of what it takes to start.
        let (front, back) = files.split_at(files.len() / 2);
        let (front, back) = std::thread::scope(|scope| {
            let back = scope.spawn(|| read(back));
            (read(front), back.join().expect("reading does not panic"))
        });
        self.has_built_in = true;
        for case in front?.into_iter().chain(back?) {
            if !self.ids.insert(case.id.clone()) {
                return Err(SuiteError(format!("a built-in case already has the id `{}`", case.id)));
            }
            self.cases.push(Case { concurrent: true, is_built_in: true, ..case });
        }
        Ok(())
    }

    /// Reads files, and the YAML files below folders.
    pub fn load(paths: &[PathBuf]) -> Result<Self, SuiteError> {
        Self::load_with(paths, &[Side::Client, Side::Server], &[])
    }

    /// The same, with only one side's built-in cases, and of those at least the ones that `only` chooses. Without any
    /// path, they are the suite.
    pub fn load_for(side: Side, paths: &[PathBuf], only: &[String]) -> Result<Self, SuiteError> {
        let built_in = [BUILT_IN.into()];
        Self::load_with(if paths.is_empty() { &built_in } else { paths }, &[side], only)
    }

    fn load_with(paths: &[PathBuf], sides: &[Side], only: &[String]) -> Result<Self, SuiteError> {
        let mut suite = Self::default();
        for path in paths {
            let before = suite.cases.len();
            suite.has_own |= path != Path::new(BUILT_IN);
            if path == Path::new(BUILT_IN) { suite.add_built_in(sides, only) } else { suite.add_path(path) }?;
            if suite.cases.len() == before {
                return Err(SuiteError(format!("{} holds no case", path.display())));
            }
        }
        Ok(suite)
    }

    fn add_path(&mut self, path: &Path) -> Result<(), SuiteError> {
        let unreadable = |error| SuiteError(format!("cannot read {}: {error}", path.display()));
        if !path.is_dir() {
            return self.add(&path.display().to_string(), file::read(path).map_err(unreadable)?.as_bytes());
        }
        let mut entries: Vec<_> = path.read_dir().map_err(unreadable)?.flatten().map(|entry| entry.path()).collect();
        entries.sort();
        let is_yaml = |path: &Path| {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))
        };
        entries.iter().filter(|path| path.is_dir() || is_yaml(path)).try_for_each(|path| self.add_path(path))
    }

    /// Adds the cases of one file.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), SuiteError> {
        self.read(name, bytes, false)
    }

    fn read(&mut self, name: &str, bytes: &[u8], is_trusted: bool) -> Result<(), SuiteError> {
        let text = str::from_utf8(bytes).map_err(|_| SuiteError(format!("{name} is not UTF-8; save it as UTF-8")))?;
        let file = File::new(name, text);
        let options = serde_saphyr::options! {
            strict_booleans: true,
            with_snippet: false,
            budget: serde_saphyr::budget! { max_depth: 128, max_events: 20_000_000, max_nodes: 10_000_000 },
        };
        let cases: Option<Vec<Spanned<Case>>> =
            serde_saphyr::from_str_with_options(file.text, options).map_err(|error| {
                let message = error.to_string();
                let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                let message = PLAIN_WORDS.iter().fold(message.to_owned(), |text, (from, to)| text.replace(from, to));
                // serde quotes the wrong word, and then every right one.
                let quoted: Vec<_> = message.split('`').skip(1).step_by(2).collect();
                let mistake = match quoted.split_first().filter(|_| message.starts_with("unknown ")) {
                    Some((word, words)) => unknown("word", word, words, error.location()),
                    None => Mistake { message, location: error.location(), word: String::new() },
                };
                file.point_at(mistake, 0)
            })?;
        let cases = cases.unwrap_or_default();
        let starts: Vec<_> =
            cases.iter().map(|case| file.line_start(case.referenced)).chain([file.text.len()]).collect();
        for (Spanned { value: mut case, .. }, range) in cases.into_iter().zip(starts.windows(2)) {
            if !self.ids.insert(case.id.clone()) {
                let message = format!("another case already has the id `{}`", case.id);
                return Err(file.point_at(Mistake { message, location: None, word: case.id }, range[0]));
            }
            if !is_trusted {
                lint(&case).map_err(|mistake| file.point_at(mistake, range[0]))?;
            }
            case.steps.shrink_to_fit();
            case.source = file.text.get(range[0]..range[1]).unwrap_or_default().trim_end().to_owned();
            self.cases.push(case);
        }
        Ok(())
    }
}

/// The JSON Schema of a suite file, for editors.
#[cfg(feature = "internals")]
pub fn schema() -> serde_json::Value {
    let mut schema = schemars::schema_for!(Vec<Case>);
    schema.insert("title".into(), "mcproof suite".into());
    schema.to_value()
}

struct File<'a> {
    name: &'a str,
    text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> File<'a> {
    fn new(name: &'a str, text: &'a str) -> Self {
        let after_newlines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self { name, text, line_starts: [0].into_iter().chain(after_newlines).collect() }
    }

    fn line_start(&self, location: Location) -> usize {
        self.line_starts.get((location.line() as usize).saturating_sub(1)).copied().unwrap_or(self.text.len())
    }

    fn offset(&self, location: Location) -> usize {
        let (start, column) = (self.line_start(location), (location.column() as usize).saturating_sub(1));
        self.text[start..].char_indices().nth(column).map_or(self.text.len(), |(at, _)| start + at)
    }

    /// `case` is where the search for the word starts if the mistake has no location.
    fn point_at(&self, mistake: Mistake, case: usize) -> SuiteError {
        let from = mistake.location.map_or(case, |location| self.offset(location));
        let span =
            self.text[from..].find(&mistake.word).map_or(from..from, |at| from + at..from + at + mistake.word.len());
        let snippet = Snippet::source(self.text).path(self.name).annotation(AnnotationKind::Primary.span(span));
        let report = [Level::ERROR.no_name().primary_title(&mistake.message).element(snippet)];
        SuiteError(Renderer::plain().render(&report))
    }
}
