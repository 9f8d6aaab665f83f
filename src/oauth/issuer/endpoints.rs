//! The endpoints that register clients and give out codes and tokens.

use base64::prelude::{BASE64_STANDARD, Engine};
use http::{HeaderMap, StatusCode};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::Url;

use super::{Duty, Issuer, Policy, Visit};
use crate::oauth::{amended, jwt, random_id, s256, strings, with_query};
use crate::transport::listen::is_loopback;
use crate::wire::header;

const LIFETIME: u64 = 3600;

/// A body, or an error code of OAuth.
type Outcome<T = Value> = Result<T, &'static str>;

impl Visit {
    fn check(&mut self, policy: &Policy, duty: Duty, holds: bool, error: &'static str) -> Outcome<()> {
        self.fails.extend((!holds).then_some(duty));
        if holds || policy.waived.contains(&duty) { Ok(()) } else { Err(error) }
    }
}

impl Issuer {
    pub(super) fn enrol(&self, visit: &mut Visit, policy: &Policy) -> Outcome {
        if policy.registration.contains_key("error") {
            visit.status = StatusCode::BAD_REQUEST;
            return Ok(policy.registration.clone().into());
        }
        let mut client = visit.params.as_object().cloned().ok_or("invalid_client_metadata")?;
        let offered = self.metadata(policy)["token_endpoint_auth_methods_supported"].clone();
        let asked = visit.params["token_endpoint_auth_method"].as_str().unwrap_or("client_secret_basic");
        let method = strings(&offered).find(|method| *method == asked).or(strings(&offered).next());
        client.insert("token_endpoint_auth_method".into(), method.into());
        client.insert("client_id".into(), format!("client-{}", &random_id()[..12]).into());
        client.insert("client_secret".into(), (method != Some("none")).then(random_id).into());
        client.insert("client_secret_expires_at".into(), (method != Some("none")).then_some(0).into());
        let client = self.amend(client.into(), &policy.registration);
        (visit.status, visit.client_id) = (StatusCode::CREATED, client["client_id"].as_str().map(str::to_owned));
        self.register(client.clone());
        Ok(client)
    }

    /// A client whose id is a URL is taken at its word, since its document is never fetched.
    fn client(&self, id: &Value, policy: &Policy) -> Option<Value> {
        let takes_documents = self.metadata(policy)["client_id_metadata_document_supported"] == true;
        let is_document = takes_documents && id.as_str().is_some_and(|id| id.contains("://"));
        self.clients.get(id).or(is_document.then(|| json!({"client_id": id})))
    }

    pub(super) fn authorize(&self, visit: &mut Visit, policy: &Policy) -> Outcome {
        let asked = visit.params.clone();
        visit.client_id = asked["client_id"].as_str().map(str::to_owned);
        let client = self.client(&asked["client_id"], policy);
        visit.check(policy, Duty::KnownClient, client.is_some(), "invalid_request")?;
        let registered = client.unwrap_or_default()["redirect_uris"].clone();
        let uri = asked["redirect_uri"].as_str().or(strings(&registered).next()).ok_or("invalid_request")?;
        let is_registered = registered.is_null() || strings(&registered).any(|known| is_same_redirect(known, uri));
        visit.check(policy, Duty::RedirectUri, is_registered, "invalid_request")?;

        let mut response = json!({"state": asked["state"], "iss": self.url});
        let has_challenge = asked["code_challenge"].is_string() && asked["code_challenge_method"] == "S256";
        match visit.check(policy, Duty::CodeChallenge, has_challenge, "invalid_request") {
            _ if asked["response_type"] != "code" => response["error"] = "unsupported_response_type".into(),
            Err(error) => response["error"] = error.into(),
            Ok(()) => {
                let code = random_id();
                self.codes.add(&code, asked.clone());
                response["code"] = code.into();
            }
        }
        let back = with_query(Url::parse(uri).map_err(|_| "invalid_request")?, &self.amend(response, &policy.response));
        (visit.status, visit.location) = (StatusCode::FOUND, Some(back.into()));
        Ok(Value::Null)
    }

    pub(super) fn token(&self, visit: &mut Visit, headers: &HeaderMap, policy: &Policy) -> Outcome {
        let (client_id, is_confidential) = self.authenticate(visit, headers, policy)?;
        let asked = visit.params.clone();
        let grant_type = asked["grant_type"].as_str().unwrap_or_default();
        // What the authorization request had asked for.
        let granted = match grant_type {
            "authorization_code" => self.codes.get(&asked["code"]).inspect(|_| self.codes.remove(&asked["code"])),
            "refresh_token" => self.refresh_tokens.get(&asked["refresh_token"]),
            "client_credentials" => is_confidential.then(|| json!({"client_id": client_id, "scope": asked["scope"]})),
            _ => return Err("unsupported_grant_type"),
        };
        let granted = granted.unwrap_or_default();
        visit.check(policy, Duty::KnownGrant, granted["client_id"] == client_id, "invalid_grant")?;
        if grant_type == "authorization_code" {
            let is_verified =
                asked["code_verifier"].as_str().is_some_and(|text| granted["code_challenge"] == s256(text));
            visit.check(policy, Duty::CodeVerifier, is_verified, "invalid_grant")?;
        }

        let resource = asked["resource"].as_str().or(granted["resource"].as_str());
        let scope = granted["scope"].as_str();
        let lifetime = policy.token.get("expires_in").and_then(Value::as_u64).unwrap_or(LIFETIME);
        let token = self.key().sign(&self.claims(&client_id, resource, scope.unwrap_or_default(), lifetime));
        let mut response =
            json!({"access_token": token, "token_type": "Bearer", "expires_in": lifetime, "scope": scope});
        if grant_type == "refresh_token" && policy.waived.contains(&Duty::RefreshRotation) {
            response["refresh_token"] = asked["refresh_token"].clone();
        } else if grant_type != "client_credentials" {
            let fresh = random_id();
            self.refresh_tokens.remove(&asked["refresh_token"]);
            self.refresh_tokens.add(&fresh, granted.clone());
            response["refresh_token"] = fresh.into();
        }
        Ok(self.amend(response, &policy.token))
    }

    /// Returns the client's id, and whether it has credentials.
    fn authenticate(&self, visit: &mut Visit, headers: &HeaderMap, policy: &Policy) -> Outcome<(String, bool)> {
        let text = |name: &str| visit.params[name].as_str().map(str::to_owned);
        let (assertion, named) = (text("client_assertion"), text("client_id"));
        let claims = assertion.as_deref().and_then(jwt::claims).unwrap_or_default();
        let (method, id, secret) = match (basic(headers), text("client_secret")) {
            (Some((id, secret)), _) => ("client_secret_basic", Some(id), Some(secret)),
            (None, Some(secret)) => ("client_secret_post", named, Some(secret)),
            _ if assertion.is_some() => ("private_key_jwt", claims["sub"].as_str().map(str::to_owned), None),
            _ => ("none", named, None),
        };
        (visit.client_id, visit.authentication) = (id.clone(), Some(method));
        let client = self.client(&id.clone().into(), policy);
        visit.check(policy, Duty::KnownClient, client.is_some(), "invalid_client")?;

        let client = client.unwrap_or_default();
        let is_for_us =
            jwt::audience(&claims).any(|aud| [self.url.clone(), format!("{}/token", self.url)].contains(&aud.into()));
        let is_asserted = assertion.is_some_and(|token| jwt::is_signed_by(&token, &client["jwk"]))
            && (is_for_us && jwt::is_current(&claims) && claims["iss"] == claims["sub"]);
        let is_genuine =
            if client["jwk"].is_object() { is_asserted } else { client["client_secret"].as_str() == secret.as_deref() };
        visit.check(policy, Duty::ClientAuthentication, is_genuine, "invalid_client")?;
        Ok((id.unwrap_or_default(), method != "none"))
    }

    /// Says whether a token is its own and in force. Whom it is for is the asker's to judge.
    pub(super) fn introspect(&self, params: &Value) -> Value {
        let token = params["token"].as_str().filter(|token| jwt::is_signed_by(token, &self.key().jwk));
        let claims = token.and_then(jwt::claims).filter(|claims| jwt::is_current(claims) && claims["iss"] == self.url);
        amended(
            json!({"active": claims.is_some()}),
            &claims.and_then(|claims| claims.as_object().cloned()).unwrap_or_default(),
        )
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
