//! An authorization server that approves every request at once. Servers under test are told to trust it, and clients
//! under test are sent to it.

mod endpoints;
mod exchange;

use std::sync::Arc;

use http::StatusCode;
use serde_json::json;
use tokio_util::task::AbortOnDropHandle;

use endpoints::JWKS;
pub use endpoints::{ISSUER, Issuer, JWT_BEARER};
pub use exchange::{Exchange, Outcome, Policy, Requirement};

use super::discovery::{OAUTH, OPENID};
use super::jwt::Key;
use super::params::{decode_form, decode_query};
use crate::transport::listen::Listener;
use crate::transport::listen::http::{Body, Request, Response, response, serve};
use crate::wire::header;

impl Issuer {
    /// Serves on a free loopback port until the handle is dropped.
    pub async fn start(key: Option<Key>) -> std::io::Result<(Arc<Self>, AbortOnDropHandle<()>)> {
        // An identifier with a path is spelled alike by every library. One without gains a slash in some.
        let listener = Listener::bind("http://127.0.0.1:0/issuer").await?;
        let issuer = Arc::new(Self::new(listener.address().to_owned()).with_key(key));
        let served = Arc::clone(&issuer);
        let serving = tokio::spawn(serve(listener, move |request| {
            let answer = served.handle(&request, &Policy::default()).as_ref().map(Exchange::response);
            std::future::ready(answer.unwrap_or_else(not_found))
        }));
        Ok((issuer, AbortOnDropHandle::new(serving)))
    }

    /// Answers a request, if it is for one of its endpoints.
    pub fn handle(&self, request: &Request, policy: &Policy) -> Option<Exchange> {
        self.handle_with(request, policy, |exchange| self.token(exchange, request.headers(), policy))
    }

    /// The same, with another token endpoint.
    pub fn handle_with(
        &self,
        request: &Request,
        policy: &Policy,
        token: impl FnOnce(&mut Exchange) -> Outcome,
    ) -> Option<Exchange> {
        let path = request.uri().path();
        let own_path = self.url.match_indices('/').nth(2).map_or("", |(at, _)| &self.url[at..]);
        let params = match header::media_type(request.headers()).as_deref() {
            _ if request.method() == http::Method::GET => decode_query(request.uri().query()),
            Some(header::JSON) => serde_json::from_slice(request.body()).unwrap_or_default(),
            _ => decode_form(request.body()),
        };
        let usual_places = [OAUTH, OPENID].map(|name| [format!("{name}{own_path}"), format!("{own_path}{name}")]);
        let places = policy.metadata_at.as_deref().unwrap_or(usual_places.as_flattened());
        let endpoint = match (request.method().as_str(), path.strip_prefix(own_path)) {
            ("GET", _) if places.iter().any(|place| place == path) => "metadata",
            ("GET", Some(JWKS)) => "jwks",
            ("GET", Some("/authorize")) => "authorize",
            ("POST", Some("/register")) => "register",
            ("POST", Some("/token")) => "token",
            ("POST", Some("/introspect")) => "introspect",
            _ => return None,
        };
        let mut exchange = Exchange { endpoint, params, ..Exchange::default() };
        let outcome = match endpoint {
            "metadata" => Ok(self.metadata(policy)),
            "jwks" => Ok(json!({"keys": [self.key().jwk]})),
            "authorize" => self.authorize(&mut exchange, policy),
            "register" => self.register_dynamically(&mut exchange, policy),
            "token" => token(&mut exchange),
            _ => Ok(self.introspect(&exchange.params)),
        };
        exchange.body = outcome.unwrap_or_else(|error| {
            exchange.status =
                if error == "invalid_client" { StatusCode::UNAUTHORIZED } else { StatusCode::BAD_REQUEST };
            json!({"error": error})
        });
        Some(exchange)
    }
}

pub fn not_found() -> Response {
    response(StatusCode::NOT_FOUND, Body::default())
}

/// A refusal whose challenge has those of the parameters that have a value.
pub fn challenge(status: StatusCode, scheme: &str, params: &[(&str, Option<&str>)]) -> Response {
    let params: Vec<_> = params.iter().filter_map(|(name, value)| Some(format!("{name}={:?}", (*value)?))).collect();
    let header = format!("{scheme} {}", params.join(", ")).parse().expect("control characters are escaped");
    let mut response = response(status, Body::default());
    response.headers_mut().insert(http::header::WWW_AUTHENTICATE, header);
    response
}
