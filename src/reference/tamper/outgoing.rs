//! Turns each message that a peer sends into what really leaves.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bytes::Bytes;
use regex::bytes::Regex;
use serde_json::{Value, json};

use super::{Ending, Scene, Selected, Stage, Tamper};
use crate::case::template;
use crate::reference::Sink;
use crate::wire::{Kind, Message, SseEvent, path};

/// Lets what was sent leave before the connection or the process ends.
const FLUSH_MS: u64 = 30;

/// What a transport is to do.
#[derive(Debug, Clone)]
pub enum Piece {
    Message(Outgoing),
    /// Bytes to write with no framing.
    Raw(Bytes),
    /// A message for the other open streams, where the transport has several.
    Aside(Outgoing),
    Ending(Ending),
}

#[derive(Debug, Clone, Default)]
pub struct Outgoing {
    pub bytes: Bytes,
    /// The message before any tampering.
    pub original: Arc<Value>,
    /// It is a response, and nothing comes with it.
    pub stands_alone: bool,
    /// Changes to the fields of its SSE event.
    sse: Value,
}

enum Action {
    Deliver(Piece),
    Wait(u64),
    Exit(i32),
    Hang,
}

pub(super) fn is_response(message: &Value) -> bool {
    message.is_array() || Message(message).kind() == Kind::Response
}

impl Outgoing {
    pub fn event(&self, id: Option<String>) -> SseEvent {
        let mut fields = json!({"event": "message", "id": id});
        if self.sse.is_object() {
            template::overlay(&mut fields, self.sse.clone());
        }
        let text = |name: &str| fields[name].as_str().map(str::to_owned);
        let (name, id) = (text("event"), text("id").or_else(|| Some(fields["id"].as_number()?.to_string())));
        SseEvent { name, id, retry: fields["retry"].as_u64(), data: Some(self.bytes.clone()) }
    }
}

impl Tamper {
    /// A sink for messages that belong to no request.
    pub fn sink(self: &Arc<Self>, deliver: impl Fn(Piece) + Clone + Send + Sync + 'static) -> Sink {
        let tamper = self.clone();
        Arc::new(move |message| tamper.scene(json!({})).sink(deliver.clone())(message))
    }
}

impl Scene {
    /// A sink for the replies to this arrival.
    pub fn sink(&self, deliver: impl Fn(Piece) + Clone + Send + Sync + 'static) -> Sink {
        let scene = self.clone();
        Arc::new(move |message| {
            let mut actions = scene.actions(message).into_iter();
            let Some(mut wait) = scene.tamper.perform(&mut actions, &deliver) else { return };
            let (tamper, deliver) = (scene.tamper.clone(), deliver.clone());
            tokio::spawn(async move {
                loop {
                    tokio::time::sleep(wait).await;
                    let Some(next) = tamper.perform(&mut actions, &deliver) else { break };
                    wait = next;
                }
            });
        })
    }

    fn actions(&self, original: Value) -> Vec<Action> {
        let all = self.select(Stage::Message, &[("message", &original)]);
        let mut message = original.clone();
        all.iter().for_each(|selected| selected.change(&mut message));
        let bytes = all.iter().fold(message.to_string().into(), |bytes, selected| selected.edit(bytes));
        let sse = all.iter().find_map(|selected| Some(selected.fill(selected.effect.sse.as_ref()?)));
        let (sse, original) = (sse.unwrap_or_default(), Arc::new(original));
        let outgoing = Outgoing { bytes, original, stands_alone: false, sse };
        let mut actions = vec![Action::Deliver(Piece::Message(outgoing.clone()))];
        for selected in &all {
            actions = selected.surround(actions, &outgoing);
        }
        let mut on_stream = actions.iter_mut().filter_map(|action| match action {
            Action::Deliver(Piece::Aside(_)) => None,
            Action::Deliver(piece) => Some(piece),
            _ => None,
        });
        if let (Some(Piece::Message(only)), None) = (on_stream.next(), on_stream.next()) {
            only.stands_alone = is_response(&only.original) && !only.sse.is_object();
        }
        actions
    }
}

impl Tamper {
    /// Performs actions up to the next wait, and returns that.
    fn perform(&self, actions: &mut impl Iterator<Item = Action>, deliver: &impl Fn(Piece)) -> Option<Duration> {
        for action in actions {
            match action {
                Action::Deliver(_) if self.hung.load(Relaxed) => deliver(Piece::Ending(Ending::Open)),
                Action::Deliver(piece) => deliver(piece),
                Action::Wait(millis) => return Some(Duration::from_millis(millis)),
                Action::Exit(status) => std::process::exit(status),
                Action::Hang => self.hung.store(true, Relaxed),
            }
        }
        None
    }
}

impl Selected<'_> {
    fn change(&self, message: &mut Value) {
        let effect = self.effect;
        self.set(message, &effect.set);
        effect.remove.iter().for_each(|at| path::set(message, at, None));
        effect.merge.iter().for_each(|changes| template::overlay(message, self.fill(changes)));
        if let Some(at) = &effect.rotate {
            path::visit(message, at, &mut |list| {
                if let Some(items) = list.as_array_mut().filter(|items| !items.is_empty()) {
                    let by = self.variables["count"].as_u64().unwrap_or_default() as usize % items.len();
                    items.rotate_left(by);
                }
            });
        }
    }

    fn edit(&self, bytes: Bytes) -> Bytes {
        let bytes = self.effect.replace.as_ref().map_or(bytes, |whole| self.bytes(whole));
        let edits =
            self.effect.edit.iter().filter_map(|(source, new)| Some((Regex::new(source).ok()?, self.bytes(new))));
        edits.fold(bytes, |bytes, (regex, new)| regex.replace(&bytes, &new[..]).into_owned().into())
    }

    fn surround(&self, inner: Vec<Action>, outgoing: &Outgoing) -> Vec<Action> {
        let effect = self.effect;
        let message = |template| Outgoing { bytes: self.bytes(template), sse: Value::Null, ..outgoing.clone() };
        let piece = |template| match Value::get(template, "$raw") {
            Some(raw) => Action::Deliver(Piece::Raw(self.bytes(raw))),
            None => Action::Deliver(Piece::Message(message(template))),
        };
        let mut actions: Vec<_> = effect.before.iter().map(piece).collect();
        actions.extend(effect.aside.iter().map(|template| Action::Deliver(Piece::Aside(message(template)))));
        actions.extend(effect.delay.map(Action::Wait));
        actions.extend(inner.into_iter().filter(|_| !effect.drop));
        actions.extend((1..effect.repeat.unwrap_or(1)).map(|_| Action::Deliver(Piece::Message(outgoing.clone()))));
        actions.extend(effect.pause.map(Action::Wait));
        actions.extend(effect.after.iter().map(piece));
        actions.extend((effect.stream == Some(Ending::Cut)).then_some(Action::Wait(FLUSH_MS)));
        actions.extend(effect.stream.map(|ending| Action::Deliver(Piece::Ending(ending))));
        if effect.message.is_some() {
            actions.extend(effect.hang.then_some(Action::Hang));
            actions.extend(effect.exit.into_iter().flat_map(|status| [Action::Wait(FLUSH_MS), Action::Exit(status)]));
        }
        actions
    }
}
