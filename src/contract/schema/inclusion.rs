//! Decides whether a pattern matches every string that some others match, by running their automata side by side.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use regex_automata::hybrid::dfa::DFA;
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

const MAX_STATES: usize = 4096;
const MAX_BYTES: usize = 1 << 20;
/// Patterns in ASCII treat all other characters alike, so one of them stands for the rest.
const OTHER_CHARACTER: u8 = 0xe9;

pub enum Inclusion {
    Holds,
    /// The shortest string that shows it.
    Fails(String),
}

/// Whether `outer` matches each string of these lengths that all of `inner` match. Nothing if the patterns are too
/// large, are not all ASCII, or need more than an automaton, as lookaround does.
pub fn decide(inner: &[&str], lengths: RangeInclusive<usize>, outer: &str) -> Option<Inclusion> {
    let automata: Vec<_> = [outer].iter().chain(inner).map(|pattern| compile(pattern)).collect::<Option<_>>()?;
    let mut caches: Vec<_> = automata.iter().map(DFA::create_cache).collect();
    // One byte of each group that no pattern tells apart, and a readable one where there is a choice.
    let mut groups = HashSet::new();
    let bytes = (b'a'..=b'z').chain(b'0'..=b'9').chain(b' '..=b'~').chain([OTHER_CHARACTER]).chain(0..0x80);
    let group = |byte: &u8| Vec::from_iter(automata.iter().map(|dfa| dfa.byte_classes().get(*byte)));
    let alphabet: Vec<_> = bytes.filter(|byte| groups.insert(group(byte))).collect();

    let config = start::Config::new().anchored(Anchored::Yes);
    let first = automata.iter().zip(&mut caches).map(|(dfa, cache)| dfa.start_state(cache, &config).ok());
    let mut queue = VecDeque::from([(first.collect::<Option<Vec<_>>>()?, Vec::new())]);
    let mut seen = HashSet::new();
    while let Some((states, text)) = queue.pop_front() {
        let ends = (0..states.len()).map(|at| automata[at].next_eoi_state(&mut caches[at], states[at]).ok());
        let ends: Vec<_> = ends.collect::<Option<_>>()?;
        if lengths.contains(&text.len()) && !ends[0].is_match() && ends[1..].iter().all(|end| end.is_match()) {
            return Some(Inclusion::Fails(text.into_iter().map(char::from).collect()));
        }
        for &byte in alphabet.iter().filter(|_| text.len() < *lengths.end()) {
            let next = (0..states.len()).map(|at| automata[at].next_state(&mut caches[at], states[at], byte).ok());
            let next: Vec<_> = next.collect::<Option<_>>()?;
            let length = (text.len() + 1).min(*lengths.start());
            if next[1..].iter().all(|state| !state.is_dead()) && seen.insert((next.clone(), length)) {
                queue.push_back((next, [&text[..], &[byte]].concat()));
            }
        }
        if seen.len() > MAX_STATES {
            return None;
        }
    }
    Some(Inclusion::Holds)
}

/// An automaton in which each byte is a character, and which matches only at the end of the text.
fn compile(pattern: &str) -> Option<DFA> {
    if !pattern.is_ascii() || [r"\u", r"\x", r"\p", r"\P", r"\<", r"\>"].iter().any(|escape| pattern.contains(escape)) {
        return None;
    }
    // A cache that was cleared would change the meaning of the states in the queue.
    let config = DFA::config().match_kind(MatchKind::All).minimum_cache_clear_count(Some(0));
    DFA::builder()
        .configure(config)
        .syntax(syntax::Config::new().unicode(false).utf8(false))
        .thompson(thompson::Config::new().utf8(false).nfa_size_limit(Some(MAX_BYTES)))
        .build(&format!("(?s:.)*(?:{pattern})(?s:.)*$"))
        .ok()
}
