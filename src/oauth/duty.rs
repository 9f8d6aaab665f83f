//! The decisions of a correct OAuth client, each with a name by which a fault of the reference client can waive it.

use std::sync::Arc;

use serde_json::Value;

/// `docs/authorization.md` says what waiving each one does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::EnumIter, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Duty {
    ResourceMetadata,
    AnnouncedMetadata,
    DiscoveryOrder,
    OpenidDiscovery,
    RootFallback,
    DefaultEndpoints,
    ResourceMatch,
    IssuerMatch,
    PkceSupport,
    PresetCredentials,
    CredentialsPerIssuer,
    ClientSecret,
    ClientDocument,
    DocumentSupport,
    RegistrationRefusal,
    KeepScopes,
    StateCheck,
    IssCheck,
    IssRequired,
    IssExact,
    IssOfErrors,
    IssWelcome,
    IssOptional,
    BearerHeader,
    AccessTokenOnly,
    RefreshOptional,
    StepUp,
    RetryLimit,
}

/// How a flow departs from the specification. By default it does not.
#[derive(Clone, Default)]
pub struct Conduct {
    pub waived: Vec<Duty>,
    /// Changes the parameters that are sent to the named endpoint.
    pub edit: Option<Arc<Edit>>,
}

type Edit = dyn Fn(&str, Value) -> Value + Send + Sync;

impl Conduct {
    pub fn owes(&self, duty: Duty) -> bool {
        !self.waived.contains(&duty)
    }

    pub(super) fn params(&self, endpoint: &str, params: Value) -> Value {
        let params = super::amended(params, &Default::default());
        self.edit.iter().fold(params, |params, edit| edit(endpoint, params))
    }
}
