//! Message shapes: what a departure says, and which type a message is held to.

mod official;

use mcproof::internals::spec::Revision::{self, *};
use mcproof::internals::spec::shapes::{self, Conformance, Departure};
use mcproof::internals::wire::{Message, Side};
use serde_json::{Value, json};

fn told(conformance: Conformance) -> String {
    match conformance {
        Conformance::Departs(Departure { type_name, pointer, problem }) => {
            format!("{type_name}: {} {problem}", if pointer.is_empty() { type_name } else { &pointer })
        }
        other => format!("{other:?}"),
    }
}

fn answer(revision: Revision, request: Value, result: Value) -> String {
    told(shapes::result(revision, Message(&request), &result))
}

#[test]
fn a_departure_blames_the_branch_that_was_meant() {
    let blocks = [
        json!({"type": "image", "data": ""}),
        json!({"type": "video"}),
        json!({"type": "x".repeat(99)}),
        json!({"text": ""}),
        json!("secret"),
        json!({"type": "resource", "resource": {"uri": "a:"}}),
        json!({"type": "resource", "resource": {"uri": "a:", "blob": 1}}),
        json!({"type": "text", "text": "", "annotations": {"priority": 2}}),
    ];
    let told = blocks.map(|block| answer(V2025_11_25, json!({"method": "tools/call"}), json!({"content": [block]})));
    insta::assert_snapshot!(told.join("\n"), @r#"
    ImageContent: /content/0 lacks "mimeType"
    ContentBlock: /content/0/type is "video", not "text", "image", "audio", "resource_link" or "resource"
    ContentBlock: /content/0/type is a string, not "text", "image", "audio", "resource_link" or "resource"
    ContentBlock: /content/0 lacks "type"
    ContentBlock: /content/0 is a string, not an object
    TextResourceContents: /content/0/resource lacks "text" or "blob"
    BlobResourceContents: /content/0/resource/blob is 1, not a string
    Annotations: /content/0/annotations/priority is 2, not a number from 0 to 1
    "#);
}

#[test]
fn a_method_belongs_to_a_sender_and_to_revisions() {
    let revisions = |from, method| Revision::ALL.map(|revision| shapes::exists(revision, from, method));
    assert_eq!(revisions(Side::Client, "ping"), [true, true, true, true, false]);
    assert_eq!(revisions(Side::Server, "elicitation/create"), [false, false, true, true, false]);
    assert_eq!(revisions(Side::Client, "tasks/update"), [false, false, false, false, true]);
    assert_eq!(revisions(Side::Server, "tools/list"), [false; 5]);

    let sent = |message| told(shapes::message(V2025_06_18, Side::Client, Message(&message)));
    assert_eq!(sent(json!({"id": 1, "method": "ping"})), "Fits");
    assert_eq!(sent(json!({"id": 1, "method": "pong"})), "UnknownMethod");
    assert_eq!(sent(json!({"method": "ping"})), r#"PingRequest: PingRequest lacks "id""#);
    assert_eq!(
        sent(json!({"id": 1, "method": "tools/call", "params": {}})),
        r#"CallToolRequest: /params lacks "name""#
    );
}

#[test]
fn a_result_is_held_to_the_type_that_it_claims() {
    let call = || json!({"method": "tools/call"});
    assert_eq!(answer(V2026_07_28, call(), json!({"resultType": "input_required", "requestState": ""})), "Fits");
    assert!(answer(V2026_07_28, call(), json!({"resultType": "task"})).starts_with("CreateTaskResult"));
    assert!(answer(V2025_11_25, call(), json!({"resultType": "input_required"})).starts_with("CallToolResult"));

    let augmented = || json!({"method": "tools/call", "params": {"task": {}}});
    assert_eq!(answer(V2025_11_25, augmented(), json!({"task": {}})), r#"Task: /task lacks "taskId""#);
    assert_eq!(answer(V2025_11_25, augmented(), json!({"content": []})), "Fits");
    assert!(answer(V2025_11_25, call(), json!({"task": {}})).starts_with("CallToolResult"));
    assert_eq!(answer(V2026_07_28, json!({"method": "roots/list"}), json!({"roots": []})), "Fits");
}

#[test]
fn error_data_is_judged_in_the_revision_that_defines_its_code() {
    for (code, defined) in [(-32021, V2026_07_28), (-32022, V2026_07_28), (-32042, V2025_11_25)] {
        for revision in Revision::ALL {
            let conformance = shapes::error(revision, &json!({"code": code, "message": ""}));
            assert_eq!(conformance == Conformance::Fits, revision != defined, "{code} in {revision}");
        }
    }
    assert_eq!(told(shapes::error(V2024_11_05, &json!({"code": 1.5}))), "JSONRPCError: /code is 1.5, not an integer");
}
