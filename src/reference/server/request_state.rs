//! `requestState`: how far a request has come, signed, bound to that request, and good for a short time.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use ring::{digest, hmac};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::call::Call;
use super::error::Error;
use super::switch::Switch;
use crate::oauth::jwt::now;

const LIFETIME_SECONDS: u64 = 300;

/// The state guards nothing, so the key is public. So any process can continue a request that another began.
const KEY: &str = "mcproof reference server";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct RequestState {
    /// The index of the step that comes next.
    pub step: usize,
    pub answers: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct Sealed {
    state: RequestState,
    request: [String; 4],
    expires: u64,
}

impl RequestState {
    pub fn seal(&self, call: &Call) -> String {
        let sealed = Sealed { state: self.clone(), request: binding(call), expires: now() + LIFETIME_SECONDS };
        let payload = BASE64.encode(serde_json::to_vec(&sealed).unwrap_or_default());
        format!("{payload}.{}", BASE64.encode(hmac::sign(&key(call), payload.as_bytes())))
    }

    /// The state that a request carries, or the initial one.
    pub fn open(call: &Call) -> Result<Self, Error> {
        let Some(token) = call.params["requestState"].as_str().filter(|_| call.revision.is_modern()) else {
            return Ok(Self::default());
        };
        let (payload, tag) = token.split_once('.').unwrap_or((token, ""));
        let is_authentic =
            BASE64.decode(tag).is_ok_and(|tag| hmac::verify(&key(call), payload.as_bytes(), &tag).is_ok());
        call.require(Switch::StateSignature, is_authentic, "The requestState is not one that this server issued")?;
        let sealed = BASE64.decode(payload).ok().and_then(|json| serde_json::from_slice::<Sealed>(&json).ok());
        let Some(sealed) = sealed else { return Ok(Self::default()) };
        if is_authentic {
            let switches = [Switch::StateMethod, Switch::StateSubject, Switch::StateArguments, Switch::StatePrincipal];
            for ((switch, issued), presented) in switches.into_iter().zip(sealed.request).zip(binding(call)) {
                call.require(switch, issued == presented, "The requestState belongs to another request")?;
            }
            call.require(Switch::StateExpiry, now() <= sealed.expires, "The requestState has expired")?;
        }
        Ok(sealed.state)
    }
}

fn binding(call: &Call) -> [String; 4] {
    let mut arguments = call.arguments();
    arguments.sort_all_objects();
    let digest = digest::digest(&digest::SHA256, arguments.to_string().as_bytes());
    let principal = call.connection.principal.get().cloned().unwrap_or_default();
    [call.method.clone(), call.subject().to_owned(), BASE64.encode(digest), principal]
}

fn key(call: &Call) -> hmac::Key {
    let process = if call.is_enabled(Switch::StatePortable) { 0 } else { std::process::id() };
    hmac::Key::new(hmac::HMAC_SHA256, format!("{KEY} {process}").as_bytes())
}
