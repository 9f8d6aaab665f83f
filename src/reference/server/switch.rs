//! Fault switches: the checks and behaviours of the correct server that a fault can disable by name.

use std::collections::HashMap;
use std::sync::LazyLock;

use strum::VariantNames;

use crate::extension;

/// `docs/reference-server.md` lists the effect of disabling each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Switch {
    ParseError,
    JsonrpcVersion,
    RequestId,
    DistinctIds,
    RefuseBatches,
    AcceptBatches,
    KnownMethod,
    EraMethods,
    Params,
    ExitAtEndOfInput,
    Cancellation,
    SilentCancellation,
    LineBuffer,
    CloseFiles,

    RequiredMeta,
    VersionCheck,
    ValidLogLevel,
    InitializeFirst,
    InitializeOnce,
    AwaitInitialized,
    RevisionFields,
    RevisionContent,

    Cursor,
    SameLists,
    KnownTool,
    ToolArguments,
    KnownPrompt,
    PromptArguments,
    KnownResource,
    CompletionRef,
    CompletionLimit,
    ProgressOptIn,
    LogOptIn,
    LogThreshold,

    ClientCapabilities,
    ElicitationMode,
    SamplingTools,
    SamplingContext,
    InputRequired,
    InputResponses,
    ElicitedContent,
    AskAgain,
    ExtraAnswers,
    StateSignature,
    StateMethod,
    StateSubject,
    StateArguments,
    StateExpiry,
    StatePortable,

    AnnounceChanges,
    AnnounceUpdates,
    SubscriptionFilter,
    ResourceFilter,
    Unsubscribe,
    Teardown,

    LoopbackOnly,
    HeaderCase,
    Origin,
    Host,
    Accept,
    ContentType,
    VersionHeader,
    VersionHeaderMatch,
    MethodHeader,
    MethodHeaderMatch,
    NameHeader,
    NameHeaderMatch,
    ParamHeader,
    ParamHeaderMatch,
    HeaderEncoding,
    HeaderDecoding,
    NumericHeaders,
    RefuseResponses,
    SessionRequired,
    SessionKnown,
    SessionDelete,
    SessionStays,
    SessionVersion,
    SurviveDisconnect,
    OutliveClient,
    Priming,
    RetryField,
    SingleStream,
    Replay,
    ReplayOwnStream,

    TokenRequired,
    TokenInHeader,
    TokenSignature,
    TokenAlgorithm,
    TokenIssuer,
    TokenAudience,
    AudienceCase,
    TokenExpiry,
    TokenScope,
    AllScopes,
    SessionPrincipal,
    StatePrincipal,
}

/// The bit that stands for each name.
static BITS: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| Switches::names().zip(0..).collect());

/// Which switches are enabled, of the core and of the extensions. By default, all are.
#[derive(Debug, Clone, Copy, Default)]
pub struct Switches {
    disabled: [u64; 4],
}

impl Switches {
    pub fn names() -> impl Iterator<Item = &'static str> {
        let of_extensions = extension::definitions().flat_map(|extension| extension.server_switches);
        Switch::VARIANTS.iter().chain(of_extensions).copied()
    }

    pub fn without(names: &[String]) -> Self {
        let mut switches = Self::default();
        for bit in names.iter().filter_map(|name| BITS.get(name.as_str())) {
            switches.disabled[bit / 64] |= 1 << (bit % 64);
        }
        switches
    }

    pub fn is_enabled(self, switch: impl Into<&'static str>) -> bool {
        self.disabled == [0; 4] || {
            let bit = BITS[switch.into()];
            self.disabled[bit / 64] & 1 << (bit % 64) == 0
        }
    }

    /// Refuses unless the condition holds or the switch is disabled.
    pub fn check<E>(self, switch: impl Into<&'static str>, holds: bool, refusal: impl FnOnce() -> E) -> Result<(), E> {
        if holds || !self.is_enabled(switch) { Ok(()) } else { Err(refusal()) }
    }
}
