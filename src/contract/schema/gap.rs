//! The ways in which the inner schema of a comparison can differ from the outer one, which should include it.

use std::rc::Rc;

use super::Role;
use crate::verdict::Outcome;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    pub place: String,
    pub difference: Difference,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    /// A member that only the inner schema names.
    OnlyInner,
    /// A member that only the outer schema names.
    OnlyOuter,
    /// Only the outer schema requires this member.
    Absence,
    /// Only the inner schema allows members that it does not name.
    OtherMembers,
    /// Only the inner schema allows these, such as "numbers above 100".
    Values(String),
    /// What changed, such as "has another `not`".
    Undecided(String),
    /// A keyword that constrains nothing, with its inner and its outer text.
    Annotation(&'static str, Rc<str>, Rc<str>),
}

impl Gap {
    pub fn here(difference: Difference) -> Self {
        Self { place: String::new(), difference }
    }
}

impl Difference {
    /// The inner schema is the old one of an input, and the new one of an output. Callers send only the members that
    /// a schema names, and ignore those of an output that they do not know.
    pub fn outcome(&self, role: Role) -> Outcome {
        match (self, role) {
            (Self::Annotation(..), _) | (Self::OnlyOuter, Role::Input) => Outcome::Note,
            (Self::OnlyInner | Self::OtherMembers, Role::Output) => Outcome::Note,
            (Self::Undecided(_), _) => Outcome::Warn,
            _ => Outcome::Fail,
        }
    }
}
