//! The checks and decisions of the correct server, each with a name by which a fault can waive it.

use super::Error;

/// `docs/reference-server.md` says what waiving each one does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::EnumIter, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Duty {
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

/// The duties that are in force. The default is all of them.
#[derive(Debug, Clone, Copy, Default)]
pub struct Duties {
    waived: u128,
}

impl Duties {
    pub fn without(names: &[String]) -> Self {
        let duties = names.iter().filter_map(|name| name.parse::<Duty>().ok());
        Self { waived: duties.fold(0, |waived, duty| waived | 1 << duty as u32) }
    }

    pub fn owes(self, duty: Duty) -> bool {
        self.waived & 1 << duty as u32 == 0
    }

    /// Refuses unless the condition holds or the duty is waived.
    pub fn check(self, duty: Duty, holds: bool, refusal: impl FnOnce() -> Error) -> Result<(), Error> {
        if holds || !self.owes(duty) { Ok(()) } else { Err(refusal()) }
    }
}
