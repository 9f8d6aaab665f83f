//! A case: what it requires, where it applies, and its steps.

use schemars::JsonSchema;
use serde::Deserialize;

use super::expression::{Pattern, Template};
use super::named::any_step;
use super::step::{Action, Step};
use super::when::When;
use crate::spec::{Check, Level, Revision};
use crate::verdict::Layer;
use crate::wire::Side;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// A stable name, such as `tools/unknown-name`.
    pub id: String,
    /// What must hold, in one sentence.
    pub about: String,
    /// Whose a finding usually is. The default is `application`.
    pub layer: Option<Layer>,
    /// What a breach does to users, in one sentence.
    pub impact: Option<String>,
    /// How to fix a breach, in one sentence.
    pub fix: Option<String>,
    /// Whom it checks. For a `client`, mcproof plays the server.
    #[serde(default)]
    pub side: Side,
    /// The clauses that it checks.
    #[serde(default)]
    pub covers: Vec<String>,
    /// What a broken `expect` counts as: `must` fails, `should` warns.
    #[serde(default)]
    pub level: Level,
    /// Why it is graded as it is, where that is not obvious.
    pub grading: Option<String>,
    #[serde(default)]
    pub when: When,
    #[serde(default)]
    pub run: Placement,
    /// It may run beside other cases, and the items of its loops beside each other. Otherwise they run in order.
    #[serde(default)]
    pub concurrent: bool,
    #[serde(skip)]
    pub is_built_in: bool,
    /// Cases that name the same lock never run at the same time.
    pub lock: Option<String>,
    /// What would enable the case, for when it finds nothing to exercise.
    pub untested: Option<String>,
    /// It needs no credentials, and so runs even if the server does not let mcproof in.
    #[serde(default)]
    pub anonymous: bool,
    /// For a client: the scenario that it is to play.
    pub scenario: Option<String>,
    /// For a client: what it must do against a correct server for this case to be worth a launch.
    #[serde(default)]
    pub needs: Vec<Pattern>,
    /// For a client: how the server differs from the reference server, as the effects of a fault.
    #[serde(default)]
    pub server: Vec<Template>,
    /// For a client: the server's revisions, unless they are those being checked.
    #[serde(default)]
    pub speaks: Vec<Revision>,
    /// For a client: a line that its stdio server logs.
    pub stderr: Option<Template>,
    /// For a client: its stdio server keeps running when its input ends, and ignores a request to end.
    #[serde(default)]
    pub stays: bool,
    /// For a client: the commands that a driver is given in place of the scenario's, and of `needs`.
    #[serde(default)]
    pub driver: Vec<Template>,
    /// For a client: cases that give the same name share a launch, whose server has the effects of them all.
    pub together: Option<String>,
    /// For a client: the cases whose finding would explain one of this case, which is then `untested`.
    #[serde(default)]
    pub depends: Vec<String>,
    pub steps: Vec<Step>,
    /// The case as its file has it.
    #[serde(skip)]
    pub source: String,
}

impl Case {
    /// Whether a word occurs in any template, pattern or condition. If not, no step reads a member of that name.
    pub fn mentions(&self, word: &str) -> bool {
        let mentions = |step: &Step| {
            let pick = if let Action::Pick(list) = &step.action { Some(list) } else { None };
            let loops = step.each.values().chain(pick).chain(step.filter.iter().map(|filter| &filter.0));
            step.templates().chain(loops).any(|template| template.value.to_string().contains(word))
                || step.condition.keys().any(|path| path.contains(word))
        };
        any_step(&self.steps, &|_| true, &mentions)
    }

    pub fn check(&self) -> Check<'_> {
        Check {
            id: &self.id,
            about: &self.about,
            grading: self.grading.as_deref(),
            level: self.level,
            covers: self.covers.iter().map(String::as_str).collect(),
            scope: self.when.scope(),
            sides: if self.side == Side::Client { &[Side::Client] } else { &[Side::Server] },
        }
    }

    /// Whether it tells a client what to do, which takes a driver.
    pub fn is_driven(&self) -> bool {
        self.side == Side::Client && any_step(&self.steps, &|_| true, &|step| matches!(step.action, Action::Request(_)))
    }
}

/// Which connection a case uses, and when.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Placement {
    /// Beside the other cases, on a connection that declares every client capability.
    #[default]
    Shared,
    /// On a second connection, which declares none. For input that might kill the server.
    Spare,
    /// On the spare connection before it has been opened, one case after another.
    First,
    /// On the spare connection when the cases above are done, beside each other. For cases that need an idle server.
    Late,
    /// On the spare connection when all else is done, one case after another.
    Last,
}
