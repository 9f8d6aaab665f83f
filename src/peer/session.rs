//! Finds out whether a session that the server did not know has ended, and if so begins another.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use http::HeaderValue;
use serde_json::json;

use super::call::{Awaited, Call};
use super::connection::Connection;
use super::envelope::Sender;
use crate::wire::{Body, header};

/// How many pings show whether a session is gone, or known only to some replicas.
const PINGS: usize = 4;

pub(super) enum Recovery {
    Resend,
    /// The refusal may have been about the request.
    SessionIsAlive,
    Failed(String),
}

impl Call {
    /// The session in which this was sent, unless a case chose it or has ended it.
    pub(super) fn session(&self) -> Option<HeaderValue> {
        if self.sent.sets_header(header::SESSION_ID) || !self.connection.is_open() {
            return None;
        }
        match &self.log().events.first()?.body {
            Body::Request(head) => head.headers.get(header::SESSION_ID).cloned(),
            _ => None,
        }
    }

    /// Where sessions get lost, a ping would only take the turn of the replica that knows this one. So there, the session
    /// is looked into only once the request has been `refused_often`.
    pub(super) async fn recover_session(&self, refused_often: bool) -> Recovery {
        let (connection, limits) = (&self.connection, &self.connection.client.limits);
        if limits.loses_sessions.load(Ordering::Relaxed) && (self.sent.is_urgent || !refused_often) {
            return Recovery::Resend;
        } else if self.sent.is_urgent {
            return Recovery::SessionIsAlive;
        }
        let _alone = connection.renewal.write().await;
        let used = self.session();
        if connection.state().session.id != used {
            return Recovery::Resend;
        }
        let (sender, mut was_lost) = (&connection.urgent_sender, false);
        for _ in 0..PINGS {
            let is_lost = connection.is_session_lost(sender).await;
            limits.loses_sessions.fetch_or(was_lost && !is_lost, Ordering::Relaxed);
            was_lost = is_lost;
            if !is_lost && limits.loses_sessions.load(Ordering::Relaxed) {
                return Recovery::Resend;
            }
        }
        if !was_lost {
            return Recovery::SessionIsAlive;
        }
        match connection.handshake(sender).await {
            Ok(_) => {
                limits.renewals.fetch_add(1, Ordering::Relaxed);
                connection.renewals.send_modify(|count| *count += 1);
                Recovery::Resend
            }
            Err(error) => Recovery::Failed(format!("its session ended, and then {}", error.reason)),
        }
    }
}

impl Connection {
    async fn is_session_lost(self: &Arc<Self>, sender: &Sender) -> bool {
        let Ok(mut ping) = self.send(self.request(json!({"method": "ping"}), sender)).await else { return false };
        _ = ping.await_once(Awaited::Responses).await;
        ping.refusal().is_some_and(|refusal| refusal.may_be_about_session())
    }
}
