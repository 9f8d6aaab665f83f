//! Traces: a header line, then one line of JSON for each record.

use std::fs::File;
use std::hash::{BuildHasher, Hash, RandomState};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};

use super::record::{Record, warn};
use crate::spec::Transport;
use crate::verdict::{MASK, Run, Secrets, mask_query};
use crate::wire::{Body, Event, Exchange, MAX_MESSAGE_BYTES, RequestHead, ResponseHead, Side, SseEvent, header};

const FORMAT: u32 = 1;
/// An escape makes six bytes of one.
const MAX_LINE_BYTES: u64 = 6 * MAX_MESSAGE_BYTES as u64 + 4096;
/// Besides MCP's own, these headers keep their values.
const PLAIN_HEADERS: &str = "accept allow cache-control content-length content-type host origin \
    retry-after user-agent www-authenticate x-accel-buffering";

type Mask<'a> = &'a dyn Fn(&str) -> String;

#[derive(Serialize, Deserialize)]
struct Header {
    mcproof_trace: u32,
    #[serde(default)]
    started: String,
    #[serde(default)]
    target: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line {
    Event {
        micros: u64,
        session: u64,
        transport: Transport,
        from: Side,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        exchange: Option<Exchange>,
        body: Saved,
    },
    Closed(u64),
    Exited(String),
    Stopped(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Saved {
    Text(String),
    /// A frame that is not UTF-8.
    Base64(String),
    Request {
        method: String,
        target: String,
        headers: Vec<(String, String)>,
    },
    Response {
        status: u16,
        headers: Vec<(String, String)>,
    },
    Sse {
        name: Option<String>,
        id: Option<String>,
        retry: Option<u64>,
        data: Option<String>,
    },
    End(Option<String>),
}

pub struct Writer {
    file: BufWriter<File>,
    /// Makes the fake ids, and is never saved.
    key: RandomState,
}

impl Writer {
    /// The file is new even where one of that name exists, so that nobody else has it open or may read it.
    pub fn create(path: &Path, run: &Run, secrets: &Secrets) -> Result<Self> {
        let create = || -> Result<Self> {
            let path = std::fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            ensure!(!path.exists() || path.is_file(), "it is not a regular file");
            let folder = path.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")?;
            let file = BufWriter::new(tempfile::NamedTempFile::new_in(folder)?.persist(&path)?);
            let mut writer = Self { file, key: Default::default() };
            let target = secrets.mask(&run.target.address);
            writer.line(&Header { mcproof_trace: FORMAT, started: run.started.clone(), target })?;
            Ok(writer)
        };
        create().with_context(|| format!("cannot write the trace `{}`", path.display()))
    }

    pub fn write(&mut self, record: &Record, mask: Mask) -> io::Result<()> {
        let redactor = Redactor { key: Some(&self.key), mask };
        self.line(&match record {
            Record::Event { session, transport, event } => redactor.event(*session, *transport, event),
            Record::Closed(session) => Line::Closed(*session),
            Record::Exited(how) => Line::Exited(how.clone()),
            Record::Stopped(reason) => Line::Stopped(reason.clone()),
        })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }

    fn line(&mut self, line: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.file, line)?;
        self.file.write_all(b"\n")
    }
}

/// Writes a whole trace of these events, each with the number of its session.
pub fn save_trace<'a>(
    path: &Path,
    run: &Run,
    secrets: &Secrets,
    transport: Transport,
    events: impl Iterator<Item = &'a (usize, Event)>,
) -> Result<()> {
    let mut writer = Writer::create(path, run, secrets)?;
    for (session, event) in events {
        let record = Record::Event { session: *session as u64, transport, event: event.clone() };
        writer.write(&record, &|text| secrets.mask(text))?;
    }
    Ok(writer.flush()?)
}

/// An event in little memory, with nothing masked.
pub fn pack(event: &Event) -> Box<[u8]> {
    let line = Redactor { key: None, mask: &str::to_owned }.event(0, Transport::Http, event);
    serde_json::to_vec(&line).expect("a line serializes").as_slice().into()
}

pub fn unpack(packed: &[u8]) -> Event {
    match serde_json::from_slice(packed).map(restore) {
        Ok(Ok(Record::Event { event, .. })) => event,
        _ => unreachable!("`pack` wrote it"),
    }
}

/// Puts events in their saved form.
struct Redactor<'a> {
    /// Makes the fake ids. Without it, ids and headers are kept.
    key: Option<&'a RandomState>,
    mask: Mask<'a>,
}

impl Redactor<'_> {
    fn event(&self, session: u64, transport: Transport, event: &Event) -> Line {
        let &Event { at, from, exchange, ref body, .. } = event;
        Line::Event { micros: at.as_micros() as u64, session, transport, from, exchange, body: self.body(body) }
    }

    fn body(&self, body: &Body) -> Saved {
        let mask = self.mask;
        match body {
            Body::Frame(frame) => match str::from_utf8(&frame.bytes) {
                // Outside its strings, JSON has no place for a mask.
                Ok(text) if frame.value.is_some() => Saved::Text(mask_strings(text, mask)),
                Ok(text) => Saved::Text(mask(text)),
                Err(_) => {
                    let chunks = frame.bytes.utf8_chunks();
                    let masked = chunks.flat_map(|chunk| [mask(chunk.valid()).as_bytes(), chunk.invalid()].concat());
                    Saved::Base64(BASE64_STANDARD.encode(masked.collect::<Vec<_>>()))
                }
            },
            Body::Request(head) => Saved::Request {
                method: head.method.to_string(),
                target: if self.key.is_some() { mask(&mask_query(&head.target)) } else { head.target.clone() },
                headers: self.headers(&head.headers),
            },
            Body::Response(head) => {
                Saved::Response { status: head.status.as_u16(), headers: self.headers(&head.headers) }
            }
            Body::Sse(sse) => Saved::Sse {
                name: sse.name.as_deref().map(mask),
                id: sse.id.as_deref().map(|id| self.fake_event_id(id)),
                retry: sse.retry,
                data: sse.data.as_ref().map(|data| mask(&String::from_utf8_lossy(data))),
            },
            Body::Oversized(limit) => Saved::End(Some(limit.to_string())),
            Body::End(cause) => Saved::End(cause.as_deref().map(mask)),
        }
    }

    fn headers(&self, headers: &HeaderMap) -> Vec<(String, String)> {
        let saved = |(name, value): (&HeaderName, &HeaderValue)| {
            let value = String::from_utf8_lossy(value.as_bytes());
            let value = match name.as_str() {
                _ if self.key.is_none() => value.into_owned(),
                header::SESSION_ID => self.fake_session_id(&value),
                header::LAST_EVENT_ID => self.fake_event_id(&value),
                "authorization" if value.starts_with("Bearer ") => format!("Bearer {MASK}"),
                name if name.starts_with("mcp-") || PLAIN_HEADERS.split(' ').any(|plain| plain == name) => {
                    (self.mask)(&value)
                }
                _ => MASK.to_owned(),
            };
            (name.to_string(), value)
        };
        headers.iter().map(saved).collect()
    }

    /// An event id lets its holder resume a stream. The rules only ask whether two are the same.
    fn fake_event_id(&self, id: &str) -> String {
        if id.is_empty() || self.key.is_none() { id.to_owned() } else { format!("{:016x}", self.hash(id)) }
    }

    /// Another id of the same length and kinds of characters, since the rules look at those.
    fn fake_session_id(&self, id: &str) -> String {
        const KINDS: [&str; 5] = ["0123456789", "abcdef", "ghijklmnopqrstuvwxyz", "ABCDEF", "GHIJKLMNOPQRSTUVWXYZ"];
        let seed = self.hash(id);
        let other = |(at, c): (usize, char)| match KINDS.iter().find(|kind| kind.contains(c)) {
            Some(kind) => kind.as_bytes()[self.hash((seed, at)) as usize % kind.len()].into(),
            None => c,
        };
        id.char_indices().map(other).collect()
    }

    fn hash(&self, value: impl Hash) -> u64 {
        self.key.map_or(0, |key| key.hash_one(value))
    }
}

fn mask_strings(json: &str, mask: Mask) -> String {
    static STRING: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| regex::Regex::new(r#""(?:[^"\\]|\\.)*""#).expect("a valid pattern"));
    if mask(json) == json {
        return json.to_owned();
    }
    let masked = |found: &regex::Captures| match serde_json::from_str::<String>(&found[0]) {
        Ok(text) => serde_json::Value::from(mask(&text)).to_string(),
        Err(_) => mask(&found[0]),
    };
    STRING.replace_all(json, masked).into_owned()
}

pub struct Reader {
    path: PathBuf,
    file: Box<dyn BufRead + Send>,
    line: Vec<u8>,
    number: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<(Self, Run)> {
        let open = || {
            let file = Box::new(BufReader::with_capacity(1 << 16, crate::system::file::open(path)?));
            let mut reader = Self { path: path.to_owned(), file, line: Vec::new(), number: 0 };
            reader.read_line()?;
            let header = serde_json::from_slice(&reader.line).ok();
            let Header { mcproof_trace, started, target } =
                header.context("`mcproof watch --save-trace` did not write it")?;
            ensure!(mcproof_trace == FORMAT, "it has format {mcproof_trace}, and this mcproof reads {FORMAT}");
            anyhow::Ok((reader, Run { started, ..Run::begin(target) }))
        };
        open().with_context(|| format!("cannot read the trace `{}`", path.display()))
    }

    pub fn next(&mut self) -> Result<Option<Record>> {
        let record = self.read_line().and_then(|()| match serde_json::from_slice(&self.line) {
            Ok(line) => restore(line).map(Some),
            Err(_) if self.line.is_empty() => Ok(None),
            Err(_) if !self.line.ends_with(b"\n") => {
                warn(&format!("the trace is cut off in line {}; what comes before is judged", self.number));
                Ok(None)
            }
            Err(error) => bail!("it is no record (at column {})", error.column()),
        });
        record.with_context(|| format!("cannot read line {} of the trace `{}`", self.number, self.path.display()))
    }

    /// The next line that is not blank, or an empty one at the end.
    fn read_line(&mut self) -> Result<()> {
        loop {
            self.line.clear();
            self.number += 1;
            let length = (&mut self.file).take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line)?;
            ensure!((length as u64) < MAX_LINE_BYTES, "it is longer than any message makes it");
            if length == 0 || !self.line.trim_ascii().is_empty() {
                return Ok(());
            }
        }
    }
}

fn restore(line: Line) -> Result<Record> {
    let (micros, session, transport, from, exchange, saved) = match line {
        Line::Event { micros, session, transport, from, exchange, body } => {
            (micros, session, transport, from, exchange, body)
        }
        Line::Closed(session) => return Ok(Record::Closed(session)),
        Line::Exited(how) => return Ok(Record::Exited(how)),
        Line::Stopped(reason) => return Ok(Record::Stopped(reason)),
    };
    let map = |pairs: Vec<(String, String)>| -> Result<HeaderMap> {
        let mut headers = HeaderMap::new();
        for (name, value) in pairs {
            headers.try_append(HeaderName::try_from(name)?, value.try_into()?)?;
        }
        Ok(headers)
    };
    let body = match saved {
        Saved::Text(text) => Body::frame(text),
        Saved::Base64(encoded) => Body::frame(BASE64_STANDARD.decode(encoded)?),
        Saved::Request { method, target, headers } => {
            Body::Request(Arc::new(RequestHead { method: method.parse()?, target, headers: map(headers)? }))
        }
        Saved::Response { status, headers } => {
            Body::Response(Arc::new(ResponseHead { status: status.try_into()?, headers: map(headers)? }))
        }
        Saved::Sse { name, id, retry, data } => {
            Body::Sse(Arc::new(SseEvent { name, id, retry, data: data.map(Bytes::from) }))
        }
        Saved::End(cause) => Body::End(cause),
    };
    Ok(Record::Event { session, transport, event: Event::new(Duration::from_micros(micros), from, exchange, body) })
}
