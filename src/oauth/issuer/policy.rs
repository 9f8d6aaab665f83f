//! How the authorization server departs from its usual self, for a case or a fault.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Each map replaces members of what it names. Null leaves one out, and `{issuer}` stands for the identifier.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Policy {
    /// The paths at which the metadata is served, instead of all the well-known ones.
    pub metadata_at: Option<Vec<String>>,
    pub metadata: Map<String, Value>,
    /// The response to a registration. With an `error`, it is a refusal.
    pub registration: Map<String, Value>,
    /// The parameters of the authorization response.
    pub response: Map<String, Value>,
    /// The token response.
    pub token: Map<String, Value>,
    /// The checks that a request may fail and still be served.
    #[serde(skip)]
    pub waived: Vec<Duty>,
}

/// What a correct authorization server does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::EnumString, strum::EnumIter, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Duty {
    KnownClient,
    ClientAuthentication,
    RedirectUri,
    CodeChallenge,
    KnownGrant,
    CodeVerifier,
    RefreshRotation,
}
