//! The reference server, spoken to with plain pipes and sockets.

mod faults;
mod http;
mod stdio;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use mcproof::internals::spec::{Revision, meta};
use serde_json::{Value, json};

/// A running `mcproof serve`, which ends with the test.
struct Served(Child);

impl Served {
    fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mcproof"));
        command.arg("serve").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command.spawn().unwrap())
    }

    /// Returns the address that it announces.
    fn listen(address: &str, arguments: &[&str]) -> (Self, String) {
        let mut served = Self::start(&[&["--listen", address], arguments].concat());
        let line = served.stderr();
        (served, line.strip_prefix("Listening on ").expect(&line).to_owned())
    }

    fn stderr(&mut self) -> String {
        BufReader::new(self.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }

    fn lines(&mut self) -> Lines {
        Lines::new(self.0.stdout.take().unwrap(), self.0.stdin.take().unwrap())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Lines {
    reader: BufReader<Box<dyn Read>>,
    writer: Box<dyn Write>,
}

impl Lines {
    fn new(reader: impl Read + 'static, writer: impl Write + 'static) -> Self {
        Self { reader: BufReader::new(Box::new(reader)), writer: Box::new(writer) }
    }

    fn send(&mut self, message: &Value) {
        self.writer.write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    fn next(&mut self) -> Value {
        serde_json::from_str(&(&mut self.reader).lines().next().expect("a line").unwrap()).unwrap()
    }

    fn ask(&mut self, message: &Value) -> Value {
        self.send(message);
        self.next()
    }

    /// Ends the input, and returns the rest of the output.
    fn rest(self) -> Vec<Value> {
        drop(self.writer);
        self.reader.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
    }
}

fn capabilities() -> Value {
    json!({
        "roots": {},
        "sampling": {"tools": {}, "context": {}},
        "elicitation": {"form": {}, "url": {}},
        "extensions": {"io.modelcontextprotocol/tasks": {}},
    })
}

fn legacy(id: u64, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

fn modern(id: u64, method: &str, mut params: Value) -> Value {
    params["_meta"][meta::PROTOCOL_VERSION] = json!(Revision::LATEST);
    params["_meta"][meta::CLIENT_CAPABILITIES] = capabilities();
    legacy(id, method, params)
}

fn initialize(revision: Revision) -> Value {
    let client = json!({"name": "test", "version": "1"});
    legacy(0, "initialize", json!({"protocolVersion": revision, "capabilities": capabilities(), "clientInfo": client}))
}

fn notification(name: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "method": format!("notifications/{name}"), "params": params})
}

#[test]
fn serves_a_tcp_socket() {
    let (_served, address) = Served::listen("tcp://127.0.0.1:0", &[]);
    let socket = std::net::TcpStream::connect(address.strip_prefix("tcp://").unwrap()).unwrap();
    let answer = Lines::new(socket.try_clone().unwrap(), socket).ask(&modern(1, "server/discover", json!({})));
    assert_eq!(answer["result"]["supportedVersions"], json!(["2026-07-28"]));
}

#[cfg(unix)]
#[test]
fn takes_over_a_stale_unix_socket_but_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, file) = (folder.path().join("socket"), folder.path().join("file"));
    for _ in 0..2 {
        let _served = Served::listen(&format!("unix:{}", path.display()), &[]);
        let socket = std::os::unix::net::UnixStream::connect(&path).unwrap();
        let answer = Lines::new(socket.try_clone().unwrap(), socket).ask(&legacy(1, "ping", json!({})));
        assert_eq!(answer["result"], json!({}));
    }
    std::fs::write(&file, "kept").unwrap();
    assert!(Served::start(&["--listen", &format!("unix:{}", file.display())]).stderr().contains("cannot listen"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "kept");
}

#[test]
fn serves_a_websocket_but_not_to_a_foreign_origin() {
    use tokio_tungstenite::tungstenite::{self, client::IntoClientRequest};

    let (_served, address) = Served::listen("ws://127.0.0.1:0", &[]);
    let connect = |origin: &str| {
        let mut request = address.as_str().into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        let socket = std::net::TcpStream::connect(request.uri().authority().unwrap().as_str()).unwrap();
        tungstenite::client(request, socket).ok().map(|(socket, _)| socket)
    };
    assert!(connect("https://foreign.invalid").is_none());
    let mut socket = connect("http://localhost").unwrap();
    socket.send(legacy(1, "ping", json!({})).to_string().into()).unwrap();
    assert_eq!(socket.read().unwrap().to_text().unwrap(), r#"{"jsonrpc":"2.0","id":1,"result":{}}"#);
}

#[test]
fn listens_on_loopback_only() {
    let mut served = Served::start(&["--listen", "http://elsewhere.invalid:0/mcp"]);
    assert!(served.stderr().contains("loopback"));
    assert_eq!(served.0.wait().unwrap().code(), Some(2));
}
