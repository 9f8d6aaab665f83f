//! Getting into protected servers. The checks themselves are proven in `proofs` and `client`.

mod reach;
mod secrets;
mod site;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use http::StatusCode;
use mcproof::internals::oauth::issuer::Policy;
use mcproof::internals::oauth::params::encode_form;
use mcproof::internals::oauth::{Fetch, Fetcher, Request};
use mcproof::internals::spec::Transport;
use mcproof::internals::transport::listen::http::response;
use mcproof::internals::verdict::Outcome;
use serde_json::json;

use self::site::{CLIENT_ID, CLIENT_SECRET, Site, block_on, redirect};
use crate::harness::{Checked, check, judge, mcproof, reference};

const ONE_CASE: [&str; 2] = ["--only", "lists/answered"];

fn with_secret(site: &Site, issuer: &str) -> Checked {
    let flags = ["--client-id", CLIENT_ID, "--client-secret-env", "PLAIN", "--issuer", issuer];
    let mut command = mcproof();
    command.args(["server", "--json", "-", "--url", &site.url, "--header", "X-Tenant: blue"]).args(ONE_CASE);
    Checked::of(command.args(flags).env("PLAIN", CLIENT_SECRET).output().unwrap())
}

#[test]
fn without_credentials_the_outside_is_checked_and_one_message_says_why_not_more() {
    let checked = check(&[], Transport::Http, &["--protected", "--fault", "auth/issuer-pkce"]);
    assert_eq!(checked.status, 3);
    assert_eq!(checked.outcome("auth/challenge"), Some(Outcome::Pass));
    assert_eq!(checked.outcome("auth/issuer-pkce"), Some(Outcome::Fail));
    assert_eq!(checked.outcome("lists/answered"), Some(Outcome::Untested));
    assert!(checked.run.results.iter().all(|v| v.id.starts_with("auth/") || v.outcome <= Outcome::Untested));
    assert_eq!(checked.text.matches("--login").count(), 1, "{}", checked.text);
    assert!(checked.text.lines().count() < 25, "{}", checked.text);
}

#[test]
fn an_open_server_is_skipped_without_a_request() {
    let requests = |only: &str| {
        let site = Site::open();
        let checked = judge("server", &["--url", &site.url, "--only", only]);
        let mut own = checked.run.results.iter().filter(|verdict| verdict.id.starts_with("auth/"));
        assert!(own.all(|verdict| verdict.outcome == Outcome::Skip), "{}", checked.text);
        site.requests().len()
    };
    assert_eq!(requests("auth/*"), requests("stdio/*"));
}

#[test]
fn a_token_comes_from_the_environment() {
    let site = Site::protected(Policy::default(), |_| None);
    let run = |token: &str| {
        let arguments = ["server", "--json", "-", "--url", &site.url, "--token-env", "PLAIN"];
        mcproof().args(arguments).args(ONE_CASE).env("PLAIN", token).output().unwrap()
    };
    assert_eq!(Checked::of(run(&format!("{}\n", site.token()))).status, 0);
    let refused = Checked::of(run("stale-token"));
    assert!(refused.status == 3 && refused.text.contains("does not take the credentials"), "{}", refused.text);
    assert_eq!(run("").status.code(), Some(2));
}

#[test]
fn each_credential_goes_only_to_its_own_origin() {
    let site = Site::protected(Policy::default(), |_| None);
    assert_eq!(with_secret(&site, &site.issuer.url).status, 0);
    for request in site.requests() {
        let authorization = request["authorization"].as_str().unwrap_or_default();
        assert_eq!(request["at"] == "server", request["tenant"] == "blue", "{request}");
        assert_eq!(request["path"] == "/token", authorization.starts_with("Basic"), "{request}");
        assert!(request["path"] == "/mcp" || !authorization.starts_with("Bearer"), "{request}");
    }
}

#[test]
fn a_secret_goes_neither_to_another_issuer_nor_after_a_redirect() {
    let other = Site::protected(Policy::default(), |_| None);
    let site = Site::protected(Policy::default(), |_| None);
    let checked = with_secret(&site, &other.issuer.url);
    assert!(checked.status == 3 && checked.text.contains("the credentials are for"), "{}", checked.text);
    assert!(site.requests().iter().all(|request| request["path"] != "/token"));

    let elsewhere = format!("{}/token", other.issuer.url);
    let site =
        Site::protected(Policy::default(), move |request| (request.uri() == "/token").then(|| redirect(&elsewhere)));
    assert_eq!(with_secret(&site, &site.issuer.url).status, 3);
    assert!(other.requests().is_empty());
}

#[test]
fn a_login_asks_for_no_token_after_a_failed_check() {
    for (policy, complaint) in [
        (json!({"metadata": {"issuer": "https://other.invalid"}}), "is for another issuer"),
        (json!({"metadata": {"code_challenge_methods_supported": ["plain"]}}), "supports PKCE"),
        (json!({"response": {"state": "other"}}), "the wrong state"),
        (json!({"response": {"iss": "{issuer}/"}}), "as its issuer"),
        (json!({"response": {"iss": null}}), "as its issuer"),
    ] {
        let site = Site::protected(serde_json::from_value(policy).unwrap(), |_| None);
        let checked = judge("server", &[&["--login", "--url", &site.url][..], &ONE_CASE].concat());
        assert!(checked.status == 3 && checked.text.contains(complaint), "{}", checked.text);
        assert!(site.requests().iter().all(|request| request["path"] != "/token"));
    }
}

#[test]
fn a_login_waits_for_the_browser_and_ignores_other_visitors() {
    let is_browser = |request: &http::Request<_>| request.headers().contains_key("cookie");
    let site = Site::protected(Policy::default(), move |request| {
        (request.uri().path() == "/authorize" && !is_browser(request)).then(|| response(StatusCode::OK, "Log in"))
    });
    let folder = tempfile::tempdir().unwrap();
    let mut command = mcproof();
    command
        .args(["server", "--login", "--url", &site.url])
        .args(ONE_CASE)
        .current_dir(&folder)
        .env("HOME", folder.path());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    let url: url::Url = lines.next().unwrap().unwrap().strip_prefix("To log in, open ").unwrap().parse().unwrap();
    block_on(async {
        let browser =
            Fetcher::for_server(&url, [("cookie".parse().unwrap(), "a=b".parse().unwrap())].into_iter().collect());
        let back = browser.await.unwrap().send(Request::get(url.clone())).await.unwrap().location().unwrap();
        let (web, mut forged) = (Fetcher::for_server(&back, Default::default()).await.unwrap(), back.clone());
        forged.set_query(Some(&encode_form(&json!({"code": "forged", "state": "guessed"}))));
        assert_eq!(web.send(Request::get(forged.clone())).await.unwrap().status, StatusCode::OK);
        assert_eq!(web.send(Request::get(back.clone())).await.unwrap().status, StatusCode::OK);
    });
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_token_is_refreshed_on_a_connection_that_is_open() {
    let policy = Policy { token: [("expires_in".to_owned(), 1.into())].into_iter().collect(), ..Policy::default() };
    let site = Site::protected(policy, |_| None);
    let suite = tempfile::NamedTempFile::new().unwrap();
    let steps = "{request: {method: ping}, expect: {result: {}}}, {wait: 400ms}, ".repeat(6);
    std::fs::write(&suite, format!("- {{id: long, about: It lasts., steps: [{steps}]}}")).unwrap();
    let flags = ["--login", "--url", &site.url, "--revision", "2025-11-25", "--suite", suite.path().to_str().unwrap()];
    assert_eq!(judge("server", &flags).status, 0);
    let mut tokens: Vec<_> = site.requests().into_iter().filter(|request| request["method"] == "ping").collect();
    tokens.dedup_by_key(|request| request["authorization"].clone());
    assert!(tokens.len() > 1);
    assert_eq!(site.requests().iter().filter(|request| request["path"] == "/authorize").count(), 1);
}

#[test]
fn the_fuzzer_gets_in_too() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--inputs", "20", "--findings", folder.path().to_str().unwrap()].map(str::to_owned);
    let checked = judge("fuzz", &[&flags[..], &reference(Transport::Http, &["--issuer", "{issuer}"])].concat());
    assert!(checked.status == 0 && checked.run.fuzzing.is_some_and(|fuzzing| fuzzing.inputs > 0), "{}", checked.text);
}
