//! How a client gets its id at an authorization server, and authenticates there.

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use url::form_urlencoded::byte_serialize;

use super::discovery::{AuthorizationServer, is_same_issuer};
use super::fetch::{Fetch, Request};
use super::jwt::{self, Key};
use super::params::{random_id, strings};

const ASSERTION_TYPE: &str = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";

/// What a client is configured with.
#[derive(Clone, Default)]
pub struct Identity {
    /// Credentials that were registered beforehand.
    pub client_id: Option<String>,
    pub secret: Option<String>,
    pub key: Option<Key>,
    /// The authorization server that they belong to.
    pub issuer: Option<String>,
    /// The URL of its Client ID Metadata Document.
    pub document: Option<String>,
    /// Without one, the grant is client credentials.
    pub redirect_uri: Option<String>,
    /// Replaces the scopes that the server suggests.
    pub scopes: Vec<String>,
}

/// The client as one authorization server knows it.
#[derive(Clone)]
pub struct Registration {
    pub issuer: String,
    pub client_id: String,
    pub secret: Option<String>,
    key: Option<Key>,
    /// How it authenticates at the token endpoint.
    pub method: String,
}

impl Registration {
    /// Prefers preset credentials to a metadata document, and that to dynamic registration.
    pub async fn obtain(http: &impl Fetch, identity: &Identity, server: &AuthorizationServer) -> Result<Self> {
        let AuthorizationServer { issuer, metadata, .. } = server;
        let choose_method = |preferred: &[&'static str]| {
            let listed = metadata.get("token_endpoint_auth_methods_supported");
            // The default of RFC 8414.
            let offered = listed.map_or(vec!["client_secret_basic"], |listed| strings(listed).collect());
            preferred.iter().find(|method| offered.contains(method)).unwrap_or(&preferred[0]).to_string()
        };
        let public =
            |client_id| Self { issuer: issuer.clone(), client_id, secret: None, key: None, method: "none".into() };
        let Identity { client_id, secret, key, document, .. } = identity.clone();

        if let Some(client_id) = client_id {
            if let Some(own) = identity.issuer.as_ref().filter(|own| !is_same_issuer(own, issuer)) {
                bail!("the credentials are for {own}, but the server's authorization server is {issuer}");
            }
            let method = match (&key, &secret) {
                (Some(_), _) => "private_key_jwt".to_owned(),
                (None, Some(_)) => choose_method(&["client_secret_basic", "client_secret_post"]),
                (None, None) => "none".to_owned(),
            };
            return Ok(Self { secret, key, method, ..public(client_id) });
        }
        if let Some(url) = document.filter(|_| metadata["client_id_metadata_document_supported"] == true) {
            return Ok(public(url));
        }

        let endpoint = server.endpoint("registration_endpoint").context("a --client-id is needed")?;
        let method = choose_method(&["none", "client_secret_basic", "client_secret_post"]);
        let request = json!({
            "client_name": "mcproof",
            "application_type": "native",
            "redirect_uris": [identity.redirect_uri],
            "grant_types": ["authorization_code", "refresh_token"],
            "response_types": ["code"],
            "token_endpoint_auth_method": method,
        });
        let response = http.send(Request::json(endpoint, request)).await?;
        let text = |name: &str| response.json[name].as_str().map(str::to_owned);
        let client_id = text("client_id").with_context(|| response.refusal_of("the registration"))?;
        let method = text("token_endpoint_auth_method").unwrap_or(method);
        Ok(Self { secret: text("client_secret"), method, ..public(client_id) })
    }

    /// Adds the credentials to a token request, or returns them as an `Authorization` header.
    pub fn authenticate(&self, params: &mut Value) -> Option<String> {
        let Self { issuer, client_id, .. } = self;
        match (self.method.as_str(), &self.secret, &self.key) {
            ("client_secret_basic", Some(secret), _) => {
                let pair = [client_id, secret].map(|part| byte_serialize(part.as_bytes()).collect::<String>());
                return Some(format!("Basic {}", BASE64_STANDARD.encode(pair.join(":"))));
            }
            ("client_secret_post", Some(secret), _) => params["client_secret"] = secret.as_str().into(),
            ("private_key_jwt", _, Some(key)) => {
                let exp = jwt::now() + 60;
                let claims = json!({"iss": client_id, "sub": client_id, "aud": issuer, "exp": exp, "jti": random_id()});
                params["client_assertion_type"] = ASSERTION_TYPE.into();
                params["client_assertion"] = key.sign(&claims).into();
            }
            _ => {}
        }
        params["client_id"] = client_id.as_str().into();
        None
    }
}
