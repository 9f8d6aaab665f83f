//! Finds and checks the metadata of a protected server and of its authorization server.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use url::Url;

use super::fetch::{Fetch, FetchError, Fetched};
use super::params::strings;
use crate::verdict::brief;
use crate::wire::Challenge;

pub const RESOURCE: &str = "/.well-known/oauth-protected-resource";
pub const OAUTH: &str = "/.well-known/oauth-authorization-server";
pub const OPENID: &str = "/.well-known/openid-configuration";

/// An authorization server, and the resource to ask it for.
#[derive(Clone)]
pub(super) struct AuthorizationServer {
    pub issuer: String,
    pub metadata: Value,
    pub resource: String,
    /// The `scopes_supported` of that resource.
    pub resource_scopes: Vec<String>,
}

impl AuthorizationServer {
    /// Of several that a server lists, this takes the `preferred` one.
    pub async fn discover(
        http: &impl Fetch,
        url: &Url,
        challenge: &Challenge,
        preferred: Option<&str>,
    ) -> Result<Self> {
        let announced = challenge.param("resource_metadata");
        let described = match resource_metadata(http, url, announced).await {
            Err(FetchError::NotFound(_)) if announced.is_none() => return Self::at_root(http, url).await,
            found => found.context("the server's resource metadata cannot be read")?.json,
        };
        // A token for another resource would be handed to this server, which could then use it there.
        let resource = described["resource"].as_str().unwrap_or_default().to_owned();
        let named = brief(&described["resource"]);
        ensure!(
            covers(&resource, url),
            "the server's metadata is for the resource {named}, and the URL is not within it"
        );
        let listed = || strings(&described["authorization_servers"]);
        let issuer = listed().find(|issuer| preferred.is_some_and(|own| is_same_issuer(own, issuer)));
        let issuer = issuer.or(listed().next()).context("the server's metadata names no authorization server")?;
        let found = issuer_metadata(http, issuer).await;
        let metadata = found.with_context(|| format!("the metadata of {issuer} cannot be read"))?.json;
        let named = brief(&metadata["issuer"]);
        ensure!(metadata["issuer"] == issuer, "the metadata of {issuer} is for another issuer, {named}");
        let resource_scopes = strings(&described["scopes_supported"]).map(str::to_owned).collect();
        Ok(Self { issuer: issuer.to_owned(), metadata, resource, resource_scopes })
    }

    /// In 2025-03-26 a server is its own authorization server, with default endpoints unless it has metadata.
    async fn at_root(http: &impl Fetch, url: &Url) -> Result<Self> {
        let origin = url.origin().ascii_serialization();
        let metadata = match issuer_metadata(http, &origin).await {
            Err(FetchError::NotFound(_)) => json!({
                "authorization_endpoint": format!("{origin}/authorize"),
                "token_endpoint": format!("{origin}/token"),
                "registration_endpoint": format!("{origin}/register"),
                "code_challenge_methods_supported": ["S256"],
            }),
            found => found?.json,
        };
        // Only an issuer on this origin is believed, or a server could claim to be the one that a secret is for.
        let is_on_origin = |issuer: &&str| absolute(issuer).is_ok_and(|issuer| issuer.origin() == url.origin());
        let issuer = metadata["issuer"].as_str().filter(is_on_origin).map_or(origin, str::to_owned);
        Ok(Self { issuer, metadata, resource: canonical(url), resource_scopes: Vec::new() })
    }

    pub fn endpoint(&self, name: &str) -> Result<Url> {
        let url = self.metadata[name].as_str().with_context(|| format!("{} has no {name}", self.issuer))?;
        Ok(absolute(url)?)
    }
}

/// Users may give an issuer with or without a trailing slash.
pub(super) fn is_same_issuer(configured: &str, issuer: &str) -> bool {
    configured.trim_end_matches('/') == issuer.trim_end_matches('/')
}

/// A server's URL as a resource identifier: without credentials, query, or a slash that stands for no path.
pub fn canonical(server: &Url) -> String {
    let path = Some(server.path()).filter(|path| *path != "/").unwrap_or_default();
    format!("{}{path}", server.origin().ascii_serialization())
}

/// Whether a resource identifier stands for this server: it is the server's URL, or a path above it.
pub fn covers(resource: &str, server: &Url) -> bool {
    let folder = |url: &Url| format!("{}/", url.path().trim_end_matches('/'));
    Url::parse(resource).is_ok_and(|url| url.origin() == server.origin() && folder(server).starts_with(&folder(&url)))
}

/// The well-known places of Protected Resource Metadata, in the order to try them.
pub fn resource_urls(server: &Url) -> Vec<Url> {
    let path = server.path();
    let trimmed = path.trim_end_matches('/');
    let paths = [trimmed, if trimmed.is_empty() { "" } else { path }, ""];
    on_origin(server, paths.map(|path| format!("{RESOURCE}{path}")))
}

/// The well-known places of an authorization server's metadata, in the order to try them.
pub fn issuer_urls(issuer: &Url) -> Vec<Url> {
    let path = issuer.path().trim_end_matches('/');
    on_origin(issuer, [format!("{OAUTH}{path}"), format!("{OPENID}{path}"), format!("{path}{OPENID}")])
}

fn on_origin(base: &Url, paths: [String; 3]) -> Vec<Url> {
    let origin = base.origin().ascii_serialization();
    let mut urls: Vec<_> = paths.iter().filter_map(|path| Url::parse(&format!("{origin}{path}")).ok()).collect();
    urls.dedup();
    urls
}

/// The first of these places that has a JSON object. It is `NotFound` only if every one of them said so.
async fn first(http: &impl Fetch, urls: &[Url]) -> Result<Fetched, FetchError> {
    let mut answers = Vec::new();
    let mut failure = None;
    for url in urls {
        let page = match http.get(url.clone()).await {
            Ok(page) if page.status.is_success() && page.json.is_object() => return Ok(page),
            Ok(page) => page,
            // It may only be a redirect to a login page, so the other places are still tried.
            Err(error @ FetchError::Blocked(_)) => {
                failure = Some(error);
                continue;
            }
            Err(error) => return Err(error),
        };
        let body = if page.status.is_success() { " with no JSON object" } else { "" };
        let answer = format!("{url} got HTTP {}{body}", page.status.as_u16());
        if page.status.is_server_error() || page.status == http::StatusCode::TOO_MANY_REQUESTS {
            failure = Some(FetchError::Unreachable(answer.clone()));
        }
        answers.push(answer);
    }
    Err(failure.unwrap_or(FetchError::NotFound(answers.join(", and "))))
}

/// Protected Resource Metadata, from the URL that a challenge announced or else from the well-known places.
pub async fn resource_metadata(
    http: &impl Fetch,
    server: &Url,
    announced: Option<&str>,
) -> Result<Fetched, FetchError> {
    match announced {
        Some(url) => first(http, &[absolute(url)?]).await,
        None => first(http, &resource_urls(server)).await,
    }
}

pub async fn issuer_metadata(http: &impl Fetch, issuer: &str) -> Result<Fetched, FetchError> {
    first(http, &issuer_urls(&absolute(issuer)?)).await
}

pub fn absolute(url: &str) -> Result<Url, FetchError> {
    let parsed = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    parsed.ok_or_else(|| FetchError::NotFound(format!("`{url}` is no absolute HTTP URL")))
}
