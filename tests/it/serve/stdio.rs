//! The protocol core, over stdio.

use mcproof::internals::generate::{self, Choice};
use mcproof::internals::spec::shapes::{self, Conformance};
use mcproof::internals::spec::{LISTS, Revision};
use mcproof::internals::wire::{Frame, Kind, Message, Side};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Lines, Served, initialize, legacy, modern, notification};

/// A client that answers whatever it is asked, and holds every message against its revision's shape.
struct Client {
    _served: Served,
    lines: Lines,
    revision: Revision,
    sent: u64,
}

impl Client {
    fn open(revision: Revision) -> Self {
        let mut served = Served::start(&[]);
        let mut client = Self { lines: served.lines(), _served: served, revision, sent: 0 };
        if !revision.is_modern() {
            let opened = client.request("initialize", initialize(revision)["params"].clone());
            assert_eq!(opened["result"]["protocolVersion"], revision.as_str());
            client.lines.send(&notification("initialized", json!({})));
        }
        client
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let request = (if self.revision.is_modern() { modern } else { legacy })(self.sent, method, params);
        self.lines.send(&request);
        loop {
            let message = self.lines.next();
            let fits = |shape: Conformance| assert_eq!(shape, Conformance::Fits, "{}: {message}", self.revision);
            match Message(&message).kind() {
                Kind::Response => {
                    message
                        .get("result")
                        .inspect(|result| fits(shapes::result(self.revision, Message(&request), result)));
                    return message;
                }
                Kind::Request => {
                    self.lines.send(&json!({"jsonrpc": "2.0", "id": message["id"], "result": self.answer(&message)}));
                }
                _ => {}
            }
            fits(shapes::message(self.revision, Side::Server, Message(&message)));
        }
    }

    fn answer(&self, request: &Value) -> Value {
        generate::answer(request, Choice::Accept, self.revision).unwrap()
    }

    fn answers(&self, result: &Value) -> Value {
        result["inputRequests"].as_object().unwrap().iter().map(|(key, asked)| (key, self.answer(asked))).collect()
    }

    /// Follows round trips and tasks to the final result or error.
    fn complete(&mut self, method: &str, mut params: Value) -> Value {
        let response = self.request(method, params.clone());
        let result = &response["result"];
        if result["resultType"] == "input_required" {
            params["inputResponses"] = self.answers(result);
            result.get("requestState").inspect(|state| params["requestState"] = (*state).clone());
            return self.complete(method, params);
        }
        if let Some(task) = result.get("task") {
            return self.request("tasks/result", json!({"taskId": task["taskId"]}));
        }
        let Some(id) = result.get("taskId") else { return response };
        loop {
            let task = self.request("tasks/get", json!({"taskId": id}))["result"].clone();
            match task["status"].as_str().unwrap() {
                "working" => std::thread::sleep(std::time::Duration::from_millis(10)),
                "input_required" => {
                    self.request("tasks/update", json!({"taskId": id, "inputResponses": self.answers(&task)}));
                }
                _ => return task,
            }
        }
    }

    fn list(&mut self, method: &str, key: &str, params: Value) -> Vec<Value> {
        let page = self.request(method, params)["result"].clone();
        let rest = page.get("nextCursor").map(|cursor| self.list(method, key, json!({"cursor": cursor})));
        [page[key].as_array().unwrap().clone(), rest.unwrap_or_default()].concat()
    }
}

fn use_everything(revision: Revision) {
    let mut client = Client::open(revision);
    let [tools, prompts, resources, templates] = LISTS.map(|list| client.list(list.method, list.key, json!({})));
    let mut failed = Vec::new();
    for tool in &tools {
        let mut params = json!({"name": tool["name"], "arguments": generate::example(&tool["inputSchema"])});
        if tool.get("execution").is_some() {
            params["task"] = json!({});
        }
        let response = client.complete("tools/call", params);
        if response["result"]["content"].is_null() || response["result"]["isError"] == true {
            failed.push(tool["name"].as_str().unwrap());
        }
    }
    failed.retain(|name| !["test_error_handling", "failing_job", "protocol_error_job", "needs_account"].contains(name));
    assert_eq!(failed, [""; 0]);
    for prompt in &prompts {
        let names = prompt["arguments"].as_array().into_iter().flatten().map(|argument| &argument["name"]);
        let arguments: Value = names.map(|name| (name.as_str().unwrap(), "test://x")).collect();
        let response = client.complete("prompts/get", json!({"name": prompt["name"], "arguments": arguments}));
        assert!(response["result"]["messages"][0].is_object(), "{response}");
    }
    let expanded =
        templates.iter().map(|template| json!(generate::expand(template["uriTemplate"].as_str().unwrap(), "7")));
    for uri in resources.iter().map(|resource| resource["uri"].clone()).chain(expanded) {
        assert_eq!(client.complete("resources/read", json!({"uri": uri}))["result"]["contents"][0]["uri"], uri);
    }
}

#[test]
fn everything_works_and_has_the_shape_of_its_revision() {
    std::thread::scope(|scope| Revision::ALL.into_iter().for_each(|at| drop(scope.spawn(move || use_everything(at)))));
}

#[test]
fn request_state_is_signed_bound_and_portable() {
    let mut client = Client::open(Revision::LATEST);
    let name = "test_input_required_result_request_state";
    let asked = client.request("tools/call", json!({"name": name}))["result"].clone();
    let retry = json!({"name": name, "inputResponses": client.answers(&asked), "requestState": asked["requestState"]});
    let tampered = format!("{}A", asked["requestState"].as_str().unwrap());
    for (member, value) in
        [("requestState", json!(tampered)), ("name", json!("test_simple_text")), ("arguments", json!({"note": ""}))]
    {
        let mut retry = retry.clone();
        retry[member] = value;
        assert_eq!(client.request("tools/call", retry)["error"]["code"], -32602, "{member}");
    }
    assert_eq!(Client::open(Revision::LATEST).request("tools/call", retry)["result"]["content"][0]["text"], "state-ok");
}

#[test]
fn subscriptions_are_filtered_and_torn_down_at_the_end_of_input() {
    let mut served = Served::start(&[]);
    let mut lines = served.lines();
    lines.send(&modern(1, "subscriptions/listen", json!({"notifications": {"promptsListChanged": true}})));
    lines.send(&modern(2, "tools/call", json!({"name": "test_trigger_tool_change"})));
    lines.send(&modern(3, "tools/call", json!({"name": "test_trigger_prompt_change"})));
    // The end of input would end the subscription before the calls had run.
    let mut all: Vec<_> = (0..4).map(|_| lines.next()).collect();
    all.extend(lines.rest());
    let seen: Value = all.iter().map(|message| message.get("method").unwrap_or(&message["id"]).clone()).collect();
    let (acknowledged, changed) = ("notifications/subscriptions/acknowledged", "notifications/prompts/list_changed");
    assert_eq!(seen, json!([acknowledged, 2, changed, 3, "notifications/cancelled", 1]));
    assert!(served.0.wait().unwrap().success());
}

#[test]
fn a_cancelled_request_gets_no_response() {
    let mut served = Served::start(&[]);
    let mut lines = served.lines();
    let [first, second] = [1, 2].map(|id| modern(id, "tools/call", json!({"name": "slow_count"})));
    let all = format!("{first}\n{second}\n{}\n", notification("cancelled", json!({"requestId": 1})));
    lines.writer.write_all(all.as_bytes()).unwrap();
    assert_eq!(lines.rest().iter().map(|response| &response["id"]).collect::<Vec<_>>(), [2]);
}

#[test]
fn only_one_revision_has_batches() {
    for revision in [Revision::V2025_03_26, Revision::V2025_06_18] {
        let batch = json!([legacy(1, "ping", json!({})), notification("initialized", json!({})), 5]);
        let answer = Client::open(revision).lines.ask(&batch);
        assert_eq!(answer.as_array().map(Vec::len), revision.has_batches().then_some(2), "{answer}");
    }
}

#[test]
fn a_server_of_one_era_refuses_the_other() {
    let mut served = Served::start(&["--revision", "2026-07-28"]);
    assert_eq!(served.lines().ask(&initialize(Revision::LEGACY))["error"]["data"]["supported"], json!(["2026-07-28"]));
    let mut served = Served::start(&["--revision", "2025-06-18"]);
    let mut lines = served.lines();
    assert_eq!(lines.ask(&modern(1, "server/discover", json!({})))["error"]["code"], -32600);
    assert_eq!(lines.ask(&initialize(Revision::LEGACY))["result"]["protocolVersion"], "2025-06-18");
}

const METHODS: &str = "initialize|ping|logging/setLevel|completion/complete|subscriptions/listen|prompts/(get|list)|\
    tools/(call|list)|resources/(read|subscribe|unsubscribe)|tasks/(get|update|cancel|result|list)";
const WORDS: &str = "name|uri|arguments|cursor|_meta|task|taskId|ref|argument|level|notifications|inputResponses|\
    requestState|echo|every_content|multi_input|test://notes/.?|.{0,3}";

proptest! {
    #![proptest_config(crate::strategies::seeded())]

    /// A handler that panics would leave its request unanswered.
    #[test]
    fn any_request_gets_one_response(
        method in proptest::string::string_regex(METHODS).unwrap(),
        members in prop::collection::vec((WORDS, crate::strategies::json(WORDS)), 0..6),
        is_modern: bool,
    ) {
        let mut request = (if is_modern { modern } else { legacy })(1, &method, json!({}));
        members.into_iter().for_each(|(name, value)| request["params"][name] = value);
        let responses = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(async {
            let connection = mcproof::internals::reference::server::Server::new(&[]).connect(std::sync::Arc::new(drop));
            connection.replies(&Frame::encode(initialize(Revision::LEGACY)));
            let mut replies = connection.replies(&Frame::encode(request));
            connection.finish().await;
            std::iter::from_fn(|| replies.try_recv().ok()).filter(|reply| reply["id"] == 1).count()
        });
        prop_assert_eq!(responses, 1);
    }
}
