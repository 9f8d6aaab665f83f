//! What cases know of how a server is protected.

use futures_util::future::join_all;
use http::header::AUTHORIZATION;
use serde_json::{Value, json};
use url::Url;

use crate::oauth::discovery::{self, absolute};
use crate::oauth::{self, CompletedLogin, FetchError, Fetched, Grant, ResourceServer, jwt, params};
use crate::run::outcome::Abort;
use crate::run::server::round::Round;
use crate::transport::listen::is_loopback;
use crate::wire::header;

/// How many of a server's authorization servers are examined.
const MOST_ISSUERS: usize = 4;

impl From<FetchError> for Abort {
    fn from(error: FetchError) -> Self {
        Self::untested(error)
    }
}

impl Round<'_> {
    /// None for a server that has served mcproof without a token, which needs no further request to tell.
    async fn resource_server(&self) -> Result<Option<&ResourceServer>, Abort> {
        if !self.run.opening.is_null() && !self.host.headers.get().contains_key(AUTHORIZATION) {
            return Ok(None);
        }
        Ok(Some(self.client().access.resource_server(self.host).await?))
    }
}

/// The fact `$auth`.
pub async fn protection(round: &Round<'_>) -> Result<Value, Abort> {
    let headers = round.host.headers.get();
    let Some(server) = round.resource_server().await? else {
        return Ok(json!({"protected": false, "open": headers.is_empty()}));
    };
    let refuses = matches!(server.status.as_u16(), 401 | 403);
    let token = header::token(&headers).map(|(_, token)| token);
    let mut fact = json!({
        "protected": refuses || server.metadata.is_ok(),
        "open": server.status.is_success(),
        "bearer": server.challenge.is_some() || server.metadata.is_ok(),
        "status": server.status.as_u16(),
        "challenge": server.challenge,
        "admitted": !round.run.opening.is_null(),
        "opening": round.revision().opening_method(),
        "url": discovery::canonical(&server.url),
        "token": token,
        "scheme": round.host.headers.scheme(),
        "hour-ago": jwt::now() - 3600,
        "in-an-hour": jwt::now() + 3600,
        "resource": document(&server.metadata),
    });
    if let Ok(page) = &server.metadata {
        let resource = page.json["resource"].as_str().unwrap_or_default();
        fact["resource"]["covers"] = discovery::covers(resource, &server.url).into();
        fact["resource"]["elsewhere"] =
            Url::parse(resource).is_ok_and(|url| url.origin() != server.url.origin()).into();
    }
    fact.as_object_mut().expect("an object").retain(|_, value| !value.is_null());
    Ok(fact)
}

/// A metadata document, or why there is none.
fn document(found: &Result<Fetched, FetchError>) -> Value {
    match found {
        Ok(page) => json!({"url": page.url.as_str(), "type": header::media_type(&page.headers), "metadata": page.json}),
        Err(FetchError::NotFound(why)) => json!({"absent": why}),
        Err(unknown) => json!({"unknown": unknown.to_string()}),
    }
}

/// The fact `$issuers`: the server's authorization servers, other than mcproof's own.
pub async fn issuers(round: &Round<'_>) -> Result<Value, Abort> {
    let Some(server) = round.resource_server().await? else { return Ok(json!([])) };
    let own = round.client().access.issuer().map(|issuer| issuer.url.as_str());
    let origin = server.url.origin().ascii_serialization();
    let names: Vec<_> = match &server.metadata {
        Ok(page) => params::strings(&page.json["authorization_servers"]).filter(|name| Some(*name) != own).collect(),
        // In 2025-03-26 a server is its own authorization server.
        Err(_) => vec![&origin],
    };
    let examine = async |name: &str| {
        let found = discovery::issuer_metadata(&server.http, absolute(name).ok().map(|_| name)?).await;
        let metadata = found.as_ref().ok().and_then(|page| page.json.as_object()).into_iter().flatten();
        let endpoints = metadata.filter(|(name, _)| name.ends_with("_endpoint") || *name == "jwks_uri");
        let endpoints = endpoints.filter_map(|(member, url)| Some((member.as_str(), url.as_str()?)));
        let place = |(member, url): (&str, &str)| json!({"subject": member, "url": url, "local": server.http.zone == oauth::Zone::Loopback && is_loopback(url)});
        let mut fact = document(&found);
        fact["endpoints"] = [("issuer", name)].into_iter().chain(endpoints).map(place).collect();
        (fact["issuer"], fact["listed"]) = (name.into(), server.metadata.is_ok().into());
        (server.metadata.is_ok() || found.is_ok()).then_some(fact)
    };
    Ok(join_all(names.into_iter().take(MOST_ISSUERS).map(examine)).await.into_iter().flatten().collect())
}

/// The fact `$login`: how mcproof got its token from an authorization server, as a list of one or none.
pub fn login(round: &Round<'_>) -> Value {
    let fact = |CompletedLogin { grant, refreshed, redirect_uri }: &CompletedLogin| {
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
    round.client().access.completed_login().into_iter().map(fact).collect()
}
