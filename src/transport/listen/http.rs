//! Serves HTTP/1.1: whole requests in, whole or streamed responses out.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use bytes::Bytes;
use http::StatusCode;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Frame, Incoming, SizeHint};
use hyper_util::rt::TokioIo;
use tokio::sync::mpsc;

use super::listener::Listener;
use crate::wire::MAX_MESSAGE_BYTES;

pub type Request = http::Request<Bytes>;
pub type Response = http::Response<Body>;

/// Answers requests until it is dropped. A handler's future is dropped when its client disconnects.
pub async fn serve<F>(listener: Listener, handler: impl Fn(Request) -> F + Clone + Send + Sync + 'static)
where
    F: Future<Output = Response> + Send + 'static,
{
    serve_and_report(listener, handler, |_| {}).await;
}

/// The same, and `on_malformed` is told what is wrong with each request that cannot be parsed.
pub async fn serve_and_report<F>(
    listener: Listener,
    handler: impl Fn(Request) -> F + Clone + Send + Sync + 'static,
    on_malformed: impl Fn(String) + Clone + Send + Sync + 'static,
) where
    F: Future<Output = Response> + Send + 'static,
{
    let service = hyper::service::service_fn(move |request: http::Request<Incoming>| {
        let handler = handler.clone();
        async move {
            let (head, body) = request.into_parts();
            let status = match Limited::new(body, MAX_MESSAGE_BYTES).collect().await.map(|body| body.to_bytes()) {
                Err(error) if error.is::<LengthLimitError>() => StatusCode::PAYLOAD_TOO_LARGE,
                Err(_) => StatusCode::BAD_REQUEST,
                Ok(body) => return Ok::<_, io::Error>(handler(Request::from_parts(head, body)).await),
            };
            Ok(response(status, Body::default()))
        }
    });
    let mut builder = hyper::server::conn::http1::Builder::new();
    builder.preserve_header_case(true);
    let serve_connection = |stream| {
        let connection = builder.serve_connection(TokioIo::new(stream), service.clone());
        let on_malformed = on_malformed.clone();
        async move {
            if let Some(error) = connection.await.err().filter(hyper::Error::is_parse) {
                on_malformed(error.to_string());
            }
        }
    };
    listener.serve(serve_connection).await;
}

pub fn response(status: StatusCode, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response
}

#[derive(Debug)]
pub enum Body {
    Whole(Bytes),
    Streamed(mpsc::UnboundedReceiver<io::Result<Bytes>>),
}

/// Writes a streamed body, which ends when the last clone is dropped.
#[derive(Debug, Clone)]
pub struct BodyWriter(mpsc::UnboundedSender<io::Result<Bytes>>);

impl Body {
    pub fn streamed() -> (BodyWriter, Self) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (BodyWriter(sender), Self::Streamed(receiver))
    }
}

impl BodyWriter {
    /// What is written after a disconnect is lost.
    pub fn write(&self, bytes: Bytes) {
        self.0.send(Ok(bytes)).ok();
    }

    /// Breaks the connection without ending the body. What has not yet left is lost.
    pub fn cut(&self) {
        self.0.send(Err(io::ErrorKind::ConnectionAborted.into())).ok();
    }

    pub fn is_connected(&self) -> bool {
        !self.0.is_closed()
    }

    pub async fn disconnected(&self) {
        self.0.closed().await;
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::Whole(Bytes::new())
    }
}

impl<T: Into<Bytes>> From<T> for Body {
    fn from(bytes: T) -> Self {
        Self::Whole(bytes.into())
    }
}

impl hyper::body::Body for Body {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        match self.get_mut() {
            Self::Whole(bytes) => Poll::Ready((!bytes.is_empty()).then(|| Ok(Frame::data(std::mem::take(bytes))))),
            Self::Streamed(chunks) => chunks.poll_recv(context).map_ok(Frame::data),
        }
    }

    fn size_hint(&self) -> SizeHint {
        match self {
            Self::Whole(bytes) => SizeHint::with_exact(bytes.len() as u64),
            Self::Streamed(_) => SizeHint::default(),
        }
    }
}
