//! Keeps the GET stream of a legacy HTTP client open.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use http::Method;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::call::Call;
use super::connection::Connection;
use super::outgoing::Outgoing;

/// Where the server names no `retry`, the pause before the stream is opened again doubles within these bounds.
const PAUSE: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(8)];
const SHORTEST_RETRY: Duration = Duration::from_millis(10);

/// Opens the stream again when the server has closed it, and in each new session, until the handle is dropped.
pub(super) fn keep_open(mut stream: Call) -> AbortOnDropHandle<()> {
    let connection = Arc::clone(&stream.connection);
    connection.state().stream = Some(stream.slot.clone());
    let mut renewals = connection.renewals.subscribe();
    AbortOnDropHandle::new(tokio::spawn(async move {
        let (mut last_event_id, mut retry, mut pause) = (None, None, PAUSE[0]);
        loop {
            let closed = async {
                stream.slot.wait_for(|log| log.end.is_some() && log.status() == Some(200)).await;
                connection.state().closed_streams += 1;
                last_event_id = stream.log().last_event_id.clone().or(last_event_id.take());
                retry = stream.log().retry.or(retry);
                sleep(retry.map_or(pause, |retry: Duration| retry.max(SHORTEST_RETRY))).await;
                pause = (pause * 2).min(PAUSE[1]);
            };
            let is_renewed = tokio::select! {
                () = closed => false,
                _ = renewals.changed() => true,
            };
            last_event_id.take_if(|_| is_renewed);
            connection.limiter.wait().await;
            if connection.finished.load(Ordering::Relaxed) {
                return;
            }
            let get = Outgoing::bare(Method::GET, &connection.sender).resuming(last_event_id.clone());
            let Ok(next) = connection.send_now(get, None) else { return };
            connection.state().stream = Some(next.slot.clone());
            stream = next;
        }
    }))
}

impl Connection {
    /// Waits until the server has taken the GET stream, before which it has nowhere to send a notification.
    pub async fn until_listening(&self) {
        let Some(stream) = self.state().stream.clone() else { return };
        let has_head = stream.wait_for(|log| log.head.is_some() || log.end.is_some());
        if timeout(self.client.head_timeout(), has_head).await.is_err() {
            self.client.limits.withholds_heads.store(true, Ordering::Relaxed);
        }
    }

    /// How often the server has ended the session, and how often the GET stream. Either may lose what a case set up.
    pub fn interruptions(&self) -> [u64; 2] {
        [*self.renewals.borrow(), self.state().closed_streams]
    }
}
