//! Verifies proofs, at the reference server and at its authorization servers.

use std::collections::HashSet;
use std::sync::Mutex;

use http::{HeaderMap, Method, StatusCode};
use serde_json::{Map, Value, json};
use url::Url;

use super::prover::endpoint;
use super::{NONCE_HEADER, PROOF_HEADER, PROOF_TYPE, SCHEME, USE_NONCE};
use crate::oauth::issuer::{self, Exchange, Issuer, Outcome, Policy};
use crate::oauth::jwt;
use crate::oauth::params::{random_id, s256};
use crate::reference::auth_extension::{Admission, AuthExtension, object};
use crate::reference::locked;
use crate::reference::server::Switches;
use crate::transport::listen::http::Response;
use crate::wire::header;

const WINDOW_SECONDS: f64 = 300.0;
/// Past this, the ids of earlier proofs are forgotten.
const MAX_IDS: usize = 100_000;

/// `docs/extensions.md` lists the effect of disabling each.
#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Switch {
    BearerTokens,
    OptionalNonce,
    BoundScheme,
    ProofRequired,
    ProofHeader,
    ProofSignature,
    ProofKey,
    ProofTarget,
    ProofAge,
    ProofId,
    ProofToken,
    ProofNonce,
}

pub struct Verifier {
    /// Without them it serves a client under test, whose mistakes it records and lets pass.
    switches: Option<Switches>,
    issuer_nonce: Option<String>,
    server_nonce: Option<String>,
    ids: Mutex<HashSet<String>>,
}

/// The proof of a request. Its parts are null if it has none.
struct Proof {
    is_present: bool,
    header: Value,
    claims: Value,
    /// The first thing that is wrong with it, apart from its nonce.
    flaw: Option<&'static str>,
}

impl Verifier {
    pub fn new(switches: Option<Switches>, wants_nonce: bool) -> Self {
        let nonce = || wants_nonce.then(random_id);
        Self { switches, issuer_nonce: nonce(), server_nonce: nonce(), ids: Mutex::default() }
    }

    fn is_enabled(&self, switch: Switch) -> bool {
        self.switches.is_none_or(|switches| switches.is_enabled(switch))
    }

    /// Makes the checks of RFC 9449, section 4.3. A token request has no `token`.
    fn read(&self, verb: &Method, url: &Url, headers: &HeaderMap, token: Option<&str>) -> Proof {
        let Some(text) = header::text(headers, PROOF_HEADER) else {
            let flaw = self.is_enabled(Switch::ProofRequired).then_some("no proof");
            return Proof { is_present: false, header: Value::Null, claims: Value::Null, flaw };
        };
        let header = jwt::header(text).unwrap_or_default();
        let claims = jwt::claims(text).unwrap_or_default();
        let target = claims["htu"].as_str().and_then(|htu| Url::parse(htu).ok());
        let is_target =
            |target: Url| endpoint(&target) == endpoint(url) && target.query().or(target.fragment()).is_none();
        let age = claims["iat"].as_f64().map(|made| (jwt::now() as f64 - made).abs());
        let bound_to = token.and_then(jwt::claims).and_then(|claims| claims["cnf"].get("jkt").cloned());
        let checks = [
            (Switch::ProofRequired, headers.get_all(PROOF_HEADER).iter().count() == 1, "more than one proof"),
            (Switch::ProofHeader, header["typ"] == PROOF_TYPE, "wrong typ"),
            (Switch::ProofHeader, header["jwk"].get("d").is_none(), "private key in jwk"),
            (Switch::ProofSignature, jwt::is_signed_by(text, &header["jwk"]), "wrong signature"),
            (
                Switch::ProofKey,
                bound_to.is_none_or(|jkt| jkt == jwt::thumbprint(&header["jwk"])),
                "not the key of the token",
            ),
            (Switch::ProofTarget, claims["htm"] == verb.as_str(), "wrong htm"),
            (Switch::ProofTarget, target.is_some_and(is_target), "wrong htu"),
            (Switch::ProofAge, age.is_some_and(|age| age <= WINDOW_SECONDS), "wrong iat"),
            (Switch::ProofId, claims["jti"].as_str().is_some_and(|id| self.is_new(id)), "missing or used jti"),
            (Switch::ProofToken, token.is_none_or(|token| claims["ath"] == s256(token)), "wrong ath"),
        ];
        let flaw = checks.into_iter().find(|(switch, holds, _)| !holds && self.is_enabled(*switch));
        Proof { is_present: true, flaw: flaw.map(|(.., flaw)| flaw), header, claims }
    }

    fn is_new(&self, id: &str) -> bool {
        let mut ids = locked(&self.ids);
        if ids.len() >= MAX_IDS {
            ids.clear();
        }
        ids.insert(s256(id))
    }

    /// The error for a proof that is refused.
    fn refuse(&self, proof: &Proof, nonce: Option<&str>) -> Option<&'static str> {
        let is_right = |nonce: &str| match proof.claims["nonce"].as_str() {
            Some(given) => given == nonce || !self.is_enabled(Switch::ProofNonce),
            None => !proof.is_present,
        };
        match proof.flaw {
            Some(_) if self.switches.is_some() => Some("invalid_dpop_proof"),
            _ => nonce.filter(|nonce| !is_right(nonce)).map(|_| USE_NONCE),
        }
    }
}

impl AuthExtension for Verifier {
    fn resource_metadata(&self) -> Map<String, Value> {
        object(json!({"dpop_bound_access_tokens_required": true, "dpop_signing_alg_values_supported": jwt::ALGORITHMS}))
    }

    fn issuer_metadata(&self) -> Map<String, Value> {
        object(json!({"dpop_signing_alg_values_supported": jwt::ALGORITHMS}))
    }

    fn token(&self, issuer: &Issuer, exchange: &mut Exchange, headers: &HeaderMap, policy: &Policy) -> Outcome {
        let url = format!("{}/token", issuer.url).parse().map_err(|_| "server_error")?;
        let proof = self.read(&Method::POST, &url, headers, None);
        exchange.details = object(json!({"has_proof": proof.is_present, "flaw": proof.flaw}));
        if let Some(error) = self.refuse(&proof, self.issuer_nonce.as_deref()) {
            if let Some(nonce) = &self.issuer_nonce {
                exchange.headers.insert(NONCE_HEADER, nonce.parse().expect("it is Base64"));
            }
            return Err(error);
        }
        let mut response = issuer.token(exchange, headers, policy)?;
        if let Some(mut claims) = response["access_token"].as_str().and_then(jwt::claims).filter(|_| proof.is_present) {
            claims["cnf"] = json!({"jkt": jwt::thumbprint(&proof.header["jwk"])});
            response["access_token"] = issuer.key().sign(&claims).into();
            response["token_type"] = SCHEME.into();
        }
        Ok(response)
    }

    fn admit(&self, verb: &Method, url: &Url, headers: &HeaderMap) -> Admission {
        let (scheme, token) = header::token(headers).unzip();
        let is_bound = token.and_then(jwt::claims).is_some_and(|claims| claims["cnf"]["jkt"].is_string());
        let proof = self.read(verb, url, headers, token);
        let error = match scheme {
            _ if self.switches.is_some() && !is_bound => Some("invalid_token"),
            Some(SCHEME) => self.refuse(&proof, self.server_nonce.as_deref()),
            _ => self.switches.is_some_and(|it| it.is_enabled(Switch::BoundScheme)).then_some("invalid_token"),
        };
        let details =
            json!({"scheme": scheme, "is_bound": is_bound, "has_proof": proof.is_present, "flaw": proof.flaw});
        Admission { error, details: object(details) }
    }

    fn challenge(&self, status: StatusCode, params: &[(&str, Option<&str>)]) -> Response {
        let algorithms = jwt::ALGORITHMS.join(" ");
        let mut response = issuer::challenge(status, SCHEME, &[params, &[("algs", Some(&algorithms))]].concat());
        if let Some(nonce) = self.server_nonce.as_ref().filter(|_| params.contains(&("error", Some(USE_NONCE)))) {
            response.headers_mut().insert(NONCE_HEADER, nonce.parse().expect("it is Base64"));
        }
        response
    }
}
