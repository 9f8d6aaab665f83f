//! Writes messages as lines.

use std::time::Duration;

use anyhow::Result;
use bytes::Bytes;
use tokio::io::{AsyncWrite, AsyncWriteExt, BufWriter};
use tokio::sync::mpsc::UnboundedReceiver;

/// Long enough for the peer to read one chunk before the next arrives.
const CHUNK_PAUSE: Duration = Duration::from_millis(3);

/// Each item is one message, in the chunks that it is written in.
pub type Queue = UnboundedReceiver<Vec<Bytes>>;

/// The writer is left open.
pub async fn write_chunks(writer: impl AsyncWrite + Unpin, mut queue: Queue) -> Result<()> {
    let mut writer = BufWriter::with_capacity(1 << 16, writer);
    while let Some(chunks) = queue.recv().await {
        for (position, chunk) in chunks.iter().enumerate() {
            if position > 0 {
                writer.flush().await?;
                tokio::time::sleep(CHUNK_PAUSE).await;
            }
            writer.write_all(chunk).await?;
        }
        if !chunks.last().is_some_and(|last| last.ends_with(b"\n")) {
            writer.write_all(b"\n").await?;
        }
        if queue.is_empty() {
            writer.flush().await?;
        }
    }
    Ok(writer.flush().await?)
}
