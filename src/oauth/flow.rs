//! An OAuth client on its way to a token: finding the authorization server, registering, and choosing scopes.
//! mcproof gets into protected servers with it, and the reference client is built on it.

use anyhow::{Context, Result, bail, ensure};
use http::HeaderMap;
use serde_json::{Value, json};
use url::Url;

use super::browser::Browser;
use super::discovery::{self, absolute};
use super::jwt::Key;
use super::{Conduct, Duty, Grant, Miss, Page, Web, strings};
use crate::verdict::{Secrets, brief};
use crate::wire::Challenge;

/// What a client knows of itself beforehand.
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
    /// Without one, it acts on its own behalf, by the client-credentials grant.
    pub redirect_uri: Option<String>,
    /// Replaces the scopes that the server suggests.
    pub scopes: Vec<String>,
}

/// The client as one authorization server knows it.
#[derive(Clone)]
pub(super) struct Registration {
    pub issuer: String,
    pub client_id: String,
    pub secret: Option<String>,
    /// How it authenticates at the token endpoint.
    pub method: String,
}

/// An authorization server, and the resource to ask it for.
#[derive(Clone)]
pub(super) struct Authority {
    pub issuer: String,
    pub metadata: Value,
    pub resource: String,
}

impl Authority {
    pub fn endpoint(&self, name: &str) -> Result<Url> {
        let url = self.metadata[name].as_str().with_context(|| format!("{} has no {name}", self.issuer))?;
        Ok(absolute(url)?)
    }
}

pub struct Flow {
    pub conduct: Conduct,
    /// Without one, only an authorization server that approves at once gives a code.
    pub(super) browser: Option<Browser>,
    pub(super) web: Web,
    pub(super) identity: Identity,
    pub(super) secrets: Secrets,
    server: Url,
    registration: Option<Registration>,
    scopes: Vec<String>,
}

impl Flow {
    pub fn new(web: Web, server: Url, identity: Identity, secrets: Secrets) -> Self {
        let (conduct, browser, registration, scopes) = Default::default();
        Self { conduct, browser, web, identity, secrets, server, registration, scopes }
    }

    /// Gets a token that meets a challenge. The metadata is read anew each time, since the authorization server may
    /// have changed.
    pub async fn authorize(&mut self, challenge: &Challenge) -> Result<Grant> {
        let (authority, supported) = self.discover(challenge).await?;
        let offers_s256 = strings(&authority.metadata["code_challenge_methods_supported"]).any(|name| name == "S256");
        ensure!(
            offers_s256 || self.identity.redirect_uri.is_none() || !self.conduct.owes(Duty::PkceSupport),
            "{} does not say that it supports PKCE with S256",
            authority.issuer
        );
        let client = self.register(&authority).await?;
        let scope = self.choose_scope(challenge, supported);
        match &self.identity.redirect_uri {
            Some(redirect_uri) => self.by_code(authority, client, scope, redirect_uri).await,
            None => self.by_credentials(authority, client, scope).await,
        }
    }

    /// Also returns the scopes that the server supports.
    async fn discover(&self, challenge: &Challenge) -> Result<(Authority, Vec<String>)> {
        if !self.conduct.owes(Duty::ResourceMetadata) {
            return Ok((self.discover_at_root().await?, Vec::new()));
        }
        let announced = challenge.param("resource_metadata").filter(|_| self.conduct.owes(Duty::AnnouncedMetadata));
        let found = match announced {
            Some(_) => discovery::resource(&self.web, &self.server, announced).await,
            None => self.first(discovery::resource_urls(&self.server)).await,
        };
        let described = match found {
            Err(Miss::Absent(_)) if announced.is_none() && self.conduct.owes(Duty::RootFallback) => {
                return Ok((self.discover_at_root().await?, Vec::new()));
            }
            found => found.context("the server's resource metadata cannot be read")?.json,
        };
        // A token for another resource would be handed to this server, which could then use it there.
        let resource = described["resource"].as_str().unwrap_or_default().to_owned();
        ensure!(
            discovery::covers(&resource, &self.server) || !self.conduct.owes(Duty::ResourceMatch),
            "the server's metadata is for the resource {}, and the URL is not within it",
            brief(&described["resource"])
        );
        let listed = || strings(&described["authorization_servers"]);
        let issuer = listed().find(|issuer| self.is_own(issuer)).or(listed().next());
        let issuer = issuer.context("the server's metadata names no authorization server")?.to_owned();
        let found = self.first(discovery::issuer_urls(&absolute(&issuer)?)).await;
        let metadata = found.with_context(|| format!("the metadata of {issuer} cannot be read"))?.json;
        ensure!(
            metadata["issuer"] == issuer || !self.conduct.owes(Duty::IssuerMatch),
            "the metadata of {issuer} is for another issuer, {}",
            brief(&metadata["issuer"])
        );
        let supported = strings(&described["scopes_supported"]).map(str::to_owned).collect();
        Ok((Authority { issuer, metadata, resource }, supported))
    }

    /// In 2025-03-26 a server is its own authorization server, with default endpoints unless it has metadata.
    async fn discover_at_root(&self) -> Result<Authority> {
        let origin = self.server.origin().ascii_serialization();
        let metadata = match self.first(discovery::issuer_urls(&absolute(&origin)?)).await {
            Err(Miss::Absent(_)) if self.conduct.owes(Duty::DefaultEndpoints) => json!({
                "authorization_endpoint": format!("{origin}/authorize"),
                "token_endpoint": format!("{origin}/token"),
                "registration_endpoint": format!("{origin}/register"),
                "code_challenge_methods_supported": ["S256"],
            }),
            found => found?.json,
        };
        // Only an issuer on this origin is believed, or a server could claim to be the one that a secret is for.
        let claimed = metadata["issuer"].as_str();
        let issuer = claimed.filter(|issuer| absolute(issuer).is_ok_and(|url| url.origin() == self.server.origin()));
        let issuer = issuer.map_or(origin, str::to_owned);
        Ok(Authority { issuer, metadata, resource: discovery::canonical(&self.server) })
    }

    async fn first(&self, mut urls: Vec<Url>) -> Result<Page, Miss> {
        urls.retain(|url| self.conduct.owes(Duty::OpenidDiscovery) || !url.path().contains(discovery::OPENID));
        if !self.conduct.owes(Duty::DiscoveryOrder) {
            urls.reverse();
        }
        discovery::first(&self.web, &urls).await
    }

    /// Whether the preset credentials belong to this issuer. Users do not mind a last slash.
    fn is_own(&self, issuer: &str) -> bool {
        self.identity.issuer.as_ref().is_some_and(|own| own.trim_end_matches('/') == issuer.trim_end_matches('/'))
    }

    async fn register(&mut self, authority: &Authority) -> Result<Registration> {
        let Authority { issuer, metadata, .. } = authority;
        let minds_issuer = self.conduct.owes(Duty::CredentialsPerIssuer);
        if let Some(known) = self.registration.as_ref().filter(|known| known.issuer == *issuer || !minds_issuer) {
            return Ok(known.clone());
        }
        let offered = &metadata["token_endpoint_auth_methods_supported"];
        let method = |liked: &[&'static str]| {
            let possible = liked.iter().find(|method| strings(offered).any(|name| name == **method));
            possible.unwrap_or(&liked[0]).to_string()
        };
        let takes_documents =
            metadata["client_id_metadata_document_supported"] == true || !self.conduct.owes(Duty::DocumentSupport);
        let Identity { client_id, secret, key, document, .. } = self.identity.clone();
        let (client_id, secret, method) = match (client_id, document) {
            (Some(client_id), _) if self.conduct.owes(Duty::PresetCredentials) => {
                if let Some(own) = self.identity.issuer.as_ref().filter(|_| minds_issuer && !self.is_own(issuer)) {
                    bail!("the credentials are for {own}, but the server's authorization server is {issuer}");
                }
                let method = match (key, &secret) {
                    (Some(_), _) => "private_key_jwt".to_owned(),
                    (None, Some(_)) => method(&["client_secret_basic", "client_secret_post"]),
                    (None, None) => "none".to_owned(),
                };
                (client_id, secret, method)
            }
            (_, Some(url)) if takes_documents && self.conduct.owes(Duty::ClientDocument) => (url, None, "none".into()),
            _ => {
                let method = method(&["none", "client_secret_basic", "client_secret_post"]);
                self.register_dynamically(authority, method).await?
            }
        };
        secret.iter().for_each(|secret| self.secrets.add(secret));
        self.scopes.clear();
        Ok(self.registration.insert(Registration { issuer: issuer.clone(), client_id, secret, method }).clone())
    }

    /// Returns the client id, the secret, and the way to authenticate.
    async fn register_dynamically(&self, at: &Authority, method: String) -> Result<(String, Option<String>, String)> {
        let endpoint = at.endpoint("registration_endpoint").context("a --client-id is needed")?;
        let request = json!({
            "client_name": "mcproof",
            "application_type": "native",
            "redirect_uris": [self.identity.redirect_uri],
            "grant_types": ["authorization_code", "refresh_token"],
            "response_types": ["code"],
            "token_endpoint_auth_method": method,
        });
        let page = self.web.post_json(&endpoint, HeaderMap::new(), &self.conduct.params("register", request)).await?;
        let text = |name: &str| page.json[name].as_str().map(str::to_owned);
        let made_up = (!self.conduct.owes(Duty::RegistrationRefusal)).then(|| "mcproof".to_owned());
        let client_id = text("client_id").or(made_up).with_context(|| refusal("the registration", &page))?;
        Ok((client_id, text("client_secret"), text("token_endpoint_auth_method").unwrap_or(method)))
    }

    fn choose_scope(&mut self, challenge: &Challenge, supported: Vec<String>) -> Option<String> {
        let is_first = self.scopes.is_empty();
        let choices = [(&self.identity.scopes, is_first), (&challenge.scopes, true), (&supported, is_first)];
        let wanted = choices.into_iter().find(|(scopes, counts)| *counts && !scopes.is_empty());
        let wanted = wanted.map(|(scopes, _)| scopes.clone()).unwrap_or_default();
        self.scopes.retain(|scope| self.conduct.owes(Duty::KeepScopes) && !wanted.contains(scope));
        self.scopes.extend(wanted);
        Some(self.scopes.join(" ")).filter(|scope| !scope.is_empty())
    }
}

/// What an authorization server said in refusing something.
pub(super) fn refusal(what: &str, page: &Page) -> String {
    format!("{what} got HTTP {}{}", page.status.as_u16(), error_in(&page.json))
}

pub(super) fn error_in(response: &Value) -> String {
    let parts = ["error", "error_description"].into_iter().filter_map(|name| response[name].as_str());
    parts.map(|part| format!(": {}", crate::verdict::shorten(part, 200))).collect()
}
