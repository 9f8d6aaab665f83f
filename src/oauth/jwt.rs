//! JSON Web Tokens. `jsonwebtoken` encodes them, and ring, which TLS needs anyway, signs and verifies.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use jsonwebtoken::crypto::{self, CryptoProvider, JwtSigner, JwtVerifier, KeyUtils};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::signature::{self, Signer, Verifier};
use jsonwebtoken::{Algorithm, DecodingKey, DecodingKeyKind, EncodingKey};
use ring::rand::SystemRandom;
use ring::signature::{self as schemes, EcdsaKeyPair, KeyPair, RsaKeyPair, RsaPublicKeyComponents, UnparsedPublicKey};
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use serde_json::{Value, json};

use super::params::{s256, strings};

/// The algorithms whose signatures can be verified.
pub const ALGORITHMS: [&str; 5] = ["ES256", "ES384", "RS256", "PS256", "EdDSA"];

/// A P-256 key for ES256, or an RSA key for RS256.
#[derive(Clone)]
pub struct Key {
    private: EncodingKey,
    pub algorithm: Algorithm,
    /// The public half.
    pub jwk: Value,
}

impl Key {
    pub fn generate() -> Self {
        let der = EcdsaKeyPair::generate_pkcs8(&schemes::ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
        Self::from_der(der.expect("the system has randomness").as_ref()).expect("ring reads its own keys")
    }

    pub fn from_pem(pem: &str) -> Result<Self> {
        let key = PrivateKeyDer::from_pem_slice(pem.as_bytes()).ok().and_then(|der| Self::from_der(der.secret_der()));
        key.context("expected an unencrypted private key in PEM: RSA of 2048 to 4096 bits, or P-256 in PKCS #8")
    }

    fn from_der(der: &[u8]) -> Option<Self> {
        let (private, algorithm, mut jwk) = match Pair::of(der)? {
            Pair::Ec(pair) => {
                let (x, y) = pair.public_key().as_ref()[1..].split_at(32);
                let jwk = json!({"kty": "EC", "crv": "P-256", "x": BASE64.encode(x), "y": BASE64.encode(y)});
                (EncodingKey::from_ec_der(der), Algorithm::ES256, jwk)
            }
            Pair::Rsa(pair) => {
                let RsaPublicKeyComponents::<Vec<u8>> { n, e } = pair.public().into();
                let jwk = json!({"kty": "RSA", "n": BASE64.encode(n), "e": BASE64.encode(e)});
                (EncodingKey::from_rsa_der(der), Algorithm::RS256, jwk)
            }
        };
        jwk["kid"] = thumbprint(&jwk).into();
        jwk["alg"] = json!(algorithm);
        jwk["use"] = "sig".into();
        Some(Self { private, algorithm, jwk })
    }

    /// For a key that was generated here.
    pub fn to_pem(&self) -> String {
        let lines: Vec<_> = self.private.as_bytes().chunks(48).map(|line| BASE64_STANDARD.encode(line)).collect();
        format!("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----\n", lines.join("\n"))
    }

    pub fn sign(&self, claims: &Value) -> String {
        self.sign_as(&self.header("JWT"), claims)
    }

    /// The header of a token of this type.
    pub fn header(&self, kind: &str) -> Value {
        json!({"typ": kind, "alg": self.algorithm, "kid": self.jwk["kid"]})
    }

    /// Signs with its own algorithm, whatever the header says.
    pub fn sign_as(&self, header: &Value, claims: &Value) -> String {
        let content = encode(header, claims);
        format!("{content}.{}", self.signature(&content))
    }

    /// A token whose signature is well-formed, and wrong.
    pub fn forge(&self, header: &Value, claims: &Value) -> String {
        format!("{}.{}", encode(header, claims), self.signature("something else"))
    }

    fn signature(&self, content: &str) -> String {
        _ = RING.install_default();
        crypto::sign(content.as_bytes(), &self.private, self.algorithm).expect("the key fits the algorithm")
    }
}

/// A token up to its signature.
pub fn encode(header: &Value, claims: &Value) -> String {
    format!("{}.{}", BASE64.encode(header.to_string()), BASE64.encode(claims.to_string()))
}

/// A token that says it needs no signature.
pub fn unsigned(claims: &Value) -> String {
    encode(&json!({"typ": "JWT", "alg": "none"}), claims) + "."
}

pub fn header(token: &str) -> Option<Value> {
    part(token, 0)
}

/// What a token claims, whether that is true or not.
pub fn claims(token: &str) -> Option<Value> {
    part(token, 1)
}

fn part(token: &str, position: usize) -> Option<Value> {
    serde_json::from_slice(&BASE64.decode(token.split('.').nth(position)?).ok()?).ok().filter(Value::is_object)
}

/// Whether this key signed the token, with one of the `ALGORITHMS`. Its claims are the caller's to judge.
pub fn is_signed_by(token: &str, jwk: &Value) -> bool {
    _ = RING.install_default();
    let verify = || {
        let part = |name| jwk[name].as_str().unwrap_or_default();
        let algorithm = header(token)?["alg"].as_str()?.parse().ok()?;
        let key = match (part("kty"), algorithm) {
            ("EC", Algorithm::ES256 | Algorithm::ES384) => DecodingKey::from_ec_components(part("x"), part("y")),
            ("RSA", Algorithm::RS256 | Algorithm::PS256) => DecodingKey::from_rsa_components(part("n"), part("e")),
            ("OKP", Algorithm::EdDSA) => DecodingKey::from_ed_components(part("x")),
            _ => return None,
        };
        let (content, signature) = token.rsplit_once('.')?;
        crypto::verify(signature, content.as_bytes(), &key.ok()?, algorithm).ok()
    };
    verify() == Some(true)
}

/// The SHA-256 thumbprint of a public key, as RFC 7638 defines it.
pub fn thumbprint(jwk: &Value) -> String {
    let required =
        ["crv", "e", "kty", "n", "x", "y"].into_iter().filter_map(|name| Some((name, jwk.get(name)?.clone())));
    s256(&Value::from_iter(required).to_string())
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
    signer_factory: |_, key| Ok(Box::new(Pair::of(key.as_bytes()).ok_or(ErrorKind::InvalidKeyFormat)?)),
    verifier_factory: |algorithm, key| Ok(Box::new(Public(*algorithm, key.clone()))),
    key_utils: KeyUtils::new_unimplemented(),
};

enum Pair {
    Ec(EcdsaKeyPair),
    Rsa(RsaKeyPair),
}

impl Pair {
    fn of(der: &[u8]) -> Option<Self> {
        let ec = EcdsaKeyPair::from_pkcs8(&schemes::ECDSA_P256_SHA256_FIXED_SIGNING, der, &SystemRandom::new());
        let rsa = || RsaKeyPair::from_pkcs8(der).or_else(|_| RsaKeyPair::from_der(der));
        ec.map(Self::Ec).or_else(|_| rsa().map(Self::Rsa)).ok()
    }
}

impl Signer<Vec<u8>> for Pair {
    fn try_sign(&self, message: &[u8]) -> Result<Vec<u8>, signature::Error> {
        let random = SystemRandom::new();
        let signed = match self {
            Self::Ec(pair) => pair.sign(&random, message).map(|signature| signature.as_ref().to_vec()),
            Self::Rsa(pair) => {
                let mut signature = vec![0; pair.public().modulus_len()];
                pair.sign(&schemes::RSA_PKCS1_SHA256, &random, message, &mut signature).map(|()| signature)
            }
        };
        signed.map_err(|_| signature::Error::new())
    }
}

impl JwtSigner for Pair {
    fn algorithm(&self) -> Algorithm {
        if matches!(self, Self::Ec(_)) { Algorithm::ES256 } else { Algorithm::RS256 }
    }
}

struct Public(Algorithm, DecodingKey);

impl Verifier<Vec<u8>> for Public {
    fn verify(&self, message: &[u8], signature: &Vec<u8>) -> Result<(), signature::Error> {
        let verified = match self.1.kind() {
            DecodingKeyKind::RsaModulusExponent { n, e } => {
                let scheme = match self.0 {
                    Algorithm::PS256 => &schemes::RSA_PSS_2048_8192_SHA256,
                    _ => &schemes::RSA_PKCS1_2048_8192_SHA256,
                };
                RsaPublicKeyComponents { n, e }.verify(scheme, message, signature)
            }
            DecodingKeyKind::SecretOrDer(point) => {
                let scheme: &dyn schemes::VerificationAlgorithm = match self.0 {
                    Algorithm::EdDSA => &schemes::ED25519,
                    Algorithm::ES384 => &schemes::ECDSA_P384_SHA384_FIXED,
                    _ => &schemes::ECDSA_P256_SHA256_FIXED,
                };
                UnparsedPublicKey::new(scheme, point).verify(message, signature)
            }
        };
        verified.map_err(|_| signature::Error::new())
    }
}

impl JwtVerifier for Public {
    fn algorithm(&self) -> Algorithm {
        self.0
    }
}
