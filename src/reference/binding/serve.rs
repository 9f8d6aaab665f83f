//! Chooses the transport that an address names.

use std::io;
use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::mock::Mock;
use super::streamable::Endpoint;
use super::{duplex, http_sse, protection};
use crate::reference::server::Switch;
use crate::transport::listen::{Duplex, Listener, http};

pub type Handler = Arc<dyn Fn(http::Request) -> BoxFuture<'static, http::Response> + Send + Sync>;

impl Mock {
    /// Serves standard input until it ends.
    pub async fn serve_stdio(&self) {
        let duplex = match self.is_enabled(Switch::LineBuffer) {
            true => Duplex::lines(tokio::io::stdin(), tokio::io::stdout()),
            false => Duplex::lines(duplex::one_line_per_read(tokio::io::stdin()), tokio::io::stdout()),
        };
        self.serve_duplex(duplex).await;
    }

    /// Answers HTTP requests at this path: as HTTP+SSE if it ends in `/sse`, and otherwise as Streamable HTTP.
    pub fn http_handler(self, path: &str) -> Handler {
        if path.ends_with("/sse") {
            let endpoint = http_sse::Endpoint::new(self, path);
            return Arc::new(move |request| Box::pin(endpoint.clone().handle(request)));
        }
        let endpoint = Endpoint::new(self, path);
        Arc::new(move |request| Box::pin(endpoint.clone().handle(request)))
    }

    /// Serves the transport that the listener's address names, until the future is dropped.
    pub fn serve(mut self, listener: Listener) -> io::Result<BoxFuture<'static, ()>> {
        let listener = if self.is_enabled(Switch::LoopbackOnly) { listener } else { listener.on_wildcard()? };
        let url = url::Url::parse(listener.address()).map_err(io::Error::other)?;
        if self.trust.is_some() && (url.scheme() != "http" || url.path().ends_with("/sse")) {
            return Err(io::Error::other("only Streamable HTTP can be protected"));
        }
        self.protection = self.trust.take().map(|trust| Arc::new(protection::Protection::new(url.clone(), trust)));
        Ok(match url.scheme() {
            "http" => {
                let handler = self.http_handler(url.path());
                Box::pin(http::serve(listener, move |request| handler(request)))
            }
            "ws" => Box::pin(listener.serve(move |stream| self.clone().serve_websocket(stream))),
            "tcp" | "unix" => Box::pin(listener.serve(move |stream| self.clone().serve_socket(stream))),
            other => return Err(io::Error::other(format!("`{other}` is none of http, ws, tcp and unix"))),
        })
    }
}
