//! Confirms that a tool works in one era and not in the other: the same calls go to a fresh server in each.

use anyhow::Result;

use super::finding::Start;
use super::sender::WindowSender;
use super::stream::InputStream;
use super::target::FuzzTarget;
use crate::fuzz::campaign::Campaign;
use crate::fuzz::input::Input;
use crate::fuzz::reproducer;
use crate::generate::Choice;
use crate::monitor::DeadTool;
use crate::peer::MAX_ROUNDS;
use crate::run::{Isolated, Trial, isolate};
use crate::transport::Target;
use crate::verdict::Verdict;

/// Each takes two starts of the server.
const MAX_CONFIRMED: usize = 3;

struct Comparison<'a> {
    target: &'a mut FuzzTarget,
    failing: Start,
    working: Start,
    input: &'a Input,
}

/// The verdicts on such tools, the first few with a reproducer.
pub async fn dead_tools(
    campaign: &Campaign<'_, Target>,
    target: &mut FuzzTarget,
    streams: &[InputStream],
) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for DeadTool { name, verdict } in target.client.dead_tools() {
        let of_era =
            |is_modern| streams.iter().find(|it| it.start.opened && it.start.revision.is_modern() == is_modern);
        let is_modern = verdict.revision.is_modern();
        let Some((failing, working)) = of_era(is_modern).zip(of_era(!is_modern)) else { continue };
        let Some(input) = &working.source.working_call(&name) else { continue };
        if verdicts.len() >= MAX_CONFIRMED {
            verdicts.push(verdict);
            continue;
        }
        let mut trial = Comparison { target, failing: failing.start, working: working.start, input };
        if let Isolated::Confirmed(()) = isolate(&mut trial, input).await? {
            verdicts.push(campaign.save(&verdict, |id| reproducer::render_success(id, &verdict, &input.steps)));
        }
    }
    Ok(verdicts)
}

impl Comparison<'_> {
    /// Whether the last call succeeds once its questions are answered. Nothing if it has no answer.
    async fn works(&self, start: Start) -> Result<Option<bool>> {
        let mut session = WindowSender::open(self.target, start).await?;
        let limit = self.target.client.timeouts.full();
        let mut window = session.run(self.target, std::slice::from_ref(self.input), limit).await;
        let mut works = None;
        if let Some(mut call) = window.calls.pop().and_then(|mut calls| calls.pop()).flatten() {
            _ = call.follow_rounds(Choice::Accept, MAX_ROUNDS, &session.connection.sender).await;
            works = call.log().response().map(|it| it.result().is_some_and(|result| result["isError"] != true));
        }
        session.end_after(&window).await;
        Ok(works)
    }
}

impl Trial for Comparison<'_> {
    type Input = Input;
    type Failure = ();

    async fn restart(&mut self) -> Result<()> {
        self.target.reset().await
    }

    async fn attempt(&mut self, _: &Input) -> Result<Option<()>> {
        Ok((self.works(self.failing).await? == Some(false)).then_some(()))
    }

    async fn control(&mut self) -> Result<bool> {
        self.restart().await?;
        Ok(self.works(self.working).await? == Some(true))
    }
}
