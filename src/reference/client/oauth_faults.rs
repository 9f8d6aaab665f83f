//! Makes the reference client a faulty OAuth client, by changing the HTTP traffic of a flow that is always correct.

use std::sync::{Arc, Mutex, mpsc};

use http::header::{AUTHORIZATION, LOCATION};
use serde_json::{Value, json};
use url::Url;

use crate::oauth::params::{decode_query, encode_form, strings, with_query};
use crate::oauth::{Fetch, FetchError, Fetched, Fetcher, Payload, Request, discovery};
use crate::reference::fault::{Delivery, Injector};
use crate::reference::locked;
use crate::wire::Challenge;

/// What a correct OAuth client does. `docs/authorization.md` says what happens when a fault disables each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Behaviour {
    ResourceMetadata,
    AnnouncedMetadata,
    DiscoveryOrder,
    OpenidDiscovery,
    RootFallback,
    DefaultEndpoints,
    ResourceMatch,
    IssuerMatch,
    PkceSupport,
    PresetCredentials,
    CredentialsPerIssuer,
    ClientSecret,
    ClientDocument,
    DocumentSupport,
    RegistrationRefusal,
    KeepScopes,
    StateCheck,
    IssCheck,
    IssRequired,
    IssExact,
    IssOfErrors,
    IssWelcome,
    IssOptional,
    BearerHeader,
    AccessTokenOnly,
    RefreshOptional,
    StepUp,
    RetryLimit,
}

use Behaviour::*;

impl Behaviour {
    pub fn is_disabled(self, faults: &Injector) -> bool {
        faults.disabled().contains(&self.to_string())
    }
}

pub struct FaultyHttp {
    inner: Fetcher,
    server: Url,
    faults: Arc<Injector>,
    /// The challenge that the flow is answering.
    pub challenge: Challenge,
    seen: Mutex<Seen>,
}

/// What the server and its authorization server really sent.
#[derive(Default)]
struct Seen {
    resource_metadata: Value,
    issuer_metadata: Value,
    registration: Option<Fetched>,
    client_id: Value,
}

impl Fetch for FaultyHttp {
    async fn send(&self, request: Request) -> Result<Fetched, FetchError> {
        let query = decode_query(request.url.query());
        let is_about_issuer =
            [discovery::OAUTH, discovery::OPENID].iter().any(|name| request.url.path().contains(name));
        match &request.payload {
            Some(Payload::Json(body)) => self.register(request.url, body.clone()).await,
            Some(Payload::Form(params)) => self.token(params.clone(), request).await,
            None if query.get("response_type").is_some() => self.authorize(request.url, query).await,
            None if is_about_issuer => self.issuer_metadata(request.url).await,
            None => self.resource_metadata(request.url).await,
        }
    }
}

impl FaultyHttp {
    /// `client_id` is the preset one, if any.
    pub fn new(inner: Fetcher, server: Url, faults: Arc<Injector>, client_id: Option<String>) -> Self {
        let seen = Mutex::new(Seen { client_id: client_id.into(), ..Seen::default() });
        Self { inner, server, faults, challenge: Challenge::default(), seen }
    }

    fn lacks(&self, behaviour: Behaviour) -> bool {
        behaviour.is_disabled(&self.faults)
    }

    async fn resource_metadata(&self, url: Url) -> Result<Fetched, FetchError> {
        if self.lacks(ResourceMetadata) {
            return Ok(not_found(url));
        }
        let is_announced = self.challenge.param("resource_metadata").is_some();
        let url = if is_announced { url } else { self.reorder(url, &discovery::resource_urls(&self.server)) };
        let mut page = self.inner.send(Request::get(url)).await?;
        if page.status.is_success() && page.json.is_object() {
            locked(&self.seen).resource_metadata = page.json.clone();
            if self.lacks(ResourceMatch) {
                page.json["resource"] = discovery::canonical(&self.server).into();
            }
        }
        Ok(page)
    }

    async fn issuer_metadata(&self, url: Url) -> Result<Fetched, FetchError> {
        let described = locked(&self.seen).resource_metadata.clone();
        if self.lacks(RootFallback) && described.is_null() {
            return Err(give_up("the server has no resource metadata"));
        }
        let origin = self.server.origin().ascii_serialization();
        let places = |issuer| discovery::absolute(issuer).map(|url| discovery::issuer_urls(&url)).unwrap_or_default();
        let issuer = strings(&described["authorization_servers"]).find(|issuer| places(issuer).contains(&url));
        let url = self.reorder(url, &places(issuer.unwrap_or(&origin)));
        if self.lacks(OpenidDiscovery) && url.path().contains(discovery::OPENID) {
            return Ok(not_found(url));
        }
        let mut page = self.inner.send(Request::get(url)).await?;
        if page.status.is_success() && page.json.is_object() {
            for (behaviour, member, assumed) in [
                (IssuerMatch, "issuer", json!(issuer.unwrap_or(&origin))),
                (PkceSupport, "code_challenge_methods_supported", json!(["S256"])),
                (DocumentSupport, "client_id_metadata_document_supported", json!(true)),
            ] {
                if self.lacks(behaviour) {
                    page.json[member] = assumed;
                }
            }
            locked(&self.seen).issuer_metadata = page.json.clone();
        }
        Ok(page)
    }

    /// The metadata URL to fetch instead of this one, of those that the flow tries in order.
    fn reorder(&self, url: Url, places: &[Url]) -> Url {
        let swapped = places.iter().zip(places.iter().rev()).find(|(place, _)| **place == url);
        swapped.filter(|_| self.lacks(DiscoveryOrder)).map_or(url, |(_, other)| other.clone())
    }

    async fn register(&self, url: Url, body: Value) -> Result<Fetched, FetchError> {
        let earlier = locked(&self.seen).registration.clone();
        if let Some(earlier) = earlier.filter(|_| self.lacks(CredentialsPerIssuer)) {
            return Ok(earlier);
        }
        let mut page = self.inner.send(Request::json(url, self.outgoing("register", body)?)).await?;
        if self.lacks(RegistrationRefusal) && page.json["client_id"].is_null() {
            page.json = json!({"client_id": "made-up"});
        }
        let mut seen = locked(&self.seen);
        seen.client_id = page.json["client_id"].clone();
        Ok(seen.registration.insert(page).clone())
    }

    async fn authorize(&self, mut url: Url, asked: Value) -> Result<Fetched, FetchError> {
        let mut params = asked.clone();
        if self.lacks(KeepScopes) && !self.challenge.scopes.is_empty() {
            params["scope"] = self.challenge.scopes.join(" ").into();
        }
        let sent = self.outgoing("authorize", params)?;
        url.set_query(Some(&encode_form(&sent)));
        let mut page = self.inner.send(Request::get(url)).await?;
        let Some(location) = page.location() else { return Ok(page) };

        // The flow expects its own redirect URI and state, whatever a fault sent in their place.
        let mut response = decode_query(location.query());
        if self.lacks(StateCheck) || response["state"] == sent["state"] {
            response["state"] = asked["state"].clone();
        }
        response["iss"] = self.judge_iss(&response)?;
        let back = discovery::absolute(asked["redirect_uri"].as_str().unwrap_or_default())?;
        page.headers.insert(LOCATION, with_query(back, &response).as_str().parse().expect("a URL is header text"));
        Ok(page)
    }

    /// The `iss` to show the flow: the right one, wherever this client does not notice a wrong one.
    fn judge_iss(&self, response: &Value) -> Result<Value, FetchError> {
        let expected = locked(&self.seen).issuer_metadata["issuer"].clone();
        let as_url = |iss: &Value| Url::parse(iss.as_str()?).ok();
        let iss = &response["iss"];
        if self.lacks(if iss.is_null() { IssOptional } else { IssWelcome }) {
            return Err(give_up("the iss of the authorization response is not as expected"));
        }
        let is_overlooked = self.lacks(IssCheck)
            || (self.lacks(IssOfErrors) && response["error"].is_string())
            || (self.lacks(IssRequired) && iss.is_null())
            || (self.lacks(IssExact) && as_url(iss) == as_url(&expected));
        Ok(if is_overlooked { expected } else { iss.clone() })
    }

    async fn token(&self, mut params: Value, mut request: Request) -> Result<Fetched, FetchError> {
        if self.lacks(ClientSecret) {
            if request.headers.remove(AUTHORIZATION).is_some() {
                params["client_id"] = locked(&self.seen).client_id.clone();
            }
            for name in ["client_secret", "client_assertion", "client_assertion_type"] {
                params[name] = Value::Null;
            }
        }
        let payload = Some(Payload::Form(self.outgoing("token", params)?));
        self.inner.send(Request { payload, ..request }).await
    }

    /// What is really sent to an endpoint. Faults see it as the message `{endpoint, params}`.
    fn outgoing(&self, endpoint: &str, mut params: Value) -> Result<Value, FetchError> {
        let seen = locked(&self.seen);
        if self.lacks(DefaultEndpoints) && seen.issuer_metadata.is_null() {
            return Err(give_up("the authorization server has no metadata"));
        }
        if self.lacks(ResourceMatch) && params["resource"].is_string() && !seen.resource_metadata.is_null() {
            params["resource"] = seen.resource_metadata["resource"].clone();
        }
        let (sender, deliveries) = mpsc::channel();
        let sink = self.faults.unprompted().sink(move |delivery| _ = sender.send(delivery));
        sink(json!({"endpoint": endpoint, "params": params}));
        let Ok(Delivery::Message(sent)) = deliveries.try_recv() else { return Ok(Value::Null) };
        Ok(serde_json::from_slice::<Value>(&sent.bytes).unwrap_or_default()["params"].clone())
    }
}

/// The answer to a request that this client never makes.
fn not_found(url: Url) -> Fetched {
    Fetched { url, status: http::StatusCode::NOT_FOUND, headers: Default::default(), json: Value::Null }
}

fn give_up(reason: &str) -> FetchError {
    FetchError::Unreachable(reason.to_owned())
}
