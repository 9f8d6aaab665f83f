//! The revisions, transports and capabilities to which a case or a step applies.

use schemars::JsonSchema;
use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer};

use crate::spec::{Revision, Scope, Transport};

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
