//! `rmcp`'s codec and parser against ours: the same lines, the same envelope in each, and no sound message refused.

#![no_main]

use bytes::BytesMut;
use mcproof::internals::Edit;
use mcproof::internals::spec::{Revision, shapes};
use mcproof::internals::wire::{Flaw, Frame, Kind, Message, Side};
use mcproof_fuzz::input::{chunks, text_and};
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::async_rw::JsonRpcMessageCodec;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use tokio_util::codec::{Decoder, Encoder};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (text, edits) = text_and::<Vec<Edit>>(data);
    let mut text = text.to_vec();
    if let Some(mut value) = Frame::parse(text.clone()).value.filter(|_| !edits.is_empty()) {
        edits.iter().for_each(|edit| edit.apply(&mut value));
        text = value.to_string().into();
    }
    text.push(b'\n');
    compare::<ClientJsonRpcMessage>(&text, Side::Client);
    compare::<ServerJsonRpcMessage>(&text, Side::Server);
});

fn compare<T: Serialize + DeserializeOwned>(stream: &[u8], from: Side) {
    let mut one_by_one = Vec::new();
    for line in stream.split_inclusive(|byte| *byte == b'\n') {
        let (ours, theirs) = (Frame::parse(line.to_vec()), decode::<T>([line]));
        match &theirs[..] {
            [Some(theirs)] => same_envelope(&ours, Message(theirs)),
            [] | [None] => assert!(!is_beyond_doubt(&ours, from), "rmcp refuses {:?}", ours.bytes),
            _ => panic!("rmcp reads several messages in {:?}", ours.bytes),
        }
        one_by_one.extend(theirs);
    }
    assert_eq!(decode::<T>(chunks(stream)), one_by_one);
}

/// What rmcp reads, as it writes it again and we read that. `None` stands for a refusal.
fn decode<'a, T: Serialize + DeserializeOwned>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Option<Value>> {
    let (mut codec, mut buffer, mut read) = (JsonRpcMessageCodec::<T>::new(), BytesMut::new(), Vec::new());
    for piece in pieces {
        buffer.extend_from_slice(piece);
        while let Some(message) = codec.decode(&mut buffer).transpose() {
            read.push(message.ok().map(|message| {
                let mut line = BytesMut::new();
                codec.encode(message, &mut line).expect("rmcp writes what it has read");
                assert_eq!(line.iter().position(|byte| *byte == b'\n'), Some(line.len() - 1));
                let frame = Frame::parse(line);
                assert!(frame.flaws.iter().all(|flaw| *flaw == Flaw::TooDeep), "rmcp writes {frame:?}");
                frame.value.expect("it has no flaw")
            }));
        }
    }
    read
}

fn same_envelope(frame: &Frame, theirs: Message) {
    let ours = Message(frame.value.as_ref().unwrap_or_else(|| panic!("rmcp accepts {frame:?}")));
    let envelope = |message: Message| {
        let id = message.id().map(|id| id.as_f64().map_or(id.clone(), Value::from));
        (message.kind(), id, message.method().map(String::from), message.error_code())
    };
    if frame.flaws.is_empty() && mcproof::internals::monitor::is_well_formed(ours) {
        assert_eq!(envelope(theirs), envelope(ours), "rmcp reads {} as {}", ours.0, theirs.0);
    }
}

/// A request that the schema of a current revision allows, and that no JSON parser has reason to refuse.
fn is_beyond_doubt(frame: &Frame, from: Side) -> bool {
    let Ok(value) = serde_json::from_slice::<Value>(&frame.bytes) else { return false };
    let message = Message(&value);
    frame.flaws.is_empty()
        && mcproof::internals::monitor::is_well_formed(message)
        && message.kind() == Kind::Request
        && (value["id"].is_string() || value["id"].is_i64())
        && [Revision::LEGACY, Revision::LATEST]
            .into_iter()
            .any(|revision| shapes::message(revision, from, message) == shapes::Conformance::Fits)
}
