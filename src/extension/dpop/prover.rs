//! Makes proofs, for mcproof's own requests and for the reference client's. Nothing in it can be turned off.

use std::collections::HashMap;
use std::sync::Mutex;

use http::{HeaderMap, HeaderName, Method};
use serde_json::{Value, json};
use url::Url;

use super::{NONCE_HEADER, PROOF_HEADER, PROOF_TYPE, SCHEME, USE_NONCE};
use crate::oauth::jwt::{self, Key};
use crate::oauth::params::{random_id, s256};
use crate::reference::locked;
use crate::transport::Signer;
use crate::wire::{header, path};

pub struct Prover {
    pub key: Key,
    /// The latest of each endpoint. A server and its authorization server have their own, even on one origin.
    nonces: Mutex<HashMap<String, String>>,
}

/// A URL as the claim `htu` has it: without credentials, query and fragment.
pub fn endpoint(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

impl Prover {
    pub fn new(key: Key) -> Self {
        Self { key, nonces: Mutex::default() }
    }

    pub fn proof_header(&self) -> Value {
        json!({"typ": PROOF_TYPE, "alg": self.key.algorithm, "jwk": path::without(&self.key.jwk, &["kid", "alg", "use"])})
    }

    pub fn claims(&self, verb: &Method, url: &Url, token: Option<&str>) -> Value {
        let mut claims = json!({"jti": random_id(), "htm": verb.as_str(), "htu": endpoint(url), "iat": jwt::now()});
        if let Some(token) = token {
            claims["ath"] = s256(token).into();
        }
        if let Some(nonce) = locked(&self.nonces).get(&endpoint(url)) {
            claims["nonce"] = nonce.as_str().into();
        }
        claims
    }
}

impl Signer for Prover {
    fn scheme(&self) -> &'static str {
        SCHEME
    }

    fn header(&self) -> HeaderName {
        HeaderName::from_static(PROOF_HEADER)
    }

    fn confirmation(&self) -> Value {
        json!({"jkt": jwt::thumbprint(&self.key.jwk)})
    }

    fn proof(&self, verb: &Method, url: &Url, token: Option<&str>) -> String {
        self.key.sign_as(&self.proof_header(), &self.claims(verb, url, token))
    }

    fn read(&self, url: &Url, response: &HeaderMap, error: Option<&str>) -> bool {
        let Some(nonce) = header::text(response, NONCE_HEADER) else { return false };
        locked(&self.nonces).insert(endpoint(url), nonce.to_owned());
        error == Some(USE_NONCE)
    }
}
