//! The steps that forge a token or visit an authorization server.

use http::HeaderMap;
use serde_json::{Value, json};

use super::replies::Reply;
use super::state::ServerRole;
use crate::case::template::overlay;
use crate::case::{Fetch, Mint, Signature, Step};
use crate::oauth::discovery::absolute;
use crate::oauth::{Fetch as _, Request, jwt, params};
use crate::run::outcome::Abort;
use crate::verdict::Evidence;
use crate::wire::{Body, Event, RequestHead, ResponseHead, Side};

const NEEDS_ISSUER: &str = "it takes forged tokens; launch the server so that it trusts the issuer {issuer}";

impl ServerRole<'_> {
    /// The reply has the `token` and its `claims`.
    pub(super) async fn mint(&mut self, step: &Step, mint: &Mint) -> Result<(), Abort> {
        let client = self.state.round.client();
        let key = client.access.issuer().ok_or_else(|| Abort::untested(NEEDS_ISSUER))?.key();
        let mut claims = client.access.claims(self.state.round.host).await.map_err(Abort::untested)?;
        mint.claims.iter().for_each(|changes| overlay(&mut claims, self.scope.variables.fill(changes)));
        let token = match mint.signature {
            Signature::Genuine => key.sign(&claims),
            Signature::Foreign => key.forge(&key.header("JWT"), &claims),
            Signature::None => jwt::unsigned(&claims),
        };
        client.secrets.add(&token);
        self.judge(step, Reply::Value(Some(json!({"token": token, "claims": claims}))), None)
    }

    /// The reply has the `status`, the `json` of the body, and the `redirect`, which is not followed.
    pub(super) async fn fetch(&mut self, step: &Step, fetch: &Fetch) -> Result<(), Abort> {
        let http = &self.state.round.client().access.resource_server(self.state.round.host).await?.http;
        let query = fetch.query.as_ref().map_or(Value::Null, |query| self.scope.variables.value(query));
        let url = params::with_query(absolute(&self.scope.variables.text(&fetch.url))?, &query);
        let (method, page) = match &fetch.form {
            Some(form) => {
                (http::Method::POST, http.send(Request::form(url.clone(), self.scope.variables.value(form))).await?)
            }
            None => (http::Method::GET, http.send(Request::get(url.clone())).await?),
        };
        if page.status.is_server_error() || page.status == http::StatusCode::TOO_MANY_REQUESTS {
            return Err(Abort::untested(format!(
                "the authorization server answered with HTTP {}",
                page.status.as_u16()
            )));
        }
        let mut reply = json!({"status": page.status.as_u16(), "json": page.json});
        if let Some(next) = page.location() {
            let params = params::decode_query(next.query());
            reply["redirect"] = json!({"to": &next[..url::Position::AfterPath], "params": params});
        }
        self.describe(step, || format!("{method} {}", url.path()));
        let request = RequestHead { method, target: url.into(), headers: HeaderMap::new() };
        let response = ResponseHead { status: page.status, headers: page.headers };
        let events = [(Side::Client, Body::Request(request.into())), (Side::Server, Body::Response(response.into()))];
        let events = events.map(|(from, body)| Event::new(Default::default(), from, None, body));
        *self.state.last_sent.borrow_mut() = Some((self.last.clone(), Evidence::of(&events, None)));
        self.judge(step, Reply::Value(Some(reply)), None)
    }
}
