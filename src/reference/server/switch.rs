//! Fault switches: the checks and behaviours of the correct server that a fault can disable by name.

/// `docs/reference-server.md` lists the effect of disabling each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::EnumIter, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Switch {
    ParseError,
    JsonrpcVersion,
    RequestId,
    RefuseBatches,
    AcceptBatches,
    KnownMethod,
    EraMethods,
    Params,
    ExitAtEndOfInput,
    Cancellation,
    SilentCancellation,
    LineBuffer,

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

    TaskOptIn,
    TaskSupport,
    TaskCapability,
    KnownTask,
    TaskOwner,
    TaskCancel,
    TaskTerminal,
    TaskResultWaits,
    TaskUpdate,
    TaskCreation,
    TaskAfterInput,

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
    SessionVersion,
    SurviveDisconnect,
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
    TaskPrincipal,
}

/// Which switches are enabled. By default, all are.
#[derive(Debug, Clone, Copy, Default)]
pub struct Switches {
    disabled: u128,
}

impl Switches {
    pub fn without(names: &[String]) -> Self {
        let switches = names.iter().filter_map(|name| name.parse::<Switch>().ok());
        Self { disabled: switches.fold(0, |disabled, switch| disabled | 1 << switch as u32) }
    }

    pub fn is_enabled(self, switch: Switch) -> bool {
        self.disabled & 1 << switch as u32 == 0
    }

    /// Refuses unless the condition holds or the switch is disabled.
    pub fn check<E>(self, switch: Switch, holds: bool, refusal: impl FnOnce() -> E) -> Result<(), E> {
        if holds || !self.is_enabled(switch) { Ok(()) } else { Err(refusal()) }
    }
}
