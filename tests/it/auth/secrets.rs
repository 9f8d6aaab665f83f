//! Plants a secret in every place that takes one, has the target echo them all, and looks for them in every output.

use std::path::Path;
use std::sync::Mutex;

use http::StatusCode;
use mcproof::internals::oauth::issuer::Policy;
use mcproof::internals::oauth::params::{decode_form, strings};
use mcproof::internals::transport::listen::http::{Request, Response, response};
use serde_json::{Value, json};

use super::site::{CLIENT_ID, CLIENT_SECRET, Site};
use crate::harness::mcproof;

const HEADER: &str = "walrus-header-origami";
const COOKIE: &str = "gecko-cookie-harmonica";
const PASSWORD: &str = "lemur-password-zeppelin";
const QUERY: &str = "puffin-query-accordion";
const TOKEN: &str = "otter-token-kaleidoscope";
const ISSUED: &str = "ibex-issued-periscope";
const REFRESH: &str = "tapir-refresh-gondola";
const SESSION: &str = "heron-session-xylophone";
const VARIABLE: &str = "bison-variable-hammock";
const INHERITED: &str = "koala-inherited-lantern";
const ARGUMENT: &str = "dingo-argument-tambourine";
const PLANTED: [&str; 12] =
    [HEADER, COOKIE, PASSWORD, QUERY, TOKEN, ISSUED, REFRESH, SESSION, VARIABLE, INHERITED, ARGUMENT, CLIENT_SECRET];

/// Runs a verb with every report, and returns all that it printed or wrote.
fn everything(verb: &str, arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut command = mcproof();
    command.current_dir(&folder).args([verb, "--verbose", "--baseline", "baseline", "--update-baseline"]);
    for format in ["json", "junit", "sarif", "markdown", "html"] {
        command.args([&format!("--{format}"), format]);
    }
    command.envs([("GITHUB_ACTIONS", "true"), ("GITHUB_STEP_SUMMARY", "summary"), ("SERVICE_API_KEY", INHERITED)]);
    let output = command.envs([("FIRST", TOKEN), ("SECOND", CLIENT_SECRET)]).args(arguments).output().unwrap();
    assert_ne!(output.status.code(), Some(2), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap() + &contents(folder.path())
}

fn contents(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

fn assert_masked<'a>(output: &str, learnt: impl Iterator<Item = &'a str>) {
    assert!(output.contains("echo ") && output.contains("***"), "nothing was echoed:\n{output}");
    for secret in PLANTED.into_iter().chain(learnt) {
        // Half a secret is a leak too.
        for part in [&secret[..12], &secret[secret.len() - 12..]] {
            let leak = output.lines().find(|line| line.contains(part));
            assert_eq!(leak, None, "{secret}");
        }
    }
}

/// Answers each request wrongly, with one of the things that it knows in the parts that a report quotes.
fn echo(request: &Request, known: &[String]) -> Response {
    let message: Value = serde_json::from_slice(request.body()).unwrap_or_default();
    let turn = message["id"].as_u64().unwrap_or_default() / 1000;
    let said = format!("echo {}", known[turn as usize % known.len()]);
    let mut body = json!({"jsonrpc": "2.0", "id": message["id"]});
    match message["method"].as_str() {
        Some("initialize") => {
            let (info, capabilities) = (json!({"name": said, "version": known.join(" ")}), json!({"tools": {}}));
            body["result"] = json!({"protocolVersion": "2025-11-25", "capabilities": capabilities, "serverInfo": info});
        }
        _ => body["error"] = json!({"code": said, "message": known.join(" "), "data": known}),
    }
    let mut response = response(StatusCode::OK, body.to_string());
    for (name, value) in [("content-type", "application/json"), ("mcp-session-id", SESSION), ("mcp-echo", &said)] {
        response.headers_mut().insert(name, value.parse().unwrap());
    }
    response
}

#[test]
fn nothing_that_an_http_server_or_its_issuer_echoes_shows() {
    static LEARNT: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let token = json!({"access_token": ISSUED, "refresh_token": REFRESH}).as_object().cloned().unwrap();
    let site = Site::protected(Policy { token, ..Policy::default() }, |request| {
        let form = decode_form(request.body());
        if request.headers().contains_key("authorization") {
            LEARNT.lock().unwrap().extend(strings(&json!([form["code"], form["code_verifier"]])).map(str::to_owned));
        }
        let authorization = request.headers().get("authorization").filter(|_| request.uri().path() == "/mcp")?;
        let headers = ["x-api-key", "cookie"].map(|name| &request.headers()[name]).into_iter().chain([authorization]);
        let mut known: Vec<_> = headers.map(|value| value.to_str().unwrap().to_owned()).collect();
        known.extend([request.uri().to_string(), PASSWORD.to_owned(), SESSION.to_owned()]);
        if authorization.to_str().unwrap().contains(ISSUED) {
            known.extend([REFRESH, CLIENT_SECRET].map(str::to_owned).into_iter().chain(LEARNT.lock().unwrap().clone()));
        }
        Some(echo(request, &known))
    });
    let url = format!("{}?key={QUERY}", site.url.replace("://", &format!("://user:{PASSWORD}@")));
    let (key, cookie) = (format!("X-Api-Key: {HEADER}"), format!("Cookie: id={COOKIE}"));
    let target = ["--url", &url, "--header", &key, "--header", &cookie, "--revision", "2025-11-25"];
    let client = ["--client-id", CLIENT_ID, "--client-secret-env", "SECOND", "--issuer", &site.issuer.url];
    for (verb, flags) in [
        ("server", vec![]),
        ("server", vec!["--token-env", "FIRST"]),
        ("fuzz", [&client[..], &["--time", "200ms"]].concat()),
        ("server", [&client[..], &["--login"]].concat()),
    ] {
        let output = everything(verb, &[&target[..], &flags].concat());
        assert_masked(&output, LEARNT.lock().unwrap().iter().map(String::as_str));
    }
    assert_eq!(LEARNT.lock().unwrap().len(), 2);
}

#[test]
fn a_secret_in_the_refusal_of_an_issuer_does_not_show() {
    let site = Site::protected(Policy::default(), |request| {
        let said = format!("echo {CLIENT_SECRET} {:?}", request.headers().get("authorization"));
        let refusal = json!({"error": "invalid_client", "error_description": said}).to_string();
        (request.uri() == "/token").then(|| response(StatusCode::UNAUTHORIZED, refusal))
    });
    let client = ["--client-id", CLIENT_ID, "--client-secret-env", "SECOND", "--issuer", &site.issuer.url];
    let output = everything("server", &[&["--url", &site.url], &client[..]].concat());
    let basic = site.requests().into_iter().find_map(|request| Some(request["authorization"].as_str()?.to_owned()));
    assert_masked(&output, basic.as_deref().and_then(|basic| basic.strip_prefix("Basic ")).into_iter());
}

#[cfg(unix)]
#[test]
fn nothing_that_a_process_echoes_shows() {
    let script = r#"for it in "$DATABASE_PASSWORD" "$SERVICE_API_KEY" "$1" "$OWN"; do
        echo "echo $it" >&2; echo "{\"jsonrpc\": \"echo $it\"}"; done; exit 1"#;
    let variable = format!("DATABASE_PASSWORD={VARIABLE}");
    let launch = |script| ["--env", &variable, "--", "sh", "-c", script, "--token", ARGUMENT];
    let (with_token, plain) = (script.replace("OWN", "FIRST"), script.to_owned());
    for (verb, flags, script) in [
        ("server", &["--token-env", "FIRST"][..], &with_token),
        ("server", &["--token-env", "FIRST", "--url", "http://127.0.0.1:{port}/mcp"], &with_token),
        ("fuzz", &["--token-env", "FIRST"], &with_token),
        ("client", &[], &plain),
    ] {
        assert_masked(&everything(verb, &[flags, &launch(script)].concat()), [].into_iter());
    }
}
