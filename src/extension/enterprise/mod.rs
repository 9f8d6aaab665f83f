//! Enterprise-managed authorization: a client exchanges its user's ID token at an identity provider for an ID-JAG, a
//! JWT that the server's authorization server takes as a grant.

use anyhow::{Context, Result};
use http::HeaderMap;
use serde_json::{Map, Value, json};

use super::{Definition, Extension, Granting};
use crate::oauth::issuer::{Exchange, Issuer, JWT_BEARER, Outcome, Policy, Requirement};
use crate::oauth::jwt::{self, Key};
use crate::oauth::{Fetch, Grant, Request, discovery, random_id};
use crate::reference::auth_extension::{AuthExtension, object};
use crate::reference::client::ClientFlow;
use crate::reference::fault::Injector;
use crate::system::file::embedded;
use crate::wire::Challenge;

const TOKEN_EXCHANGE: &str = "urn:ietf:params:oauth:grant-type:token-exchange";
const ID_JAG: &str = "urn:ietf:params:oauth:token-type:id-jag";
/// The client's ids at the identity provider, and at the authorization server.
const CLIENT_AT_PROVIDER: &str = "mcproof-sign-on";
const CLIENT_AT_ISSUER: &str = "mcproof-preset";
const LIFETIME: u64 = 3600;

pub struct Enterprise;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/enterprise/cases"]
struct Cases;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/enterprise/faults"]
struct Faults;

static DEFINITION: Definition = Definition {
    checks: "enterprise/",
    page: (
        "ext/enterprise",
        "https://github.com/modelcontextprotocol/ext-auth/blob/main/specification/stable/enterprise-managed-authorization.mdx",
    ),
    clauses: &[include_str!("clauses/enterprise.yaml")],
    advice: &[("enterprise.yaml", include_str!("advice.yaml"))],
    cases: |side| embedded::<Cases>(side),
    scenarios: include_str!("scenarios.yaml"),
    faults: |side| embedded::<Faults>(side),
    ..Definition::EMPTY
};

impl Extension for Enterprise {
    fn definition(&self) -> &'static Definition {
        &DEFINITION
    }

    fn get_token<'a>(
        &self,
        flow: &'a mut ClientFlow,
        challenge: &'a Challenge,
        context: &'a Value,
        _: &Injector,
    ) -> Option<Granting<'a>> {
        context["idp_id_token"].is_string().then(|| Box::pin(get_token(flow, challenge, context)) as _)
    }

    fn protect_scenario(&self, name: &str, issuers: &[Issuer; 2]) -> Option<Box<dyn AuthExtension>> {
        (name == "enterprise").then(|| Box::new(IdentityProvider::new(issuers)) as _)
    }
}

async fn get_token(flow: &mut ClientFlow, challenge: &Challenge, context: &Value) -> Result<Grant> {
    let terms = flow.terms(challenge).await?;
    let exchange = json!({
        "grant_type": TOKEN_EXCHANGE,
        "requested_token_type": ID_JAG,
        "subject_token": context["idp_id_token"],
        "subject_token_type": "urn:ietf:params:oauth:token-type:id_token",
        "audience": terms.issuer(),
        "resource": terms.resource(),
        "scope": terms.scope(),
        "client_id": context["idp_client_id"],
    });
    let endpoint = discovery::absolute(context["idp_token_endpoint"].as_str().unwrap_or_default())?;
    let response = flow.http.send(Request::form(endpoint, exchange)).await?;
    let assertion = response.json["access_token"].as_str().context("the identity provider gave no ID-JAG")?;
    let params = json!({"grant_type": JWT_BEARER, "assertion": assertion, "scope": terms.scope()});
    flow.request_token(terms, params).await
}

/// The second authorization server of a scenario, which the first one trusts.
struct IdentityProvider {
    url: String,
    key: Key,
    /// The identifier of the first.
    audience: String,
    id_token: String,
}

impl IdentityProvider {
    fn new([issuer, provider]: &[Issuer; 2]) -> Self {
        provider.register(json!({"client_id": CLIENT_AT_PROVIDER}));
        let id_token = provider.key().sign(&claims(&provider.url, CLIENT_AT_PROVIDER));
        Self { url: provider.url.clone(), key: provider.key().clone(), audience: issuer.url.clone(), id_token }
    }
}

fn claims(provider: &str, audience: &str) -> Value {
    let now = jwt::now();
    json!({"iss": provider, "sub": "mcproof", "aud": audience, "iat": now, "exp": now + LIFETIME, "jti": random_id()})
}

impl AuthExtension for IdentityProvider {
    fn context(&self) -> Map<String, Value> {
        object(json!({
            "idp_client_id": CLIENT_AT_PROVIDER,
            "idp_id_token": self.id_token,
            "idp_issuer": self.url,
            "idp_token_endpoint": format!("{}/token", self.url),
        }))
    }

    /// The ID-JAG is right whatever was asked for, so that a mistake in the exchange is not found again in the grant.
    fn token(&self, issuer: &Issuer, exchange: &mut Exchange, headers: &HeaderMap, policy: &Policy) -> Outcome {
        if issuer.url != self.url {
            return issuer.token_for_assertion(exchange, headers, policy, &self.key.jwk);
        }
        issuer.authenticate(exchange, headers, policy)?;
        let flaw = (exchange.params["subject_token"] != self.id_token).then_some("missing or unknown subject_token");
        exchange.details = object(json!({"server_issuer": self.audience, "flaw": flaw}));
        exchange.require(policy, Requirement::KnownGrant, flaw.is_none())?;
        let mut grant = claims(&self.url, &self.audience);
        grant["client_id"] = CLIENT_AT_ISSUER.into();
        if let Some(resource) = exchange.params.get("resource") {
            grant["resource"] = resource.clone();
        }
        let token = self.key.sign_as(&self.key.header("oauth-id-jag+jwt"), &grant);
        Ok(json!({"access_token": token, "issued_token_type": ID_JAG, "token_type": "N_A", "expires_in": LIFETIME}))
    }
}
