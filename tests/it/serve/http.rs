//! Streamable HTTP and HTTP+SSE.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use mcproof::internals::spec::Revision;
use serde_json::{Value, json};

use super::{Served, initialize, legacy, modern, notification};

/// A response to HTTP/1.0, whose body is not chunked.
pub struct Answer {
    pub status: u16,
    head: Vec<String>,
    body: BufReader<TcpStream>,
}

pub fn send(url: &str, verb: &str, headers: &[&str], body: Option<&Value>) -> Answer {
    let url = url::Url::parse(url).unwrap();
    let mut socket = TcpStream::connect(url.authority()).unwrap();
    let (body, target) = (body.map(Value::to_string).unwrap_or_default(), &url[url::Position::BeforePath..]);
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let length = body.len();
    write!(socket, "{verb} {target} HTTP/1.0\r\n{headers}content-type: application/json\r\n").unwrap();
    write!(socket, "content-length: {length}\r\n\r\n{body}").unwrap();
    let mut body = BufReader::new(socket);
    let head: Vec<_> = (&mut body).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    Answer { status: head[0][9..12].parse().unwrap(), head, body }
}

impl Answer {
    pub fn header(&self, name: &str) -> Option<String> {
        self.head.iter().find(|line| line.starts_with(name)).cloned()
    }

    pub fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    /// The next value of an SSE field that is not empty.
    fn field(&mut self, name: &str) -> String {
        let value = |line: String| Some(line.strip_prefix(name)?.strip_prefix(": ")?.to_owned());
        (&mut self.body).lines().map(Result::unwrap).filter_map(value).find(|value| !value.is_empty()).unwrap()
    }

    fn message(&mut self) -> Value {
        self.field("data").parse().unwrap()
    }
}

pub const VERSION: &str = "mcp-protocol-version: 2026-07-28";

#[test]
fn a_stateless_request_must_agree_with_its_headers() {
    let (_served, url) = Served::listen("http://127.0.0.1:0/mcp", &[]);
    let call = modern(1, "tools/call", json!({"name": "route", "arguments": {"region": "é", "shard": 42}}));
    let region = "mcp-param-region: =?base64?w6k=?=";
    let good = [VERSION, "mcp-method: tools/call", "mcp-name: route", region, "mcp-param-shard: 42.0"];
    let post = |headers: &[&str]| send(&url, "POST", headers, Some(&call));
    assert!(post(&good).text().contains("Routed to é"));
    for at in 0..good.len() {
        let (others, wrong) = ([&good[..at], &good[at + 1..]].concat(), format!("{}1", good[at]));
        for answer in [post(&others), post(&[&others[..], &[&wrong]].concat())] {
            assert_eq!(answer.status, 400, "{wrong}");
            assert!(answer.text().contains("-32020"), "{wrong}");
        }
    }
    let with = |header| post(&[&good[..], &[header]].concat()).status;
    assert_eq!([with("origin: http://localhost:1"), with("origin: http://foreign.invalid")], [200, 403]);
    assert_eq!([with("host: foreign.invalid"), with("accept: */*"), with("accept: text/html")], [403, 200, 406]);
    let status = |request: Value| send(&url, "POST", &[VERSION, "mcp-method: ping"], Some(&request)).status;
    assert_eq!([status(modern(1, "ping", json!({}))), status(legacy(1, "ping", json!({})))], [404, 400]);
    assert_eq!(send(&url, "GET", &[VERSION], None).status, 405);
}

#[test]
fn a_subscription_streams_until_it_is_torn_down() {
    let (_served, url) = Served::listen("http://127.0.0.1:0/mcp", &[]);
    let listen = modern(1, "subscriptions/listen", json!({"notifications": {"toolsListChanged": true}}));
    let mut stream = send(&url, "POST", &[VERSION, "mcp-method: subscriptions/listen"], Some(&listen));
    assert_eq!(stream.message()["method"], "notifications/subscriptions/acknowledged");
    for (name, method) in [("test_trigger_tool_change", "tools/list_changed"), ("end_subscriptions", "cancelled")] {
        let headers = [VERSION, "mcp-method: tools/call", &format!("mcp-name: {name}")];
        assert_eq!(send(&url, "POST", &headers, Some(&modern(2, "tools/call", json!({"name": name})))).status, 200);
        assert_eq!(stream.message()["method"], format!("notifications/{method}"));
    }
    assert_eq!(stream.message()["id"], 1);
    assert_eq!(stream.text().trim(), "");
}

#[test]
fn a_session_streams_resumes_and_ends() {
    let (_served, url) = Served::listen("http://127.0.0.1:0/mcp", &[]);
    let session = send(&url, "POST", &[], Some(&initialize(Revision::LEGACY))).header("mcp-session-id").unwrap();
    let post = |message: Value| send(&url, "POST", &[&session], Some(&message));
    assert_eq!(post(notification("initialized", json!({}))).status, 202);

    let mut standing = send(&url, "GET", &[&session], None);
    assert_eq!(post(legacy(1, "tools/call", json!({"name": "test_trigger_tool_change"}))).message()["id"], 1);
    assert_eq!(standing.message()["method"], "notifications/tools/list_changed");

    let mut asking = post(legacy(2, "tools/call", json!({"name": "test_input_required_result_list_roots"})));
    assert_eq!(post(json!({"jsonrpc": "2.0", "id": asking.message()["id"], "result": {"roots": []}})).status, 202);
    assert_eq!(asking.message()["result"]["content"][0]["text"], "Roots: []");

    let mut broken = post(legacy(3, "tools/call", json!({"name": "test_reconnection"})));
    let last_event = format!("last-event-id: {}", broken.field("id"));
    assert!(!broken.text().contains("result"));
    assert_eq!(send(&url, "GET", &[&session, &last_event], None).message()["id"], 3);

    let ping = legacy(4, "ping", json!({}));
    assert_eq!(send(&url, "POST", &[], Some(&ping)).status, 400);
    assert_eq!(send(&url, "POST", &[&session, "mcp-protocol-version: 1999-01-01"], Some(&ping)).status, 400);
    assert_eq!(send(&url, "DELETE", &[&session], None).status, 200);
    assert_eq!(post(ping).status, 404);
    assert_eq!(standing.text().trim(), "");
}

#[test]
fn the_old_transport_answers_on_its_stream() {
    let (_served, url) = Served::listen("http://127.0.0.1:0/sse", &[]);
    let mut stream = send(&url, "GET", &[], None);
    assert_eq!(stream.field("event"), "endpoint");
    let endpoint = url::Url::parse(&url).unwrap().join(&stream.field("data")).unwrap();
    assert_eq!(send(endpoint.as_str(), "POST", &[], Some(&initialize(Revision::OLDEST))).status, 202);
    assert_eq!(stream.message()["result"]["protocolVersion"], "2024-11-05");
    assert_eq!(send(&url, "POST", &[], Some(&initialize(Revision::OLDEST))).status, 405);
}
