//! The fact `$proofs`: for a server that demands DPoP, proofs for mcproof's token that are each wrong in one way.

use std::any::Any;

use http::Method;
use serde_json::{Value, json};

use super::SCHEME;
use super::prover::{Prover, endpoint};
use crate::oauth::jwt::{self, Key};
use crate::oauth::params::{random_id, s256};
use crate::transport::{Host, Signer};
use crate::wire::{header, path};

/// Far outside the five minutes that MCP allows.
const HOUR: u64 = 3600;

/// Each has a `subject`, the `authorization` and the `proof` to send, and a `good` proof that was made with it.
pub fn flawed_proofs(host: &Host) -> Value {
    let headers = host.headers.get();
    let prover = host.headers.signer().and_then(|signer| (&**signer as &dyn Any).downcast_ref::<Prover>());
    let (Some(prover), Some((SCHEME, token)), Some(url)) = (prover, header::token(&headers), host.address.http_url())
    else {
        return json!([]);
    };
    let claims = || prover.claims(&Method::POST, &url, Some(token));
    let good = || prover.proof(&Method::POST, &url, Some(token));
    let changed = |mut value: Value, place: &[&str], new: Option<Value>| {
        path::replace(&mut value, place, new);
        value
    };
    let with_claim = |name, new| json!(prover.key.sign_as(&prover.proof_header(), &changed(claims(), &[name], new)));
    let with_header = |place: &[&str], new| changed(prover.proof_header(), place, Some(new));
    let stranger = Prover::new(Key::generate());
    let mut flawed = vec![
        ("no proof", json!([])),
        ("two proofs", json!([good(), good()])),
        ("a proof of the type JWT", prover.key.sign_as(&with_header(&["typ"], "JWT".into()), &claims()).into()),
        ("a proof with the wrong signature", prover.key.forge(&prover.proof_header(), &claims()).into()),
        ("a proof with `alg: none`", (jwt::encode(&with_header(&["alg"], "none".into()), &claims()) + ".").into()),
        // It is made up, since the real one must never leave.
        (
            "a proof with a private key",
            prover.key.sign_as(&with_header(&["jwk", "d"], random_id().into()), &claims()).into(),
        ),
        ("a proof by another key", stranger.key.sign_as(&stranger.proof_header(), &claims()).into()),
        ("a proof without jti", with_claim("jti", None)),
        ("a proof for another method", with_claim("htm", Some("GET".into()))),
        ("a proof for another URL", with_claim("htu", Some(format!("{}-mcproof", endpoint(&url)).into()))),
        ("a proof without ath", with_claim("ath", None)),
        ("a proof for another token", with_claim("ath", Some(s256("mcproof").into()))),
    ];
    // RFC 9449 lets a server that has nonces tell a proof's age by those.
    if claims().get("nonce").is_some() {
        flawed.push(("a proof with a made-up nonce", with_claim("nonce", Some("mcproof".into()))));
    } else {
        flawed.push(("a proof from an hour ago", with_claim("iat", Some((jwt::now() - HOUR).into()))));
        flawed.push(("a proof from an hour ahead", with_claim("iat", Some((jwt::now() + HOUR).into()))));
    }
    let authorization = format!("{SCHEME} {token}");
    let describe =
        |(subject, proof)| json!({"subject": subject, "authorization": authorization, "proof": proof, "good": good()});
    flawed.into_iter().map(describe).collect()
}
