//! JSON Web Tokens with ES256. `jsonwebtoken` reads and writes them, and ring, which TLS needs anyway, signs and verifies.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use jsonwebtoken::crypto::{CryptoProvider, JwtSigner, JwtVerifier, KeyUtils};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::signature::{self, Signer, Verifier};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED, ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::pki_types::pem::PemObject;
use serde_json::{Value, json};

use super::params::strings;

#[derive(Debug, Clone)]
pub struct Key {
    private: EncodingKey,
    /// The public half.
    pub jwk: Value,
}

impl Key {
    pub fn generate() -> Self {
        let der = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
        Self::from_der(der.expect("the system has randomness").as_ref()).expect("ring reads its own keys")
    }

    pub fn from_pem(pem: &str) -> Result<Self> {
        let der = PrivatePkcs8KeyDer::from_pem_slice(pem.as_bytes()).ok();
        der.and_then(|der| Self::from_der(der.secret_pkcs8_der())).context("the key is no P-256 key in PKCS #8")
    }

    fn from_der(der: &[u8]) -> Option<Self> {
        let pair = Pair::of(der)?;
        let (x, y) = pair.0.public_key().as_ref()[1..].split_at(32);
        let [x, y] = [x, y].map(|part| BASE64.encode(part));
        let jwk = json!({"kty": "EC", "crv": "P-256", "use": "sig", "alg": "ES256", "kid": x[..16], "x": x, "y": y});
        Some(Self { private: EncodingKey::from_ec_der(der), jwk })
    }

    pub fn to_pem(&self) -> String {
        let lines: Vec<_> = self.private.as_bytes().chunks(48).map(|line| BASE64_STANDARD.encode(line)).collect();
        format!("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----\n", lines.join("\n"))
    }

    /// Another key under the same key id.
    pub fn impostor(&self) -> Self {
        Self { jwk: self.jwk.clone(), ..Self::generate() }
    }

    pub fn sign(&self, claims: &Value) -> String {
        _ = RING.install_default();
        let header = Header { kid: self.jwk["kid"].as_str().map(str::to_owned), ..Header::new(Algorithm::ES256) };
        jsonwebtoken::encode(&header, claims, &self.private).expect("the key fits the algorithm")
    }
}

/// A token that says it needs no signature.
pub fn unsigned(claims: &Value) -> String {
    format!("{}.{}.", BASE64.encode(r#"{"typ":"JWT","alg":"none"}"#), BASE64.encode(claims.to_string()))
}

/// What a token claims, whether that is true or not.
pub fn claims(token: &str) -> Option<Value> {
    serde_json::from_slice(&BASE64.decode(token.split('.').nth(1)?).ok()?).ok().filter(Value::is_object)
}

/// Whether this key signed the token. Its claims are the caller's to judge.
pub fn is_signed_by(token: &str, jwk: &Value) -> bool {
    _ = RING.install_default();
    let mut validation = Validation::new(Algorithm::ES256);
    validation.validate_exp = false;
    validation.validate_aud = false;
    validation.required_spec_claims.clear();
    let part = |name| jwk[name].as_str().unwrap_or_default();
    let key = DecodingKey::from_ec_components(part("x"), part("y"));
    key.and_then(|key| jsonwebtoken::decode::<Value>(token, &key, &validation)).is_ok()
}

/// Seconds since 1970, as tokens count time.
pub fn now() -> u64 {
    std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// Whether the claims are in force at this moment.
pub fn is_current(claims: &Value) -> bool {
    let now = Some(now());
    claims["exp"].as_u64() > now && claims["nbf"].as_u64() <= now
}

/// The audience, which is one string or a list.
pub fn audience(claims: &Value) -> impl Iterator<Item = &str> {
    strings(&claims["aud"]).chain(claims["aud"].as_str())
}

static RING: CryptoProvider = CryptoProvider {
    signer_factory: |_, key| Ok(Box::new(Pair::of(key.as_bytes()).ok_or(ErrorKind::InvalidEcdsaKey)?)),
    verifier_factory: |_, key| Ok(Box::new(Point(key.try_get_as_bytes()?.to_vec()))),
    key_utils: KeyUtils::new_unimplemented(),
};

struct Pair(EcdsaKeyPair);

impl Pair {
    fn of(der: &[u8]) -> Option<Self> {
        EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, der, &SystemRandom::new()).ok().map(Self)
    }
}

impl Signer<Vec<u8>> for Pair {
    fn try_sign(&self, message: &[u8]) -> Result<Vec<u8>, signature::Error> {
        let signed = self.0.sign(&SystemRandom::new(), message);
        signed.map(|signature| signature.as_ref().to_vec()).map_err(|_| signature::Error::new())
    }
}

impl JwtSigner for Pair {
    fn algorithm(&self) -> Algorithm {
        Algorithm::ES256
    }
}

struct Point(Vec<u8>);

impl Verifier<Vec<u8>> for Point {
    fn verify(&self, message: &[u8], signature: &Vec<u8>) -> Result<(), signature::Error> {
        let key = ring::signature::UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, &self.0);
        key.verify(message, signature).map_err(|_| signature::Error::new())
    }
}

impl JwtVerifier for Point {
    fn algorithm(&self) -> Algorithm {
        Algorithm::ES256
    }
}
