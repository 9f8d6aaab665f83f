//! A server and its authorization server on two loopback origins, which record what they are sent.

use std::sync::{Arc, Mutex};

use http::StatusCode;
use mcproof::internals::oauth::issuer::{Exchange, Issuer, Policy};
use mcproof::internals::oauth::jwt;
use mcproof::internals::reference::Mock;
use mcproof::internals::transport::listen::Listener;
use mcproof::internals::transport::listen::http::{Request, Response, response, serve};
use mcproof::internals::wire::header;
use serde_json::{Value, json};
use tokio::runtime::Builder;
use tokio_util::sync::{CancellationToken, DropGuard};

pub const CLIENT_ID: &str = "machine";
pub const CLIENT_SECRET: &str = "quokka:marzipan+trombone";

pub struct Site {
    pub url: String,
    pub issuer: Arc<Issuer>,
    requests: Arc<Mutex<Vec<Value>>>,
    _serving: DropGuard,
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

pub fn redirect(location: &str) -> Response {
    Exchange { status: StatusCode::TEMPORARY_REDIRECT, location: Some(location.to_owned()), ..Exchange::default() }
        .response()
}

impl Site {
    pub fn open() -> Self {
        Self::start(None, |_| None)
    }

    /// `special` may answer any request at either origin.
    pub fn protected(policy: Policy, special: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static) -> Self {
        Self::start(Some(policy), special)
    }

    fn start(policy: Option<Policy>, special: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let listeners = [(); 2].map(|()| runtime.block_on(Listener::bind("http://127.0.0.1:0")).unwrap());
        let url = format!("{}mcp", listeners[0].address());
        let issuer = Arc::new(Issuer::new(listeners[1].address().trim_end_matches('/').to_owned()));
        issuer.register(json!({"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET}));
        let (requests, stop) = (Arc::new(Mutex::new(Vec::new())), CancellationToken::new());

        let (server, metadata) =
            (Mock::new(&[], &[]).http_handler("/mcp"), json!({"resource": url, "authorization_servers": [issuer.url]}));
        let (log, own) = (Arc::clone(&requests), Arc::clone(&issuer));
        let handle = Arc::new(move |at: &str, request: Request| {
            let text = |name| header::text(request.headers(), name);
            let (path, body) =
                (request.uri().path(), serde_json::from_slice::<Value>(request.body()).unwrap_or_default());
            let (authorization, tenant) = (text("authorization"), text("x-tenant"));
            log.lock().unwrap().push(
                json!({"at": at, "path": path, "method": body["method"], "authorization": authorization, "tenant": tenant}),
            );
            let token = authorization.and_then(|value| value.strip_prefix("Bearer ")).unwrap_or_default();
            let answer = special(&request).or_else(|| match (at, path, policy.as_ref()?) {
                ("issuer", _, policy) => own.handle(&request, policy).map(|visit| visit.response()),
                (_, "/mcp", _) if jwt::is_signed_by(token, &own.key().jwk) => None,
                (_, "/mcp", _) => Some(response(StatusCode::UNAUTHORIZED, "")),
                _ => Some(Exchange { body: metadata.clone(), ..Exchange::default() }.response()),
            });
            answer.map_or_else(|| server(request), |answer| Box::pin(async { answer }))
        });
        for (listener, at) in listeners.into_iter().zip(["server", "issuer"]) {
            let handle = Arc::clone(&handle);
            runtime.spawn(serve(listener, move |request| handle(at, request)));
        }
        let stopped = stop.clone().cancelled_owned();
        std::thread::spawn(move || runtime.block_on(stopped));
        Self { url, issuer, requests, _serving: stop.drop_guard() }
    }

    pub fn token(&self) -> String {
        self.issuer.key().sign(&self.issuer.claims(CLIENT_ID, Some(&self.url), "", 3600))
    }

    pub fn requests(&self) -> Vec<Value> {
        self.requests.lock().unwrap().clone()
    }
}
