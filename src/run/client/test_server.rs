//! The server of one launch: the reference server behind a recorder, on an address of its own.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bytes::Bytes;
use http::Method;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use super::authorization::Authorization;
use super::relay;
use crate::case::{Case, Template};
use crate::peer::transcript::Recorder;
use crate::reference::binding::Handler;
use crate::reference::client::Scenario;
use crate::reference::{Fault, Mock, fault, is_switch};
use crate::spec::{Revision, Transport};
use crate::transport::EventSink;
use crate::transport::listen::http::{Body, BodyWriter, Request, Response};
use crate::transport::listen::{self, Duplex, Io, Listener, Output};
use crate::wire::{self, Decoder, Exchange, Frame, RequestHead, Side};

/// What a launch's server is like.
#[derive(Debug, Clone, PartialEq)]
pub struct ServerSetup {
    pub speaks: Vec<Revision>,
    /// In them, `{origin}` and `{port}` stand for those of the server's HTTP side, which stdio has too.
    pub effects: Vec<Value>,
    pub stderr: Option<String>,
    pub stays: bool,
}

/// What to launch the client for.
#[derive(Clone)]
pub struct LaunchPlan {
    /// The revision that the client is told.
    pub told: Revision,
    pub scenario: &'static Scenario,
    pub server: ServerSetup,
    /// What a driver is told to do, unless that is the scenario.
    pub commands: Vec<Value>,
    /// The first case that it is for, or else its scenario.
    pub name: String,
}

impl LaunchPlan {
    /// The server has these revisions, newest first, unless a case or the scenario names others.
    pub fn new(revisions: &[Revision], scenario: &'static Scenario, cases: &[&Case]) -> Self {
        let mut choices = cases.iter().map(|case| &case.speaks[..]).chain([&scenario.speaks[..]]);
        let speaks = choices.find(|named| !named.is_empty()).unwrap_or(revisions).to_vec();
        let mut effects = scenario.server.clone();
        for case in cases {
            let own = case.server.iter().map(Template::with_functions_applied);
            effects.extend(Vec::from_iter(own.filter(|effect| !effects[scenario.server.len()..].contains(effect))));
        }
        let lines = cases.iter().filter_map(|case| Some(case.stderr.as_ref()?.with_functions_applied()));
        let lines = lines.map(|line| line.as_str().map_or_else(|| line.to_string(), str::to_owned));
        let stderr = lines.reduce(|text, line| format!("{text}\n{line}"));
        Self {
            told: revisions[0],
            scenario,
            server: ServerSetup { speaks, effects, stderr, stays: cases.iter().any(|case| case.stays) },
            commands: cases.iter().flat_map(|case| &case.driver).map(|command| command.value.clone()).collect(),
            name: cases.first().map_or(&scenario.name, |case| &case.id).clone(),
        }
    }
}

/// Dropping it closes every connection.
pub struct TestServer {
    pub recorder: Recorder,
    /// A URL, or the path of an executable.
    pub address: String,
    /// What the client is told besides the scenario's name, if anything.
    pub context: Option<Value>,
    _tasks: Vec<AbortOnDropHandle<()>>,
    _folder: Option<tempfile::TempDir>,
}

impl ServerSetup {
    /// The monitors report a client's mistakes. Were the server to refuse them too, nothing further could be tested.
    fn leniency() -> [Value; 2] {
        let headers = ["version", "method", "name", "param"].map(|name| format!("{name}-header"));
        let mut disabled = Vec::from(headers.clone().map(|name| format!("{name}-match")));
        disabled.extend(headers);
        let others =
            ["header-encoding", "accept", "content-type", "required-meta", "jsonrpc-version", "elicited-content"];
        disabled.extend(others.map(str::to_owned));
        let in_session = json!({"since": {"method": "initialize"}, "waive": ["session-required", "session-version"]});
        [json!({"waive": disabled}), in_session]
    }

    pub fn fault(&self, port: u16) -> Result<Fault, String> {
        let effects: Value = Self::leniency().into_iter().chain(self.effects.clone()).collect();
        let text = effects.to_string().replace("{origin}", "http://127.0.0.1:{port}");
        Fault::of(text.replace("{port}", &port.to_string()).parse().expect("it is still JSON"), is_switch)
    }
}

impl TestServer {
    pub async fn open(LaunchPlan { server: setup, scenario, .. }: &LaunchPlan, transport: Transport) -> Result<Self> {
        let path = if transport == Transport::Sse { "/sse" } else { "/mcp" };
        let listener = Listener::bind(&format!("http://127.0.0.1:0{path}")).await?;
        let (mut address, recorder) = (listener.address().to_owned(), Recorder::default());
        let port = url::Url::parse(&address)?.port().unwrap_or_default();
        let mock = Mock::new(&setup.speaks, &[setup.fault(port).map_err(anyhow::Error::msg)?]);

        let handler = mock.clone().http_handler(path);
        let recording =
            Arc::new(RecordingHandler { recorder: recorder.clone(), handler, transport, path, exchanges: 0.into() });
        let mut handler: Handler = Arc::new(move |request| Box::pin(recording.clone().handle(request)));
        let (mut tasks, mut context) = (Vec::new(), scenario.context.clone());
        if let Some(layout) = &scenario.auth {
            let authorization = Authorization::open(layout, &address, &recorder, handler).await?;
            (handler, tasks, context) = (authorization.handler, authorization.issuers, authorization.credentials);
        }
        context.iter_mut().for_each(|context| context["name"] = scenario.name_for_client().into());
        let noting = recorder.clone();
        let on_malformed = move |problem: String| noting.note(json!({"event": "malformed", "problem": problem}));
        let serving = listen::http::serve_and_report(listener, move |request| handler(request), on_malformed);
        tasks.push(tokio::spawn(serving));

        let folder = (transport == Transport::Stdio).then(tempfile::tempdir).transpose()?;
        if let Some(folder) = &folder {
            let (listener, recorder) = (Listener::bind("tcp://127.0.0.1:0").await?, recorder.clone());
            let socket = listener.address().trim_start_matches("tcp://");
            address =
                relay::install(folder.path(), socket, setup.stderr.as_deref(), setup.stays)?.display().to_string();
            tasks.push(tokio::spawn(listener.serve(move |stream| serve_relay(mock.clone(), recorder.clone(), stream))));
        }
        Ok(Self {
            recorder,
            address,
            context,
            _tasks: tasks.into_iter().map(AbortOnDropHandle::new).collect(),
            _folder: folder,
        })
    }
}

/// Records what the client sent, with an entry for each message in it.
fn record_message(recorder: &Recorder, sink: &EventSink, bytes: Bytes, context: &Value) {
    let frame = Arc::new(Frame::parse(bytes));
    sink.emit(wire::Body::Frame(Arc::clone(&frame)));
    for message in frame.messages().filter_map(|message| message.0.as_object()) {
        let members =
            message.iter().filter(|(name, _)| *name != "event").chain(context.as_object().into_iter().flatten());
        recorder.note(members.map(|(name, member)| (name.clone(), member.clone())).collect());
    }
}

/// Pauses inside the last character that is not ASCII, since a client must not decode each read by itself.
async fn write_in_pieces(mut bytes: Bytes, write: impl Fn(Bytes)) {
    if let Some(inside) = bytes.iter().rposition(|byte| !byte.is_ascii()).filter(|at| *at > 0) {
        write(bytes.split_to(inside));
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    write(bytes);
}

async fn serve_relay(mock: Mock, recorder: Recorder, stream: Box<dyn Io>) {
    let connection = recorder.connect();
    let (client, server) = (recorder.sink(connection, Side::Client), recorder.sink(connection, Side::Server));
    recorder.write(|transcript| transcript.running += 1);
    recorder.note(json!({"event": "launch", "connection": connection}));
    let Duplex { incoming: mut lines, outgoing: wire, written } = Duplex::socket(stream);
    let ((received, incoming), (outgoing, mut sent)) = (mpsc::channel(1), mpsc::unbounded_channel::<Output>());
    let reading = async {
        let (received, mut orderly) = (received, false);
        while let Some(line) = lines.recv().await {
            orderly = line.ends_with(relay::EXIT_MARK);
            if !orderly {
                record_message(&recorder, &client, line.clone(), &json!({"connection": connection}));
                _ = received.send(line).await;
            }
        }
        recorder.note(json!({"event": "shutdown", "connection": connection, "orderly": orderly}));
        recorder.write(|transcript| transcript.running -= 1);
    };
    let writing = async {
        let mut decoder = Decoder::lines();
        let mut outputs = Vec::new();
        // What is ready leaves in one write, since a client must not take each read for one message.
        while sent.recv_many(&mut outputs, usize::MAX).await > 0 {
            let closes = outputs.iter().any(|output| matches!(output, Output::Close));
            let bytes = Bytes::from_iter(outputs.drain(..).map_while(Output::into_line).flatten());
            _ = decoder.feed(&bytes, |body| server.emit(body));
            write_in_pieces(bytes, |piece| _ = wire.send(Output::Raw(piece))).await;
            if closes {
                _ = wire.send(Output::Close);
                return server.end(Ok(()));
            }
        }
    };
    tokio::join!(reading, writing, mock.serve_duplex(Duplex { incoming, outgoing, written }));
}

struct RecordingHandler {
    recorder: Recorder,
    handler: Handler,
    transport: Transport,
    path: &'static str,
    exchanges: std::sync::atomic::AtomicU64,
}

/// Notes that the client hung up, if it is dropped before the response has ended.
struct OpenResponse {
    recorder: Recorder,
    client: Option<EventSink>,
    id: Value,
}

impl Drop for OpenResponse {
    fn drop(&mut self) {
        if let Some(client) = self.client.take() {
            client.end(Ok(()));
            self.recorder.note(json!({"event": "disconnect", "id": self.id}));
        }
    }
}

impl RecordingHandler {
    async fn handle(self: Arc<Self>, request: Request) -> Response {
        let recorder = &self.recorder;
        let head = RequestHead::of(&request);
        let http = json!({"method": head.method.as_str(), "path": head.target, "headers": fault::headers_as_json(&head.headers)});
        let at_endpoint = request.uri().path() == self.path;
        // HTTP+SSE has one channel for each GET of its endpoint, and takes messages elsewhere.
        let (is_streamable, is_sse) =
            (self.transport == Transport::Http && at_endpoint, self.transport == Transport::Sse);
        let opens_channel = is_sse && at_endpoint && head.method == Method::GET;
        let has_messages = !request.body().is_empty() && (is_streamable || (is_sse && !at_endpoint));
        let connection = if opens_channel { recorder.connect() } else { recorder.read().connections };
        let [mut client, mut server] = [Side::Client, Side::Server].map(|side| recorder.sink(connection, side));
        if is_streamable {
            let exchange = Exchange(self.exchanges.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
            (client, server) = (client.within(exchange), server.within(exchange));
            client.emit(wire::Body::Request(Arc::new(head)));
        }
        let context = json!({"connection": connection, "http": http});
        match has_messages {
            true => record_message(recorder, &client, request.body().clone(), &context),
            false => recorder.note(context),
        }
        if !is_streamable && !opens_channel {
            return (self.handler)(request).await;
        }

        let id = recorder.read().entries.last().map(|entry| entry.value["id"].clone()).unwrap_or_default();
        let mut open = OpenResponse { recorder: recorder.clone(), client: Some(client), id };
        let response = (self.handler)(request).await;
        if is_streamable {
            server.emit(wire::Body::response(&response));
        }
        let (parts, body) = response.into_parts();
        let mut decoder = Decoder::for_body(&parts.headers);
        let body = match body {
            Body::Streamed(chunks) => {
                let (writer, body) = Body::streamed();
                tokio::spawn(pass_events(chunks, writer, server, open, decoder));
                body
            }
            Body::Whole(bytes) => {
                _ = decoder.feed(&bytes, |body| server.emit(body));
                decoder.finish(|body| server.emit(body));
                server.end(Ok(()));
                open.client = None;
                Body::Whole(bytes)
            }
        };
        Response::from_parts(parts, body)
    }
}

async fn pass_events(
    mut chunks: mpsc::UnboundedReceiver<std::io::Result<Bytes>>,
    writer: BodyWriter,
    server: EventSink,
    mut open: OpenResponse,
    mut decoder: Decoder,
) {
    let outcome = loop {
        let chunk = tokio::select! {
            chunk = chunks.recv() => chunk,
            () = writer.disconnected() => return,
        };
        match chunk {
            Some(Ok(chunk)) => {
                _ = decoder.feed(&chunk, |body| server.emit(body));
                write_in_pieces(chunk, |piece| writer.write(piece)).await;
            }
            Some(Err(error)) => {
                writer.cut();
                break Err(error.into());
            }
            None => break Ok(()),
        }
    };
    server.end(outcome);
    open.client = None;
}
