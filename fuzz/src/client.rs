//! Whatever a client posts, `mcproof client` ends with results or says why it has none, and blames only the client.
//!
//! Each line of the input is the body of a POST or, if it has the form `name: value`, a header of the next one. The
//! client is a shell that writes these requests to the server's loopback port.

use std::sync::LazyLock;
use std::time::Duration;

use mcproof::internals::case::Suite;
use mcproof::internals::run::client::{ClientCheck, ClientCommand};
use mcproof::internals::run::{Options, Selection};
use mcproof::internals::transport::Launch;
use mcproof::internals::verdict::{Outcome, Shard};
use mcproof::internals::wire::Side;
use tokio_util::sync::CancellationToken;

const CLIENT: &str = r#"port=${0##*:}; exec 3<>"/dev/tcp/127.0.0.1/${port%%/*}"; cat "$1" >&3; exec cat <&3"#;
/// An input meets one in this many cases, since most cases launch the client again.
const SHARDS: u16 = 32;

static SUITE: LazyLock<Suite> = LazyLock::new(|| Suite::built_in().expect("the built-in suite loads"));

pub async fn check(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    std::fs::write(&file, requests(bytes)).expect("the file can be written");
    let command = ["bash", "-c", CLIENT, "{url}", &file.path().to_string_lossy()].map(str::to_owned).into();
    let command = &ClientCommand::new(Launch { command, ..Launch::default() }).expect("it has one placeholder");
    let shard = Some(Shard { index: bytes.len() as u16 % SHARDS + 1, count: SHARDS });
    let selection = Selection { shard, ..Selection::default() };
    let options = &Options { selection, timeout: Some(Duration::from_millis(500)), ..Options::default() };
    let interrupt = &CancellationToken::new();
    let run = ClientCheck {
        command,
        suite: &SUITE,
        options,
        on_launch: &|_, _| Ok(()),
        on_progress: &|_, _, _| {},
        interrupt,
    }
    .run()
    .await;
    let run = run.expect("the options are valid");
    assert!(run.no_verdict.is_some() || !run.results.is_empty(), "no result and no reason");
    for verdict in &run.results {
        assert!(verdict.side == Side::Client && verdict.outcome != Outcome::Error, "{verdict:?}");
    }
}

fn requests(bytes: &[u8]) -> Vec<u8> {
    let mut requests = Vec::new();
    let mut headers = Vec::new();
    for line in bytes.split(|byte| *byte == b'\n').filter(|line| !line.is_empty()) {
        if line[0].is_ascii_alphabetic() && line.windows(2).any(|pair| pair == b": ") {
            headers.extend([line, b"\r\n"].concat());
        } else {
            requests.extend(b"POST /mcp HTTP/1.1\r\nHost: localhost\r\n");
            requests.append(&mut headers);
            requests.extend([format!("Content-Length: {}\r\n\r\n", line.len()).as_bytes(), line].concat());
        }
    }
    requests.extend(b"GET /end HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    requests
}
