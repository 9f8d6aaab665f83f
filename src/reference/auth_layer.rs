//! The authorization layer between a client under test and the reference server: a challenge, metadata, and two
//! authorization servers. It records a client's mistakes and lets them pass, so that one does not hide the next.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use http::StatusCode;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;
use url::Url;

use super::auth_extension::{AuthExtension, NoExtension};
use super::locked;
use crate::extension;
use crate::oauth::issuer::{self, Exchange, Issuer, Policy, Requirement};
use crate::oauth::jwt::{self, Key};
use crate::oauth::params::{decode_query, scopes, with_overrides};
use crate::oauth::{discovery, random_id};
use crate::transport::listen::http::{Request, Response};
use crate::wire::header;

/// The member `auth` of a scenario.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct AuthSetup {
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
    pub scope_never_suffices: bool,
    pub at_first_call: Option<Change>,
    /// The path of the authorization server's identifier.
    pub issuer_path: String,
    /// The authorization server shares the server's origin.
    pub colocated: bool,
    pub issuer: Policy,
    /// The credentials that the client is given beforehand.
    pub preset: Option<Preset>,
    /// The name by which an extension knows that it is in use, and how.
    pub extension: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// The tokens so far are no longer accepted.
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

pub struct AuthLayer {
    setup: &'static AuthSetup,
    server: Url,
    issuers: [Issuer; 2],
    policy: Policy,
    extension: Box<dyn AuthExtension>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each access token that was issued, and whether it is still accepted.
    tokens: HashMap<String, bool>,
    /// The server must never see one of these.
    refresh_tokens: Vec<String>,
    has_revoked: bool,
    counts: HashMap<String, usize>,
}

impl AuthLayer {
    /// `origins` are those of the first and the second authorization server.
    pub fn new(setup: &'static AuthSetup, server: Url, mut origins: [String; 2]) -> Arc<Self> {
        if setup.colocated {
            origins[0] = server.origin().ascii_serialization();
        }
        let issuers = origins.map(|origin| Issuer::new(format!("{origin}{}", setup.issuer_path)));
        let extension = setup.extension.as_deref().map_or(Box::new(NoExtension) as _, |name| {
            extension::ALL
                .iter()
                .find_map(|it| it.protect_scenario(name, &issuers))
                .expect("an extension knows the name")
        });
        let mut policy = Policy {
            disabled: Requirement::iter().filter(|requirement| *requirement != Requirement::RefreshRotation).collect(),
            ..setup.issuer.clone()
        };
        policy.metadata.extend(extension.issuer_metadata());
        Arc::new(Self { setup, server, issuers, policy, extension, state: Mutex::default() })
    }

    /// Registers the preset client, and returns the credentials to give it, with those of the extension.
    pub fn credentials(&self) -> Option<Value> {
        let credentials = with_overrides(self.register_preset().unwrap_or(json!({})), &self.extension.context());
        Some(credentials).filter(|credentials| *credentials != json!({}))
    }

    fn register_preset(&self) -> Option<Value> {
        let preset = self.setup.preset?;
        let issuer = &self.issuers[usize::from(preset == Preset::Foreign)];
        let mut credentials = json!({"client_id": "mcproof-preset", "issuer": issuer.url});
        let mut client = credentials.clone();
        if preset == Preset::Key {
            let key = Key::generate();
            credentials["private_key_pem"] = key.to_pem().into();
            credentials["signing_algorithm"] = "ES256".into();
            client["jwk"] = key.jwk;
        } else {
            credentials["client_secret"] = random_id().into();
            client["client_secret"] = credentials["client_secret"].clone();
        }
        issuer.register(client);
        Some(credentials)
    }

    /// A request to the server's origin. Returns its event for the transcript, and a response unless the server is to answer.
    pub fn at_server(&self, request: &Request) -> (Value, Option<Response>) {
        let path = request.uri().path();
        if path == self.server.path() {
            return self.access(request);
        }
        let (noted, response) = if self.resource_paths().iter().any(|known| known == path) {
            let issuer = &self.issuers[usize::from(self.has_migrated())].url;
            let usual = json!({"resource": self.server.as_str(), "authorization_servers": [issuer]});
            let mut body =
                with_overrides(with_overrides(usual, &self.extension.resource_metadata()), &self.setup.resource);
            if body["resource"] == "{origin}" {
                body["resource"] = self.server.origin().ascii_serialization().into();
            }
            let exchange = Exchange { body, ..Exchange::default() };
            (self.event("resource-metadata", request, exchange.status), exchange.response())
        } else if self.setup.colocated {
            self.at_issuer(0, request)
        } else {
            self.not_found(request)
        };
        (noted, Some(response))
    }

    /// A request to the first or the second authorization server.
    pub fn at_issuer(&self, index: usize, request: &Request) -> (Value, Response) {
        let (issuer, policy) = (&self.issuers[index], &self.policy);
        let token = |exchange: &mut Exchange| self.extension.token(issuer, exchange, request.headers(), policy);
        let Some(exchange) = issuer.handle_with(request, policy, token) else { return self.not_found(request) };
        if exchange.endpoint == "token" {
            let is_valid = (index == 1) == self.has_migrated();
            let text = |name: &str| exchange.body[name].as_str().map(str::to_owned);
            let mut state = locked(&self.state);
            state.tokens.extend(text("access_token").map(|token| (token, is_valid)));
            state.refresh_tokens.extend(text("refresh_token"));
        }
        let details = json!({
            "issuer": index + 1,
            "params": exchange.params,
            "scopes": scopes(&exchange.params).collect::<Vec<_>>(),
            "client_id": exchange.client_id,
            "authentication": exchange.authentication,
            "fails": exchange.fails,
        });
        let event = if exchange.endpoint == "metadata" { "issuer-metadata" } else { exchange.endpoint };
        let noted = with_overrides(self.event(event, request, exchange.status), &exchange.details);
        (with_overrides(noted, details.as_object().expect("an object")), exchange.response())
    }

    fn not_found(&self, request: &Request) -> (Value, Response) {
        let event = match request.uri().path() {
            path if path.contains(discovery::RESOURCE) => "resource-metadata",
            path if path.contains(discovery::OAUTH) || path.contains(discovery::OPENID) => "issuer-metadata",
            _ => "stray",
        };
        (self.event(event, request, StatusCode::NOT_FOUND), issuer::not_found())
    }

    fn access(&self, request: &Request) -> (Value, Option<Response>) {
        let message: Value = serde_json::from_slice(request.body()).unwrap_or_default();
        let is_call = message["method"] == "tools/call";
        let in_header = header::token(request.headers()).map(|(_, token)| token);
        let query = decode_query(request.uri().query());
        let token = in_header.or(query["access_token"].as_str());

        let mut state = locked(&self.state);
        if is_call
            && token.is_some()
            && self.setup.at_first_call.is_some()
            && !std::mem::replace(&mut state.has_revoked, true)
        {
            for is_valid in state.tokens.values_mut() {
                *is_valid = false;
            }
        }
        let validity = match token.map(|token| state.tokens.get(token)) {
            None => "absent",
            Some(None) => "foreign",
            Some(Some(false)) => "revoked",
            Some(Some(true)) => "good",
        };
        let whole = format!("{} {:?} {}", request.uri(), request.headers(), String::from_utf8_lossy(request.body()));
        let leaks = state.refresh_tokens.iter().any(|secret| whole.contains(secret));
        drop(state);

        let claims = token.and_then(jwt::claims).unwrap_or_default();
        let has = |needed: &str| scopes(&claims).any(|scope| scope == needed);
        let needed = self.setup.call_scope.as_deref().filter(|_| is_call);
        let lacking = needed.filter(|needed| self.setup.scope_never_suffices || !has(needed));
        let usual = self.setup.scope.as_deref();
        let admission =
            (validity == "good").then(|| self.extension.admit(request.method(), &self.server, request.headers()));
        let refusal = match validity {
            _ if let Some(error) = admission.as_ref().and_then(|it| it.error) => {
                Some(self.challenge(StatusCode::UNAUTHORIZED, Some(error), usual))
            }
            "good" => lacking.map(|_| self.challenge(StatusCode::FORBIDDEN, Some("insufficient_scope"), lacking)),
            _ => Some(self.challenge(StatusCode::UNAUTHORIZED, token.map(|_| "invalid_token"), usual)),
        };
        let mut noted = self.event("access", request, refusal.as_ref().map_or(StatusCode::OK, Response::status));
        noted["token"] = validity.into();
        noted["in_header"] = in_header.is_some().into();
        noted["is_call"] = is_call.into();
        noted["shows_refresh_token"] = leaks.into();
        (with_overrides(noted, &admission.map(|it| it.details).unwrap_or_default()), refusal)
    }

    fn challenge(&self, status: StatusCode, error: Option<&str>, scope: Option<&str>) -> Response {
        let path = self.resource_paths().into_iter().next().filter(|_| !self.setup.unannounced);
        let url = path.map(|path| format!("{}{path}", self.server.origin().ascii_serialization()));
        let params =
            [("realm", Some("mcproof")), ("error", error), ("scope", scope), ("resource_metadata", url.as_deref())];
        self.extension.challenge(status, &params)
    }

    fn resource_paths(&self) -> Vec<String> {
        self.setup.resource_at.clone().unwrap_or_else(|| vec![format!("{}{}", discovery::RESOURCE, self.server.path())])
    }

    fn has_migrated(&self) -> bool {
        self.setup.at_first_call == Some(Change::Migration) && locked(&self.state).has_revoked
    }

    /// `nth` counts the events of one kind.
    fn event(&self, event: &str, request: &Request, status: StatusCode) -> Value {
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
