//! What a client under test meets before the reference server: a challenge, metadata, and authorization servers.
//!
//! They let a client's mistakes pass, so that it gets far enough to show the others, and note each for the cases.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use http::StatusCode;
use http::header::WWW_AUTHENTICATE;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;
use url::Url;

use super::locked;
use crate::oauth::issuer::{Duty, Issuer, Policy, Visit};
use crate::oauth::jwt::{self, Key};
use crate::oauth::{amended, decode_form, discovery, random_id};
use crate::transport::listen::http::{Body, Request, Response, response};
use crate::wire::{Challenge, header};

/// The member `auth` of a scenario.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Layout {
    /// The paths of the resource metadata, instead of the well-known one for the server's path.
    pub resource_at: Option<Vec<String>>,
    /// The challenge does not say where that is.
    pub unannounced: bool,
    /// Replaces members of the resource metadata. The `resource` may be `{origin}`.
    pub resource: Map<String, Value>,
    /// The scope in the challenge of a 401.
    pub scope: Option<String>,
    /// A scope that a tool call needs.
    pub call_scope: Option<String>,
    /// No token has enough scope for a tool call.
    pub insatiable: bool,
    /// What happens at the first tool call.
    pub upset: Option<Upset>,
    /// The path of the authorization server's identifier.
    pub issuer_path: String,
    /// The authorization server shares the server's origin.
    pub colocated: bool,
    pub issuer: Policy,
    /// The credentials that the client is given beforehand.
    pub preset: Option<Preset>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Upset {
    /// The tokens so far are no longer taken.
    Revocation,
    /// The same, and the metadata names the second authorization server from then on.
    Migration,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    Secret,
    Key,
    /// A secret for the second authorization server, which the metadata does not name.
    Foreign,
}

pub struct Gate {
    layout: &'static Layout,
    server: Url,
    issuers: [Issuer; 2],
    policy: Policy,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each access token that was issued, and whether it is still taken.
    tokens: HashMap<String, bool>,
    /// Refresh tokens, which are not for the server's eyes.
    confidences: Vec<String>,
    is_upset: bool,
    counts: HashMap<String, usize>,
}

impl Gate {
    /// `origins` are those of the first and the second authorization server.
    pub fn new(layout: &'static Layout, server: Url, mut origins: [String; 2]) -> Arc<Self> {
        if layout.colocated {
            origins[0] = server.origin().ascii_serialization();
        }
        let issuers = origins.map(|origin| Issuer::new(format!("{origin}{}", layout.issuer_path)));
        let policy = Policy {
            waived: Duty::iter().filter(|duty| *duty != Duty::RefreshRotation).collect(),
            ..layout.issuer.clone()
        };
        Arc::new(Self { layout, server, issuers, policy, state: Mutex::default() })
    }

    /// Registers the preset client, and returns what that client has to be told.
    pub fn enrol(&self) -> Option<Value> {
        let preset = self.layout.preset?;
        let issuer = &self.issuers[usize::from(preset == Preset::Foreign)];
        let mut told = json!({"client_id": "mcproof-preset", "issuer": issuer.url});
        let mut client = told.clone();
        if preset == Preset::Key {
            let key = Key::generate();
            (told["private_key_pem"], told["signing_algorithm"]) = (key.to_pem().into(), "ES256".into());
            client["jwk"] = key.jwk;
        } else {
            told["client_secret"] = random_id().into();
            client["client_secret"] = told["client_secret"].clone();
        }
        issuer.register(client);
        Some(told)
    }

    /// A request to the server's origin. Returns what to note of it, and its response unless it is let through.
    pub fn at_server(&self, request: &Request) -> (Value, Option<Response>) {
        let path = request.uri().path();
        if path == self.server.path() {
            return self.access(request);
        }
        let (entry, response) = if self.resource_paths().iter().any(|known| known == path) {
            let issuer = &self.issuers[usize::from(self.has_moved())].url;
            let usual = json!({"resource": self.server.as_str(), "authorization_servers": [issuer]});
            let mut body = amended(usual, &self.layout.resource);
            if body["resource"] == "{origin}" {
                body["resource"] = self.server.origin().ascii_serialization().into();
            }
            let visit = Visit { body, ..Visit::default() };
            (self.entry("resource-metadata", request, visit.status), visit.response())
        } else if self.layout.colocated {
            self.at_issuer(0, request)
        } else {
            self.not_found(request)
        };
        (entry, Some(response))
    }

    /// A request to the first or the second authorization server.
    pub fn at_issuer(&self, index: usize, request: &Request) -> (Value, Response) {
        let Some(visit) = self.issuers[index].handle(request, &self.policy) else { return self.not_found(request) };
        if visit.endpoint == "token" {
            let is_taken = (index == 1) == self.has_moved();
            let (mut state, text) = (locked(&self.state), |name: &str| visit.body[name].as_str().map(str::to_owned));
            state.tokens.extend(text("access_token").map(|token| (token, is_taken)));
            state.confidences.extend(text("refresh_token"));
        }
        let scopes: Vec<_> = visit.params["scope"].as_str().unwrap_or_default().split_whitespace().collect();
        let details = json!({
            "issuer": index + 1,
            "params": visit.params,
            "scopes": scopes,
            "client_id": visit.client_id,
            "authentication": visit.authentication,
            "fails": visit.fails,
        });
        let event = if visit.endpoint == "metadata" { "issuer-metadata" } else { visit.endpoint };
        (amended(self.entry(event, request, visit.status), details.as_object().expect("an object")), visit.response())
    }

    fn not_found(&self, request: &Request) -> (Value, Response) {
        let event = match request.uri().path() {
            path if path.contains(discovery::RESOURCE) => "resource-metadata",
            path if path.contains(discovery::OAUTH) || path.contains(discovery::OPENID) => "issuer-metadata",
            _ => "stray",
        };
        (self.entry(event, request, StatusCode::NOT_FOUND), response(StatusCode::NOT_FOUND, Body::default()))
    }

    fn access(&self, request: &Request) -> (Value, Option<Response>) {
        let message: Value = serde_json::from_slice(request.body()).unwrap_or_default();
        let is_call = message["method"] == "tools/call";
        let in_header = header::text(request.headers(), "authorization").and_then(|value| value.split_once(' '));
        let in_header = in_header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token);
        let query = decode_form(request.uri().query().unwrap_or_default().as_bytes());
        let token = in_header.or(query["access_token"].as_str());

        let mut state = locked(&self.state);
        if is_call && token.is_some() && self.layout.upset.is_some() && !std::mem::replace(&mut state.is_upset, true) {
            state.tokens.values_mut().for_each(|is_taken| *is_taken = false);
        }
        let standing = match token.map(|token| state.tokens.get(token)) {
            None => "absent",
            Some(None) => "foreign",
            Some(Some(false)) => "revoked",
            Some(Some(true)) => "good",
        };
        let whole = format!("{} {:?} {}", request.uri(), request.headers(), String::from_utf8_lossy(request.body()));
        let leaks = state.confidences.iter().any(|secret| whole.contains(secret));
        drop(state);

        let claims = token.and_then(jwt::claims).unwrap_or_default();
        let has =
            |needed: &str| claims["scope"].as_str().is_some_and(|all| all.split(' ').any(|scope| scope == needed));
        let lacking =
            self.layout.call_scope.as_deref().filter(|needed| is_call && (self.layout.insatiable || !has(needed)));
        let refusal = match (standing, lacking) {
            ("good", None) => None,
            ("good", needed) => Some(self.challenge(StatusCode::FORBIDDEN, Some("insufficient_scope"), needed)),
            _ => Some(self.challenge(
                StatusCode::UNAUTHORIZED,
                token.map(|_| "invalid_token"),
                self.layout.scope.as_deref(),
            )),
        };
        let mut entry = self.entry("access", request, refusal.as_ref().map_or(StatusCode::OK, Response::status));
        (entry["token"], entry["in_header"]) = (standing.into(), in_header.is_some().into());
        (entry["is_call"], entry["shows_refresh_token"]) = (is_call.into(), leaks.into());
        (entry, refusal)
    }

    fn challenge(&self, status: StatusCode, error: Option<&str>, scope: Option<&str>) -> Response {
        let path = self.resource_paths().into_iter().next().filter(|_| !self.layout.unannounced);
        let url = path.map(|path| format!("{}{path}", self.server.origin().ascii_serialization()));
        let params =
            [("realm", Some("mcproof")), ("error", error), ("scope", scope), ("resource_metadata", url.as_deref())];
        let mut response = response(status, Body::default());
        response.headers_mut().insert(WWW_AUTHENTICATE, Challenge::header(&params));
        response
    }

    fn resource_paths(&self) -> Vec<String> {
        self.layout
            .resource_at
            .clone()
            .unwrap_or_else(|| vec![format!("{}{}", discovery::RESOURCE, self.server.path())])
    }

    fn has_moved(&self) -> bool {
        self.layout.upset == Some(Upset::Migration) && locked(&self.state).is_upset
    }

    /// `nth` counts the events of one kind.
    fn entry(&self, event: &str, request: &Request, status: StatusCode) -> Value {
        let nth = *locked(&self.state).counts.entry(event.to_owned()).and_modify(|count| *count += 1).or_insert(1);
        json!({
            "event": event,
            "nth": nth,
            "status": status.as_u16(),
            "http": {"method": request.method().as_str(), "path": request.uri().path()},
            "server": self.server.as_str(),
            "origin": self.server.origin().ascii_serialization(),
        })
    }
}
