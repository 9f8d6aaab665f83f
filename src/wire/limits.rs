//! How much of a peer's message is read.

/// The largest message that is read. Real resources reach tens of megabytes.
pub const MAX_MESSAGE_BYTES: usize = 128 << 20;

/// How many arrays and objects are read within one another. It bounds every recursion over a peer's values.
pub const MAX_DEPTH: usize = 100;

/// A message grew past the limit of its decoder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a message is larger than mcproof's limit of {0} bytes")]
pub struct TooLarge(pub usize);

/// Holds the size of a message against a decoder's own limit, or else the usual one.
pub fn check_size(bytes: usize, limit: Option<usize>) -> Result<(), TooLarge> {
    let limit = limit.unwrap_or(MAX_MESSAGE_BYTES);
    if bytes > limit { Err(TooLarge(limit)) } else { Ok(()) }
}
