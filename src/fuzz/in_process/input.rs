//! Reads a fuzzer's bytes as a conversation: as lines to send, or as structured steps.

use arbitrary::{Arbitrary, Unstructured};
use futures_util::future::LocalBoxFuture;
use serde_json::Value;

use super::client::Client;
use super::steps::Step;
use crate::generate::Choice;
use crate::peer::{Setup, all_capabilities};
use crate::spec::{LISTS, Revision, meta};
use crate::verdict::Verdict;
use crate::wire::{Event, Frame, Message, path};

const MAX_STEPS: usize = 32;

#[derive(Debug)]
pub struct Input<'a> {
    pub revision: Revision,
    /// Whether the opening request is sent before the steps.
    opens: bool,
    /// A bit for each client capability that is not declared.
    withheld: u8,
    choice: Choice,
    steps: Vec<Step<'a>>,
}

impl<'a> Input<'a> {
    /// No message starts with a control character, so that marks structured input.
    pub fn read(input: &'a [u8]) -> Self {
        match input {
            [mark @ ..b' ', withheld, steps @ ..] => Self::structured(usize::from(*mark), *withheld, steps),
            _ => Self::lines(input),
        }
    }

    fn structured(mark: usize, withheld: u8, steps: &'a [u8]) -> Self {
        let mut bytes = Unstructured::new(steps);
        let steps = std::iter::from_fn(|| (!bytes.is_empty()).then(|| Step::arbitrary(&mut bytes).ok())?);
        Self {
            revision: Revision::ALL.get(mark % 8).copied().unwrap_or(Revision::LATEST),
            opens: true,
            withheld,
            choice: [Choice::Accept, Choice::Decline, Choice::Cancel][mark / 8 % 3],
            steps: steps.take(MAX_STEPS).collect(),
        }
    }

    /// The first line shows the era, and whether the input sends the opening request itself.
    fn lines(input: &'a [u8]) -> Self {
        let lines = || input.strip_suffix(b"\n").unwrap_or(input).split(|byte| *byte == b'\n').take(MAX_STEPS);
        let first = Frame::parse(lines().next().unwrap_or_default().to_vec());
        let message = Message(first.value.as_ref().unwrap_or(&Value::Null));
        let revision = match message.meta().get(meta::PROTOCOL_VERSION) {
            Some(_) => Revision::LATEST,
            None if first.is_batch() => Revision::V2025_03_26,
            None => Revision::LEGACY,
        };
        let opens = message.method() != Some(revision.opening_method());
        Self { revision, opens, withheld: 0, choice: Choice::Accept, steps: lines().map(Step::Line).collect() }
    }

    /// `None` if the server does not speak the client's era. With `lists_tools`, the call policy learns them first.
    ///
    /// An `async fn` would be compiled in the crate of the fuzz target, where every comparison is traced.
    pub fn run(&self, mut client: Client, lists_tools: bool) -> LocalBoxFuture<'_, Option<(Vec<Verdict>, Vec<Event>)>> {
        Box::pin(async move {
            if self.opens {
                client.connection.open(&client.connection.sender).await.ok()?;
                if lists_tools {
                    client.listed(&LISTS[0]).await;
                }
            }
            for step in &self.steps {
                step.take(&mut client).await;
            }
            Some(client.finish().await)
        })
    }

    pub fn setup(&self, revision: Revision) -> Setup {
        let mut all = all_capabilities(revision);
        if revision.is_modern() {
            all["extensions"] = crate::extension::all_declared();
        }
        let declared = path::members(&all).enumerate().filter(|(bit, _)| self.withheld >> bit & 1 == 0);
        let capabilities = declared.map(|(_, (name, value))| (name, value.clone())).collect();
        Setup { capabilities, input: self.choice, ..Setup::new(revision) }
    }
}
