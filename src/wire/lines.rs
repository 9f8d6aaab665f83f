//! Newline-delimited framing, as used on stdio and on sockets.

use bytes::{Bytes, BytesMut};

use super::limits::{MAX_MESSAGE_BYTES, TooLarge};

#[derive(Debug)]
pub struct LineDecoder {
    buffer: BytesMut,
    /// How much of the buffer is known to hold no newline.
    searched: usize,
    limit: usize,
}

impl Default for LineDecoder {
    fn default() -> Self {
        Self::with_limit(MAX_MESSAGE_BYTES)
    }
}

impl LineDecoder {
    pub fn with_limit(limit: usize) -> Self {
        Self { buffer: BytesMut::new(), searched: 0, limit }
    }

    pub fn feed(&mut self, chunk: &[u8]) {
        self.buffer.extend_from_slice(chunk);
    }

    /// The next whole line, without its newline. A carriage return stays: to JSON it is white space.
    pub fn next_line(&mut self) -> Result<Option<Bytes>, TooLarge> {
        let end = memchr::memchr(b'\n', &self.buffer[self.searched..]).map(|found| self.searched + found);
        if end.unwrap_or(self.buffer.len()) > self.limit {
            return Err(TooLarge(self.limit));
        }
        self.searched = if end.is_some() { 0 } else { self.buffer.len() };
        Ok(end.map(|end| self.buffer.split_to(end + 1).freeze().slice(..end)))
    }

    /// What was left without a newline when the stream ended.
    pub fn finish(self) -> Option<Bytes> {
        (!self.buffer.is_empty()).then(|| self.buffer.freeze())
    }
}
