//! The authorization server's state, and what each of its endpoints answers.

use std::collections::VecDeque;
use std::sync::{Mutex, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use http::{HeaderMap, StatusCode};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};
use url::Url;

use super::exchange::{Exchange, Outcome, Policy, Requirement};
use crate::oauth::jwt::{self, Key, now};
use crate::oauth::params::{random_id, s256, strings, with_overrides, with_query};
use crate::transport::listen::is_loopback;
use crate::wire::header;

/// Stands for the URL of mcproof's own authorization server, in a command, its environment or a policy.
pub const ISSUER: &str = "{issuer}";
pub(super) const JWKS: &str = "/.well-known/jwks.json";
pub const JWT_BEARER: &str = "urn:ietf:params:oauth:grant-type:jwt-bearer";
const LIFETIME: u64 = 3600;
/// Of clients, codes and refresh tokens each. Past this, the oldest is forgotten.
const MAX_RECORDS: usize = 1024;

#[derive(Default)]
pub struct Issuer {
    /// Its identifier.
    pub url: String,
    key: OnceLock<Key>,
    clients: Records,
    codes: Records,
    refresh_tokens: Records,
}

impl Issuer {
    pub fn new(url: String) -> Self {
        Self { url, ..Self::default() }
    }

    /// Signs with this key instead of one that it makes.
    pub fn with_key(self, key: Option<Key>) -> Self {
        Self { key: key.map(OnceLock::from).unwrap_or_default(), ..self }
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
        // A server whose clock is a little behind must not see a token from the future.
        let issued = now() - 5;
        json!({
            "iss": self.url, "sub": "mcproof", "aud": resource, "client_id": client_id, "scope": scope,
            "iat": issued, "exp": now() + lifetime, "jti": random_id()[..12],
        })
    }

    pub(super) fn metadata(&self, policy: &Policy) -> Value {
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
            "id_token_signing_alg_values_supported": [self.key.get().map_or(json!("ES256"), |key| json!(key.algorithm))],
        });
        self.apply(usual, &policy.metadata)
    }

    /// Applies a policy's overrides, in which `{issuer}` is the identifier and `{authority}` its host and port.
    fn apply(&self, usual: Value, changes: &Map<String, Value>) -> Value {
        let authority = self.url.split('/').nth(2).unwrap_or_default();
        let fill = |text: &str| text.replace(ISSUER, &self.url).replace("{authority}", authority).into();
        let changes = changes.iter().map(|(name, value)| (name.clone(), value.as_str().map_or(value.clone(), fill)));
        with_overrides(usual, &changes.collect())
    }

    pub(super) fn register_dynamically(&self, exchange: &mut Exchange, policy: &Policy) -> Outcome {
        if policy.registration.contains_key("error") {
            exchange.status = StatusCode::BAD_REQUEST;
            return Ok(policy.registration.clone().into());
        }
        let mut client = exchange.params.as_object().cloned().ok_or("invalid_client_metadata")?;
        let offered = self.metadata(policy)["token_endpoint_auth_methods_supported"].clone();
        let asked = exchange.params["token_endpoint_auth_method"].as_str().unwrap_or("client_secret_basic");
        let method = strings(&offered).find(|method| *method == asked).or(strings(&offered).next());
        client.insert("token_endpoint_auth_method".into(), method.into());
        client.insert("client_id".into(), format!("client-{}", &random_id()[..12]).into());
        client.insert("client_secret".into(), (method != Some("none")).then(random_id).into());
        client.insert("client_secret_expires_at".into(), (method != Some("none")).then_some(0).into());
        let client = self.apply(client.into(), &policy.registration);
        exchange.status = StatusCode::CREATED;
        exchange.client_id = client["client_id"].as_str().map(str::to_owned);
        self.register(client.clone());
        Ok(client)
    }

    /// A client whose id is a URL is accepted without a look at its document.
    fn client(&self, id: &Value, policy: &Policy) -> Option<Value> {
        let takes_documents = self.metadata(policy)["client_id_metadata_document_supported"] == true;
        let is_document = takes_documents && id.as_str().is_some_and(|id| id.contains("://"));
        self.clients.get(id).or(is_document.then(|| json!({"client_id": id})))
    }

    pub(super) fn authorize(&self, exchange: &mut Exchange, policy: &Policy) -> Outcome {
        let asked = exchange.params.clone();
        exchange.client_id = asked["client_id"].as_str().map(str::to_owned);
        let client = self.client(&asked["client_id"], policy);
        exchange.require(policy, Requirement::KnownClient, client.is_some())?;
        let registered = client.unwrap_or_default()["redirect_uris"].clone();
        let uri = asked["redirect_uri"].as_str().or(strings(&registered).next()).ok_or("invalid_request")?;
        let is_registered = registered.is_null() || strings(&registered).any(|known| is_same_redirect(known, uri));
        exchange.require(policy, Requirement::RedirectUri, is_registered)?;

        let mut response = json!({"state": asked["state"], "iss": self.url});
        let has_challenge = asked["code_challenge"].is_string() && asked["code_challenge_method"] == "S256";
        match exchange.require(policy, Requirement::CodeChallenge, has_challenge) {
            _ if asked["response_type"] != "code" => response["error"] = "unsupported_response_type".into(),
            Err(error) => response["error"] = error.into(),
            Ok(()) => {
                let code = random_id();
                self.codes.add(&code, asked.clone());
                response["code"] = code.into();
            }
        }
        let back = with_query(Url::parse(uri).map_err(|_| "invalid_request")?, &self.apply(response, &policy.response));
        exchange.status = StatusCode::FOUND;
        exchange.location = Some(back.into());
        Ok(Value::Null)
    }

    pub fn token(&self, exchange: &mut Exchange, headers: &HeaderMap, policy: &Policy) -> Outcome {
        let (client_id, is_confidential) = self.authenticate(exchange, headers, policy)?;
        let asked = exchange.params.clone();
        let grant_type = asked["grant_type"].as_str().unwrap_or_default();
        // What the authorization request had asked for.
        let granted = match grant_type {
            "authorization_code" => self.codes.get(&asked["code"]).inspect(|_| self.codes.remove(&asked["code"])),
            "refresh_token" => self.refresh_tokens.get(&asked["refresh_token"]),
            "client_credentials" => is_confidential.then(|| json!({"client_id": client_id, "scope": asked["scope"]})),
            _ => return Err("unsupported_grant_type"),
        };
        let granted = granted.unwrap_or_default();
        exchange.require(policy, Requirement::KnownGrant, granted["client_id"] == client_id)?;
        if grant_type == "authorization_code" {
            let is_verified =
                asked["code_verifier"].as_str().is_some_and(|text| granted["code_challenge"] == s256(text));
            exchange.require(policy, Requirement::CodeVerifier, is_verified)?;
        }

        let resource = asked["resource"].as_str().or(granted["resource"].as_str());
        let mut response = self.access_token(&client_id, resource, granted["scope"].as_str(), policy);
        if grant_type == "refresh_token" && policy.disabled.contains(&Requirement::RefreshRotation) {
            response["refresh_token"] = asked["refresh_token"].clone();
        } else if grant_type != "client_credentials" {
            let fresh = random_id();
            self.refresh_tokens.remove(&asked["refresh_token"]);
            self.refresh_tokens.add(&fresh, granted.clone());
            response["refresh_token"] = fresh.into();
        }
        Ok(self.apply(response, &policy.token))
    }

    /// The JWT bearer grant of RFC 7523, for assertions that this key has signed. Other grants go on to `token`.
    pub fn token_for_assertion(
        &self,
        exchange: &mut Exchange,
        headers: &HeaderMap,
        policy: &Policy,
        jwk: &Value,
    ) -> Outcome {
        if exchange.params["grant_type"] != JWT_BEARER {
            return self.token(exchange, headers, policy);
        }
        let (client_id, _) = self.authenticate(exchange, headers, policy)?;
        let flaw = self.flaw_in(exchange.params["assertion"].as_str().unwrap_or_default(), jwk);
        exchange.details.insert("flaw".into(), flaw.into());
        exchange.require(policy, Requirement::KnownGrant, flaw.is_none())?;
        let asked = &exchange.params;
        Ok(self.apply(
            self.access_token(&client_id, asked["resource"].as_str(), asked["scope"].as_str(), policy),
            &policy.token,
        ))
    }

    /// A token response without a refresh token.
    fn access_token(&self, client_id: &str, resource: Option<&str>, scope: Option<&str>, policy: &Policy) -> Value {
        let lifetime = policy.token.get("expires_in").and_then(Value::as_u64).unwrap_or(LIFETIME);
        let token = self.key().sign(&self.claims(client_id, resource, scope.unwrap_or_default(), lifetime));
        json!({"access_token": token, "token_type": "Bearer", "expires_in": lifetime, "scope": scope})
    }

    /// What is wrong with an assertion that should be signed with this key, in force, and meant for this server.
    fn flaw_in(&self, assertion: &str, jwk: &Value) -> Option<&'static str> {
        let claims = jwt::claims(assertion).unwrap_or_default();
        let is_for_us = jwt::audience(&claims).any(|aud| matches!(aud.strip_prefix(&self.url), Some("" | "/token")));
        let checks = [
            (jwt::is_signed_by(assertion, jwk), "missing or unknown assertion"),
            (is_for_us, "assertion for another audience"),
            (jwt::is_current(&claims), "expired assertion"),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map(|(_, flaw)| flaw)
    }

    /// Returns the client's id, and whether it has credentials.
    pub fn authenticate(
        &self,
        exchange: &mut Exchange,
        headers: &HeaderMap,
        policy: &Policy,
    ) -> Outcome<(String, bool)> {
        let text = |name: &str| exchange.params[name].as_str().map(str::to_owned);
        let assertion = text("client_assertion");
        let claims = assertion.as_deref().and_then(jwt::claims).unwrap_or_default();
        let (method, id, secret) = match (basic(headers), text("client_secret")) {
            (Some((id, secret)), _) => ("client_secret_basic", Some(id), Some(secret)),
            (None, Some(secret)) => ("client_secret_post", text("client_id"), Some(secret)),
            _ if assertion.is_some() => ("private_key_jwt", claims["sub"].as_str().map(str::to_owned), None),
            _ => ("none", text("client_id"), None),
        };
        exchange.client_id.clone_from(&id);
        exchange.authentication = Some(method);
        let client = self.client(&id.clone().into(), policy);
        exchange.require(policy, Requirement::KnownClient, client.is_some())?;

        let client = client.unwrap_or_default();
        let is_asserted = assertion.is_some_and(|token| self.flaw_in(&token, &client["jwk"]).is_none())
            && claims["iss"] == claims["sub"];
        let is_genuine =
            if client["jwk"].is_object() { is_asserted } else { client["client_secret"].as_str() == secret.as_deref() };
        exchange.require(policy, Requirement::ClientAuthentication, is_genuine)?;
        Ok((id.unwrap_or_default(), method != "none"))
    }

    /// Says whether a token is its own and in force. The caller checks the audience.
    pub(super) fn introspect(&self, params: &Value) -> Value {
        let token = params["token"].as_str().filter(|token| jwt::is_signed_by(token, &self.key().jwk));
        let claims = token.and_then(jwt::claims).filter(|claims| jwt::is_current(claims) && claims["iss"] == self.url);
        let Some(mut claims) = claims else { return json!({"active": false}) };
        claims["active"] = true.into();
        claims
    }
}

/// A loopback redirect may use any port, since a native client cannot know beforehand which one is free.
fn is_same_redirect(registered: &str, asked: &str) -> bool {
    let portless = |uri: &str| Url::parse(uri).ok().and_then(|mut url| url.set_port(None).ok().map(|()| url));
    registered == asked || (is_loopback(asked) && portless(registered) == portless(asked))
}

/// The client id and secret in a `Basic` header.
fn basic(headers: &HeaderMap) -> Option<(String, String)> {
    let (scheme, encoded) = header::text(headers, "authorization")?.split_once(' ')?;
    let pair = BASE64_STANDARD.decode(encoded).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"))?;
    let decode = |part: &str| percent_decode_str(&part.replace('+', " ")).decode_utf8_lossy().into_owned();
    str::from_utf8(&pair).ok()?.split_once(':').map(|(id, secret)| (decode(id), decode(secret)))
}

#[derive(Default)]
struct Records(Mutex<VecDeque<(String, Value)>>);

impl Records {
    fn add(&self, key: &str, record: Value) {
        let mut records = self.0.lock().unwrap();
        records.truncate(MAX_RECORDS - 1);
        records.push_front((key.to_owned(), record));
    }

    fn get(&self, key: &Value) -> Option<Value> {
        self.0.lock().unwrap().iter().find(|(known, _)| key == known).map(|(_, record)| record.clone())
    }

    fn remove(&self, key: &Value) {
        self.0.lock().unwrap().retain(|(known, _)| key != known);
    }
}
