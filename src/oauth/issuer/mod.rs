//! An authorization server that approves every request at once. Servers under test are told to trust it, and clients
//! under test are sent to it.

mod endpoints;
mod policy;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use http::header::{CACHE_CONTROL, CONTENT_TYPE, LOCATION};
use http::{HeaderValue, StatusCode};
use serde_json::{Value, json};
use tokio_util::task::AbortOnDropHandle;

pub use policy::{Duty, Policy};

use super::discovery::{OAUTH, OPENID};
use super::jwt::Key;
use super::{decode_form, now, random_id};
use crate::transport::listen::Listener;
use crate::transport::listen::http::{Body, Request, Response, response, serve};
use crate::wire::header;

const JWKS: &str = "/.well-known/jwks.json";
/// Of clients, codes and refresh tokens each. Past this, the oldest is forgotten.
const MOST_RECORDS: usize = 1024;

pub struct Issuer {
    /// Its identifier.
    pub url: String,
    key: OnceLock<Key>,
    clients: Records,
    codes: Records,
    refresh_tokens: Records,
}

/// What came to an endpoint, and what it answers.
#[derive(Debug, Clone, Default)]
pub struct Visit {
    pub endpoint: &'static str,
    /// The query, the form or the JSON body.
    pub params: Value,
    /// The client that it came from, and how that authenticated.
    pub client_id: Option<String>,
    pub authentication: Option<&'static str>,
    /// The duties under which it is to be refused, waived or not.
    pub fails: Vec<Duty>,
    pub status: StatusCode,
    pub location: Option<String>,
    pub body: Value,
}

impl Visit {
    pub fn response(&self) -> Response {
        let body = if self.body.is_null() { Body::default() } else { self.body.to_string().into() };
        let mut response = response(self.status, body);
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(header::JSON));
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        headers.extend(self.location.as_ref().and_then(|location| Some((LOCATION, location.parse().ok()?))));
        response
    }
}

impl Issuer {
    pub fn new(url: String) -> Self {
        let (key, clients, codes, refresh_tokens) = Default::default();
        Self { url, key, clients, codes, refresh_tokens }
    }

    /// Serves on a free loopback port until the handle is dropped.
    pub async fn start() -> std::io::Result<(Arc<Self>, AbortOnDropHandle<()>)> {
        // An identifier with a path is spelled alike by every library. One without gains a slash in some.
        let listener = Listener::bind("http://127.0.0.1:0/issuer").await?;
        let issuer = Arc::new(Self::new(listener.address().to_owned()));
        let served = Arc::clone(&issuer);
        let serving = tokio::spawn(serve(listener, move |request| {
            let visit = served.handle(&request, &Policy::default());
            std::future::ready(visit.map_or(response(StatusCode::NOT_FOUND, Body::default()), |visit| visit.response()))
        }));
        Ok((issuer, AbortOnDropHandle::new(serving)))
    }

    pub fn key(&self) -> &Key {
        self.key.get_or_init(Key::generate)
    }

    /// Makes a client known, by its metadata with a `client_id`, and a `client_secret` or a `jwk` if it has one.
    pub fn register(&self, client: Value) {
        self.clients.add(client["client_id"].as_str().unwrap_or_default(), client.clone());
    }

    /// The claims of an access token.
    pub fn claims(&self, client_id: &str, resource: Option<&str>, scope: &str, lifetime: u64) -> Value {
        // A clock that is a little behind must not take it for a token from the future.
        let (iat, exp) = (now() - 5, now() + lifetime);
        let (iss, jti) = (&self.url, &random_id()[..12]);
        json!({
            "iss": iss, "sub": "mcproof", "aud": resource, "client_id": client_id, "scope": scope,
            "iat": iat, "exp": exp, "jti": jti,
        })
    }

    /// Answers a request, if it is for one of its endpoints.
    pub fn handle(&self, request: &Request, policy: &Policy) -> Option<Visit> {
        let (path, own_path) = (request.uri().path(), self.path());
        let mut visit = Visit {
            params: match header::media_type(request.headers()).as_deref() {
                _ if request.method() == http::Method::GET => {
                    decode_form(request.uri().query().unwrap_or("").as_bytes())
                }
                Some(header::JSON) => serde_json::from_slice(request.body()).unwrap_or_default(),
                _ => decode_form(request.body()),
            },
            ..Visit::default()
        };
        let usual_places = [OAUTH, OPENID].map(|name| [format!("{name}{own_path}"), format!("{own_path}{name}")]);
        let places = policy.metadata_at.as_deref().unwrap_or(usual_places.as_flattened());
        let outcome;
        (visit.endpoint, outcome) = match (request.method().as_str(), path.strip_prefix(own_path)) {
            ("GET", _) if places.iter().any(|place| place == path) => ("metadata", Ok(self.metadata(policy))),
            ("GET", Some(JWKS)) => ("jwks", Ok(json!({"keys": [self.key().jwk]}))),
            ("GET", Some("/authorize")) => ("authorize", self.authorize(&mut visit, policy)),
            ("POST", Some("/register")) => ("register", self.enrol(&mut visit, policy)),
            ("POST", Some("/token")) => ("token", self.token(&mut visit, request.headers(), policy)),
            ("POST", Some("/introspect")) => ("introspect", Ok(self.introspect(&visit.params))),
            _ => return None,
        };
        visit.body = outcome.unwrap_or_else(|error| {
            visit.status = if error == "invalid_client" { StatusCode::UNAUTHORIZED } else { StatusCode::BAD_REQUEST };
            json!({"error": error})
        });
        Some(visit)
    }

    /// The path of its identifier, if that has one.
    fn path(&self) -> &str {
        self.url.match_indices('/').nth(2).map_or("", |(at, _)| &self.url[at..])
    }

    fn metadata(&self, policy: &Policy) -> Value {
        let at = |path: &str| format!("{}{path}", self.url);
        let usual = json!({
            "issuer": self.url,
            "authorization_endpoint": at("/authorize"),
            "token_endpoint": at("/token"),
            "registration_endpoint": at("/register"),
            "introspection_endpoint": at("/introspect"),
            "jwks_uri": at(JWKS),
            "response_types_supported": ["code"],
            "grant_types_supported": ["authorization_code", "refresh_token", "client_credentials"],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none", "client_secret_basic", "client_secret_post"],
            "authorization_response_iss_parameter_supported": true,
            "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": ["ES256"],
        });
        self.amend(usual, &policy.metadata)
    }

    /// Applies a policy's changes, in which `{issuer}` is the identifier and `{authority}` its host and port.
    fn amend(&self, usual: Value, changes: &serde_json::Map<String, Value>) -> Value {
        let authority = self.url.split('/').nth(2).unwrap_or_default();
        let fill = |text: &str| text.replace(super::ISSUER, &self.url).replace("{authority}", authority).into();
        let changes = changes.iter().map(|(name, value)| (name.clone(), value.as_str().map_or(value.clone(), fill)));
        super::amended(usual, &changes.collect())
    }
}

#[derive(Default)]
struct Records(Mutex<VecDeque<(String, Value)>>);

impl Records {
    fn add(&self, key: &str, record: Value) {
        let mut records = self.0.lock().unwrap();
        records.truncate(MOST_RECORDS - 1);
        records.push_front((key.to_owned(), record));
    }

    fn get(&self, key: &Value) -> Option<Value> {
        self.0.lock().unwrap().iter().find(|(known, _)| key == known).map(|(_, record)| record.clone())
    }

    fn remove(&self, key: &Value) {
        self.0.lock().unwrap().retain(|(known, _)| key != known);
    }
}
