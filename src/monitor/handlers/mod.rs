//! What the author's own code does: how each tool, prompt and resource answers, and what the server logs meanwhile.
//!
//! SDKs turn an exception into an ordinary error, so the signs are gathered here, before the rules see a response.

mod failure;
mod hints;
mod usage;
pub mod wording;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use regex::regex;

pub use failure::Failure;
pub use hints::Effect;
pub use usage::{DeadTool, Definition, Usage, both_eras};

use super::bounded_map::Key;
use super::context::Context;
use super::conversation::{Call, Conversation};
use crate::verdict::exception::{self, Exception};
use crate::wire::{Kind, Members, Side};

/// A trace that is longer than this is not waited for.
const MAX_UNREAD_LOG: usize = 256 << 10;
const MAX_EXCEPTIONS: usize = 512;
const MAX_ITEMS: usize = 8192;

/// The response at hand, to a request for a tool, a prompt or a resource.
#[derive(Debug)]
pub struct Answer {
    pub definition: Option<Arc<Definition>>,
    pub failure: Option<Failure>,
    /// What a call before it did that should have changed nothing.
    pub effect: Option<Effect>,
}

#[derive(Debug, Default)]
pub struct Handlers {
    pub usage: Usage,
    pub answer: Option<Answer>,
    /// The exceptions in the background that the server has now outlived.
    pub outlived: Vec<Exception>,
    unread_log: String,
    /// Each with the serial of the event before it.
    of_calls: VecDeque<(u64, Exception)>,
    in_background: Vec<(u64, Exception)>,
    /// The arguments with which each item first worked on this connection.
    worked: HashMap<Key, Key>,
    recent: hints::Recent,
}

impl Handlers {
    /// Takes what the server has written to its standard error.
    pub fn record_log(&mut self, text: &str, serial: u64) {
        self.unread_log += text;
        let (found, done) = exception::read(&self.unread_log[..self.unread_log.rfind('\n').map_or(0, |at| at + 1)]);
        self.unread_log
            .drain(..if self.unread_log.len() - done > MAX_UNREAD_LOG { self.unread_log.len() } else { done });
        for exception in found {
            if is_in_background(&exception) && self.in_background.len() < MAX_EXCEPTIONS {
                self.in_background.push((serial, exception.clone()));
            }
            if self.of_calls.len() == MAX_EXCEPTIONS {
                self.of_calls.pop_front();
            }
            self.of_calls.push_back((serial, exception));
        }
    }

    /// Takes each message that is judged, before the rules do.
    pub fn record(&mut self, cx: &Context) {
        self.answer = None;
        match (cx.event.from, cx.message.kind()) {
            (Side::Server, Kind::Request) if cx.method != "ping" => self.usage.record_question(cx),
            (Side::Server, Kind::Response) if let Some(call) = cx.call => {
                if call.message().subject().is_some() {
                    self.answer = Some(self.record_answer(cx, call));
                } else if let Some(result) = cx.message.result() {
                    self.usage.record_list(cx.method, result);
                }
                self.outlive(cx.conversation, call.serial, Some(call.serial));
            }
            _ => {}
        }
    }

    fn record_answer(&mut self, cx: &Context, call: &Call) -> Answer {
        let name = call.params().at("name");
        let definition = self.usage.definition(cx.method, name);
        let item = Key::of((cx.method, name));
        let arguments = || Key::of(call.params().at("arguments"));
        let mut failure = Failure::of(cx, call, definition.as_deref());
        if let Some(failure) = &mut failure {
            failure.works_otherwise = self.worked.get(&item).is_some_and(|worked| *worked != arguments());
            let logged = self.of_calls.iter().rposition(|(at, it)| *at >= call.serial && failure.is_about(it));
            failure.exception = logged.and_then(|at| self.of_calls.remove(at)).map(|(_, exception)| exception);
            self.in_background.retain(|(_, other)| failure.exception.as_ref() != Some(other));
        } else if self.worked.len() < MAX_ITEMS {
            self.worked.entry(item).or_insert_with(arguments);
        }
        let writes = self.usage.record_answer(cx, call, failure.as_ref());
        let effect = self.recent.record(cx, call, definition.as_ref().filter(|_| failure.is_none()), writes);
        Answer { definition, failure, effect }
    }

    /// The server was alive after the event `serial`. An exception that killed it, or that belongs to a call which is
    /// still open, is not in the background.
    pub fn outlive(&mut self, conversation: &Conversation, serial: u64, answered: Option<u64>) {
        let Some(&(first, _)) = self.in_background.first().filter(|(at, _)| *at < serial) else { return };
        let is_older = |call: &Call| call.serial <= first && Some(call.serial) != answered && call.cancel.is_none();
        let is_work = |call: &Call| call.well_formed && call.message().subject().is_some();
        if !conversation.calls.any_open(|call| is_older(call) && is_work(call)) {
            self.outlived.extend(self.in_background.extract_if(.., |(at, _)| *at == first).map(|(_, it)| it));
        }
    }
}

/// Whether the log says that nothing in the author's code caught it.
fn is_in_background(exception: &Exception) -> bool {
    let uncaught = regex!(r"(?i-u)never retrieved|exception in (thread|callback)|unhandled|uncaught|unobserved");
    (exception.kind == "panic" || uncaught.is_match(&exception.heading))
        && exception.unwrapped().own_frame().is_some()
        && !wording::is_about_environment(exception)
}
