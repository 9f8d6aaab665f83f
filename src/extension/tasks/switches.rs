//! What faults can disable of Tasks in the reference peers. `docs/reference-server.md` and `docs/clients.md` list the
//! effect of each.

#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ServerSwitch {
    TaskOptIn,
    TaskSupport,
    TaskCapability,
    KnownTask,
    TaskOwner,
    TaskPrincipal,
    TaskCancel,
    TaskTerminal,
    TaskResultWaits,
    TaskUpdate,
    TaskCreation,
    TaskAfterInput,
}

#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ClientSwitch {
    AnswerOnce,
    PollInterval,
    TaskInput,
    TaskEnd,
}
