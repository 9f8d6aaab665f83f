use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Stdio};

use mcproof::internals::spec::Transport;
use mcproof::internals::verdict::{Outcome, Run};
use mcproof::internals::wire::Side;
use serde_json::Value;
use tempfile::TempDir;

use super::{findings, initialize, initialized, lanes, modern, request, saved, terminate};
use crate::harness::{judge, mcproof, reference};

const TOKEN: &str = "hunter2-of-the-north";

struct Proxy {
    child: Child,
    stderr: BufReader<ChildStderr>,
    host: String,
    folder: TempDir,
}

impl Proxy {
    fn start(target: &[String]) -> Self {
        let (folder, mut watch, mut line) = (TempDir::new().unwrap(), mcproof(), String::new());
        watch.args(["watch", "--json", "run.json", "--save-trace", "trace"]).args(target).current_dir(&folder);
        let mut child = watch.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        stderr.read_line(&mut line).unwrap();
        Self { host: line.split('/').nth(2).expect(&line).to_owned(), child, stderr, folder }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let (mut stream, Self { host, .. }, length) = (TcpStream::connect(&self.host).unwrap(), self, body.len());
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        write!(stream, "{start} HTTP/1.1\r\nHost: {host}\r\n{headers}Content-Length: {length}\r\n\r\n{body}").unwrap();
        stream
    }

    fn post(&self, target: &str, headers: &str, message: &Value) -> String {
        let usual =
            "Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\nConnection: close";
        let headers = format!("{usual}\r\nAuthorization: Bearer {TOKEN}\r\n{headers}");
        std::io::read_to_string(self.send(&format!("POST {target}"), &headers, &message.to_string())).unwrap()
    }

    /// Opens a session, and gives the headers of its requests.
    fn open(&self) -> String {
        let response = self.post("/mcp", "", &initialize("2025-06-18"));
        let id = response.lines().find(|line| line.to_lowercase().starts_with("mcp-session-id")).unwrap();
        let headers = format!("{id}\r\nMCP-Protocol-Version: 2025-06-18\r\n");
        self.post("/mcp", &headers, &initialized());
        headers
    }

    fn end(&mut self) -> Run {
        terminate(&self.child);
        self.stderr.read_to_end(&mut Vec::new()).unwrap();
        self.child.wait().unwrap();
        saved(&self.folder.path().join("run.json"))
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            terminate(&self.child);
        }
    }
}

fn read_until(stream: &mut TcpStream, end: &str) -> String {
    let mut text = Vec::new();
    while !text.ends_with(end.as_bytes()) {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        text.extend(byte);
    }
    String::from_utf8(text).unwrap()
}

#[test]
fn heads_streams_and_disconnects_pass_unchanged() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    let proxy = Proxy::start(&["--url".into(), format!("http://{address}/mcp")]);
    let head = "HTTP/1.1 299 Odd\r\nx-ODD: 1\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";
    let open = || {
        let mut client = proxy.send("POST /mcp?a=%2f", "x-MINE: a\r\nx-MINE: b\r\n", "{ }");
        let mut upstream = server.accept().unwrap().0;
        let expected = format!(
            "POST /mcp?a=%2f HTTP/1.1\r\nHost: {address}\r\nx-MINE: a\r\nx-MINE: b\r\nContent-Length: 3\r\n\r\n{{ }}"
        );
        assert_eq!(read_until(&mut upstream, "{ }"), expected);
        upstream.write_all(head.as_bytes()).unwrap();
        assert_eq!(read_until(&mut client, "\r\n\r\n"), head);
        (client, upstream)
    };

    let (mut client, mut upstream) = open();
    upstream.write_all(b"4\r\ndata\r\n").unwrap();
    read_until(&mut client, "data\r\n");
    drop(client);
    assert_eq!(upstream.read(&mut [0]).unwrap(), 0);

    let (client, mut upstream) = open();
    upstream.write_all(b"4\r\nlast\r\n").unwrap();
    drop(upstream);
    assert_eq!(std::io::read_to_string(client).unwrap(), "4\r\nlast\r\n");
}

#[test]
fn a_compressed_body_passes_as_it_is_and_is_judged() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut proxy = Proxy::start(&["--url".into(), format!("http://{}/mcp", server.local_addr().unwrap())]);
    let headers = "Connection: close\r\nAccept-Encoding: zstd, gzip;q=0.5\r\n";
    let mut client = proxy.send("POST /mcp", headers, &request(1, "ping").to_string());
    let mut upstream = server.accept().unwrap().0;
    assert!(read_until(&mut upstream, "}").contains("Accept-Encoding: gzip;q=0.5\r\n"));
    let body = crate::network::gzip(&[br#"{"jsonrpc": "1.0", "id": 1, "result": {}}"#]).concat();
    let head = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Encoding: gzip";
    write!(upstream, "{head}\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
    upstream.write_all(&body).unwrap();
    let mut response = Vec::new();
    client.read_to_end(&mut response).unwrap();
    assert!(response.ends_with(&body));
    let run = proxy.end();
    assert!(run.results.iter().any(|it| it.outcome == Outcome::Fail && it.message.contains("jsonrpc")), "{run:#?}");
}

#[test]
fn each_session_has_its_own_monitor_and_revision() {
    let mut proxy = Proxy::start(&reference(Transport::Http, &[]));
    let sessions = [proxy.open(), proxy.open()];
    for headers in &sessions {
        // What HTTP turns away may be sent again under its id.
        let foreign = format!("{headers}Origin: http://elsewhere.invalid\r\n");
        assert!(proxy.post("/mcp", &foreign, &request(1, "tools/list")).starts_with("HTTP/1.1 403"));
        assert!(proxy.post("/mcp", headers, &request(1, "tools/list")).contains("inputSchema"));
    }
    proxy.post("/mcp", "MCP-Protocol-Version: 2026-07-28\r\nMcp-Method: tools/list\r\n", &modern(1, "tools/list"));
    proxy.post("/token", "", &"refresh_token=not-for-the-trace".into());
    let run = proxy.end();
    assert_eq!((findings(&run), lanes(&run)), (vec![], vec!["2025-06-18 http".into(), "2026-07-28 http".into()]));

    let path = proxy.folder.path().join("trace");
    let (trace, id) = (std::fs::read_to_string(&path).unwrap(), sessions[0].split_whitespace().nth(1).unwrap());
    assert!(![TOKEN, id, "refresh_token"].iter().any(|secret| trace.contains(secret)));
    assert_eq!(judge("watch", &["--from-trace", path.to_str().unwrap()]).run.results, run.results);
}

#[test]
fn a_fault_on_each_side_is_reported() {
    let mut proxy = Proxy::start(&reference(Transport::Http, &["--fault", "notification-status"]));
    let headers = proxy.open();
    proxy.post("/mcp", &headers, &request(1, "ping"));
    proxy.post("/mcp", &headers, &request(1, "ping"));
    let run = proxy.end();
    assert_eq!(findings(&run), [(Side::Client, "envelope/id-unused"), (Side::Server, "http/notification-status")]);
    assert_eq!(proxy.child.wait().unwrap().code(), Some(1));
}

#[test]
fn http_with_sse_is_one_session() {
    let mut proxy = Proxy::start(&reference(Transport::Sse, &[]));
    let mut stream = proxy.send("GET /sse", "Accept: text/event-stream\r\n", "");
    read_until(&mut stream, "data: ");
    let endpoint = read_until(&mut stream, "\n");
    for message in [initialize("2024-11-05"), initialized(), request(0, "ping")] {
        proxy.post(endpoint.trim(), "", &message);
        if message.get("id").is_some() {
            read_until(&mut stream, "result");
        }
    }
    let run = proxy.end();
    assert_eq!(
        (findings(&run), lanes(&run)),
        (vec![(Side::Client, "envelope/id-unused")], vec!["2024-11-05 sse".into()])
    );
}

#[test]
fn it_listens_on_loopback_only() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mcp", server.local_addr().unwrap());
    let output = mcproof().args(["watch", "--url", &url, "--listen", "0.0.0.0:0"]).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("loopback"));
}

fn crash(run: &Run) -> Option<Outcome> {
    run.results.iter().filter(|verdict| verdict.id == "watch/crash").map(|verdict| verdict.outcome).max()
}

#[test]
fn a_connection_that_the_server_drops_in_mid_call_is_reported() {
    let stream = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n";
    let accepted = "HTTP/1.1 202 Accepted\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    let resumable = format!("{stream}id: 1\nretry: 10\ndata:\n\n");
    let servers: [(&[&str], _); 5] = [
        (&[""], Some(Outcome::Fail)),
        (&[stream], Some(Outcome::Fail)),
        (&["", accepted], Some(Outcome::Warn)),
        (&[&resumable], Some(Outcome::Pass)),
        (&[], None),
    ];
    for (responses, expected) in servers {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut proxy = Proxy::start(&["--url".into(), format!("http://{}/mcp", server.local_addr().unwrap())]);
        for (id, response) in (1..).zip(responses) {
            let client = proxy.send("POST /mcp", "Connection: close\r\n", &request(id, "tools/list").to_string());
            let mut upstream = server.accept().unwrap().0;
            read_until(&mut upstream, "}");
            upstream.write_all(response.as_bytes()).unwrap();
            drop(upstream);
            _ = std::io::read_to_string(client);
        }
        // A server that is not there has dropped nothing.
        drop(server);
        _ = std::io::read_to_string(proxy.send("POST /mcp", "", &request(9, "ping").to_string()));
        let run = proxy.end();
        assert_eq!(crash(&run), expected, "{responses:?}");
        let trace = proxy.folder.path().join("trace");
        assert_eq!(judge("watch", &["--from-trace", trace.to_str().unwrap()]).run.results, run.results);
    }
}

#[test]
fn an_sse_stream_that_ends_in_mid_call_is_reported() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut proxy = Proxy::start(&["--url".into(), format!("http://{}/sse", server.local_addr().unwrap())]);
    let mut stream = proxy.send("GET /sse", "Connection: close\r\n", "");
    let mut upstream = server.accept().unwrap().0;
    read_until(&mut upstream, "\r\n\r\n");
    upstream
        .write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\nevent: endpoint\ndata: /in\n\n")
        .unwrap();
    read_until(&mut stream, "/in\n");
    let _client = proxy.send("POST /in", "", &initialize("2024-11-05").to_string());
    let mut posted = server.accept().unwrap().0;
    read_until(&mut posted, "}}}");
    drop(upstream);
    std::io::read_to_string(stream).unwrap();
    assert_eq!(crash(&proxy.end()), Some(Outcome::Fail));
}

#[test]
fn a_session_is_still_judged_after_hundreds_of_others() {
    let mut proxy = Proxy::start(&reference(Transport::Http, &[]));
    let first = proxy.open();
    proxy.post("/mcp", &first, &request(1, "ping"));
    for _ in 0..300 {
        proxy.post("/mcp", "", &initialize("2025-06-18"));
    }
    proxy.post("/mcp", &first, &request(1, "ping"));
    let run = proxy.end();
    assert_eq!((findings(&run), &run.no_verdict), (vec![(Side::Client, "envelope/id-unused")], &None));
}
