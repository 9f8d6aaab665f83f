//! Sends the user to an authorization server, and takes its response on a loopback redirect.

use std::io::{IsTerminal, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use http::StatusCode;
use serde_json::Value;
use tokio::sync::{Mutex, mpsc};
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use super::params::decode_query;
use crate::transport::listen::Listener;
use crate::transport::listen::http::{Request, response, serve};

const TIME_LIMIT: Duration = Duration::from_secs(300);
const WAITING_RESPONSES: usize = 16;

pub struct Browser {
    pub redirect_uri: String,
    responses: Mutex<mpsc::Receiver<Value>>,
    _listening: AbortOnDropHandle<()>,
}

impl Browser {
    /// Port 0 in the redirect URI stands for a free one.
    pub async fn listen(redirect_uri: &str) -> Result<Self> {
        let listener =
            Listener::bind(redirect_uri).await.with_context(|| format!("cannot listen at {redirect_uri}"))?;
        let redirect_uri = listener.address().to_owned();
        let (sender, responses) = mpsc::channel(WAITING_RESPONSES);
        let listening = tokio::spawn(serve(listener, move |request: Request| {
            _ = sender.try_send(decode_query(request.uri().query()));
            async { response(StatusCode::OK, "mcproof continues in the terminal. You can close this page.") }
        }));
        Ok(Self { redirect_uri, responses: responses.into(), _listening: AbortOnDropHandle::new(listening) })
    }

    /// Waits for the response that has this state. Any web page can send others.
    pub async fn visit(&self, url: &Url, state: &str) -> Result<Value> {
        _ = writeln!(std::io::stderr(), "To log in, open {url}");
        if std::io::stderr().is_terminal() {
            let url = url.to_string();
            tokio::task::spawn_blocking(move || webbrowser::open(&url));
        }
        let mut responses = self.responses.lock().await;
        let ours = async {
            loop {
                match responses.recv().await {
                    Some(other) if other["state"] != state => {}
                    response => return response,
                }
            }
        };
        tokio::time::timeout(TIME_LIMIT, ours).await.ok().flatten().context("nobody logged in within five minutes")
    }
}
