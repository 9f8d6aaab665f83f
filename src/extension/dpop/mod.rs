//! DPoP: access tokens that are bound to a key, as RFC 9449 and MCP's profile of it describe them.

mod client;
mod facts;
mod prover;
mod server;

use std::sync::Arc;

use strum::VariantNames;

use self::prover::Prover;
use self::server::Verifier;
use super::{Definition, Extension};
use crate::oauth::ResourceServer;
use crate::oauth::issuer::Issuer;
use crate::oauth::jwt::Key;
use crate::reference::auth_extension::AuthExtension;
use crate::reference::fault::Injector;
use crate::reference::server::Switches;
use crate::system::file::embedded;
use crate::transport::Signer;
use crate::wire::Challenge;

const SCHEME: &str = "DPoP";
const PROOF_HEADER: &str = "dpop";
const NONCE_HEADER: &str = "dpop-nonce";
const PROOF_TYPE: &str = "dpop+jwt";
const USE_NONCE: &str = "use_dpop_nonce";

pub struct Dpop;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/dpop/cases"]
struct Cases;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/dpop/faults"]
struct Faults;

static DEFINITION: Definition = Definition {
    checks: "dpop/",
    page: (
        "ext/dpop",
        "https://github.com/modelcontextprotocol/ext-auth/blob/f2f94539fe4d/specification/draft/dpop-extension.mdx",
    ),
    clauses: &[include_str!("clauses/dpop.yaml")],
    advice: &[("dpop.yaml", include_str!("advice.yaml"))],
    cases: |side| embedded::<Cases>(side),
    facts: &[("proofs", |round, _| Box::pin(std::future::ready(Ok(facts::flawed_proofs(round.host)))))],
    scenarios: include_str!("scenarios.yaml"),
    faults: |side| embedded::<Faults>(side),
    server_switches: server::Switch::VARIANTS,
    client_switches: client::Switch::VARIANTS,
    auth_scheme: Some(SCHEME),
    ..Definition::EMPTY
};

impl Extension for Dpop {
    fn definition(&self) -> &'static Definition {
        &DEFINITION
    }

    fn signer(&self, server: &ResourceServer, key: Option<&Key>) -> Option<Arc<dyn Signer>> {
        let is_demanded = server.challenge.as_ref().is_some_and(|challenge| challenge.scheme == SCHEME)
            || server.metadata.as_ref().is_ok_and(|page| page.json["dpop_bound_access_tokens_required"] == true);
        is_demanded.then(|| Arc::new(Prover::new(key.cloned().unwrap_or_else(Key::generate))) as _)
    }

    fn client_signer(&self, challenge: &Challenge, faults: &Arc<Injector>) -> Option<Arc<dyn Signer>> {
        let faulty = || client::FaultyProver { prover: Prover::new(Key::generate()), faults: Arc::clone(faults) };
        (challenge.scheme == SCHEME).then(|| Arc::new(faulty()) as _)
    }

    fn protect_scenario(&self, name: &str, _: &[Issuer; 2]) -> Option<Box<dyn AuthExtension>> {
        matches!(name, "dpop" | "dpop-nonce").then(|| Box::new(Verifier::new(None, name == "dpop-nonce")) as _)
    }

    fn protect_server(&self, switches: Switches) -> Option<Box<dyn AuthExtension>> {
        let wants_nonce = !switches.is_enabled(server::Switch::OptionalNonce);
        (!switches.is_enabled(server::Switch::BearerTokens))
            .then(|| Box::new(Verifier::new(Some(switches), wants_nonce)) as _)
    }
}
