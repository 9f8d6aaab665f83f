//! Applies the faults to what leaves and arrives on a connection, and passes on changes of the server's lists.

use std::sync::{Arc, Mutex, mpsc};

use http::header::AUTHORIZATION;
use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

use super::answers;
use super::oauth_faults::Behaviour;
use super::outcome::{Outcome, failure};
use super::settings::{Settings, Switch};
use crate::peer::{self, Interceptor, Setup};
use crate::reference::fault::Delivery;
use crate::reference::locked;
use crate::transport::Outbound;
use crate::wire::{Body, Event, Exchange, Frame, Kind, Message, RequestHead, SseEvent, header};

pub struct FaultLayer {
    pub settings: Arc<Settings>,
    pub peer: Arc<peer::Client>,
    /// Takes each `list_changed` notification. A connection that saw one would list the tools again by itself.
    pub changes: UnboundedSender<Value>,
    pub state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    /// The client waits for one request at a time.
    awaited: Awaited,
    /// How many HTTP requests the faults have added.
    added: u64,
}

#[derive(Default)]
struct Awaited {
    id: Value,
    exchange: Option<Exchange>,
    is_resumed: bool,
    /// It got an HTTP error, whose body answers it even without its id.
    is_refused: bool,
}

impl Interceptor for FaultLayer {
    fn send(&self, message: Message, mut outbound: Outbound) -> Vec<Outbound> {
        let context = self.settings.injector.unprompted();
        let mut state = locked(&self.state);
        if message.kind() == Kind::Request {
            let exchange = outbound.http.as_ref().map(|(exchange, _)| *exchange);
            state.awaited = Awaited { id: message.0["id"].clone(), exchange, ..Awaited::default() };
        }
        if let Some((exchange, head)) = &mut outbound.http {
            if head.headers.contains_key(header::LAST_EVENT_ID) {
                state.awaited.exchange = Some(*exchange);
                state.awaited.is_resumed = true;
            }
            let head = Arc::make_mut(head);
            self.break_head(message, head);
            context.head(&mut StatusCode::default(), &mut head.headers, message.0);
        }
        if message.0.is_null() {
            return vec![outbound];
        }
        let (sender, deliveries) = mpsc::channel();
        context.sink(move |delivery| _ = sender.send(delivery))(message.0.clone());
        let bodies = deliveries.try_iter().filter_map(|delivery| match delivery {
            Delivery::Message(message) => Some(vec![message.bytes]),
            _ => None,
        });
        // Each body needs an exchange of its own. The last one keeps the one that is waited on.
        let mut bodies: Vec<_> = bodies.collect();
        let Some(last) = bodies.pop() else { return Vec::new() };
        let mut all = Vec::new();
        for chunks in bodies {
            state.added += 1;
            let http = outbound.http.clone().map(|(_, head)| (Exchange(u64::MAX - state.added), head));
            all.push(Outbound { chunks, http, header_names: Vec::new(), permit: None });
        }
        all.push(Outbound { chunks: last, ..outbound });
        all
    }

    fn receive(&self, event: Event) -> Option<Event> {
        let awaited = &mut locked(&self.state).awaited;
        let is_own = event.exchange == awaited.exchange;
        let is_off = |switch| self.settings.is_off(switch);
        let body = match &event.body {
            Body::Frame(_) if is_own && awaited.is_resumed && is_off(Switch::ReadResumed) => return None,
            Body::Frame(frame) => self.receive_frame(frame, awaited, is_own)?,
            Body::End(_) if is_own && is_off(Switch::NoticeEnd) => return None,
            // HTTP+SSE reports only the POSTs that were refused.
            Body::Response(_) if event.exchange.is_none() && is_off(Switch::NoticeEnd) => return None,
            Body::Response(_) if event.exchange.is_none() => awaited.fail("the message was refused"),
            Body::Response(head) if is_own && header::is_event_stream(&head.headers) && is_off(Switch::ReadStreams) => {
                awaited.fail("the answer is not JSON")
            }
            Body::Response(head) if is_own && has_parameters(&head.headers) && is_off(Switch::MediaType) => {
                awaited.fail("the content type is unknown")
            }
            Body::Response(head) if head.status == StatusCode::METHOD_NOT_ALLOWED && is_off(Switch::AcceptRefusal) => {
                std::process::exit(1)
            }
            Body::Response(head) if is_own => {
                awaited.is_refused = head.status.as_u16() >= 400;
                return Some(event);
            }
            Body::Sse(_) if is_off(Switch::Resume) => return None,
            Body::Sse(fields) if is_off(Switch::AwaitRetry) => {
                Body::Sse(Arc::new(SseEvent { retry: None, ..SseEvent::clone(fields) }))
            }
            _ => return Some(event),
        };
        Some(Event { body, ..event })
    }

    fn answer(&self, request: &Value, setup: &Setup) -> Option<Outcome> {
        (!setup.revision.is_modern()).then(|| answers::answer(request, setup, &self.settings))
    }
}

fn has_parameters(headers: &HeaderMap) -> bool {
    header::text(headers, "content-type").is_some_and(|media| media.contains(';'))
}

impl Awaited {
    /// An error response that ends the wait.
    fn fail(&self, message: &str) -> Body {
        Body::Frame(Arc::new(Frame::encode(json!({"id": self.id, "error": failure(message)}))))
    }
}

impl FaultLayer {
    fn receive_frame(&self, frame: &Frame, awaited: &Awaited, is_own: bool) -> Option<Body> {
        let arrival = self.settings.injector.arrive(frame.clone(), None);
        let is_split =
            self.settings.is_off(Switch::WholeLines) && String::from_utf8_lossy(&frame.bytes).contains('\u{2028}');
        if arrival.ignored || is_split {
            return None;
        }
        if arrival.rejected {
            return Some(awaited.fail("a message could not be decoded"));
        }
        let mut frame = arrival.frame;
        let message = Message(frame.value.as_ref().filter(|value| value.is_object()).unwrap_or(&Value::Null));
        match message.kind() {
            Kind::Notification if message.method().is_some_and(|method| method.ends_with("/list_changed")) => {
                _ = self.changes.send(message.0.clone());
                return None;
            }
            Kind::Response if message.id() == Some(&awaited.id) || (is_own && awaited.is_refused) => {}
            Kind::Response if self.settings.is_on(Switch::MatchIds) => return None,
            Kind::Response => {
                let mut response = message.0.clone();
                response["id"] = awaited.id.clone();
                frame = Frame::encode(response);
            }
            _ => {}
        }
        Some(Body::Frame(Arc::new(frame)))
    }

    fn break_head(&self, message: Message, head: &mut RequestHead) {
        if message.kind() == Kind::Notification && self.settings.is_off(Switch::Post) {
            head.method = Method::PUT;
        }
        if Behaviour::BearerHeader.is_disabled(&self.settings.injector)
            && let Some(value) = head.headers.remove(AUTHORIZATION)
        {
            let token = value.to_str().unwrap_or_default().trim_start_matches("Bearer ");
            head.target = format!("{}?access_token={token}", head.path());
        }
        self.break_param_headers(message, &mut head.headers);
    }

    fn break_param_headers(&self, message: Message, headers: &mut HeaderMap) {
        let Some(schema) = message.subject().and_then(|name| self.peer.guard.input_schema(name)) else { return };
        let arguments = &message.params()["arguments"];
        let is_off = |switch| self.settings.is_off(switch);
        for parameter in header::mirrored(&schema) {
            let Ok(name) = HeaderName::try_from(&parameter.header) else { continue };
            let wrong = match (parameter.value(arguments), &parameter.path[..]) {
                _ if is_off(Switch::ParamHeaders) => None,
                (None, _) if is_off(Switch::ParamNulls) => Some("null".to_owned()),
                (_, [_, .., last]) if is_off(Switch::ParamPaths) => arguments[last].as_str().map(str::to_owned),
                (Some(text), _) if is_off(Switch::ParamEncoding) && !text.is_ascii() => Some(text),
                (Some(text), _) if is_off(Switch::ParamLookalikes) && text.starts_with("=?") => Some(text),
                (Some(text), _) if is_off(Switch::ParamMarkers) => {
                    Some(header::encode(&text).replace("base64", "BASE64"))
                }
                (Some(text), _) if is_off(Switch::ParamBooleans) && parameter.schema["type"] == "boolean" => {
                    Some(text.to_uppercase())
                }
                _ => continue,
            };
            match wrong.and_then(|text| HeaderValue::try_from(text).ok()) {
                Some(value) => headers.insert(name, value),
                None => headers.remove(name),
            };
        }
    }
}
