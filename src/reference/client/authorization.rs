//! The reference client as an OAuth client: the flow that mcproof itself logs in with, and when to run it.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use http::header::AUTHORIZATION;
use http::{HeaderMap, HeaderValue};
use serde_json::Value;

use super::oauth_faults::{Behaviour, FaultyHttp};
use super::session::Session;
use crate::oauth::jwt::Key;
use crate::oauth::{Fetcher, Flow, Grant, Identity};
use crate::wire::Challenge;

/// Nothing listens there: the client reads the redirect itself.
const REDIRECT_URI: &str = "http://localhost:3000/callback";
/// Nothing is there either, and no authorization server of mcproof's fetches it.
const DOCUMENT: &str = "https://mcproof.invalid/client.json";
const MAX_ATTEMPTS: usize = 2;
/// Where a client that lacks a limit is stopped all the same.
const RUNAWAY_ATTEMPTS: usize = 12;

#[derive(Default)]
pub struct Authorization {
    /// The credentials and the name of the scenario.
    context: Value,
    /// The status and the challenge of the last refusal, until it is dealt with.
    pub refusal: Option<(u16, Challenge)>,
    flow: Option<Flow<FaultyHttp>>,
    grant: Option<Grant>,
}

impl Authorization {
    pub fn new(context: Value) -> Self {
        Self { context, ..Self::default() }
    }

    fn identity(&self, lacks: impl Fn(Behaviour) -> bool) -> Result<Identity> {
        let text = |name: &str| self.context[name].as_str().map(str::to_owned);
        let is_machine = text("name").is_some_and(|scenario| scenario.contains("client-credentials"));
        Ok(Identity {
            client_id: text("client_id").filter(|_| !lacks(Behaviour::PresetCredentials)),
            secret: text("client_secret"),
            key: text("private_key_pem").as_deref().map(Key::from_pem).transpose()?,
            issuer: text("issuer").filter(|_| !lacks(Behaviour::CredentialsPerIssuer)),
            document: (!lacks(Behaviour::ClientDocument)).then(|| DOCUMENT.to_owned()),
            redirect_uri: (!is_machine).then(|| REDIRECT_URI.to_owned()),
            scopes: Vec::new(),
        })
    }
}

impl Session<'_> {
    /// Gets a token that meets a refusal. `attempt` counts the refusals of one request.
    pub async fn authorize(&mut self, (status, mut challenge): (u16, Challenge), attempt: usize) -> Result<()> {
        let state = &mut self.authorization;
        let faults = &self.client.injector;
        let lacks = |behaviour: Behaviour| behaviour.is_disabled(faults);
        let limit = if lacks(Behaviour::RetryLimit) { RUNAWAY_ATTEMPTS } else { MAX_ATTEMPTS };
        ensure!(attempt <= limit, "the server takes no token");
        let needs_scope = challenge.param("error") == Some("insufficient_scope") && !lacks(Behaviour::StepUp);
        ensure!(status == 401 || needs_scope, "the server forbids it");
        if lacks(Behaviour::ResourceMetadata) || lacks(Behaviour::AnnouncedMetadata) {
            challenge.params.remove("resource_metadata");
        }

        if state.flow.is_none() {
            let url = self.host.address.http_url().context("OAuth needs HTTP")?;
            let identity = state.identity(lacks)?;
            let fetcher = Fetcher::for_server(&url, HeaderMap::new()).await?;
            let http = FaultyHttp::new(fetcher, url.clone(), Arc::clone(faults), identity.client_id.clone());
            state.flow = Some(Flow::new(http, url, identity, Default::default()));
        }
        let flow = state.flow.as_mut().expect("just made");
        flow.http.challenge = challenge.clone();
        // If the refreshed token is refused too, the authorization server may have changed.
        let renewed = match state.grant.as_ref().filter(|_| status == 401 && attempt == 1) {
            Some(grant) => flow.renew(grant).await.ok(),
            None => None,
        };
        let grant = match renewed {
            Some(grant) => grant,
            None => flow.authorize(&challenge, None).await?,
        };

        ensure!(grant.refresh_token.is_some() || !lacks(Behaviour::RefreshOptional), "there is no refresh token");
        let token = grant.refresh_token.as_ref().filter(|_| lacks(Behaviour::AccessTokenOnly));
        let token = token.unwrap_or(&grant.access_token);
        if lacks(Behaviour::BearerHeader) {
            self.line.target = format!("{}?access_token={token}", self.line.target.split('?').next().unwrap_or(""));
        } else {
            self.line.headers.insert(AUTHORIZATION, HeaderValue::try_from(format!("Bearer {token}"))?);
        }
        state.grant = Some(grant);
        Ok(())
    }
}
