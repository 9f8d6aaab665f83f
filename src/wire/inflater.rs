//! Undoes the `Content-Encoding` of an HTTP body, in pieces of a bounded size.

use std::borrow::Cow;
use std::io;

use compression_codecs::core::util::{PartialBuffer, WriteBuffer};
use compression_codecs::{DecodeV2, GzipDecoder, ZlibDecoder};
use http::HeaderMap;

use super::header;

/// The codings that mcproof reads, as `Accept-Encoding` lists them.
pub const CODINGS: &str = "gzip, deflate";
const PIECE_BYTES: usize = 32 << 10;

pub enum Inflater {
    Identity,
    Compressed { codec: Box<dyn DecodeV2 + Send>, has_ended: bool },
    Unknown,
}

impl Inflater {
    /// For the body that follows these headers.
    pub fn for_body(headers: &HeaderMap) -> Self {
        let mut codings =
            header::list(headers, "content-encoding").map(str::to_ascii_lowercase).filter(|it| is_coding(it));
        let codec: Box<dyn DecodeV2 + Send> = match (codings.next().as_deref(), codings.next()) {
            (None, _) => return Self::Identity,
            (Some("gzip" | "x-gzip"), None) => Box::new(GzipDecoder::new()),
            (Some("deflate"), None) => Box::new(ZlibDecoder::new()),
            _ => return Self::Unknown,
        };
        Self::Compressed { codec, has_ended: false }
    }

    /// Takes from the start of `input`, and gives the next piece of content, or none if more input is needed.
    pub fn next_piece<'a>(&mut self, input: &mut &'a [u8]) -> io::Result<Option<Cow<'a, [u8]>>> {
        let (codec, has_ended) = match self {
            Self::Compressed { codec, has_ended } => (codec, has_ended),
            _ if input.is_empty() => return Ok(None),
            Self::Identity => return Ok(Some(std::mem::take(input).into())),
            Self::Unknown => {
                return Err(io::Error::other(format!("a body has another Content-Encoding than {CODINGS}")));
            }
        };
        let mut piece = vec![0; PIECE_BYTES];
        let mut output = WriteBuffer::new_initialized(&mut piece);
        let mut rest = PartialBuffer::new(*input);
        let mut inflate = || {
            while !rest.unwritten().is_empty() && !output.has_no_spare_space() {
                // gzip may have several members.
                if *has_ended {
                    codec.reinit()?;
                }
                *has_ended = codec.decode(&mut rest, &mut output)?;
            }
            if !*has_ended && !output.has_no_spare_space() {
                codec.flush(&mut output)?;
            }
            io::Result::Ok(())
        };
        inflate().map_err(|error| io::Error::other(format!("a body does not fit its Content-Encoding ({error})")))?;
        *input = &input[rest.written_len()..];
        let length = output.written_len();
        piece.truncate(length);
        Ok((length > 0).then(|| piece.into()))
    }
}

/// Clients pass over a value that names no compression, such as the charset that some servers put there.
fn is_coding(name: &str) -> bool {
    ["gzip", "x-gzip", "deflate", "br", "zstd", "compress", "x-compress"].contains(&name)
}
