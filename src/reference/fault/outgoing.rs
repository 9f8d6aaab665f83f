//! Applies the effects on outgoing messages: each message becomes a list of deliveries and waits.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bytes::Bytes;
use serde_json::{Value, json};

use super::format::Ending;
use super::injector::{Context, Injector, Point, is_response};
use super::selected::Selected;
use crate::case::template;
use crate::reference::Sink;
use crate::wire::SseEvent;

/// Time to write out the last message before the connection is cut or the process exits.
const FLUSH_MS: u64 = 30;

/// What a transport should write.
#[derive(Debug, Clone)]
pub enum Delivery {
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
    /// The message before any fault changed it.
    pub original: Arc<Value>,
    /// It is a response, and no fault adds anything to its stream.
    pub stands_alone: bool,
    /// Changes to the fields of its SSE event.
    sse: Value,
}

enum Action {
    Deliver(Delivery),
    Wait(u64),
    Exit(i32),
    Hang,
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

impl Injector {
    /// Performs actions up to the next wait, and returns its length.
    fn perform(&self, actions: &mut impl Iterator<Item = Action>, deliver: &impl Fn(Delivery)) -> Option<Duration> {
        for action in actions {
            match action {
                Action::Deliver(_) if self.hung.load(Relaxed) => deliver(Delivery::Ending(Ending::Open)),
                Action::Deliver(delivery) => deliver(delivery),
                Action::Wait(millis) => return Some(Duration::from_millis(millis)),
                Action::Exit(status) => std::process::exit(status),
                Action::Hang => self.hung.store(true, Relaxed),
            }
        }
        None
    }
}

impl Context {
    /// A sink for the replies to this arrival.
    pub fn sink(&self, deliver: impl Fn(Delivery) + Clone + Send + Sync + 'static) -> Sink {
        let context = self.clone();
        Arc::new(move |message| {
            let mut actions = context.actions(message).into_iter();
            let Some(first) = context.injector.perform(&mut actions, &deliver) else { return };
            let injector = context.injector.clone();
            let deliver = deliver.clone();
            tokio::spawn(async move {
                tokio::time::sleep(first).await;
                while let Some(wait) = injector.perform(&mut actions, &deliver) {
                    tokio::time::sleep(wait).await;
                }
            });
        })
    }

    fn actions(&self, original: Value) -> Vec<Action> {
        let all = self.select(Point::Message(&original));
        let mut message = original.clone();
        for selected in &all {
            selected.change(&mut message);
        }
        let bytes = all.iter().fold(message.to_string().into(), |bytes, selected| selected.edit(bytes));
        let sse =
            all.iter().find_map(|selected| Some(selected.fill(selected.effect.sse.as_ref()?))).unwrap_or_default();
        let outgoing = Outgoing { bytes, original: Arc::new(original), stands_alone: false, sse };
        let is_kept = all.iter().all(|selected| !selected.effect.drop);
        let mut actions = Vec::from_iter(is_kept.then(|| Action::Deliver(Delivery::Message(outgoing.clone()))));
        for selected in &all {
            actions = selected.surround(actions, &outgoing);
        }
        let mut on_stream = actions.iter_mut().filter_map(|action| match action {
            Action::Deliver(delivery) if !matches!(delivery, Delivery::Aside(_)) => Some(delivery),
            _ => None,
        });
        if let (Some(Delivery::Message(only)), None) = (on_stream.next(), on_stream.next()) {
            only.stands_alone = is_response(&only.original) && !only.sse.is_object();
        }
        actions
    }
}

impl Selected<'_> {
    /// Adds what this effect sends before and after a message, and its waits.
    fn surround(&self, inner: Vec<Action>, outgoing: &Outgoing) -> Vec<Action> {
        let effect = self.effect;
        let message = |template| Outgoing { bytes: self.bytes(template), sse: Value::Null, ..outgoing.clone() };
        let delivery = |template| match Value::get(template, "$raw") {
            Some(raw) => Action::Deliver(Delivery::Raw(self.bytes(raw))),
            None => Action::Deliver(Delivery::Message(message(template))),
        };
        let mut actions: Vec<_> = effect.before.iter().map(delivery).collect();
        actions.extend(effect.aside.iter().map(|template| Action::Deliver(Delivery::Aside(message(template)))));
        actions.extend(effect.delay.map(Action::Wait));
        actions.extend(inner);
        actions.extend((1..effect.repeat.unwrap_or(1)).map(|_| Action::Deliver(Delivery::Message(outgoing.clone()))));
        actions.extend(effect.pause.map(Action::Wait));
        actions.extend(effect.after.iter().map(delivery));
        actions.extend((effect.stream == Some(Ending::Cut)).then_some(Action::Wait(FLUSH_MS)));
        actions.extend(effect.stream.map(|ending| Action::Deliver(Delivery::Ending(ending))));
        if effect.message.is_some() {
            actions.extend(effect.hang.then_some(Action::Hang));
            actions.extend(effect.exit.into_iter().flat_map(|status| [Action::Wait(FLUSH_MS), Action::Exit(status)]));
        }
        actions
    }
}
