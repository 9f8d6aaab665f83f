//! Workload identity federation: a client presents the JWT that its platform gave it in the grant of RFC 7523.

use http::HeaderMap;
use serde_json::{Map, Value, json};

use super::{Definition, Extension, Granting};
use crate::oauth::issuer::{Exchange, Issuer, JWT_BEARER, Outcome, Policy};
use crate::oauth::jwt::{self, Key};
use crate::oauth::random_id;
use crate::reference::auth_extension::{AuthExtension, object};
use crate::reference::client::ClientFlow;
use crate::reference::fault::Injector;
use crate::system::file::embedded;
use crate::wire::Challenge;

const CLIENT_ID: &str = "mcproof-workload";
const HOUR: u64 = 3600;
/// The reference client's fault switch. Without it, a refusal makes it try the authorization-code grant.
const ONE_GRANT: &str = "one-grant";

pub struct Workload;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/workload/cases"]
struct Cases;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/workload/faults"]
struct Faults;

static DEFINITION: Definition = Definition {
    checks: "workload/",
    page: (
        "ext/workload",
        "https://github.com/modelcontextprotocol/ext-auth/blob/bfbd9781cf27/specification/draft/workload-identity-federation.mdx",
    ),
    clauses: &[include_str!("clauses/workload.yaml")],
    advice: &[("workload.yaml", include_str!("advice.yaml"))],
    cases: |side| embedded::<Cases>(side),
    scenarios: include_str!("scenarios.yaml"),
    faults: |side| embedded::<Faults>(side),
    client_switches: &[ONE_GRANT],
    ..Definition::EMPTY
};

impl Extension for Workload {
    fn definition(&self) -> &'static Definition {
        &DEFINITION
    }

    fn get_token<'a>(
        &self,
        flow: &'a mut ClientFlow,
        challenge: &'a Challenge,
        context: &'a Value,
        faults: &Injector,
    ) -> Option<Granting<'a>> {
        let assertion = context["valid_jwt"].as_str()?;
        let falls_back = faults.disables(ONE_GRANT);
        Some(Box::pin(async move {
            let terms = flow.terms(challenge).await?;
            let params = json!({"grant_type": JWT_BEARER, "assertion": assertion, "scope": terms.scope()});
            match flow.request_token(terms, params).await {
                Err(_) if falls_back => flow.authorize(challenge, None).await,
                outcome => outcome,
            }
        }))
    }

    fn protect_scenario(&self, name: &str, [issuer, _]: &[Issuer; 2]) -> Option<Box<dyn AuthExtension>> {
        matches!(name, "workload" | "workload-untrusted").then(|| {
            issuer.register(json!({"client_id": CLIENT_ID}));
            Box::new(Platform { key: Key::generate(), issuer: issuer.url.clone(), is_trusted: name == "workload" }) as _
        })
    }
}

/// What gives a workload its JWTs.
struct Platform {
    key: Key,
    /// The authorization server that they are for, and whether that takes them.
    issuer: String,
    is_trusted: bool,
}

impl AuthExtension for Platform {
    fn context(&self) -> Map<String, Value> {
        let jwt = |audience: &str, made: u64| {
            self.key.sign(&json!({
                "iss": "https://mcproof.invalid", "sub": CLIENT_ID, "aud": audience,
                "iat": made, "exp": made + HOUR, "jti": random_id(),
            }))
        };
        let endpoint = format!("{}/token", self.issuer);
        object(json!({
            "client_id": CLIENT_ID,
            "valid_jwt": jwt(&endpoint, jwt::now()),
            "wrong_audience_jwt": jwt("https://mcproof.invalid/token", jwt::now()),
            "expired_jwt": jwt(&endpoint, jwt::now() - 2 * HOUR),
        }))
    }

    fn token(&self, issuer: &Issuer, exchange: &mut Exchange, headers: &HeaderMap, policy: &Policy) -> Outcome {
        let response = issuer.token_for_assertion(exchange, headers, policy, &self.key.jwk)?;
        if self.is_trusted { Ok(response) } else { Err("invalid_grant") }
    }
}
