//! Keeps the end of a process's standard error.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::sync::{Arc, Mutex};

use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio_util::sync::CancellationToken;

use crate::system;

const CHUNK_BYTES: usize = 1 << 16;
/// Enough for what a process can write between two looks at its log.
const KEPT_BYTES: usize = 4 * CHUNK_BYTES;
/// Enough for the stack traces of one crash.
const TAIL_BYTES: usize = 32 << 10;

#[derive(Debug, Default)]
pub struct ErrorLog {
    kept: VecDeque<u8>,
    /// How many bytes there have been.
    length: u64,
    /// Reads the pipe without waiting.
    pipe: Option<File>,
}

impl ErrorLog {
    fn push(&mut self, bytes: &[u8]) {
        self.kept.drain(..(self.kept.len() + bytes.len()).saturating_sub(KEPT_BYTES));
        self.kept.extend(bytes);
        self.length += bytes.len() as u64;
    }

    fn last(&self, count: usize) -> String {
        let bytes = Vec::from_iter(self.kept.range(self.kept.len().saturating_sub(count)..).copied());
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn tail(&self) -> String {
        // A line that lost its start could hold the rest of a secret, which masking would not recognise.
        let cut = usize::from(self.kept.len() > TAIL_BYTES);
        self.last(TAIL_BYTES).trim_end().lines().skip(cut).collect::<Vec<_>>().join("\n")
    }

    /// A reader without a position starts at the end.
    pub fn after(&mut self, position: &mut Option<u64>, is_urgent: bool) -> Option<String> {
        if let Some(pipe) = self.pipe.as_ref().filter(|_| is_urgent) {
            let mut waiting = Vec::new();
            // It ends with an error once the pipe is empty.
            _ = pipe.take(CHUNK_BYTES as u64).read_to_end(&mut waiting);
            self.push(&waiting);
        }
        let unread = self.length - position.replace(self.length)?;
        (unread > 0).then(|| self.last(unread.min(KEPT_BYTES as u64) as usize))
    }
}

/// A pipe that nobody drains would block the process.
pub async fn keep_reading(mut pipe: ChildStderr, log: Arc<Mutex<ErrorLog>>, drained: CancellationToken) {
    log.lock().unwrap().pipe = system::reader_that_never_waits(&pipe);
    let mut chunk = vec![0; CHUNK_BYTES];
    while let Ok(length @ 1..) = pipe.read(&mut chunk).await {
        log.lock().unwrap().push(&chunk[..length]);
    }
    log.lock().unwrap().pipe = None;
    drained.cancel();
}
