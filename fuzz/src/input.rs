//! Ways to read a fuzzer's bytes that leave any ordinary file usable as a seed.

use arbitrary::{Arbitrary, Unstructured};

/// The bytes in pieces of 1 to 16, whose sizes the bytes themselves decide.
pub fn chunks(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.iter().rev().scan(bytes, |rest, size| {
        let length = (usize::from(size % 16) + 1).min(rest.len());
        rest.split_off(..length).filter(|chunk| !chunk.is_empty())
    })
}

/// A limit that some of the input's lines are likely to pass.
pub fn small_limit(bytes: &[u8]) -> usize {
    bytes.len() % 61
}

/// The bytes as a structured value.
pub fn structured<'a, T: Arbitrary<'a>>(bytes: &'a [u8]) -> Option<T> {
    T::arbitrary_take_rest(Unstructured::new(bytes)).ok()
}

/// The text before the first zero byte, and the structured value after it.
pub fn text_and<'a, T: Arbitrary<'a> + Default>(bytes: &'a [u8]) -> (&'a [u8], T) {
    let mut parts = bytes.splitn(2, |byte| *byte == 0);
    (parts.next().unwrap_or_default(), parts.next().and_then(structured).unwrap_or_default())
}
