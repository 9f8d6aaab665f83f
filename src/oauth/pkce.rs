//! Values that cannot be guessed, and the PKCE challenge of one.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

/// Long enough for a PKCE verifier.
pub fn random_id() -> String {
    let random = ring::rand::generate::<[u8; 32]>(&ring::rand::SystemRandom::new());
    BASE64_URL_SAFE_NO_PAD.encode(random.expect("the system has randomness").expose())
}

pub fn s256(verifier: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(ring::digest::digest(&ring::digest::SHA256, verifier.as_bytes()))
}
