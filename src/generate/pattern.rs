//! Text that a `pattern` matches, drawn from the syntax tree of the regular expression.

use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex, RegexBuilder};
use regex_syntax::hir::{Class, ClassUnicodeRange, Hir, HirKind};

use super::random::Random;
use super::text::MAX_LENGTH;

const MAX_SOURCE: usize = 4096;
const ORDINARY: &[u8] = b"aA1bcdefxyzBCDEFXYZ234567890";
const ODD: [char; 14] = [' ', '\n', '\t', '\0', '"', '\'', '%', '-', '_', 'é', 'ß', '\u{301}', '\u{2028}', '😀'];

#[derive(Clone)]
pub struct Pattern(Arc<(Hir, Regex)>);

impl Pattern {
    pub fn parse(source: &str) -> Option<Self> {
        let source = (source.len() <= MAX_SOURCE).then(|| from_ecmascript(source))?;
        let regex = RegexBuilder::new(&source).size_limit(1 << 22).build().ok()?;
        Some(Self(Arc::new((regex_syntax::parse(&source).ok()?, regex))))
    }

    pub fn matches(&self, text: &str) -> bool {
        self.0.1.is_match(text)
    }

    /// Aims at `length` characters, as far as the repetitions allow.
    pub fn sample(&self, length: usize, odd: bool, random: &mut Random) -> String {
        let hir = &self.0.0;
        let spare = length.saturating_sub(hir.properties().minimum_len().unwrap_or(0));
        let edge = if odd { random.pick(&[None, None, None, Some(false), Some(true)]) } else { None };
        let mut sampler = Sampler { text: String::new(), spare, steps: 4 * MAX_LENGTH, odd, edge, random };
        sampler.write(hir);
        sampler.text
    }
}

/// Makes `\d` and `\w` ASCII, as they are in ECMAScript, and drops look-around, which the validator checks later.
fn from_ecmascript(source: &str) -> String {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)\\.|\[(?:\\.|[^\]\\])*\]|\(\?<?[=!]|.").expect("a valid expression"));
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\.").expect("a valid expression"));
    let (mut kept, mut skipping) = (String::new(), 0);
    for token in TOKEN.find_iter(source).map(|token| token.as_str()) {
        match token {
            ")" if skipping > 0 => skipping -= 1,
            _ if token.starts_with("(?") || (token == "(" && skipping > 0) => skipping += 1,
            _ if skipping > 0 => {}
            _ => kept.push_str(token),
        }
    }
    let ascii = |escape: &Captures| match &escape[0] {
        r"\d" => "[0-9]".to_owned(),
        r"\D" => "[^0-9]".to_owned(),
        r"\w" => "[0-9A-Za-z_]".to_owned(),
        r"\W" => "[^0-9A-Za-z_]".to_owned(),
        other => other.to_owned(),
    };
    ESCAPE.replace_all(&kept, ascii).into_owned()
}

struct Sampler<'a> {
    text: String,
    /// Characters still wanted beyond those that the pattern needs.
    spare: usize,
    steps: usize,
    odd: bool,
    /// Takes the last (or the first) character of every class, as in `ZZZ-9999`.
    edge: Option<bool>,
    random: &'a mut Random,
}

impl Sampler<'_> {
    fn write(&mut self, hir: &Hir) {
        self.steps = self.steps.saturating_sub(1);
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => {}
            HirKind::Literal(literal) => {
                self.steps = self.steps.saturating_sub(literal.0.len());
                self.text.push_str(&String::from_utf8_lossy(&literal.0));
            }
            HirKind::Class(Class::Unicode(class)) => {
                let character = self.character(class.ranges());
                self.text.extend(character);
            }
            HirKind::Capture(capture) => self.write(&capture.sub),
            HirKind::Concat(parts) => parts.iter().for_each(|part| self.write(part)),
            HirKind::Alternation(options) => self.random.choose(options).into_iter().for_each(|hir| self.write(hir)),
            HirKind::Repetition(repetition) => {
                let width = repetition.sub.properties().minimum_len().unwrap_or(1).max(1);
                let room = repetition.max.map_or(usize::MAX, |max| (max - repetition.min) as usize);
                let most = room.min(self.spare.div_ceil(width));
                let more =
                    if self.random.plain || self.random.percent(60) { most } else { self.random.up_to(most.min(3)) };
                self.spare = self.spare.saturating_sub(more * width);
                for _ in 0..repetition.min as usize + more {
                    if self.steps == 0 {
                        break;
                    }
                    self.write(&repetition.sub);
                }
            }
        }
    }

    fn character(&mut self, ranges: &[ClassUnicodeRange]) -> Option<char> {
        let within = |c: &char| ranges.iter().any(|range| (range.start()..=range.end()).contains(c));
        let range = self.random.choose(ranges)?;
        let any = |random: &mut Random| {
            if random.plain { range.start() } else { random.rng.char(range.start()..=range.end()) }
        };
        Some(match (self.edge, self.odd.then(|| self.random.up_to(4))) {
            (Some(true), _) => ranges.last()?.end(),
            (Some(false), _) => ranges.first()?.start(),
            (_, Some(0)) => range.start(),
            (_, Some(1)) => range.end(),
            (_, Some(2)) => Some(self.random.pick(&ODD)).filter(within).unwrap_or_else(|| any(self.random)),
            (_, Some(_)) => any(self.random),
            _ if range.end().is_ascii() && range.start() > ' ' && !self.random.plain => any(self.random),
            _ => {
                let ordinary = ORDINARY.iter().cycle().skip(self.random.up_to(ORDINARY.len())).take(ORDINARY.len());
                ordinary.map(|byte| char::from(*byte)).find(within).unwrap_or_else(|| any(self.random))
            }
        })
    }
}
