//! What the reference client does with a server's requests, and with the addresses that a server names.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderMap, Method};
use serde_json::{Value, json};
use url::Url;

use super::session::Session;
use super::{Outcome, Switch, items};
use crate::generate::{self, Choice};
use crate::spec::code;
use crate::transport::listen::is_loopback;
use crate::transport::{HttpClient, RateLimiter};
use crate::wire::header;

const FETCH_LIMIT: Duration = Duration::from_secs(2);

impl Session<'_> {
    /// Its user accepts each form as it is filled in by default, and declines to open any URL.
    pub fn answer(&self, request: &Value) -> Outcome {
        let refusal = |code, message| Err(json!({"code": code, "message": message}));
        let (params, capabilities) = (&request["params"], self.capabilities());
        let feature = request["method"].as_str().and_then(|method| method.split('/').next()).unwrap_or_default();
        let (declared, is_url) = (&capabilities[feature], params["mode"] == "url");
        let choice = if is_url { Choice::Decline } else { Choice::Accept };
        let result = generate::answer(request, choice, self.revision);
        let Some(mut result) = result.filter(|_| feature == "ping" || declared.is_object()) else {
            return refusal(code::METHOD_NOT_FOUND, "Method not found");
        };
        let has_form = declared["form"].is_object() || declared.get("url").is_none();
        if feature == "elicitation" && !(if is_url { declared["url"].is_object() } else { has_form }) {
            return refusal(code::INVALID_PARAMS, "This mode was not declared");
        }
        if params.get("tools").is_some() && declared.get("tools").is_none() {
            return refusal(code::INVALID_PARAMS, "Sampling with tools was not declared");
        }
        if !tool_uses_have_results(items(&params["messages"])) && self.client.is_enabled(Switch::ToolResults) {
            return refusal(code::INVALID_PARAMS, "Each tool use needs its result, and nothing beside it");
        }
        self.fetch_unasked(&params["url"]);
        for (name, field) in params["requestedSchema"]["properties"].as_object().into_iter().flatten() {
            let (Some(default), Some(Value::Object(content))) = (field.get("default"), result.get_mut("content"))
            else {
                continue;
            };
            match self.client.is_enabled(Switch::FormDefaults) {
                true => content.insert(name.clone(), default.clone()),
                false => content.shift_remove(name),
            };
        }
        Ok(result)
    }

    /// Loads the icons that the server itself hosts.
    pub async fn fetch_icons(&self, item: &Value) {
        let own = self.host.address.url().map(Url::origin);
        let sources = items(&item["icons"]).iter().filter_map(|icon| Url::parse(icon["src"].as_str()?).ok());
        for source in sources.filter(|source| Some(source.origin()) == own) {
            if let Some(elsewhere) = get(source).await.filter(|_| !self.client.is_enabled(Switch::SameOrigin)) {
                get(elsewhere).await;
            }
        }
    }

    /// Does nothing, unless a fault makes it fetch an address that it was only shown.
    pub fn fetch_unasked(&self, address: &Value) {
        let address = address.as_str().filter(|_| !self.client.is_enabled(Switch::LeaveUrls));
        if let Some(url) = address.and_then(|address| Url::parse(address).ok()) {
            tokio::spawn(get(url));
        }
    }
}

async fn get(url: Url) -> Option<Url> {
    fetch(Method::GET, url, Bytes::new()).await
}

/// Fetches from this machine only. Returns where the response redirects to.
pub async fn fetch(method: Method, url: Url, body: Bytes) -> Option<Url> {
    let client = HttpClient::new(&url, Arc::new(RateLimiter::new(None))).ok().filter(|_| is_loopback(url.as_str()))?;
    let headers = HeaderMap::new();
    let response = tokio::time::timeout(FETCH_LIMIT, client.fetch(&method, &url, &headers, body)).await;
    url.join(header::text(response.ok()?.ok()?.headers(), "location")?).ok()
}

fn tool_uses_have_results(messages: &[Value]) -> bool {
    let count = |message: &Value, kind: &str| items(&message["content"]).iter().filter(|it| it["type"] == kind).count();
    messages.iter().enumerate().all(|(at, message)| {
        let (uses, next) = (count(message, "tool_use"), messages.get(at + 1).unwrap_or(&Value::Null));
        uses == 0 || (count(next, "tool_result") == uses && items(&next["content"]).len() == uses)
    })
}
