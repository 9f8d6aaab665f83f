//! Gets and renews tokens, by the authorization-code grant with PKCE or by client credentials.
//! `--login` and the reference client both use this, and no check in it can be turned off.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use http::header::AUTHORIZATION;
use serde_json::{Value, json};
use url::Url;

use super::browser::Browser;
use super::discovery::AuthorizationServer;
use super::fetch::{Fetch, Fetched, Request, describe_error};
use super::params::{decode_query, random_id, s256, strings, with_query};
use super::registration::{Identity, Registration};
use crate::transport::Signer;
use crate::verdict::Secrets;
use crate::wire::{Challenge, header};

/// An access token, and what it takes to renew it.
#[derive(Clone)]
pub struct Grant {
    pub access_token: String,
    /// The scheme under which it is sent.
    pub scheme: &'static str,
    pub refresh_token: Option<String>,
    pub lifetime: Option<Duration>,
    /// The parameters of the authorization response, if there was one.
    pub response: Value,
    terms: Terms,
}

/// Who asks whom for what.
#[derive(Clone)]
pub struct Terms {
    server: AuthorizationServer,
    client: Registration,
    scope: Option<String>,
}

impl Terms {
    pub fn issuer(&self) -> &str {
        &self.server.issuer
    }

    pub fn resource(&self) -> &str {
        &self.server.resource
    }

    pub fn scope(&self) -> Option<&str> {
        self.scope.as_deref()
    }
}

impl Grant {
    pub fn client_id(&self) -> &str {
        &self.terms.client.client_id
    }

    pub fn is_for_public_client(&self) -> bool {
        self.terms.client.method == "none"
    }

    /// That of the authorization server which gave it.
    pub fn metadata(&self) -> &Value {
        &self.terms.server.metadata
    }
}

pub struct Flow<H> {
    pub http: H,
    /// Has the tokens bound to its key.
    pub signer: Option<Arc<dyn Signer>>,
    /// The URL of the MCP server.
    url: Url,
    identity: Identity,
    secrets: Secrets,
    registration: Option<Registration>,
    /// Those that were asked for so far. A step-up asks for them again.
    scopes: Vec<String>,
}

impl<H: Fetch> Flow<H> {
    pub fn new(http: H, url: Url, identity: Identity, secrets: Secrets) -> Self {
        Self { http, signer: None, url, identity, secrets, registration: None, scopes: Vec::new() }
    }

    /// Gets a token that meets a challenge. Without a browser, the authorization server has to approve at once.
    pub async fn authorize(&mut self, challenge: &Challenge, browser: Option<&Browser>) -> Result<Grant> {
        let server = self.discover(challenge).await?;
        let offers_s256 = strings(&server.metadata["code_challenge_methods_supported"]).any(|name| name == "S256");
        let needs_s256 = self.identity.redirect_uri.is_some();
        ensure!(offers_s256 || !needs_s256, "{} does not say that it supports PKCE with S256", server.issuer);
        let terms = self.terms_with(server, challenge).await?;
        match &self.identity.redirect_uri {
            Some(redirect_uri) => self.by_code(terms, redirect_uri, browser).await,
            None => self.by_credentials(terms).await,
        }
    }

    /// Finds the authorization server and registers there, for a grant that an extension defines.
    pub async fn terms(&mut self, challenge: &Challenge) -> Result<Terms> {
        let server = self.discover(challenge).await?;
        self.terms_with(server, challenge).await
    }

    /// Anew each time, since the server may have changed its authorization server.
    async fn discover(&self, challenge: &Challenge) -> Result<AuthorizationServer> {
        AuthorizationServer::discover(&self.http, &self.url, challenge, self.identity.issuer.as_deref()).await
    }

    async fn terms_with(&mut self, server: AuthorizationServer, challenge: &Challenge) -> Result<Terms> {
        let client = self.register(&server).await?;
        Ok(Terms { scope: self.choose_scope(challenge, &server), server, client })
    }

    /// A new token in place of this one, without asking the user.
    pub async fn renew(&self, old: &Grant) -> Result<Grant> {
        let Grant { terms, refresh_token, response, .. } = old.clone();
        if self.identity.redirect_uri.is_none() {
            return self.by_credentials(terms).await;
        }
        let token = refresh_token.context("no refresh token was issued")?;
        let new = self.request_token(terms, json!({"grant_type": "refresh_token", "refresh_token": token})).await?;
        Ok(Grant { refresh_token: new.refresh_token.or(Some(token)), response, ..new })
    }

    async fn register(&mut self, server: &AuthorizationServer) -> Result<Registration> {
        if let Some(known) = self.registration.as_ref().filter(|known| known.issuer == server.issuer) {
            return Ok(known.clone());
        }
        let registration = Registration::obtain(&self.http, &self.identity, server).await?;
        if let Some(secret) = &registration.secret {
            self.secrets.add(secret);
        }
        self.scopes.clear();
        Ok(self.registration.insert(registration).clone())
    }

    fn choose_scope(&mut self, challenge: &Challenge, server: &AuthorizationServer) -> Option<String> {
        let choices = [&self.identity.scopes, &challenge.scopes, &server.resource_scopes];
        let first_choice = choices.into_iter().find(|scopes| !scopes.is_empty());
        let wanted = first_choice.filter(|_| self.scopes.is_empty()).unwrap_or(&challenge.scopes);
        self.scopes.retain(|scope| !wanted.contains(scope));
        self.scopes.extend_from_slice(wanted);
        Some(self.scopes.join(" ")).filter(|scope| !scope.is_empty())
    }

    async fn by_credentials(&self, terms: Terms) -> Result<Grant> {
        let params = json!({"grant_type": "client_credentials", "scope": terms.scope});
        self.request_token(terms, params).await
    }

    async fn by_code(&self, terms: Terms, redirect_uri: &str, browser: Option<&Browser>) -> Result<Grant> {
        let verifier = random_id();
        let state = random_id();
        let request = json!({
            "response_type": "code",
            "client_id": terms.client.client_id,
            "redirect_uri": redirect_uri,
            "code_challenge": s256(&verifier),
            "code_challenge_method": "S256",
            "resource": terms.server.resource,
            "scope": terms.scope,
            "state": state,
        });
        let url = with_query(terms.server.endpoint("authorization_endpoint")?, &request);
        let page = self.http.send(Request::get(url.clone())).await?;
        let response = match (page.location().filter(|next| next.as_str().starts_with(redirect_uri)), browser) {
            (Some(next), _) => decode_query(next.query()),
            (None, Some(browser)) if page.json["error"].is_null() => browser.visit(&url, &state).await?,
            _ => bail!(page.refusal_of("the authorization request")),
        };
        ensure!(response["state"] == state, "the authorization response has the wrong state");
        check_iss(&terms.server, &response)?;

        let code = response["code"].as_str();
        let code = code.with_context(|| format!("access was refused{}", describe_error(&response)))?;
        self.secrets.add(code);
        self.secrets.add(&verifier);
        let params = json!({
            "grant_type": "authorization_code",
            "code": code,
            "code_verifier": verifier,
            "redirect_uri": redirect_uri,
        });
        Ok(Grant { response, ..self.request_token(terms, params).await? })
    }

    pub async fn request_token(&self, terms: Terms, mut params: Value) -> Result<Grant> {
        params["resource"] = terms.server.resource.as_str().into();
        let mut response = self.post(&terms, params.clone()).await?;
        if self
            .signer
            .as_ref()
            .is_some_and(|signer| signer.read(&response.url, &response.headers, response.json["error"].as_str()))
        {
            response = self.post(&terms, params).await?;
        }
        let kind = response.json["token_type"].as_str().unwrap_or_default();
        let scheme = self.signer.as_ref().map(|signer| signer.scheme()).filter(|own| own.eq_ignore_ascii_case(kind));
        let token = |name: &str| response.json[name].as_str().inspect(|it| self.secrets.add(it)).map(str::to_owned);
        Ok(Grant {
            refresh_token: token("refresh_token"),
            access_token: token("access_token").with_context(|| response.refusal_of("the token request"))?,
            scheme: scheme.unwrap_or(header::BEARER),
            lifetime: response.json["expires_in"].as_u64().map(Duration::from_secs),
            response: Value::Null,
            terms,
        })
    }

    async fn post(&self, terms: &Terms, mut params: Value) -> Result<Fetched> {
        let basic = terms.client.authenticate(&mut params);
        let mut request = Request::form(terms.server.endpoint("token_endpoint")?, params);
        if let Some(basic) = basic {
            self.secrets.add(&basic);
            request.headers.insert(AUTHORIZATION, basic.parse()?);
        }
        if let Some(signer) = &self.signer {
            request.headers.insert(signer.header(), signer.proof(&request.method, &request.url, None).parse()?);
        }
        Ok(self.http.send(request).await?)
    }
}

/// Refuses a response that comes from another authorization server than the one that was asked.
fn check_iss(server: &AuthorizationServer, response: &Value) -> Result<()> {
    let expected = server.metadata["issuer"].as_str().unwrap_or(&server.issuer);
    let is_promised = server.metadata["authorization_response_iss_parameter_supported"] == true;
    let is_right = response["iss"].as_str().map_or(!is_promised, |iss| iss == expected);
    ensure!(is_right, "the authorization response does not name {expected} as its issuer");
    Ok(())
}
