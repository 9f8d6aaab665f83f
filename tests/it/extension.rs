//! What the proofs do not show of the extensions: other keys, other YAML, and targets that do without them.

use mcproof::internals::case::functions;
use mcproof::internals::extension;
use mcproof::internals::oauth::jwt;
use mcproof::internals::spec::Transport;
use mcproof::internals::verdict::Outcome;
use serde_json::{Value, json};

use crate::harness::{Checked, check, judge, mcproof, reference};

/// Made for these tests, and trusted by nothing.
const RSA_KEY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/auth/test-key.pem");

fn optional_checks(checked: &Checked) -> Vec<&str> {
    let ids = checked.run.results.iter().map(|verdict| verdict.id.as_str());
    ids.filter(|id| {
        extension::definitions().any(|extension| !extension.checks.is_empty() && id.starts_with(extension.checks))
    })
    .collect()
}

#[test]
fn a_report_has_no_checks_of_an_unused_extension_unless_they_are_asked_for() {
    let legacy = ["--revision", "2025-11-25"];
    let checked = check(&["--skip", "tasks/*,input/*,cancellation/*"], Transport::Stdio, &legacy);
    assert!(checked.run.results.len() > 100, "{}", checked.text);
    assert_eq!(Vec::from_iter(optional_checks(&checked).into_iter().filter(|id| !id.starts_with("apps/"))), [""; 0]);
    assert_eq!(check(&["--only", "skills/*"], Transport::Stdio, &legacy).outcome("skills/get"), Some(Outcome::Skip));
}

#[test]
fn an_rsa_key_signs_tokens_and_proofs() {
    let flags = ["--signing-key", RSA_KEY, "--only", "dpop/*,auth/signature,auth/audience", "--revision", "2026-07-28"];
    let checked = check(&flags, Transport::Http, &["--issuer", "{issuer}", "--fault", "legal/dpop"]);
    for id in ["dpop/proof-checked", "auth/signature", "auth/audience"] {
        assert_eq!(checked.outcome(id), Some(Outcome::Pass), "{id}: {}", checked.text);
    }
    let key = jwt::Key::from_pem(&std::fs::read_to_string(RSA_KEY).unwrap()).unwrap();
    assert_eq!(jwt::header(&key.sign(&json!({}))).unwrap()["alg"], "RS256");

    let output = mcproof().args(["server", "--signing-key", file!(), "--", "true"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("expected an unencrypted private key in PEM"));
}

#[test]
fn the_fuzzer_gets_into_a_server_that_demands_dpop() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--login", "--inputs", "20", "--findings", folder.path().to_str().unwrap()].map(str::to_owned);
    let server = reference(Transport::Http, &["--protected", "--fault", "legal/dpop-nonce"]);
    let checked = judge("fuzz", &[&flags[..], &server].concat());
    assert!(checked.status == 0 && checked.run.fuzzing.is_some_and(|fuzzing| fuzzing.inputs > 0), "{}", checked.text);
}

/// The samples were signed by the library `jose`.
#[test]
fn proofs_of_each_algorithm_are_verified() {
    let samples: Vec<Value> = serde_json::from_str(include_str!("auth/proofs.json")).unwrap();
    assert_eq!(samples.len(), jwt::ALGORITHMS.len());
    for (sample, algorithm) in samples.iter().zip(jwt::ALGORITHMS) {
        let proof = sample["proof"].as_str().unwrap();
        let header = jwt::header(proof).unwrap();
        assert_eq!(header["alg"], algorithm);
        assert_eq!(jwt::thumbprint(&header["jwk"]), sample["thumbprint"]);
        assert!(jwt::is_signed_by(proof, &header["jwk"]), "{algorithm}");
        let changed = format!("{}.{}", jwt::encode(&header, &json!({})), proof.rsplit('.').next().unwrap());
        assert!(!jwt::is_signed_by(&changed, &header["jwk"]), "{algorithm}");
    }
}

#[test]
fn frontmatter_may_be_read_as_either_version_of_yaml() {
    let differences =
        |file: &str, listed: Value| functions::apply(json!({"$skill-differences": [[{"text": file}], listed]}));
    let file =
        "\u{feff}--- \r\nname: a # its name\r\nsafe: yes\r\nday: 2026-01-02\r\nsteps: [1, {b: 2.0}]\r\n---\r\n---\r\n";
    for (safe, day) in [(json!("yes"), "2026-01-02"), (json!(true), "2026-01-02T00:00:00.000Z")] {
        assert_eq!(
            differences(file, json!({"name": "a", "safe": safe, "day": day, "steps": [1, {"b": 2}]})),
            json!([])
        );
    }
    let other = json!({"name": "a", "safe": false, "day": "2026-01-03", "more": 1});
    assert_eq!(differences(file, other), json!(["day", "more", "safe", "steps"]));
    for file in ["name: a\n", "---\nname: a\n", "\n---\nname: a\n---\n", "---\n- a\n---\n"] {
        assert_eq!(differences(file, json!({"name": "a"})), "$absent", "{file}");
    }
}
