//! What cases know of how a server is protected, and the steps that forge a token or visit its authorization server.

use futures_util::future::join_all;
use http::HeaderMap;
use http::header::AUTHORIZATION;
use serde_json::{Value, json};
use url::Url;

use super::Stop;
use super::judge::Seen;
use super::state::Scene;
use crate::case::template::overlay;
use crate::case::{Fetch, Mint, Signature, Step};
use crate::oauth::discovery::{self, absolute};
use crate::oauth::{self, Door, Grant, Miss, Page, Session, jwt};
use crate::run::server::round::Round;
use crate::transport::listen::is_loopback;
use crate::verdict::Evidence;
use crate::wire::{Body, Event, RequestHead, ResponseHead, Side, header};

/// How many of a server's authorization servers are examined.
const MOST_ISSUERS: usize = 4;
const NEEDS_ISSUER: &str = "it takes forged tokens; launch the server so that it trusts the issuer {issuer}";

impl From<Miss> for Stop {
    fn from(miss: Miss) -> Self {
        Self::untested(miss)
    }
}

impl Round<'_> {
    /// None for a server that has served mcproof without a token, which needs no further request to tell.
    async fn door(&self) -> Result<Option<&Door>, Stop> {
        if self.examination.is_admitted() && !self.host.headers.get().contains_key(AUTHORIZATION) {
            return Ok(None);
        }
        Ok(Some(self.examination.client.access.door(self.host).await?))
    }
}

/// The fact `$auth`.
pub async fn protection(round: &Round<'_>) -> Result<Value, Stop> {
    let (headers, examination) = (round.host.headers.get(), round.examination);
    let Some(door) = round.door().await? else {
        return Ok(json!({"protected": false, "open": headers.is_empty()}));
    };
    let refuses = matches!(door.status.as_u16(), 401 | 403);
    let token = header::text(&headers, AUTHORIZATION.as_str()).and_then(|value| value.strip_prefix("Bearer "));
    let mut fact = json!({
        "protected": refuses || door.resource.is_ok(),
        "open": door.status.is_success(),
        "bearer": door.challenge.is_some() || door.resource.is_ok(),
        "status": door.status.as_u16(),
        "challenge": door.challenge,
        "admitted": examination.is_admitted(),
        "opening": examination.revision.opening_method(),
        "url": discovery::canonical(&door.url),
        "token": token,
        "hour-ago": oauth::now() - 3600,
        "in-an-hour": oauth::now() + 3600,
        "resource": document(&door.resource),
    });
    if let Ok(page) = &door.resource {
        let resource = page.json["resource"].as_str().unwrap_or_default();
        fact["resource"]["covers"] = discovery::covers(resource, &door.url).into();
        fact["resource"]["elsewhere"] = Url::parse(resource).is_ok_and(|url| url.origin() != door.url.origin()).into();
    }
    fact.as_object_mut().expect("an object").retain(|_, value| !value.is_null());
    Ok(fact)
}

/// A metadata document, or why there is none.
fn document(found: &Result<Page, Miss>) -> Value {
    match found {
        Ok(page) => json!({"url": page.url.as_str(), "type": header::media_type(&page.headers), "metadata": page.json}),
        Err(Miss::Absent(why)) => json!({"absent": why}),
        Err(unknown) => json!({"unknown": unknown.to_string()}),
    }
}

/// The fact `$issuers`: the server's authorization servers, other than mcproof's own.
pub async fn issuers(round: &Round<'_>) -> Result<Value, Stop> {
    let Some(door) = round.door().await? else { return Ok(json!([])) };
    let own = round.examination.client.access.issuer().map(|issuer| issuer.url.as_str());
    let origin = door.url.origin().ascii_serialization();
    let names: Vec<_> = match &door.resource {
        Ok(page) => oauth::strings(&page.json["authorization_servers"]).filter(|name| Some(*name) != own).collect(),
        // In 2025-03-26 a server is its own authorization server.
        Err(_) => vec![&origin],
    };
    let examine = async |name: &str| {
        let found = discovery::first(&door.web, &discovery::issuer_urls(&absolute(name).ok()?)).await;
        let metadata = found.as_ref().ok().and_then(|page| page.json.as_object()).into_iter().flatten();
        let endpoints = metadata.filter(|(name, _)| name.ends_with("_endpoint") || *name == "jwks_uri");
        let endpoints = endpoints.filter_map(|(member, url)| Some((member.as_str(), url.as_str()?)));
        let place = |(member, url): (&str, &str)| json!({"subject": member, "url": url, "local": door.web.zone == oauth::Zone::Loopback && is_loopback(url)});
        let mut fact = document(&found);
        fact["endpoints"] = [("issuer", name)].into_iter().chain(endpoints).map(place).collect();
        (fact["issuer"], fact["listed"]) = (name.into(), door.resource.is_ok().into());
        (door.resource.is_ok() || found.is_ok()).then_some(fact)
    };
    Ok(join_all(names.into_iter().take(MOST_ISSUERS).map(examine)).await.into_iter().flatten().collect())
}

/// The fact `$login`: how mcproof got its token from an authorization server, as a list of one or none.
pub fn login(round: &Round<'_>) -> Value {
    let fact = |Session { grant, refreshed, redirect_uri }: &Session| {
        let rotation = |new: &Grant| if new.refresh_token == grant.refresh_token { "the same" } else { "a new one" };
        json!({
            "client_id": grant.client_id(),
            "redirect_uri": redirect_uri,
            "lifetime": grant.lifetime.map(|lifetime| lifetime.as_secs()),
            "iss": grant.response["iss"],
            "refreshed": refreshed.as_ref().map(rotation),
            "metadata": grant.metadata(),
        })
    };
    round.examination.client.access.session().into_iter().map(fact).collect()
}

impl Scene<'_> {
    /// The reply has the `token` and its `claims`.
    pub(super) async fn mint(&mut self, step: &Step, mint: &Mint) -> Result<(), Stop> {
        let client = self.stage.round.examination.client;
        let key = client.access.issuer().ok_or_else(|| Stop::untested(NEEDS_ISSUER))?.key();
        let mut claims = client.access.claims(self.stage.round.host).await.map_err(Stop::untested)?;
        mint.claims.iter().for_each(|changes| overlay(&mut claims, self.fill(changes)));
        let token = match mint.signature {
            Signature::Genuine => key.sign(&claims),
            Signature::Foreign => key.impostor().sign(&claims),
            Signature::None => jwt::unsigned(&claims),
        };
        client.secrets.add(&token);
        self.conclude(step, Seen::Value(Some(json!({"token": token, "claims": claims}))), None)
    }

    /// The reply has the `status`, the `json` of the body, and the `redirect`, which is not followed.
    pub(super) async fn fetch(&mut self, step: &Step, fetch: &Fetch) -> Result<(), Stop> {
        let web = &self.stage.round.examination.client.access.door(self.stage.round.host).await?.web;
        let query = fetch.query.as_ref().map_or(Value::Null, |query| self.value(query));
        let url = oauth::with_query(absolute(&self.text(&fetch.url))?, &query);
        let (method, page) = match &fetch.form {
            Some(form) => (http::Method::POST, web.post_form(&url, HeaderMap::new(), &self.value(form)).await?),
            None => (http::Method::GET, web.visit(&url).await?),
        };
        if page.status.is_server_error() || page.status == http::StatusCode::TOO_MANY_REQUESTS {
            return Err(Stop::untested(format!(
                "the authorization server answered with HTTP {}",
                page.status.as_u16()
            )));
        }
        let mut reply = json!({"status": page.status.as_u16(), "json": page.json});
        if let Some(next) = page.location() {
            let params = oauth::decode_form(next.query().unwrap_or_default().as_bytes());
            reply["redirect"] = json!({"to": &next[..url::Position::AfterPath], "params": params});
        }
        self.last = self.describe(step, || format!("{method} {}", url.path()));
        let request = RequestHead { method, target: url.into(), headers: HeaderMap::new() };
        let response = ResponseHead { status: page.status, headers: page.headers };
        let events = [(Side::Client, Body::Request(request.into())), (Side::Server, Body::Response(response.into()))];
        let events = events.map(|(from, body)| Event::new(Default::default(), from, None, body));
        self.stage.played.borrow_mut().last = Some((self.last.clone(), Evidence::of(&events, None)));
        self.conclude(step, Seen::Value(Some(reply)), None)
    }
}
