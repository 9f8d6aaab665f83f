//! Reads the stack traces of Python, Node, Go, Rust, Java and .NET out of a log or an error's text.

use regex::regex;

use super::brief::shorten;

const PYTHON_HEADING: &str = "Traceback (most recent call last)";
/// How many lines before a trace may say what it is about.
const HEADING_LINES: usize = 2;
const LINE_CHARS: usize = 400;
/// Packages that carry a call to the author's code. `std` stands for a runtime's own library.
const FRAMEWORKS: &str = "std mcp mcp_types fastmcp anyio pydantic pydantic_core starlette sse_starlette uvicorn \
    opentelemetry exceptiongroup @modelcontextprotocol zod express hono @hono rmcp tokio";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Exception {
    /// Such as `KeyError`, or `panic`.
    pub kind: String,
    /// The first line of its message.
    pub text: String,
    /// What was logged just before it.
    pub heading: String,
    /// The innermost first.
    pub frames: Vec<StackFrame>,
    /// The exception that was being handled when this one was raised.
    pub cause: Option<Box<Exception>>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct StackFrame {
    pub file: String,
    pub line: u32,
    pub function: String,
    /// The code of that line, where the trace has it.
    pub source: String,
}

impl StackFrame {
    /// The installed package that holds the file, if any does.
    pub fn package(&self) -> Option<&str> {
        let installed = regex!(r"^.*(?:(?:site|dist)-packages|node_modules)[/\\]([^/\\]+)");
        let cached = regex!(r"(?-u)[/\\](?:registry[/\\]src|pkg[/\\]mod)[/\\][\w.-]+[/\\]([A-Za-z_]+)");
        let runtime = regex!(
            r"(?i-u)^(node:|<frozen|/rustc/)|[/\\]lib[/\\]python\d|python\d+[/\\]lib[/\\]|[/\\]go[\w.-]*/src/(runtime|net|sync)/"
        );
        let namespaces = regex!(
            r"(?-u)^(java|jdk|sun|reactor|org\.springframework|io\.modelcontextprotocol|System|Microsoft|ModelContextProtocol)\.|/(modelcontextprotocol|mcp-go)/"
        );
        if runtime.is_match(&self.file) && !installed.is_match(&self.file) || namespaces.is_match(&self.function) {
            return Some("std");
        }
        Some(installed.captures(&self.file).or_else(|| cached.captures(&self.file))?.get(1)?.as_str())
    }

    pub fn is_framework(&self) -> bool {
        self.package().is_some_and(|package| FRAMEWORKS.split(' ').any(|framework| framework == package))
    }

    /// Such as `server.py:12`. The folder would say whose machine it is.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.rsplit(['/', '\\']).next().unwrap_or_default(), self.line)
    }
}

impl Exception {
    /// The innermost frame of the author's code: that outside any package or, of an installed server, in the package
    /// that the framework called.
    pub fn own_frame(&self) -> Option<&StackFrame> {
        let mut candidates = self.frames.iter().filter(|frame| !frame.is_framework());
        let own = if candidates.clone().any(|it| it.package().is_none()) {
            None
        } else {
            candidates.clone().next_back()?.package()
        };
        candidates.find(|frame| frame.package() == own)
    }

    /// This exception, then its cause, and so on.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |exception| exception.cause.as_deref())
    }

    /// The exception as it left the author's code, without those that a framework wrapped around it.
    pub fn unwrapped(&self) -> &Self {
        self.chain().find(|exception| exception.own_frame().is_some()).or(self.chain().last()).unwrap_or(self)
    }

    /// The exception and its place, as they were logged.
    pub fn lines(&self) -> Vec<String> {
        let raised = if self.text.is_empty() { self.kind.clone() } else { format!("{}: {}", self.kind, self.text) };
        let place = self.own_frame().or(self.frames.first()).map(|frame| format!("  at {}:{}", frame.file, frame.line));
        [raised].into_iter().chain(place).collect()
    }
}

/// The exceptions in a log, and how many of its bytes are done with. The rest may start a trace that is still being
/// written.
pub fn read(log: &str) -> (Vec<Exception>, usize) {
    let lines: Vec<_> = log.lines().collect();
    let mut found: Vec<Exception> = Vec::new();
    // The first line that belongs to no trace so far.
    let mut free = 0;
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let before = &lines[free.max(at.saturating_sub(2 * HEADING_LINES))..at];
        let trace = if line.contains(PYTHON_HEADING) {
            let Some(trace) = (if line.contains('─') { boxed_python } else { python })(&lines[at..], before) else {
                break;
            };
            Some(trace)
        } else if line.starts_with([' ', '\t']) && line.trim_start().starts_with("at ") {
            frames_after_at(&lines[at..], before)
        } else if line.contains("panic") {
            rust(&lines[at..]).or_else(|| go(&lines[at..]))
        } else {
            None
        };
        let Some((mut exception, length)) = trace else {
            at += 1;
            continue;
        };
        if exception.heading.contains("above exception")
            && let Some(cause) = found.pop()
        {
            exception.heading.clone_from(&cause.heading);
            exception.cause = Some(Box::new(cause)).filter(|cause| cause.chain().count() < 8);
        }
        found.push(exception);
        at += length;
        free = at;
    }
    let kept = lines.get(free.max(at.saturating_sub(2 * HEADING_LINES)));
    (found, kept.map_or(log.len(), |line| line.as_ptr().addr() - log.as_ptr().addr()))
}

/// An exception with the number of lines that it takes.
type Trace = Option<(Exception, usize)>;

fn heading(before: &[&str]) -> String {
    let lines: Vec<_> =
        before.iter().map(|line| shorten(line.trim(), LINE_CHARS)).filter(|it| !it.is_empty()).collect();
    lines[lines.len().saturating_sub(HEADING_LINES)..].join(" ")
}

fn raised(line: &str, before: &[&str], mut frames: Vec<StackFrame>) -> Exception {
    let (kind, text) = line.trim().split_once(": ").unwrap_or((line.trim(), ""));
    frames.reverse();
    Exception {
        kind: shorten(kind, 80),
        text: shorten(text, LINE_CHARS),
        heading: heading(before),
        frames,
        cause: None,
    }
}

fn python(lines: &[&str], before: &[&str]) -> Trace {
    let mut frames: Vec<StackFrame> = Vec::new();
    for (at, line) in lines.iter().enumerate().skip(1) {
        // The members of an exception group stand behind a bar.
        let line = line.trim_start().strip_prefix("| ").filter(|_| lines[0].starts_with(' ')).unwrap_or(line);
        if let Some(found) = regex!(r#"^ +File "(.+)", line ([0-9]+)(?:, in (.+))?"#).captures(line) {
            let function = found.get(3).map_or("", |name| name.as_str()).to_owned();
            frames.push(StackFrame { function, ..frame(&found[1], &found[2]) });
        } else if !line.starts_with(' ') {
            return Some((raised(line, before, frames), at + 1));
        } else if let Some(frame) = frames.last_mut().filter(|frame| frame.source.is_empty()) {
            frame.source = shorten(line.trim(), LINE_CHARS);
        }
    }
    None
}

/// As the package `rich` draws it: in a box, with long lines broken.
fn boxed_python(lines: &[&str], before: &[&str]) -> Trace {
    let end = lines.iter().skip(1).position(|line| !line.trim_start().starts_with(['│', '╰']))? + 1;
    let inside: Vec<_> = lines[1..end].iter().map(|line| line.trim_matches([' ', '│', '╰', '─', '╯'])).collect();
    let mut frames: Vec<StackFrame> = Vec::new();
    for paragraph in inside.split(|line| line.is_empty()) {
        if let Some(marked) = paragraph.iter().find_map(|line| line.strip_prefix('❱')) {
            let source = marked.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '│');
            if let Some(frame) = frames.last_mut() {
                frame.source = source.to_owned();
            }
        } else if let Some(found) = regex!(r"^(.+):([0-9]+) ?in ?([^ ]+)$").captures(&paragraph.concat()) {
            frames.push(StackFrame { function: found[3].to_owned(), ..frame(&found[1], &found[2]) });
        }
    }
    Some((raised(lines[end], before, frames), end + 1))
}

/// Node, Java and .NET name the exception, and then each frame after `at`.
fn frames_after_at<'a>(lines: &[&str], before: &[&'a str]) -> Trace {
    let named = regex!(r"(?:^|[ \[(])([A-Za-z0-9_.$]*(?:Error|Exception))(?: \[[A-Z_0-9]+\])?(?:: (.*)|$)");
    // A prefix such as `Error:` or `Exception in thread` may come first.
    let last_named = |line: &'a str| {
        std::iter::successors(named.captures(line), |found| {
            named.captures(found.get(2)?.as_str()).filter(|it| it.get(1).is_some_and(|kind| kind.start() == 0))
        })
        .last()
    };
    let (at, found) = before.iter().enumerate().rev().find_map(|(at, line)| Some((at, last_named(line)?)))?;
    let length = lines.iter().take_while(|line| line.trim_start().starts_with("at ")).count();
    let frames = lines[..length].iter().filter_map(|line| {
        let line = line.trim_start().trim_start_matches("at ").trim_start_matches("async ");
        let place = regex!(r"([^ ()]+?):(?:line )?([0-9]+)(?::[0-9]+)?\)?[ {]*$").captures(line)?;
        let function = line.split_once('(').map_or("", |(function, _)| function.trim());
        Some(StackFrame { function: function.to_owned(), ..frame(&place[1], &place[2]) })
    });
    let prefix = before[at].split(&found[1]).next().unwrap_or_default();
    let exception = Exception {
        kind: found[1].to_owned(),
        text: shorten(found.get(2).map_or("", |text| text.as_str()), LINE_CHARS),
        heading: heading(&[&before[..at], &[prefix]].concat()),
        frames: frames.collect(),
        cause: None,
    };
    Some((exception, length))
}

fn rust(lines: &[&str]) -> Trace {
    let found = regex!(r"(thread '.*'.* panicked) at (.+):([0-9]+):[0-9]+:$").captures(lines[0])?;
    Some((panic(lines.get(1)?, &found[1], vec![frame(&found[2], &found[3])]), 2))
}

/// Each frame has two lines, of which the second is indented.
fn go(lines: &[&str]) -> Trace {
    let (heading, text) = lines[0].split_at(lines[0].find("panic")?);
    let start = lines.iter().take(5).position(|line| line.starts_with("goroutine "))? + 1;
    let mut frames = Vec::new();
    let mut length = start;
    for [function, place] in lines[start..].as_chunks().0 {
        let Some(found) = regex!(r"^\t(.+):([0-9]+)").captures(place) else { break };
        let function = function.rsplit_once('(').map_or(*function, |(name, _)| name).to_owned();
        frames.push(StackFrame { function, ..frame(&found[1], &found[2]) });
        length += 2;
        // What comes before is the code that recovered.
        if found[1].ends_with("runtime/panic.go") {
            frames.clear();
        }
    }
    Some((panic(text.split_once(": ").map_or("", |(_, text)| text), heading, frames), length))
}

fn panic(text: &str, heading: &str, frames: Vec<StackFrame>) -> Exception {
    let text = shorten(text, LINE_CHARS);
    Exception { kind: "panic".to_owned(), text, heading: shorten(heading, LINE_CHARS), frames, cause: None }
}

fn frame(file: &str, line: &str) -> StackFrame {
    StackFrame { file: shorten(file, LINE_CHARS), line: line.parse().unwrap_or(0), ..StackFrame::default() }
}
