//! The reference client as an OAuth client: the flow that mcproof itself logs in with, and when to run it.

use std::sync::{Arc, mpsc};

use anyhow::{Context, Result, ensure};
use http::header::AUTHORIZATION;
use http::{HeaderMap, HeaderValue};
use serde_json::{Value, json};

use super::Client;
use super::session::Session;
use crate::oauth::jwt::Key;
use crate::oauth::{Conduct, Duty, Flow, Grant, Identity, Web};
use crate::reference::tamper::Piece;
use crate::wire::Challenge;

/// Nothing listens there: the client reads the redirect itself.
const REDIRECT_URI: &str = "http://localhost:3000/callback";
/// Nothing is there either, and no authorization server of mcproof's fetches it.
const DOCUMENT: &str = "https://mcproof.invalid/client.json";
const MOST_ATTEMPTS: usize = 2;
/// Where a client that lacks a limit is stopped all the same.
const RUNAWAY_ATTEMPTS: usize = 12;

#[derive(Default)]
pub struct Authorization {
    /// What the client was told of itself.
    context: Value,
    /// The status and the challenge of the last refusal, until it is dealt with.
    pub refusal: Option<(u16, Challenge)>,
    flow: Option<Flow>,
    grant: Option<Grant>,
}

impl Authorization {
    pub fn new(context: Value) -> Self {
        Self { context, ..Self::default() }
    }

    fn identity(&self) -> Result<Identity> {
        let text = |name: &str| self.context[name].as_str().map(str::to_owned);
        let is_machine = text("name").is_some_and(|scenario| scenario.contains("client-credentials"));
        Ok(Identity {
            client_id: text("client_id"),
            secret: text("client_secret"),
            key: text("private_key_pem").as_deref().map(Key::from_pem).transpose()?,
            issuer: text("issuer"),
            document: Some(DOCUMENT.to_owned()),
            redirect_uri: (!is_machine).then(|| REDIRECT_URI.to_owned()),
            scopes: Vec::new(),
        })
    }
}

impl Client {
    /// Faults see what goes to an authorization server as the message `{endpoint, params}`.
    fn conduct(&self) -> Conduct {
        let tamper = Arc::clone(&self.tamper);
        let edit = move |endpoint: &str, params: Value| {
            let (sender, pieces) = mpsc::channel();
            tamper.unprompted().sink(move |piece| _ = sender.send(piece))(
                json!({"endpoint": endpoint, "params": params}),
            );
            let Ok(Piece::Message(sent)) = pieces.try_recv() else { return Value::Null };
            serde_json::from_slice::<Value>(&sent.bytes).unwrap_or_default()["params"].clone()
        };
        let waived = self.tamper.waived().iter().filter_map(|name| name.parse().ok()).collect();
        Conduct { waived, edit: Some(Arc::new(edit)) }
    }
}

impl Session<'_> {
    /// Gets a token that meets a refusal. `attempt` counts the refusals of one request.
    pub async fn authorize(&mut self, (status, challenge): (u16, Challenge), attempt: usize) -> Result<()> {
        let (state, conduct) = (&mut self.authorization, self.client.conduct());
        let most = if conduct.owes(Duty::RetryLimit) { MOST_ATTEMPTS } else { RUNAWAY_ATTEMPTS };
        ensure!(attempt <= most, "the server takes no token");
        let wants_more = challenge.param("error") == Some("insufficient_scope") && conduct.owes(Duty::StepUp);
        ensure!(status == 401 || wants_more, "the server forbids it");
        if state.flow.is_none() {
            let url = self.host.address.http_url().context("OAuth needs HTTP")?;
            let web = Web::around(&url, HeaderMap::new()).await?;
            let flow = Flow::new(web, url, state.identity()?, Default::default());
            state.flow.insert(flow).conduct = conduct.clone();
        }
        let flow = state.flow.as_mut().expect("just made");
        // If the refreshed token is refused too, the authorization server may have changed.
        let renewed = match state.grant.as_ref().filter(|_| status == 401 && attempt == 1) {
            Some(grant) => flow.renew(grant).await.ok(),
            None => None,
        };
        let grant = match renewed {
            Some(grant) => grant,
            None => flow.authorize(&challenge).await?,
        };
        ensure!(grant.refresh_token.is_some() || conduct.owes(Duty::RefreshOptional), "there is no refresh token");
        let token =
            if conduct.owes(Duty::AccessTokenOnly) { Some(&grant.access_token) } else { grant.refresh_token.as_ref() };
        let token = token.context("there is no token")?;
        match conduct.owes(Duty::BearerHeader) {
            true => _ = self.line.headers.insert(AUTHORIZATION, HeaderValue::try_from(format!("Bearer {token}"))?),
            false => {
                self.line.target = format!("{}?access_token={token}", self.line.target.split('?').next().unwrap_or(""))
            }
        }
        state.grant = Some(grant);
        Ok(())
    }
}
