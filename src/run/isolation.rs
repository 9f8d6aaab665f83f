//! Decides whether an input is to blame for a failure. Checks and campaigns do this in one way, for either role.

use anyhow::Result;

/// Ends the message of a finding that could not be blamed on any input.
pub const NOT_AGAIN: &str = "it did not recur when the same was sent again";

/// A target on which inputs can be tried.
pub trait Trial {
    type Input;
    type Failure;

    /// Leaves nothing of earlier input in the target, as far as it is mcproof's to restart.
    async fn restart(&mut self) -> Result<()>;

    /// Sends the input and nothing else, and returns how the target failed, if it did.
    async fn attempt(&mut self, input: &Self::Input) -> Result<Option<Self::Failure>>;

    /// Whether the target works when it is sent only what is plain and correct.
    async fn control(&mut self) -> Result<bool>;
}

pub enum Isolated<F> {
    /// The input makes a fresh target fail, which works without it.
    Confirmed(F),
    DidNotRecur,
    /// The target fails without the input too.
    ControlFailed,
}

pub async fn isolate<T: Trial>(trial: &mut T, input: &T::Input) -> Result<Isolated<T::Failure>> {
    trial.restart().await?;
    let Some(failure) = trial.attempt(input).await? else { return Ok(Isolated::DidNotRecur) };
    Ok(if trial.control().await? { Isolated::Confirmed(failure) } else { Isolated::ControlFailed })
}
