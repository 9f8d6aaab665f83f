//! MCP Apps: what is legal draws no finding, and a server without views hears nothing of the extension.

use mcproof::internals::spec::meta;
use mcproof::internals::verdict::Outcome;
use serde_json::{Value, json};

use crate::harness::{Checked, judge};
use crate::hostile::server;

const ID: &str = "io.modelcontextprotocol/ui";
const TYPE: &str = "text/html;profile=mcp-app";

/// Names its real view, which it does not list, only to clients that declare the extension.
fn careful(method: &str, params: &Value) -> Option<Value> {
    let has_views = params["_meta"][meta::CLIENT_CAPABILITIES]["extensions"][ID]["mimeTypes"] == json!([TYPE]);
    let tool = |name, ui| json!({"name": name, "inputSchema": {"type": "object"}, "_meta": {"ui": ui}});
    let view = if has_views { "ui://a/view" } else { "ui://a/never-read" };
    let tools = [tool("show", json!({"resourceUri": view})), tool("other", json!({"visibility": "its own meaning"}))];
    let document = "\u{feff}<!-- built -->\n<!doctype HTML><p>";
    Some(match method {
        "tools/list" => json!({"tools": tools}),
        _ => json!({"contents": [
            {"uri": "ui://a/style.css", "mimeType": "text/css", "text": "p {}"},
            {"uri": "ui://a/view", "mimeType": TYPE, "text": document, "_meta": {"ui": {"csp": null}}},
        ]}),
    })
}

fn of_apps(checked: &Checked) -> Vec<(&str, Outcome)> {
    checked.run.results.iter().filter(|it| it.id.starts_with("apps/")).map(|it| (it.id.as_str(), it.outcome)).collect()
}

#[test]
fn an_unlisted_view_with_further_contents_is_legal() {
    let url = server(careful);
    let checked = judge("server", &["--url", &url, "--revision", "2026-07-28", "--only", "apps/*"]);
    for id in ["apps/view-exists", "apps/contents-type", "apps/contents-html", "apps/settings-valid"] {
        assert_eq!(checked.outcome(id), Some(Outcome::Pass), "{id}: {:?}", of_apps(&checked));
    }
    assert!(of_apps(&checked).iter().all(|(_, outcome)| !outcome.is_finding()), "{}", checked.text);
}

#[test]
fn a_server_without_views_or_fixtures_has_neither_in_its_report() {
    let url = server(|_, _| Some(json!({"tools": []})));
    let slow = "malformed/*,framing/*,batches/*,messages/*,ids/*,cancellation/*,subscriptions/*";
    let checked = judge("server", &["--url", &url, "--revision", "2026-07-28", "--skip", slow]);
    assert_eq!(checked.outcome("lists/answered"), Some(Outcome::Pass), "{}", checked.text);
    assert_eq!(of_apps(&checked), []);
    assert!(checked.run.results.iter().all(|it| !it.id.starts_with("fixtures/")));
}
