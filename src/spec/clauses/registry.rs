//! The requirements as the YAML files in `areas/` state them, read once and indexed by clause id.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::extension;
use crate::spec::{Level, Revision};
use crate::system::file::embedded;
use crate::wire::Side;

#[derive(rust_embed::Embed)]
#[folder = "src/spec/clauses/areas"]
struct Areas;

/// The prefix of the clauses that stand for a type of the official schema. They need no entry.
pub(super) const SCHEMA: &str = "schema#";

static REQUIREMENTS: LazyLock<Vec<Requirement>> = LazyLock::new(|| {
    let files = embedded::<Areas>("");
    let areas = files.iter().map(|(_, yaml)| str::from_utf8(yaml).expect("the registry is UTF-8"));
    let yaml: String =
        areas.chain(extension::definitions().flat_map(|extension| extension.clauses).map(|yaml| &**yaml)).collect();
    serde_saphyr::from_str(&yaml).expect("the registry is well formed")
});

type Registered = (Revision, &'static Requirement);

/// One id can stand for different requirements in different revisions.
static BY_ID: LazyLock<HashMap<&str, Vec<Registered>>> = LazyLock::new(|| {
    let mut by_id = HashMap::<_, Vec<_>>::new();
    for requirement in requirements() {
        for (revision, id) in requirement.rows() {
            by_id.entry(id).or_default().push((revision, requirement));
        }
    }
    by_id
});

static SCHEMA_TYPE: LazyLock<Requirement> = LazyLock::new(|| Requirement {
    summary: "A message has the shape that the official schema gives its type.".to_owned(),
    ..Requirement::default()
});

/// Whom a requirement applies to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Binds {
    Server,
    Client,
    #[default]
    Both,
    AuthorizationServer,
    /// Intermediaries, and the authors of extensions and transports.
    Other,
}

impl Binds {
    /// Whether judging this side can show a violation. An authorization server is reached through its server.
    pub fn includes(self, side: Side) -> bool {
        match self {
            Self::Server | Self::AuthorizationServer => side == Side::Server,
            Self::Client => side == Side::Client,
            Self::Both | Self::Other => true,
        }
    }
}

/// One demand of the specification, with every clause that states it.
#[derive(Debug, Default, Deserialize)]
pub struct Requirement {
    pub summary: String,
    pub level: Level,
    pub binds: Binds,
    /// Why no peer could see a violation.
    pub unobservable: Option<String>,
    /// Why mcproof does not look for a violation that could be seen.
    pub excluded: Option<String>,
    /// What the checks that cover it leave out.
    pub partly: Option<String>,
    /// The last revision in which it holds, where that is not the default of `last_revision`.
    until: Option<Revision>,
    /// Its clause ids, under each revision whose text they point into.
    #[serde(flatten)]
    ids: BTreeMap<Revision, Vec<String>>,
}

impl Requirement {
    /// Each clause id, with the revision whose text it points into. The newest comes first.
    pub fn rows(&self) -> impl Iterator<Item = (Revision, &str)> {
        self.ids.iter().rev().flat_map(|(revision, ids)| ids.iter().map(|id| (*revision, id.as_str())))
    }

    /// The ids that a result under this revision cites. The three oldest revisions borrow those of 2025-11-25.
    pub fn clauses(&self, revision: Revision) -> Vec<&str> {
        let holds = |registered| match registered {
            Revision::LEGACY => revision <= registered,
            _ => (registered..=self.last_revision(registered)).contains(&revision),
        };
        self.rows().filter(|(registered, _)| holds(*registered)).map(|(_, id)| id).collect()
    }

    /// The end of the range in which the ids of a revision hold. Those of a stateless revision hold until a later one
    /// numbers the requirement anew. Those of an older revision hold only there.
    pub(super) fn last_revision(&self, registered: Revision) -> Revision {
        if !registered.is_modern() {
            return self.until.filter(|until| !until.is_modern()).unwrap_or(registered);
        }
        let later = Revision::ALL.into_iter().filter(|revision| *revision > registered);
        let inheriting = later.take_while(|revision| !self.ids.contains_key(revision));
        inheriting.last().unwrap_or(registered).min(self.until.unwrap_or(Revision::LATEST))
    }
}

pub fn requirements() -> &'static [Requirement] {
    &REQUIREMENTS
}

/// Reads the registry on another thread, so that a run has it by the time that its target has started.
pub fn preload() {
    // Without a thread, the first use reads it instead.
    let _ = std::thread::Builder::new().spawn(|| LazyLock::force(&BY_ID));
}

pub(super) fn find(id: &str) -> impl Iterator<Item = Registered> {
    BY_ID.get(id).into_iter().flatten().copied()
}

/// The requirement behind a clause id as `revision` numbers it, which is how `resolve` returns it.
pub fn lookup(clause: &str, revision: Revision) -> Option<&'static Requirement> {
    if is_schema_type(clause) {
        return Some(&SCHEMA_TYPE);
    }
    find(clause).map(|(_, requirement)| requirement).find(|found| found.clauses(revision).contains(&clause))
}

pub(super) fn is_schema_type(clause: &str) -> bool {
    clause.strip_prefix(SCHEMA).is_some_and(|name| {
        name.starts_with(|first: char| first.is_ascii_uppercase()) && name.chars().all(|c| c.is_ascii_alphanumeric())
    })
}
