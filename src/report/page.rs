//! Styled lines for a terminal, in which a target's text can do no harm.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use terminal_size::{Height, Width, terminal_size_of};

use super::text;
use crate::verdict::Outcome;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const PLAIN: Style = Style::new();
/// For commands, which are never wrapped, so that they can be copied.
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

const LABEL: usize = 10;
/// One long name does not widen its whole column past this.
const WIDEST: usize = 80;

pub fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Pass => AnsiColor::Green.on_default(),
        Outcome::Fail => AnsiColor::Red.on_default(),
        Outcome::Warn => AnsiColor::Yellow.on_default(),
        Outcome::Note => AnsiColor::Blue.on_default(),
        Outcome::Error => AnsiColor::Magenta.on_default(),
        Outcome::Untested => PLAIN,
        Outcome::Skip => DIM,
    }
}

/// A number for a table, which stands out only if it is not zero.
pub fn count(count: usize, style: Style) -> (Style, String) {
    (if count == 0 { DIM } else { style }, count.to_string())
}

/// Control characters in every text are escaped as it is added.
#[derive(Default)]
pub struct Page(Vec<Line>);

#[derive(Default)]
struct Line {
    indent: usize,
    spans: Vec<(Style, String)>,
    wraps: bool,
}

impl Page {
    pub fn line(&mut self, indent: usize, spans: &[(Style, &str)]) {
        let mut line = Line { indent, spans: Vec::new(), wraps: true };
        let mut begun = false;
        for (style, span) in spans.iter().filter(|(_, span)| !span.is_empty()) {
            line.spans.push((*style, if begun { text::plain(span) } else { text::line(span) }));
            line.wraps &= *style != ACCENT;
            begun |= !span.trim().is_empty();
        }
        self.0.push(line);
    }

    pub fn lines(&mut self, indent: usize, style: Style, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            self.line(indent, &[(style, line.as_ref())]);
        }
    }

    /// A field for each of the values, of which there may be none.
    pub fn fields(&mut self, label: &str, style: Style, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for value in values {
            self.field(0, label, style, value.as_ref());
        }
    }

    /// A value after its label, in two columns.
    pub fn field(&mut self, indent: usize, label: &str, style: Style, value: &str) {
        self.line(indent, &[(DIM, &format!("{label:LABEL$}")), (style, value)]);
    }

    /// The first column is set to the left, and the others to the right. A row may be empty.
    pub fn table(&mut self, rows: &[Vec<(Style, String)>]) {
        let length = |cell: &(Style, String)| text::line(&cell.1).chars().count().min(WIDEST);
        let widths: Vec<_> =
            (0..).map_while(|column| rows.iter().filter_map(|row| row.get(column)).map(length).max()).collect();
        for row in rows {
            let spans = row.iter().zip(&widths).enumerate().map(|(column, ((style, cell), width))| {
                let cell = text::line(cell);
                (*style, if column == 0 { format!("{cell:width$}") } else { format!("  {cell:>width$}") })
            });
            self.0.push(Line { spans: spans.collect(), ..Line::default() });
        }
    }

    pub fn blank(&mut self) {
        self.0.push(Line::default());
    }

    /// Ends a paragraph.
    pub fn gap(&mut self) {
        if self.0.last().is_some_and(|line| !line.spans.is_empty()) {
            self.blank();
        }
    }

    /// Colours are dropped in a pipe and under `NO_COLOR`. A closed pipe, as after `head`, is no error.
    pub fn print(&self) {
        let text = self.fitted(terminal_size_of(io::stdout()));
        let written = crate::system::interruptible(move || anstream::stdout().write_all(text.as_bytes()));
        if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            _ = writeln!(io::stderr(), "This goes to stderr, because stdout cannot be written: {error}");
            self.eprint();
        }
    }

    pub fn eprint(&self) {
        anstream::stderr().write_all(self.fitted(terminal_size_of(io::stderr())).as_bytes()).ok();
    }

    /// Without a terminal nothing is wrapped, so that a search finds whole messages.
    fn fitted(&self, size: Option<(Width, Height)>) -> String {
        self.styled(size.map_or(usize::MAX, |(width, _)| usize::from(width.0).max(40)))
    }

    /// The page with its escape sequences, wrapped at `width` columns.
    pub fn styled(&self, width: usize) -> String {
        self.0.iter().map(|line| line.styled(if line.wraps { width } else { usize::MAX }) + "\n").collect()
    }
}

impl Line {
    /// A line that is wrapped goes on below the start of its longest span, unless that leaves it little room.
    fn styled(&self, width: usize) -> String {
        let mut styled = " ".repeat(self.indent);
        let mut column = self.indent;
        let longest = self.spans.iter().map(|(_, span)| span.len()).max();
        let before = self.spans.iter().take_while(|(_, span)| Some(span.len()) != longest);
        let margin = (self.indent + before.map(|(_, span)| span.chars().count()).sum::<usize>()).min(width / 5 * 3);
        for (style, span) in &self.spans {
            styled += &style.to_string();
            for word in span.split_inclusive(' ') {
                let length = word.trim_end().chars().count();
                if length > 0 && column > margin && column + length > width && !word.starts_with("::") {
                    styled.truncate(styled.trim_end_matches(' ').len());
                    styled += &format!("{style:#}\n{:margin$}{style}", "");
                    column = margin;
                }
                styled += word;
                column += word.chars().count();
            }
            styled += &format!("{style:#}");
        }
        styled
    }
}
