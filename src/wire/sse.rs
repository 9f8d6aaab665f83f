//! Server-Sent Events, decoded as the HTML standard prescribes.

use bytes::{Buf, Bytes, BytesMut};

use super::limits::{TooLarge, check_size};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// One block of fields. Unlike a browser, the decoder also reports blocks without data.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SseEvent {
    pub name: Option<String>,
    pub id: Option<String>,
    pub retry: Option<u64>,
    pub data: Option<Bytes>,
}

impl SseEvent {
    /// Removes and returns the JSON-RPC message, if this event carries one.
    pub fn take_message(&mut self) -> Option<Bytes> {
        let is_message = matches!(self.name.as_deref(), None | Some("" | "message"));
        self.data.as_mut().filter(|data| is_message && !data.is_empty()).map(std::mem::take)
    }

    pub fn encode(&self) -> Bytes {
        let mut block = Vec::new();
        let mut field = |name: &str, value: &[u8]| block.extend([name.as_bytes(), b": ", value, b"\n"].concat());
        let retry = self.retry.map(|millis| millis.to_string());
        for (name, value) in [("event", &self.name), ("id", &self.id), ("retry", &retry)] {
            if let Some(value) = value {
                field(name, value.as_bytes());
            }
        }
        for line in self.data.iter().flat_map(|data| data.split(|byte| matches!(byte, b'\n' | b'\r'))) {
            field("data", line);
        }
        block.push(b'\n');
        block.into()
    }
}

#[derive(Debug, Default)]
pub struct SseDecoder {
    buffer: BytesMut,
    /// How much of the buffer is known to hold no line end.
    searched: usize,
    started: bool,
    after_carriage_return: bool,
    event: SseEvent,
    /// Each data line so far, with a newline after it.
    data: Vec<u8>,
    limit: Option<usize>,
}

impl SseDecoder {
    #[cfg(feature = "internals")]
    pub fn with_limit(limit: usize) -> Self {
        Self { limit: Some(limit), ..Self::default() }
    }

    pub fn feed(&mut self, chunk: &[u8]) {
        self.buffer.extend_from_slice(chunk);
    }

    pub fn next_event(&mut self) -> Result<Option<SseEvent>, TooLarge> {
        while let Some(line) = self.next_line()? {
            if !line.is_empty() {
                self.read_field(&line);
                continue;
            }
            let mut event = std::mem::take(&mut self.event);
            event.data = self.data.pop().map(|_| std::mem::take(&mut self.data).into());
            if event != SseEvent::default() {
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Result<Option<BytesMut>, TooLarge> {
        if !self.buffer.is_empty() && std::mem::take(&mut self.after_carriage_return) && self.buffer[0] == b'\n' {
            self.buffer.advance(1);
        }
        let end = memchr::memchr2(b'\n', b'\r', &self.buffer[self.searched..]).map(|found| self.searched + found);
        check_size(self.data.len() + end.unwrap_or(self.buffer.len()), self.limit)?;
        self.searched = if end.is_some() { 0 } else { self.buffer.len() };
        let Some(end) = end else { return Ok(None) };
        let mut line = self.buffer.split_to(end);
        self.after_carriage_return = self.buffer.get_u8() == b'\r';
        if !std::mem::replace(&mut self.started, true) && line.starts_with(BYTE_ORDER_MARK) {
            line.advance(BYTE_ORDER_MARK.len());
        }
        Ok(Some(line))
    }

    fn read_field(&mut self, line: &[u8]) {
        let (name, value) = memchr::memchr(b':', line).map_or((line, &[][..]), |at| (&line[..at], &line[at + 1..]));
        let value = value.strip_prefix(b" ").unwrap_or(value);
        let text = || String::from_utf8_lossy(value).into_owned();
        match name {
            b"event" => self.event.name = Some(text()),
            b"id" if !value.contains(&0) => self.event.id = Some(text()),
            b"retry" if value.iter().all(u8::is_ascii_digit) => {
                self.event.retry = text().parse().ok().or(self.event.retry);
            }
            b"data" => {
                self.data.extend_from_slice(value);
                self.data.push(b'\n');
            }
            _ => {}
        }
    }
}
