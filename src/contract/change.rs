//! A difference between two releases, and the checks under which differences are reported.

use serde::Serialize;
use strum::VariantArray;

use crate::spec::{Check, Revision};
use crate::verdict::Outcome;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub(super) enum Area {
    Revisions,
    Capabilities,
    Tools,
    Input,
    Output,
    Hints,
    Prompts,
    Templates,
    Descriptions,
}

impl Area {
    pub fn check(self) -> Check<'static> {
        let (id, about) = match self {
            Self::Revisions => ("contract/revisions", "The server still speaks each revision of its contract."),
            Self::Capabilities => {
                ("contract/capabilities", "The server still declares each capability of its contract.")
            }
            Self::Tools => {
                ("contract/tools", "Each tool of the contract is still listed, and is called in the same way.")
            }
            Self::Input => {
                ("contract/input", "A tool still has its arguments, and accepts all that the contract allows.")
            }
            Self::Output => ("contract/output", "A tool's output still has its members, and keeps to the contract."),
            Self::Hints => ("contract/hints", "No hint of a tool is less safe than in the contract."),
            Self::Prompts => {
                ("contract/prompts", "Each prompt of the contract is still listed, and takes its arguments.")
            }
            Self::Templates => {
                ("contract/templates", "Each URI that the contract's templates give still has a template.")
            }
            Self::Descriptions => ("contract/descriptions", "Models read the same descriptions as in the contract."),
        };
        let grading =
            "Only with `--contract`. A change that breaks no caller is a note, and one that cannot be decided warns.";
        let check = Check { grading: Some(grading), ..Check::must(id, about, Vec::new()) };
        if self == Self::Descriptions { Check { level: crate::spec::Level::Note, ..check } } else { check }
    }
}

pub fn checks() -> impl Iterator<Item = Check<'static>> {
    Area::VARIANTS.iter().map(|area| area.check())
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Change {
    /// The check that reports it.
    pub id: &'static str,
    /// The item, followed by the path in its schema.
    pub subject: String,
    /// `fail` breaks a caller, `warn` may, and `note` does not. `untested` is for a list that could not be read.
    pub outcome: Outcome,
    pub message: String,
    /// The revisions that have it, of those that the later release speaks.
    pub revisions: Vec<Revision>,
    /// A text that changed, in full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}
