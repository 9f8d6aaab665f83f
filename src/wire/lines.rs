//! Newline-delimited framing, as used on stdio and on sockets.

use bytes::{Bytes, BytesMut};

use super::limits::{TooLarge, check_size};

#[derive(Debug, Default)]
pub struct LineDecoder {
    buffer: BytesMut,
    /// How much of the buffer is known to hold no newline.
    searched: usize,
    limit: Option<usize>,
}

impl LineDecoder {
    #[cfg(feature = "internals")]
    pub fn with_limit(limit: usize) -> Self {
        Self { limit: Some(limit), ..Self::default() }
    }

    pub fn feed(&mut self, chunk: &[u8]) {
        self.buffer.extend_from_slice(chunk);
    }

    /// The next whole line, without its newline. A carriage return stays: to JSON it is white space.
    pub fn next_line(&mut self) -> Result<Option<Bytes>, TooLarge> {
        let end = memchr::memchr(b'\n', &self.buffer[self.searched..]).map(|found| self.searched + found);
        check_size(end.unwrap_or(self.buffer.len()), self.limit)?;
        self.searched = if end.is_some() { 0 } else { self.buffer.len() };
        Ok(end.map(|end| self.buffer.split_to(end + 1).freeze().slice(..end)))
    }

    /// What was left without a newline when the stream ended.
    pub fn finish(self) -> Option<Bytes> {
        (!self.buffer.is_empty()).then(|| self.buffer.freeze())
    }
}
