//! The reference server as an OAuth resource server, with an authorization server beside it or elsewhere.

use std::sync::OnceLock;

use http::{HeaderMap, StatusCode};
use serde_json::{Value, json};
use tokio::sync::OnceCell;
use url::Url;

use super::reply::{Exchange, Reply};
use crate::extension;
use crate::oauth::issuer::{self, Issuer, Policy};
use crate::oauth::params::{decode_query, encode_form, scopes, with_overrides};
use crate::oauth::{Fetch, Fetcher, discovery, jwt};
use crate::reference::auth_extension::{AuthExtension, NoExtension};
use crate::reference::server::Switch;
use crate::transport::listen::http::Request;
use crate::wire::header;
use crate::wire::path::items;

const SCOPES: [&str; 2] = ["mcp:read", "mcp:write"];

/// Whose tokens the reference server takes.
#[derive(Debug, Clone)]
pub enum Trust {
    /// Those of an authorization server on its own origin, which approves everyone.
    Own,
    Issuer(Url),
}

pub struct Protection {
    resource: Url,
    issuer: Issuer,
    is_own: bool,
    keys: OnceCell<Value>,
    extension: OnceLock<Box<dyn AuthExtension>>,
}

impl Protection {
    pub fn new(resource: Url, trust: Trust) -> Self {
        let (is_own, issuer) = match trust {
            Trust::Own => (true, format!("{}/issuer", resource.origin().ascii_serialization())),
            Trust::Issuer(url) => (false, discovery::canonical(&url)),
        };
        Self { resource, issuer: Issuer::new(issuer), is_own, keys: OnceCell::new(), extension: OnceLock::new() }
    }

    /// The switches of the first request choose it.
    fn extension(&self, exchange: &Exchange) -> &dyn AuthExtension {
        let choose = || extension::ALL.iter().find_map(|it| it.protect_server(exchange.switches));
        &**self.extension.get_or_init(|| choose().unwrap_or(Box::new(NoExtension)))
    }

    /// The principal that a request acts for, or the reply that it gets instead.
    pub async fn admit(&self, exchange: &Exchange) -> Result<String, Box<Reply>> {
        if discovery::resource_urls(&self.resource)[0].path() == exchange.head.path() {
            let resource = discovery::canonical(&self.resource);
            let metadata =
                json!({"resource": resource, "authorization_servers": [self.issuer.url], "scopes_supported": SCOPES});
            let metadata = with_overrides(metadata, &self.extension(exchange).resource_metadata());
            return Err(exchange.document(StatusCode::OK, metadata).await.into());
        }
        if exchange.head.path() != self.resource.path() {
            return Err(self.serve_issuer(exchange).await.unwrap_or(Reply::empty(StatusCode::NOT_FOUND)).into());
        }
        let enforces = |switch| exchange.switches.is_enabled(switch);
        let query = decode_query(exchange.head.target.split_once('?').map(|(_, query)| query));
        let in_query = query["access_token"].as_str().filter(|_| !enforces(Switch::TokenInHeader));
        let Some(token) = header::token(&exchange.head.headers).map(|(_, token)| token).or(in_query) else {
            let nobody = (!enforces(Switch::TokenRequired)).then(String::new);
            return nobody.ok_or_else(|| self.challenge(exchange, StatusCode::UNAUTHORIZED, None, &SCOPES));
        };

        let claims = jwt::claims(token).unwrap_or_default();
        let resource = discovery::canonical(&self.resource);
        let is_for_us = |aud: &str| match enforces(Switch::AudienceCase) {
            true => Url::parse(aud).is_ok_and(|url| discovery::canonical(&url) == resource),
            false => aud == resource,
        };
        let is_unsigned = token.ends_with('.') && !enforces(Switch::TokenAlgorithm);
        let checks = [
            (Switch::TokenSignature, is_unsigned || self.is_signed(token).await),
            (Switch::TokenIssuer, claims["iss"] == self.issuer.url),
            (Switch::TokenAudience, jwt::audience(&claims).any(is_for_us)),
            (Switch::TokenExpiry, jwt::is_current(&claims)),
        ];
        if checks.iter().any(|(switch, holds)| !holds && enforces(*switch)) {
            return Err(self.challenge(exchange, StatusCode::UNAUTHORIZED, Some("invalid_token"), &SCOPES));
        }
        if let Some(error) =
            self.extension(exchange).admit(&exchange.head.method, &self.resource, &exchange.head.headers).error
        {
            return Err(self.challenge(exchange, StatusCode::UNAUTHORIZED, Some(error), &SCOPES));
        }
        let is_granted = |scope: &&str| scopes(&claims).any(|granted| granted == *scope);
        match SCOPES.into_iter().find(|scope| !is_granted(scope)).filter(|_| enforces(Switch::TokenScope)) {
            Some(missing) => {
                let needed = if enforces(Switch::AllScopes) { &SCOPES[..] } else { &[missing] };
                Err(self.challenge(exchange, StatusCode::FORBIDDEN, Some("insufficient_scope"), needed))
            }
            None => Ok(claims["sub"].as_str().unwrap_or_default().to_owned()),
        }
    }

    async fn serve_issuer(&self, exchange: &Exchange) -> Option<Reply> {
        let mut request = Request::new(exchange.arrival.frame.bytes.clone());
        *request.method_mut() = exchange.head.method.clone();
        *request.uri_mut() = exchange.head.target.parse().ok()?;
        request.headers_mut().clone_from(&exchange.head.headers);
        let disabled =
            exchange.arrival.disabled.iter().filter_map(|name| name.parse::<issuer::Requirement>().ok()).collect();
        let extension = self.extension(exchange);
        let policy = Policy { disabled, metadata: extension.issuer_metadata(), ..Policy::default() };
        let token = |served: &mut issuer::Exchange| extension.token(&self.issuer, served, request.headers(), &policy);
        let served = self.issuer.handle_with(&request, &policy, token).filter(|_| self.is_own)?;
        let Some(location) = &served.location else {
            let mut reply = exchange.document(served.status, served.body).await;
            reply.response.headers_mut().extend(served.headers);
            return Some(reply);
        };

        // Faults see the parameters of a redirect as its message.
        let mut back = Url::parse(location).ok()?;
        let params = exchange.with_faults(decode_query(back.query())).await?.bytes;
        back.set_query(Some(&encode_form(&serde_json::from_slice(&params).ok()?)));
        let response = issuer::Exchange { location: Some(back.into()), ..served }.response();
        Some(Reply { response, first: Default::default() })
    }

    async fn is_signed(&self, token: &str) -> bool {
        let fetch = async || {
            if self.is_own {
                return Some(json!([self.issuer.key().jwk]));
            }
            let http = Fetcher::for_server(&self.issuer.url.parse().ok()?, HeaderMap::new()).await.ok()?;
            let metadata = discovery::issuer_metadata(&http, &self.issuer.url).await.ok()?.json;
            Some(http.get(metadata["jwks_uri"].as_str()?.parse().ok()?).await.ok()?.json["keys"].clone())
        };
        let keys = self.keys.get_or_try_init(|| async { fetch().await.ok_or(()) }).await;
        keys.is_ok_and(|keys| items(keys).iter().any(|key| jwt::is_signed_by(token, key)))
    }

    fn challenge(&self, exchange: &Exchange, status: StatusCode, error: Option<&str>, scopes: &[&str]) -> Box<Reply> {
        let metadata = discovery::resource_urls(&self.resource).swap_remove(0);
        let scope = scopes.join(" ");
        let params = [("error", error), ("scope", Some(&*scope)), ("resource_metadata", Some(metadata.as_str()))];
        Box::new(Reply { response: self.extension(exchange).challenge(status, &params), first: Default::default() })
    }
}
