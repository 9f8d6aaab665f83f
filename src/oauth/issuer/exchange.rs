//! One request to the authorization server with its answer, and the policy that a case or a fault sets for it.

use http::header::{CACHE_CONTROL, CONTENT_TYPE, LOCATION};
use http::{HeaderMap, HeaderValue, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::transport::listen::http::{Body, Response, response};
use crate::wire::header;

/// Each map replaces members of what it names. Null leaves one out, and `{issuer}` stands for the identifier.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Policy {
    /// The paths at which the metadata is served, instead of all the well-known ones.
    pub metadata_at: Option<Vec<String>>,
    pub metadata: Map<String, Value>,
    /// The response to a registration. With an `error`, it is a refusal.
    pub registration: Map<String, Value>,
    /// The parameters of the authorization response.
    pub response: Map<String, Value>,
    /// The token response.
    pub token: Map<String, Value>,
    /// A request that fails these is served all the same.
    #[serde(skip)]
    pub disabled: Vec<Requirement>,
}

/// What a correct authorization server insists on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::EnumString, strum::EnumIter, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Requirement {
    KnownClient,
    ClientAuthentication,
    RedirectUri,
    CodeChallenge,
    KnownGrant,
    CodeVerifier,
    RefreshRotation,
}

/// A body, or an error code of OAuth.
pub type Outcome<T = Value> = Result<T, &'static str>;

#[derive(Debug, Clone, Default)]
pub struct Exchange {
    pub endpoint: &'static str,
    /// The query, the form or the JSON body.
    pub params: Value,
    /// The client that it came from, and how that authenticated.
    pub client_id: Option<String>,
    pub authentication: Option<&'static str>,
    /// What the request failed, disabled or not.
    pub fails: Vec<Requirement>,
    pub status: StatusCode,
    pub location: Option<String>,
    pub body: Value,
    /// What an extension adds to the response, and to the entry in a client's transcript.
    pub headers: HeaderMap,
    pub details: Map<String, Value>,
}

impl Exchange {
    pub fn require(&mut self, policy: &Policy, requirement: Requirement, holds: bool) -> Outcome<()> {
        if holds {
            return Ok(());
        }
        self.fails.push(requirement);
        match requirement {
            _ if policy.disabled.contains(&requirement) => Ok(()),
            _ if self.endpoint == "authorize" => Err("invalid_request"),
            Requirement::KnownClient | Requirement::ClientAuthentication => Err("invalid_client"),
            _ => Err("invalid_grant"),
        }
    }

    pub fn response(&self) -> Response {
        let body = if self.body.is_null() { Body::default() } else { self.body.to_string().into() };
        let mut response = response(self.status, body);
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(header::JSON));
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        headers.extend(self.headers.clone());
        headers.extend(self.location.as_ref().and_then(|location| Some((LOCATION, location.parse().ok()?))));
        response
    }
}
