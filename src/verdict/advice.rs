//! Whose a finding is, what it does to users and how to fix it. The data is in `advice/`, a file for each area of ids,
//! and in the folders of the extensions.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The part of an implementation in which a finding is usually fixed. Reports show them in this order.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Layer {
    /// What its author wrote: a server's tools, resources and prompts, or what a client does with them.
    #[default]
    Application,
    /// How it is set up and hosted: authorization, the address that it listens on, proxies and replicas.
    Deployment,
    /// Messages, transports and versions, which an SDK usually implements.
    Protocol,
}

/// The advice on one built-in check.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Advice {
    pub layer: Layer,
    pub impact: String,
    pub fix: String,
}

#[derive(rust_embed::Embed)]
#[folder = "src/verdict/advice"]
struct Files;

/// A file is read when it is first needed, since a run has findings in few areas.
static AREAS: LazyLock<HashMap<String, OnceLock<HashMap<String, Advice>>>> = LazyLock::new(|| {
    let of_extensions = of_extensions().map(|(name, _)| (*name).into());
    Files::iter().chain(of_extensions).map(|name| (name.into_owned(), OnceLock::new())).collect()
});

fn of_extensions() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    crate::extension::definitions().flat_map(|extension| extension.advice)
}

impl Advice {
    pub fn of(id: &str) -> Option<&'static Self> {
        let (area, _) = id.split_once('/')?;
        Self::in_file(&format!("{area}.yaml"))?.get(id)
    }

    /// Every id that has advice.
    #[cfg(feature = "internals")]
    pub fn ids() -> impl Iterator<Item = &'static String> {
        AREAS.keys().filter_map(|name| Self::in_file(name)).flat_map(HashMap::keys)
    }

    fn in_file(name: &str) -> Option<&'static HashMap<String, Self>> {
        let read = || {
            let own = of_extensions().find(|(file, _)| *file == name).map(|(_, yaml)| yaml.as_bytes().into());
            let yaml = own.unwrap_or_else(|| Files::get(name).expect("it was listed").data);
            serde_saphyr::from_slice(&yaml).unwrap_or_else(|error| panic!("{name}: {error}"))
        };
        Some(AREAS.get(name)?.get_or_init(read))
    }
}
