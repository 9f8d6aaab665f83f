//! Makes the reference client a faulty DPoP client, by changing what a correct prover does.

use std::sync::Arc;

use http::{HeaderMap, HeaderName, Method};
use serde_json::Value;
use url::Url;

use super::prover::Prover;
use crate::reference::fault::Injector;
use crate::transport::Signer;
use crate::wire::{header, path};

/// `docs/extensions.md` lists the effect of disabling each.
#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", prefix = "dpop-")]
pub enum Switch {
    Scheme,
    ProofUrl,
    FreshId,
    TokenHash,
    IssuerNonce,
    ServerNonce,
}

pub struct FaultyProver {
    pub prover: Prover,
    pub faults: Arc<Injector>,
}

impl Signer for FaultyProver {
    fn scheme(&self) -> &'static str {
        if self.faults.disables(Switch::Scheme) { header::BEARER } else { self.prover.scheme() }
    }

    fn header(&self) -> HeaderName {
        self.prover.header()
    }

    fn confirmation(&self) -> Value {
        self.prover.confirmation()
    }

    fn proof(&self, verb: &Method, url: &Url, token: Option<&str>) -> String {
        let mut claims = self.prover.claims(verb, url, token);
        for (switch, claim, wrong) in [
            (Switch::ProofUrl, "htu", Some(url.origin().ascii_serialization().into())),
            (Switch::FreshId, "jti", Some(format!("proof for {}", url.path()).into())),
            (Switch::TokenHash, "ath", None),
            (if token.is_some() { Switch::ServerNonce } else { Switch::IssuerNonce }, "nonce", None),
        ] {
            if self.faults.disables(switch) {
                path::replace(&mut claims, &[claim], wrong);
            }
        }
        self.prover.key.sign_as(&self.prover.proof_header(), &claims)
    }

    fn read(&self, url: &Url, response: &HeaderMap, error: Option<&str>) -> bool {
        self.prover.read(url, response, error)
    }
}
