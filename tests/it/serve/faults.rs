//! The format of faults, and what each kind of effect does.

use mcproof::internals::reference::server::Switches;
use mcproof::internals::reference::{Fault, Mock};
use mcproof::internals::transport::listen::{Duplex, Listener};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;

use super::http::{Answer, VERSION, send};
use super::{Served, legacy, modern};

fn parse(effect: &str) -> Result<Vec<Fault>, String> {
    Fault::parse(
        &format!("- {{name: example, about: An example., {effect}}}"),
        mcproof::internals::reference::is_switch,
    )
}

/// The output of a server with one fault.
async fn output(effect: &str, requests: &[Value]) -> String {
    let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
    let (mut reader, writer) = tokio::io::duplex(1 << 20);
    Mock::new(&[], &parse(effect).unwrap()).serve_duplex(Duplex::lines(std::io::Cursor::new(input), writer)).await;
    let mut output = Vec::new();
    reader.read_to_end(&mut output).await.unwrap();
    String::from_utf8_lossy(&output).replace(r#""jsonrpc":"2.0","#, "").replace('"', "").replace('\n', " ")
}

#[tokio::test]
async fn each_effect_changes_what_it_selects() {
    let pings = [1, 2, 3].map(|id| legacy(id, "ping", json!({})));
    let unknown = "rewrite: {method: unknown}, waive: [known-method, initialize-first], remove: result";
    for (effect, expected) in [
        ("request: {id: 2}, drop: true", "{id:1,result:{}} {id:3,result:{}} "),
        ("line: {$regex: '\"id\":[12]'}, ignore: true", "{id:3,result:{}} "),
        ("from: 2, hang: true", ""),
        ("every: 2, replace: 'n${count}'", "n1 {id:2,result:{}} n3 "),
        (
            "since: {id: 1}, times: 1, set: {id: $earlier.id}, remove: result",
            "{id:1,result:{}} {id:1} {id:3,result:{}} ",
        ),
        ("answer: {error: $request.method}", "{id:1,error:ping} {id:2,error:ping} {id:3,error:ping} "),
        (unknown, "{id:1} {id:2} {id:3} "),
        ("replace: a, before: {$raw: '%FF'}, after: [b, [1]], message: {id: {$min: 1}}", &"\u{fffd}a b [1] ".repeat(3)),
        ("edit: {'^.*\"id\":(.).*': '<${1}>'}, repeat: 2", "<1> <1> <2> <2> <3> <3> "),
        ("stream: end", "{id:1,result:{}} "),
    ] {
        assert_eq!(output(effect, &pings).await, expected, "{effect}");
    }
}

#[tokio::test]
async fn paths_reach_only_what_exists() {
    let answer = "answer: {result: {list: [{a: 1}, {a: 2}], _meta: {a.b/c: {d: 1}}}}";
    for (effect, expected) in [
        ("set: {result.list.*.a: 0, error.code: 1}", "list:[{a:0},{a:0}],_meta:{a.b/c:{d:1}}"),
        ("set: {result.list.+: 3, result._meta.e.f/g: 2}", "list:[{a:1},{a:2},3],_meta:{a.b/c:{d:1},e.f/g:2}"),
        ("remove: [result.list.-1, result._meta.a.b/c.d]", "list:[{a:1}],_meta:{a.b/c:{}}"),
        ("rotate: result.list, remove: result._meta.a.b/c", "list:[{a:2},{a:1}],_meta:{}"),
        ("merge: {result: {list: $absent, _meta: 1, new: {deep: 2}}}", "_meta:1,new:{deep:2}"),
    ] {
        let output = output(&format!("{answer}, {effect}"), &[legacy(1, "ping", json!({}))]).await;
        assert_eq!(output, format!("{{id:1,result:{{{expected}}}}} "), "{effect}");
    }
}

async fn over_http(effect: &str) -> (u16, Option<String>, String) {
    let listener = Listener::bind("http://127.0.0.1:0/mcp").await.unwrap();
    let url = listener.address().to_owned();
    tokio::spawn(Mock::new(&[], &parse(effect).unwrap()).serve(listener).unwrap());
    let request = modern(1, "prompts/get", json!({"name": "test_simple_prompt"}));
    let post = move || send(&url, "POST", &[VERSION, "mcp-method: prompts/get"], Some(&request));
    let read = |answer: Answer| (answer.status, answer.header("content-type"), answer.text());
    tokio::task::spawn_blocking(move || read(post())).await.unwrap()
}

#[tokio::test]
async fn effects_reach_the_http_layer() {
    let events = Some("content-type: text/event-stream".to_owned());
    let head =
        "http: {method: POST}, response: {status: 400}, status: 418, headers: {content-type: $absent}, body: tea";
    assert_eq!(over_http(head).await, (418, None, "tea".to_owned()));
    let fields = "waive: name-header, replace: x, sse: {event: other, id: 7}";
    assert_eq!(over_http(fields).await, (200, events.clone(), "event: other\nid: 7\ndata: x\n\n".to_owned()));
    let dropped = "rewrite-headers: {mcp-name: $request.params.name}, drop: true";
    assert_eq!(over_http(dropped).await, (200, events, String::new()));
    assert_eq!(over_http("waive: name-header, delay: 5, replace: late").await.2, "late");
}

#[test]
fn a_mistake_in_a_fault_is_named() {
    for (effect, problem) in [
        ("waive: orign", "no fault switch named `orign`"),
        ("sett: {id: 1}", "unknown field `sett`"),
        ("set: {id: $reqest.id}", "no variable named `reqest`"),
        ("request: {method: ping}", "has no action"),
        ("transport: http", "no effect"),
    ] {
        let error = parse(effect).unwrap_err();
        assert!(error.contains("fault `example`") && error.contains(problem), "{error}");
    }
    assert!(Served::start(&["--fault", "no-such-fault"]).stderr().contains("no fault named `no-such-fault`"));
}

#[test]
fn all_faults_are_listed() {
    let mut served = Served::start(&["--list-faults", "--json"]);
    let listed: Vec<Value> = serde_json::from_reader(served.lines().reader).unwrap();
    assert_eq!(listed.len(), mcproof::internals::reference::faults().unwrap().len());
    assert!(listed.iter().any(|fault| fault["effects"][0]["waive"] == json!(["known-method"])));
}

#[test]
fn every_switch_is_documented() {
    let page = concat!(include_str!("../../../docs/reference-server.md"), include_str!("../../../docs/extensions.md"));
    assert_eq!(Switches::names().find(|switch| !page.contains(&format!("`{switch}`"))), None);
    let all = Switches::without(&Vec::from_iter(Switches::names().map(str::to_owned)));
    assert_eq!(Switches::names().find(|switch| all.is_enabled(*switch)), None, "`Switches` has a bit for each");
}
