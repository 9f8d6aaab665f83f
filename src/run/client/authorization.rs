//! Puts the authorization layer of a protected scenario before the test server, and records what passes it.

use std::sync::Arc;

use anyhow::Result;
use serde_json::Value;
use tokio::task::JoinHandle;

use crate::peer::transcript::{Recorder, UNMONITORED};
use crate::reference::auth_layer::{AuthLayer, AuthSetup};
use crate::reference::binding::Handler;
use crate::transport::listen::Listener;
use crate::transport::listen::http::{Request, Response, serve};
use crate::wire::{Body, Side};

pub struct Authorization {
    /// Lets through to the server only what has a good token, so the monitors never see a request twice.
    pub handler: Handler,
    /// The credentials that the client is given beforehand.
    pub credentials: Option<Value>,
    pub issuers: Vec<JoinHandle<()>>,
}

impl Authorization {
    pub async fn open(setup: &'static AuthSetup, address: &str, recorder: &Recorder, server: Handler) -> Result<Self> {
        let listeners = [Listener::bind("http://127.0.0.1:0").await?, Listener::bind("http://127.0.0.1:0").await?];
        let origins = listeners.each_ref().map(|listener| listener.address().trim_end_matches('/').to_owned());
        let layer = AuthLayer::new(setup, address.parse()?, origins);
        let issuers = listeners.into_iter().enumerate().map(|(index, listener)| {
            let (layer, recorder) = (Arc::clone(&layer), recorder.clone());
            tokio::spawn(serve(listener, move |request| {
                let (entry, response) = layer.at_issuer(index, &request);
                record(&recorder, &request, entry, Some(&response));
                std::future::ready(response)
            }))
        });
        let (issuers, credentials, recorder) = (issuers.collect(), layer.credentials(), recorder.clone());
        let handler: Handler = Arc::new(move |request| {
            let (entry, response) = layer.at_server(&request);
            record(&recorder, &request, entry, response.as_ref());
            response.map_or_else(|| server(request), |response| Box::pin(std::future::ready(response)))
        });
        Ok(Self { handler, credentials, issuers })
    }
}

/// Without a response, the request goes on to the server, where it is recorded in full.
fn record(recorder: &Recorder, request: &Request, entry: Value, response: Option<&Response>) {
    if response.is_some() {
        recorder.sink(UNMONITORED, Side::Client).emit(Body::request(request));
    }
    recorder.note(entry);
    if let Some(response) = response {
        recorder.sink(UNMONITORED, Side::Server).emit(Body::response(response));
    }
}
