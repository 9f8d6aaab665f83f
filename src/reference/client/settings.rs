//! What a reference client is like on all of its connections, with the switches that its faults can disable.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::peer::{Setup, all_capabilities};
use crate::reference::Fault;
use crate::reference::fault::Injector;
use crate::spec::Revision;

/// A behaviour of the correct client that a fault can disable. `docs/clients.md` lists the effect of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Switch {
    Probe,
    StayModern,
    FallBackUnanswered,
    FallBackAnyCode,
    VersionRetry,
    VersionCheck,
    RememberEra,
    Handshake,
    KeepInitialize,
    NewSession,
    ForgetSession,
    EndSession,
    Resume,
    ReadResumed,
    AwaitRetry,
    NoticeEnd,
    TimeLimit,
    Restart,
    Resubscribe,
    CloseInput,
    EndServer,
    OneStream,
    MediaType,
    AcceptRefusal,
    NewCursors,
    IgnoreStderr,
    Post,
    ToldEndpoint,
    WholeLines,
    ReadStreams,
    MatchIds,
    ErrorCodes,
    ResultType,
    NextPage,
    LastPage,
    EmptyPage,
    EmptyCursor,
    CursorRestart,
    Relist,
    ParamHeaders,
    ParamEncoding,
    ParamLookalikes,
    ParamMarkers,
    ParamBooleans,
    ParamPaths,
    ParamNulls,
    SubscriptionIds,
    FormDefaults,
    ToolResults,
    FreshId,
    OwnState,
    Cache,
    CacheTtl,
    CacheKey,
    CacheRetries,
    CacheScope,
    NoPolling,
    ValidateResults,
    RefuseSchemas,
    DropInvalidTools,
    LeaveUrls,
    SameOrigin,
}

pub struct Settings {
    pub injector: Arc<Injector>,
    disabled: Vec<String>,
    /// Without a value, it declares all that it can do.
    capabilities: Option<Value>,
    /// The revision that it tries first.
    pub newest: Revision,
}

impl Settings {
    pub fn new(faults: &[Fault], capabilities: Option<Value>, newest: Revision) -> Self {
        let injector = Injector::new(faults);
        let disabled = injector.disabled();
        Self { injector, disabled, capabilities, newest }
    }

    pub fn is_off(&self, switch: impl Into<&'static str>) -> bool {
        let name = switch.into();
        self.disabled.iter().any(|disabled| disabled == name)
    }

    pub fn is_on(&self, switch: impl Into<&'static str>) -> bool {
        !self.is_off(switch)
    }

    pub fn setup(&self, revision: Revision) -> Setup {
        let mut all = all_capabilities(revision);
        if revision.is_modern() {
            all["extensions"] = crate::extension::all_declared();
        } else {
            all["roots"] = json!({"listChanged": true});
        }
        Setup { capabilities: self.capabilities.clone().unwrap_or(all), ..Setup::new(revision) }
    }
}
