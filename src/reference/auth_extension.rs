//! What an extension of authorization changes in a protected reference server, and in its authorization servers.

use http::{HeaderMap, Method, StatusCode};
use serde_json::{Map, Value};
use url::Url;

use crate::oauth::issuer::{self, Exchange, Issuer, Outcome, Policy};
use crate::transport::listen::http::Response;
use crate::wire::header;

/// Each default is what a server does that takes plain bearer tokens.
pub trait AuthExtension: Send + Sync {
    /// What a client under test is told beforehand.
    fn context(&self) -> Map<String, Value> {
        Map::new()
    }

    /// Further members of the metadata.
    fn resource_metadata(&self) -> Map<String, Value> {
        Map::new()
    }

    fn issuer_metadata(&self) -> Map<String, Value> {
        Map::new()
    }

    /// Answers at the token endpoint.
    fn token(&self, issuer: &Issuer, exchange: &mut Exchange, headers: &HeaderMap, policy: &Policy) -> Outcome {
        issuer.token(exchange, headers, policy)
    }

    /// Judges how a request presents its valid token.
    fn admit(&self, _: &Method, _: &Url, headers: &HeaderMap) -> Admission {
        let has_other_scheme = header::token(headers).is_some_and(|(scheme, _)| scheme != header::BEARER);
        Admission { error: has_other_scheme.then_some("invalid_token"), details: Map::new() }
    }

    fn challenge(&self, status: StatusCode, params: &[(&str, Option<&str>)]) -> Response {
        issuer::challenge(status, header::BEARER, params)
    }
}

pub struct Admission {
    /// That of a 401, if the request is refused.
    pub error: Option<&'static str>,
    /// For the entry in a client's transcript.
    pub details: Map<String, Value>,
}

pub struct NoExtension;

impl AuthExtension for NoExtension {}

/// The members of an object.
pub fn object(value: Value) -> Map<String, Value> {
    serde_json::from_value(value).expect("it is an object")
}
