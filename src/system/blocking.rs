//! Writes that wait for another process, such as the reader of a pipe, and that a signal can interrupt.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// How long a write may still take after a signal.
const LIMIT: Duration = Duration::from_secs(1);

/// Set by the signal handler itself, since the runtime cannot look while its thread waits here.
pub(super) static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Runs `write` on a thread, and gives up on it soon after this process has been asked to end.
pub fn interruptible(write: impl FnOnce() -> io::Result<()> + Send + 'static) -> io::Result<()> {
    let (done, outcome) = mpsc::channel();
    std::thread::spawn(move || done.send(write()));
    loop {
        let is_last_wait = SIGNALLED.load(Ordering::Relaxed);
        match outcome.recv_timeout(if is_last_wait { LIMIT } else { LIMIT / 10 }) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) if !is_last_wait => {}
            Err(_) => return Err(io::Error::other("mcproof was told to end while it waited for a reader")),
        }
    }
}
