//! The grants that end a flow: authorization code with PKCE, client credentials, and refresh.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use http::HeaderMap;
use http::header::AUTHORIZATION;
use serde_json::{Value, json};
use url::Url;
use url::form_urlencoded::byte_serialize;

use super::flow::{Authority, Registration, error_in, refusal};
use super::{Duty, Flow, decode_form, now, random_id, s256, with_query};

const ASSERTION_TYPE: &str = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";

/// An access token, and how it came about.
#[derive(Clone)]
pub struct Grant {
    pub access_token: String,
    pub refresh_token: Option<String>,
    pub lifetime: Option<Duration>,
    /// The parameters of the authorization response, if there was one.
    pub response: Value,
    authority: Authority,
    client: Registration,
    scope: Option<String>,
}

impl Grant {
    pub fn client_id(&self) -> &str {
        &self.client.client_id
    }

    pub fn is_for_public_client(&self) -> bool {
        self.client.method == "none"
    }

    /// Those of the authorization server that gave it.
    pub fn metadata(&self) -> &Value {
        &self.authority.metadata
    }
}

impl Flow {
    pub(super) async fn by_code(
        &self,
        authority: Authority,
        client: Registration,
        scope: Option<String>,
        redirect_uri: &str,
    ) -> Result<Grant> {
        let (verifier, state) = (random_id(), random_id());
        let request = json!({
            "response_type": "code",
            "client_id": client.client_id,
            "redirect_uri": redirect_uri,
            "code_challenge": s256(&verifier),
            "code_challenge_method": "S256",
            "resource": authority.resource,
            "scope": scope,
            "state": state,
        });
        let request = self.conduct.params("authorize", request);
        let response = self.ask(with_query(authority.endpoint("authorization_endpoint")?, &request), &request).await?;
        ensure!(
            response["state"] == request["state"] || !self.conduct.owes(Duty::StateCheck),
            "the authorization response has the wrong state"
        );
        self.check_iss(&authority, &response)?;
        let code = response["code"].as_str().with_context(|| format!("access was refused{}", error_in(&response)))?;
        [code, &verifier].into_iter().for_each(|secret| self.secrets.add(secret));
        let params = json!({
            "grant_type": "authorization_code",
            "code": code,
            "code_verifier": verifier,
            "redirect_uri": request["redirect_uri"],
        });
        Ok(Grant { response, ..self.redeem(authority, client, scope, params).await? })
    }

    /// The authorization response. One that is given at once, as in a test setting, needs no browser.
    async fn ask(&self, url: Url, request: &Value) -> Result<Value> {
        let page = self.web.visit(&url).await?;
        let redirect_uri = request["redirect_uri"].as_str().unwrap_or_default();
        match (page.location().filter(|next| next.as_str().starts_with(redirect_uri)), &self.browser) {
            (Some(next), _) => Ok(decode_form(next.query().unwrap_or_default().as_bytes())),
            (None, Some(browser)) if page.json["error"].is_null() => browser.visit(&url, &request["state"]).await,
            _ => bail!(refusal("the authorization request", &page)),
        }
    }

    /// Guards against a code that comes from another authorization server than the one that was asked.
    fn check_iss(&self, authority: &Authority, response: &Value) -> Result<()> {
        let owes = |duty| self.conduct.owes(duty);
        let expected = authority.metadata["issuer"].as_str().unwrap_or(&authority.issuer);
        let promised = authority.metadata["authorization_response_iss_parameter_supported"] == true;
        let is_right = match response["iss"].as_str() {
            _ if !owes(Duty::IssCheck) || (response["error"].is_string() && !owes(Duty::IssOfErrors)) => true,
            Some(iss) if !owes(Duty::IssExact) => Url::parse(iss).ok() == Url::parse(expected).ok(),
            Some(iss) => iss == expected && owes(Duty::IssWelcome),
            None if promised => !owes(Duty::IssRequired),
            None => owes(Duty::IssOptional),
        };
        ensure!(is_right, "the authorization response does not name {expected} as its issuer");
        Ok(())
    }

    pub(super) async fn by_credentials(
        &self,
        at: Authority,
        client: Registration,
        scope: Option<String>,
    ) -> Result<Grant> {
        let params = json!({"grant_type": "client_credentials", "scope": scope});
        self.redeem(at, client, scope, params).await
    }

    /// A new token in place of this one, without troubling the user.
    pub async fn renew(&self, old: &Grant) -> Result<Grant> {
        let Grant { authority, client, scope, refresh_token, response, .. } = old.clone();
        if self.identity.redirect_uri.is_none() {
            return self.by_credentials(authority, client, scope).await;
        }
        let token = refresh_token.context("no refresh token was issued")?;
        let params = json!({"grant_type": "refresh_token", "refresh_token": token});
        let new = self.redeem(authority, client, scope, params).await?;
        Ok(Grant { refresh_token: new.refresh_token.or(Some(token)), response, ..new })
    }

    async fn redeem(
        &self,
        at: Authority,
        client: Registration,
        scope: Option<String>,
        mut params: Value,
    ) -> Result<Grant> {
        params["resource"] = at.resource.as_str().into();
        let headers = self.authenticate(&at, &client, &mut params)?;
        let page =
            self.web.post_form(&at.endpoint("token_endpoint")?, headers, &self.conduct.params("token", params)).await?;
        let secret = |name: &str| page.json[name].as_str().inspect(|token| self.secrets.add(token)).map(str::to_owned);
        let (access_token, refresh_token) = (secret("access_token"), secret("refresh_token"));
        let access_token = access_token.with_context(|| refusal("the token request", &page))?;
        let lifetime = page.json["expires_in"].as_u64().map(Duration::from_secs);
        Ok(Grant { access_token, refresh_token, lifetime, response: Value::Null, authority: at, client, scope })
    }

    fn authenticate(&self, authority: &Authority, client: &Registration, params: &mut Value) -> Result<HeaderMap> {
        let (Registration { client_id, secret, .. }, mut headers) = (client, HeaderMap::new());
        match (client.method.as_str(), secret, &self.identity.key) {
            _ if !self.conduct.owes(Duty::ClientSecret) => {}
            ("client_secret_basic", Some(secret), _) => {
                let pair =
                    [client_id, secret].map(|part| byte_serialize(part.as_bytes()).collect::<String>()).join(":");
                let basic = format!("Basic {}", BASE64_STANDARD.encode(pair));
                self.secrets.add(&basic);
                headers.insert(AUTHORIZATION, basic.parse()?);
                return Ok(headers);
            }
            ("client_secret_post", Some(secret), _) => params["client_secret"] = secret.as_str().into(),
            ("private_key_jwt", _, Some(key)) => {
                let (aud, jti) = (&authority.issuer, random_id());
                let claims = json!({"iss": client_id, "sub": client_id, "aud": aud, "exp": now() + 60, "jti": jti});
                params["client_assertion_type"] = ASSERTION_TYPE.into();
                params["client_assertion"] = key.sign(&claims).into();
            }
            _ => {}
        }
        params["client_id"] = client_id.as_str().into();
        Ok(headers)
    }
}
