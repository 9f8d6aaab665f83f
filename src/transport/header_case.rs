//! The letter case of header names, which `http::HeaderMap` forgets.
//!
//! hyper keeps it in a private extension that only its parser makes and only its encoder reads. So both directions
//! pass a request head through hyper in memory, once for each set of names that is sent.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result};
use bytes::Bytes;
use http::{Extensions, Request, Response, request};
use http_body_util::Empty;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, duplex};

const PIPE_BYTES: usize = 64 << 10;

/// The one name that the specification does not write in title case, as far as a request needs.
const PROTOCOL_VERSION: &str = "MCP-Protocol-Version";
const MAX_CACHED: usize = 256;

/// The extensions that make hyper write those of these names that are MCP's as they are given.
pub async fn extensions(names: &[String]) -> Result<Extensions> {
    static CACHE: Mutex<BTreeMap<String, Extensions>> = Mutex::new(BTreeMap::new());
    let own = names.iter().map(String::as_str).filter(|name| name.to_ascii_lowercase().starts_with("mcp-"));
    // Of two forms of one name, the first counts.
    let lines: String = own.chain([PROTOCOL_VERSION]).map(|name| format!("{name}: 0\r\n")).collect();
    if let Some(known) = CACHE.lock().unwrap().get(&lines) {
        return Ok(known.clone());
    }
    let extensions = parse(&lines).await?;
    let mut cache = CACHE.lock().unwrap();
    if cache.len() == MAX_CACHED {
        cache.clear();
    }
    Ok(cache.entry(lines).or_insert(extensions).clone())
}

async fn parse(lines: &str) -> Result<Extensions> {
    let head = format!("GET / HTTP/1.0\r\n{lines}\r\n");
    let (mut ours, theirs) = duplex(PIPE_BYTES + head.len());
    ours.write_all(head.as_bytes()).await?;
    let parsed = OnceLock::new();
    let keep = service_fn(|request: Request<_>| {
        parsed.get_or_init(|| request.into_parts().0.extensions);
        std::future::ready(Ok::<_, std::io::Error>(Response::new(Empty::<Bytes>::new())))
    });
    let mut parser = hyper::server::conn::http1::Builder::new();
    parser.preserve_header_case(true).serve_connection(TokioIo::new(theirs), keep).await?;
    parsed.into_inner().context("the header names cannot be written")
}

/// The names of a received request's headers, as its sender wrote them.
pub async fn names_in(head: request::Parts) -> Result<Vec<String>> {
    let (ours, theirs) = duplex(PIPE_BYTES);
    let (mut sender, encoder) = hyper::client::conn::http1::handshake(TokioIo::new(theirs)).await?;
    let _response = sender.send_request(Request::from_parts(head, Empty::<Bytes>::new()));
    tokio::spawn(encoder);
    let (mut lines, mut names) = (BufReader::new(ours).split(b'\n'), Vec::new());
    while let Some(line) = lines.next_segment().await?.filter(|line| line != b"\r") {
        names.extend(String::from_utf8_lossy(&line).split_once(": ").map(|(name, _)| name.to_owned()));
    }
    Ok(names)
}
