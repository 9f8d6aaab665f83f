//! Proofs that the sender holds the key to which its token is bound. Each exchange needs a new one.

use std::any::Any;
use std::sync::Arc;

use anyhow::Result;
use bytes::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue, Method, Response, StatusCode};
use hyper::body::Incoming;
use serde_json::Value;
use url::Url;

use super::http::{Headers, HttpClient};
use crate::wire::{Challenge, header};

/// Stands for the proof until the request leaves, so that a case can replace or remove it like any other header.
const FRESH_PROOF: &str = "(a fresh proof)";
/// A server may change its nonce while other requests are under way.
const MAX_REPEATS: usize = 4;

pub trait Signer: Any + Send + Sync {
    /// The scheme of `Authorization` for a bound token.
    fn scheme(&self) -> &'static str;

    /// The header that carries a proof.
    fn header(&self) -> HeaderName;

    /// The claim `cnf` of a token that is bound to its key.
    fn confirmation(&self) -> Value;

    fn proof(&self, verb: &Method, url: &Url, token: Option<&str>) -> String;

    /// Takes note of a response and of its OAuth error. Returns whether the request should be sent again.
    fn read(&self, url: &Url, response: &HeaderMap, error: Option<&str>) -> bool;
}

impl Headers {
    /// From now on, each request whose token has the signer's scheme gets a proof.
    pub fn sign_with(&self, signer: Arc<dyn Signer>) {
        self.set(signer.header(), HeaderValue::from_static(FRESH_PROOF));
        _ = self.signer.set(signer);
    }

    pub fn signer(&self) -> Option<&Arc<dyn Signer>> {
        self.signer.get()
    }

    /// The scheme under which tokens are sent.
    pub fn scheme(&self) -> &'static str {
        self.signer().map_or(header::BEARER, |signer| signer.scheme())
    }
}

impl HttpClient {
    pub(super) fn signing_for(mut self, shared: &Headers) -> Self {
        self.shared = Some(shared.clone());
        self
    }

    /// One exchange, with a proof if the headers ask for one. It is repeated if the server wants a nonce in that.
    pub(super) async fn signed(
        &self,
        verb: &Method,
        url: &Url,
        headers: &HeaderMap,
        body: Bytes,
    ) -> Result<Response<Incoming>> {
        let signer = self.shared.as_ref().and_then(Headers::signer);
        let Some(signer) = signer.filter(|signer| headers.get(signer.header()).is_some_and(|it| it == FRESH_PROOF))
        else {
            return self.once(verb, url, headers, body).await;
        };
        let mut sent = headers.clone();
        sent.remove(signer.header());
        let Some((_, token)) = header::token(headers).filter(|(scheme, _)| *scheme == signer.scheme()) else {
            return self.once(verb, url, &sent, body).await;
        };
        let mut repeats = 0;
        loop {
            sent.insert(signer.header(), signer.proof(verb, url, Some(token)).parse()?);
            let response = self.once(verb, url, &sent, body.clone()).await?;
            let challenge = Challenge::of(response.headers()).filter(|_| response.status() == StatusCode::UNAUTHORIZED);
            let error = challenge.as_ref().and_then(|challenge| challenge.param("error"));
            if !signer.read(url, response.headers(), error) || repeats == MAX_REPEATS {
                return Ok(response);
            }
            repeats += 1;
            self.limiter.wait().await;
        }
    }
}
