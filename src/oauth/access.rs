//! Logs mcproof in to a protected server, and keeps its token fresh for the whole run. Tokens live in memory only.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use http::header::{ACCEPT, AUTHORIZATION};
use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use serde_json::{Value, json};
use tokio::sync::OnceCell;
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use super::browser::Browser;
use super::discovery;
use super::fetch::{Fetch, FetchError, Fetched, Fetcher, Request};
use super::flow::{Flow, Grant};
use super::issuer::{ISSUER, Issuer};
use super::jwt::Key;
use super::params::strings;
use super::registration::Identity;
use crate::extension;
use crate::spec::{Revision, meta};
use crate::transport::{Headers, Host, Target};
use crate::verdict::Secrets;
use crate::wire::{Challenge, header};

/// Longer than any run, since the key that signs these tokens ends with it.
const MINTED_LIFETIME: u64 = 30 * 24 * 3600;
const RETRY_PAUSE: Duration = Duration::from_secs(5);
const RENEWAL_ATTEMPTS: usize = 3;

/// The credentials that the user gave.
#[derive(Clone, Default)]
pub struct Login {
    pub token: Option<String>,
    /// A redirect URI asks for a login in the browser, and a client id without one for client credentials.
    pub identity: Identity,
    /// Signs the tokens of `{issuer}` and any proofs, instead of a key that ends with the run.
    pub signing_key: Option<Key>,
}

impl Login {
    fn needs_flow(&self) -> bool {
        self.identity.client_id.is_some() || self.identity.redirect_uri.is_some()
    }
}

impl std::fmt::Debug for Login {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Login")
    }
}

/// What a server shows to a client without a token.
pub struct ResourceServer {
    pub http: Fetcher,
    pub url: Url,
    /// The answer to a first request without a token.
    pub status: StatusCode,
    pub challenge: Option<Challenge>,
    /// Its Protected Resource Metadata.
    pub metadata: Result<Fetched, FetchError>,
}

#[derive(Default)]
pub struct Access {
    login: Login,
    secrets: Secrets,
    issuer: OnceLock<(Arc<Issuer>, AbortOnDropHandle<()>)>,
    resource_server: OnceCell<Result<ResourceServer, FetchError>>,
    completed: OnceLock<(CompletedLogin, AbortOnDropHandle<()>)>,
}

impl std::fmt::Debug for Access {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Access")
    }
}

/// What a login showed of the authorization server.
pub struct CompletedLogin {
    pub grant: Grant,
    /// What a public client got for its refresh token.
    pub refreshed: Option<Grant>,
    pub redirect_uri: Option<String>,
}

impl Access {
    pub fn new(login: Login, secrets: Secrets) -> Self {
        for secret in login.token.iter().chain(&login.identity.secret) {
            secrets.add(secret);
        }
        Self { login, secrets, ..Self::default() }
    }

    /// Starts the server, and before it the authorization server that it is told to trust, if any.
    pub async fn launch(&self, target: &Target, rate: Option<u32>) -> Result<Host> {
        let mut target = target.clone();
        if let Some(launch) = target.launch.as_mut().filter(|launch| launch.mentions(ISSUER)) {
            let (issuer, serving) = Issuer::start(self.login.signing_key.clone()).await?;
            *launch = launch.with(ISSUER, &issuer.url);
            _ = self.issuer.set((issuer, serving));
        }
        // A token is for one URL, which a restart must not change.
        if self.issuer().is_some() || self.login.needs_flow() {
            target = target.with_free_port()?;
        }
        Host::start(&target, rate).await
    }

    /// Gets a token, if the user asked for that, and has the host send it from now on.
    pub async fn log_in(&self, host: &Host) -> Result<()> {
        match &self.login.token {
            Some(token) => set_token(&host.headers, header::BEARER, token),
            None if self.login.needs_flow() => self.run_flow(host).await.context("cannot log in"),
            None if let Some(issuer) = self.issuer().filter(|_| !host.headers.get().contains_key(AUTHORIZATION)) => {
                let token = issuer.key().sign(&self.claims(host).await?);
                self.secrets.add(&token);
                set_token(&host.headers, host.headers.scheme(), &token)
            }
            None => Ok(()),
        }
    }

    async fn run_flow(&self, host: &Host) -> Result<()> {
        let server = self.resource_server(host).await?;
        ensure!(server.status.is_client_error() || server.metadata.is_ok(), "the server asks for no token");
        let browser = match &self.login.identity.redirect_uri {
            Some(uri) => Some(Browser::listen(uri).await?),
            None => None,
        };
        let redirect_uri = browser.as_ref().map(|browser| browser.redirect_uri.clone());
        let identity = Identity { redirect_uri: redirect_uri.clone(), ..self.login.identity.clone() };
        let mut flow = Flow::new(server.http.clone(), server.url.clone(), identity, self.secrets.clone());
        flow.signer = host.headers.signer().cloned();
        let grant = flow.authorize(&server.challenge.clone().unwrap_or_default(), browser.as_ref()).await?;
        // A refresh may revoke the old token, so rotation is tested before any request uses that.
        let refreshed = if grant.is_for_public_client() { flow.renew(&grant).await.ok() } else { None };
        let newest = refreshed.as_ref().unwrap_or(&grant).clone();
        set_token(&host.headers, newest.scheme, &newest.access_token)?;
        let renewing = AbortOnDropHandle::new(tokio::spawn(keep_fresh(flow, newest, host.headers.clone())));
        _ = self.completed.set((CompletedLogin { grant, refreshed, redirect_uri }, renewing));
        Ok(())
    }

    /// Says why the server may have refused access, and what to do.
    pub fn explain_refusal(&self, host: &Host, status: u16) -> String {
        let advice = match (host.headers.get().contains_key(AUTHORIZATION), self.issuer()) {
            (true, Some(_)) if self.login.signing_key.is_none() => {
                "it does not take the tokens of {issuer}, which are signed with ES256; for RS256, give an RSA key with --signing-key"
            }
            (true, Some(_)) => "it does not take the tokens of {issuer}",
            (true, None) => "it does not take the credentials that were given",
            (false, _) => "give credentials with --login, --token-env, --client-secret-env or --header",
        };
        format!("the server refused access with HTTP {status}; {advice}")
    }

    /// mcproof's own authorization server, if the target was told of it.
    pub fn issuer(&self) -> Option<&Issuer> {
        self.issuer.get().map(|(issuer, _)| &**issuer)
    }

    /// What a token of mcproof's own authorization server has to claim for the server to accept it.
    pub async fn claims(&self, host: &Host) -> Result<Value> {
        let issuer = self.issuer().context("no {issuer} is in use")?;
        let server = self.resource_server(host).await?;
        let described = server.metadata.as_ref().map_or(&Value::Null, |page| &page.json);
        let resource = described["resource"].as_str().map_or_else(|| discovery::canonical(&server.url), str::to_owned);
        let mut scopes: Vec<_> = self.login.identity.scopes.iter().map(String::as_str).collect();
        if scopes.is_empty() {
            scopes.extend(server.challenge.iter().flat_map(|challenge| &challenge.scopes).map(String::as_str));
            scopes.extend(strings(&described["scopes_supported"]));
            scopes.sort_unstable();
            scopes.dedup();
        }
        let mut claims = issuer.claims("mcproof", Some(&resource), &scopes.join(" "), MINTED_LIFETIME);
        if let Some(signer) = host.headers.signer() {
            claims["cnf"] = signer.confirmation();
        }
        Ok(claims)
    }

    pub fn completed_login(&self) -> Option<&CompletedLogin> {
        self.completed.get().map(|(login, _)| login)
    }

    /// Probes the server when this is first needed.
    pub async fn resource_server(&self, host: &Host) -> Result<&ResourceServer, FetchError> {
        let probe = async || {
            let no_url = || FetchError::NotFound("OAuth needs an HTTP or WebSocket URL".to_owned());
            let url = host.address.http_url().ok_or_else(no_url)?;
            let mut http = Fetcher::for_server(&url, host.headers.get()).await?;
            let trusted = self.login.identity.issuer.as_ref().or(self.issuer().map(|issuer| &issuer.url));
            http.trusted = trusted.and_then(|issuer| Url::parse(issuer).ok()).map(|issuer| issuer.origin());
            http.limiter = Arc::clone(&host.limiter);
            http.dialer = host.dialer.clone();
            let page = open_without_token(&http, &url).await?;
            let challenge = Challenge::of(&page.headers);
            let announced = challenge.as_ref().and_then(|challenge| challenge.param("resource_metadata"));
            let metadata = discovery::resource_metadata(&http, &url, announced).await;
            let server = ResourceServer { http, url, status: page.status, challenge, metadata };
            // A token that the user gave is bound to no key of mcproof's.
            if !host.headers.get().contains_key(AUTHORIZATION)
                && let Some(signer) =
                    extension::ALL.iter().find_map(|it| it.signer(&server, self.login.signing_key.as_ref()))
            {
                host.headers.sign_with(signer);
            }
            Ok(server)
        };
        self.resource_server.get_or_init(probe).await.as_ref().map_err(FetchError::clone)
    }
}

/// Renews each token when half its life is over, so that no request in flight has an expired one.
async fn keep_fresh(flow: Flow<Fetcher>, mut grant: Grant, headers: Headers) {
    let mut failures = 0;
    while let Some(lifetime) = grant.lifetime.filter(|lifetime| !lifetime.is_zero() && failures < RENEWAL_ATTEMPTS) {
        tokio::time::sleep(if failures == 0 { lifetime / 2 } else { RETRY_PAUSE }).await;
        match flow.renew(&grant).await.and_then(|new| set_token(&headers, new.scheme, &new.access_token).map(|()| new))
        {
            Ok(new) => (grant, failures) = (new, 0),
            Err(_) => failures += 1,
        }
    }
}

fn set_token(headers: &Headers, scheme: &str, token: &str) -> Result<()> {
    let value = HeaderValue::try_from(format!("{scheme} {token}")).ok().context("HTTP cannot carry the token")?;
    headers.set(AUTHORIZATION, value);
    Ok(())
}

/// Tries the opening of each era, since a server may check the revision before the token.
async fn open_without_token(http: &Fetcher, url: &Url) -> Result<Fetched, FetchError> {
    let post = async |method: &str, params: Value, more: &[(&'static str, &'static str)]| {
        let pairs = [(ACCEPT.as_str(), "application/json, text/event-stream")].into_iter().chain(more.iter().copied());
        let headers = pairs.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        http.send(Request { headers: headers.collect(), ..Request::json(url.clone(), message) }).await
    };
    let params = json!({"_meta": {meta::PROTOCOL_VERSION: Revision::LATEST, meta::CLIENT_CAPABILITIES: {}}});
    let mirrored = [(header::PROTOCOL_VERSION, Revision::LATEST.as_str()), (header::METHOD, "server/discover")];
    let page = post("server/discover", params, &mirrored).await?;
    if matches!(page.status.as_u16(), 401 | 403) {
        return Ok(page);
    }
    let client = json!({"name": "mcproof", "version": env!("CARGO_PKG_VERSION")});
    let params = json!({"protocolVersion": Revision::LEGACY, "capabilities": {}, "clientInfo": client});
    let legacy = post("initialize", params, &[]).await?;
    if let Some(session) = legacy.headers.get(header::SESSION_ID) {
        let headers = HeaderMap::from_iter([(HeaderName::from_static(header::SESSION_ID), session.clone())]);
        _ = http.send(Request { method: Method::DELETE, headers, ..Request::get(url.clone()) }).await;
    }
    Ok(if page.status.is_success() && !matches!(legacy.status.as_u16(), 401 | 403) { page } else { legacy })
}
