//! Loads the URLs that a server names. Nothing is fetched from another machine.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderMap, Method};
use serde_json::Value;
use url::Url;

use super::settings::{Settings, Switch};
use crate::transport::listen::is_loopback;
use crate::transport::{HttpClient, RateLimiter};
use crate::wire::header;
use crate::wire::path::items;

const FETCH_LIMIT: Duration = Duration::from_secs(2);

/// Loads those icons of an item that the server itself hosts.
pub async fn icons(item: &Value, server: &Url, settings: &Settings) {
    let sources = items(&item["icons"]).iter().filter_map(|icon| Url::parse(icon["src"].as_str()?).ok());
    for source in sources.filter(|source| source.origin() == server.origin()) {
        if let Some(redirect) = get(source).await.filter(|_| settings.is_off(Switch::SameOrigin)) {
            get(redirect).await;
        }
    }
}

/// Fetches a URL that must only be shown, if a fault says so.
pub fn if_faulty(url: &Value, settings: &Settings) {
    if let Some(Ok(url)) = url.as_str().filter(|_| settings.is_off(Switch::LeaveUrls)).map(Url::parse) {
        tokio::spawn(get(url));
    }
}

async fn get(url: Url) -> Option<Url> {
    send(Method::GET, url, Bytes::new()).await
}

/// Returns where the response redirects to.
pub async fn send(method: Method, url: Url, body: Bytes) -> Option<Url> {
    let client = HttpClient::new(&url, &Default::default(), Arc::new(RateLimiter::new(None)))
        .ok()
        .filter(|_| is_loopback(url.as_str()))?;
    let headers = HeaderMap::new();
    let response = tokio::time::timeout(FETCH_LIMIT, client.fetch(&method, &url, &headers, body)).await;
    url.join(header::text(response.ok()?.ok()?.headers(), "location")?).ok()
}
