//! Compares two versions of a JSON Schema by what they allow. Input may only widen, and output only narrow.
//!
//! Each `document` unfolds into `branch`es without references or combinators, and `subset` finds each `gap`: something
//! that one schema allows and the other does not. What that leaves undecided is tried with generated values.

mod branch;
mod document;
mod gap;
mod inclusion;
mod scalar;
mod subset;

use serde_json::Value;

use self::gap::{Difference, Gap};
use self::subset::Subset;
use crate::generate;
use crate::spec::json_schema::Schema;
use crate::verdict::{Outcome, shorten};

const SAMPLES: u64 = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// The path in a value, such as `/near/city`. `*` stands for each item or each other member.
    pub place: String,
    pub detail: Detail,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Detail {
    /// How the change is graded, and the end of a sentence about the place.
    Meaning(Outcome, String),
    /// The old text and the new.
    Description(String, String),
}

pub fn compare(role: Role, old: &Value, new: &Value) -> Vec<Change> {
    if old == new {
        return Vec::new();
    }
    let (inner, outer, opposite) = match role {
        Role::Input => (old, new, Role::Output),
        Role::Output => (new, old, Role::Input),
    };
    let (mut gaps, is_exact) = Subset::gaps(role, inner, outer);
    let is_broken = gaps.iter().any(|gap| gap.difference.outcome(role) == Outcome::Fail);
    // A closed schema refuses a new member of the output, which breaks no caller.
    let adds_members = |gap: &Gap| matches!(gap.difference, Difference::OnlyInner | Difference::OtherMembers);
    if !(is_exact || is_broken || gaps.iter().any(adds_members))
        && let Some((_, why)) = counterexample(inner, outer)
    {
        gaps.retain(|gap| !matches!(gap.difference, Difference::Undecided(_)));
        gaps.push(Gap::here(Difference::Values(format!("values that the other version refuses ({why})"))));
    }
    let required = gaps.into_iter().map(|gap| describe(gap, role));
    let harmless = Subset::gaps(opposite, outer, inner).0.into_iter().filter_map(|Gap { place, difference }| {
        Some(Change {
            place,
            detail: Detail::Meaning(Outcome::Note, constraint(&difference, role, role == Role::Input)?),
        })
    });
    required.chain(harmless).collect()
}

/// A gap in the direction that callers depend on.
fn describe(Gap { place, difference }: Gap, role: Role) -> Change {
    let is_input = role == Role::Input;
    let mut outcome = difference.outcome(role);
    let change = match &difference {
        Difference::OnlyInner | Difference::OnlyOuter if outcome == Outcome::Fail => "is gone".to_owned(),
        Difference::OnlyInner | Difference::OnlyOuter => "is new".to_owned(),
        Difference::Undecided(what) => format!("{what}, and mcproof cannot decide whether that breaks a caller"),
        Difference::Annotation(keyword, inner, outer) => {
            let (old, new) = if is_input { (inner, outer) } else { (outer, inner) };
            if *keyword == "description" {
                return Change { place, detail: Detail::Description(old.to_string(), new.to_string()) };
            }
            let [was, is] = [old, new].map(|text| if text.is_empty() { "none".to_owned() } else { shorten(text, 60) });
            if *keyword == "default" && is_input && !old.is_empty() && !new.is_empty() {
                outcome = Outcome::Warn;
                format!("had the default {was} and now has {is}, which may break a caller that leaves it out")
            } else {
                format!("has another `{keyword}`: it was {was} and is now {is}")
            }
        }
        _ => constraint(&difference, role, !is_input).unwrap_or_default(),
    };
    Change { place, detail: Detail::Meaning(outcome, change) }
}

/// A constraint that was lifted, if the schema `widens`, or else added.
fn constraint(difference: &Difference, role: Role, widens: bool) -> Option<String> {
    let allows = if widens { "now allows" } else { "no longer allows" };
    Some(match (difference, role, widens) {
        (Difference::Values(values), ..) => format!("{allows} {values}"),
        (Difference::OtherMembers, ..) => format!("{allows} members that it does not name"),
        (Difference::Absence, Role::Input, true) => "is now optional".to_owned(),
        (Difference::Absence, Role::Input, false) => "is now required".to_owned(),
        (Difference::Absence, Role::Output, true) => "may now be absent".to_owned(),
        (Difference::Absence, Role::Output, false) => "is now always present".to_owned(),
        _ => return None,
    })
}

/// The shortest generated value that fits one schema and not the other, with the reason.
fn counterexample(inner: &Value, outer: &Value) -> Option<(Value, String)> {
    let (allows, refuses) = Schema::compile_leniently(inner).zip(Schema::compile_leniently(outer))?;
    let values = generate::valid(inner);
    let found = (0..SAMPLES).map(|seed| values.draw(seed));
    let found = found.filter(|value| allows.decide(value) == Some(true) && !refuses.accepts(value));
    let value = found.take(16).min_by_key(|value| value.to_string().len())?;
    let why = refuses.violation(&value)?;
    Some((value, why))
}
