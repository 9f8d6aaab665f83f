//! The reference client as an OAuth client: the flow that mcproof itself logs in with, and when to run it.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use http::header::AUTHORIZATION;
use http::{HeaderMap, HeaderValue};
use serde_json::Value;

use super::oauth_faults::{Behaviour, FaultyHttp};
use crate::extension;
use crate::oauth::jwt::Key;
use crate::oauth::{Fetcher, Flow, Grant, Identity};
use crate::reference::fault::Injector;
use crate::transport::Host;
use crate::wire::Challenge;

/// Nothing listens there: the client reads the redirect itself.
const REDIRECT_URI: &str = "http://localhost:3000/callback";
/// Nothing is there either, and no authorization server of mcproof's fetches it.
const DOCUMENT: &str = "https://mcproof.invalid/client.json";
const MAX_ATTEMPTS: usize = 2;
/// The limit when a fault has disabled the usual one.
const RUNAWAY_ATTEMPTS: usize = 12;

pub type ClientFlow = Flow<FaultyHttp>;

#[derive(Default)]
pub struct Authorization {
    /// The credentials and the name of the scenario.
    context: Value,
    flow: Option<ClientFlow>,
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

    /// Gets a token in answer to HTTP 401 or 403, and has it sent from now on. `attempt` counts the refusals of one request.
    pub async fn authorize(
        &mut self,
        host: &Host,
        faults: &Arc<Injector>,
        (status, mut challenge): (u16, Challenge),
        attempt: usize,
    ) -> Result<()> {
        let lacks = |behaviour: Behaviour| behaviour.is_disabled(faults);
        let limit = if lacks(Behaviour::RetryLimit) { RUNAWAY_ATTEMPTS } else { MAX_ATTEMPTS };
        ensure!(attempt <= limit, "the server accepts none of the tokens");
        let needs_scope = challenge.param("error") == Some("insufficient_scope") && !lacks(Behaviour::StepUp);
        ensure!(status == 401 || needs_scope, "the server forbids it");
        if lacks(Behaviour::ResourceMetadata) || lacks(Behaviour::AnnouncedMetadata) {
            challenge.params.remove("resource_metadata");
        }

        if self.flow.is_none() {
            let url = host.address.http_url().context("OAuth needs HTTP")?;
            let identity = self.identity(lacks)?;
            let fetcher = Fetcher::for_server(&url, HeaderMap::new()).await?;
            let http = FaultyHttp::new(fetcher, url.clone(), Arc::clone(faults), identity.client_id.clone());
            let flow = self.flow.insert(Flow::new(http, url, identity, Default::default()));
            flow.signer = extension::ALL.iter().find_map(|extension| extension.client_signer(&challenge, faults));
            if let Some(signer) = &flow.signer {
                host.headers.sign_with(Arc::clone(signer));
            }
        }
        let flow = self.flow.as_mut().expect("just made");
        flow.http.challenge = challenge.clone();
        // If the refreshed token is refused too, the authorization server may have changed.
        let renewed = match self.grant.as_ref().filter(|_| status == 401 && attempt == 1) {
            Some(grant) => flow.renew(grant).await.ok(),
            None => None,
        };
        let grant = match renewed {
            Some(grant) => grant,
            None => get_token(flow, &challenge, &self.context, faults).await?,
        };

        ensure!(grant.refresh_token.is_some() || !lacks(Behaviour::RefreshOptional), "there is no refresh token");
        let token = grant.refresh_token.as_ref().filter(|_| lacks(Behaviour::AccessTokenOnly));
        let token = token.unwrap_or(&grant.access_token);
        host.headers.set(AUTHORIZATION, HeaderValue::try_from(format!("{} {token}", grant.scheme))?);
        self.grant = Some(grant);
        Ok(())
    }
}

/// By the grant of an extension that the context is for, or else by the usual one.
async fn get_token(flow: &mut ClientFlow, challenge: &Challenge, context: &Value, faults: &Injector) -> Result<Grant> {
    for extension in extension::ALL {
        if let Some(grant) = extension.get_token(flow, challenge, context, faults) {
            return grant.await;
        }
    }
    flow.authorize(challenge, None).await
}
