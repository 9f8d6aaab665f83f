//! Line framing equals a plain split however the bytes arrive, and never holds more than its limit.

use bytes::Bytes;
use mcproof::internals::wire::{LineDecoder, TooLarge};

use super::input::{chunks, small_limit, structured};

pub fn check(bytes: &[u8]) {
    let pieces: Vec<&[u8]> = structured(bytes).unwrap_or_default();
    for limit in [usize::MAX, small_limit(bytes)] {
        for pieces in [&vec![bytes], &chunks(bytes).collect(), &pieces] {
            assert_eq!(decode(pieces, limit), split(&pieces.concat(), limit));
        }
    }
}

/// Each line and then the unfinished rest, up to the first that is too long.
fn split(bytes: &[u8], limit: usize) -> Vec<Result<Bytes, TooLarge>> {
    let mut lines = Vec::new();
    for line in bytes.split(|byte| *byte == b'\n') {
        if line.len() > limit {
            lines.push(Err(TooLarge(limit)));
            break;
        }
        lines.push(Ok(Bytes::copy_from_slice(line)));
    }
    lines
}

fn decode(pieces: &[&[u8]], limit: usize) -> Vec<Result<Bytes, TooLarge>> {
    let (mut decoder, mut lines, mut held) = (LineDecoder::with_limit(limit), Vec::new(), 0);
    for piece in pieces {
        decoder.feed(piece);
        held += piece.len();
        while let Some(line) = decoder.next_line().transpose() {
            lines.push(line.clone());
            let Ok(line) = line else { return lines };
            held -= line.len() + 1;
        }
        assert!(held <= limit, "holds {held} bytes");
    }
    lines.push(Ok(decoder.finish().unwrap_or_default()));
    lines
}
