//! A case: what it requires, where it applies, and its steps.

use schemars::JsonSchema;
use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer};

use super::{Pattern, Step, Template};
use crate::spec::{Check, Level, Revision, Scope, Transport};
use crate::wire::Side;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// A stable name, such as `tools/unknown-name`.
    pub id: String,
    /// What must hold, in one sentence.
    pub about: String,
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
    pub run: Lane,
    /// It may run beside other cases, and the items of its loops beside each other. Otherwise they run in order.
    #[serde(default)]
    pub concurrent: bool,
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
    /// For a client: how the server departs from the reference server, as the effects of a fault.
    #[serde(default)]
    pub server: Vec<Template>,
    /// For a client: the server's revisions, unless they are those being checked.
    #[serde(default)]
    pub speaks: Vec<Revision>,
    /// For a client: a line that its stdio server logs.
    pub stderr: Option<String>,
    pub steps: Vec<Step>,
    /// The case as its file has it.
    #[serde(skip)]
    pub source: String,
}

impl Case {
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
        fn commands(steps: &[Step]) -> bool {
            steps.iter().any(|step| step.request.is_some() || step.steps.as_deref().is_some_and(commands))
        }
        self.side == Side::Client && commands(&self.steps)
    }
}

/// Where a case or a step applies.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct When {
    /// The oldest revision.
    pub since: Option<Revision>,
    /// The newest revision.
    pub until: Option<Revision>,
    #[serde(default)]
    pub transport: OneOrMany<Transport>,
    /// Capabilities that the target must declare, as paths such as `tools.listChanged`.
    #[serde(default)]
    pub capability: OneOrMany<String>,
}

impl When {
    pub fn scope(&self) -> Scope<'_> {
        let (since, until) = (self.since.unwrap_or(Revision::OLDEST), self.until.unwrap_or(Revision::LATEST));
        Scope { since, until, transports: &self.transport.0 }
    }
}

/// Which connection a case uses, and when.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Lane {
    /// Beside the other cases, on a connection that declares every client capability.
    #[default]
    Shared,
    /// On a second connection, which declares none. For input that might kill the server.
    Spare,
    /// On the spare connection before it has been opened, one case after another.
    First,
    /// On the spare connection when all else is done, one case after another.
    Last,
}

/// A word, or a list of words.
#[derive(Debug, Clone)]
pub struct OneOrMany<T>(pub Vec<T>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Words<T>(std::marker::PhantomData<T>);

        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Words<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a word or a list of words")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Vec<T>, E> {
                T::deserialize(word.into_deserializer()).map(|one| vec![one])
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, words: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(words))
            }
        }

        deserializer.deserialize_any(Words(std::marker::PhantomData)).map(Self)
    }
}

impl<T: JsonSchema> JsonSchema for OneOrMany<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("OneOrMany{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()]})
    }
}
