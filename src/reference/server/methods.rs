//! Which methods each revision has, and the handlers of the simple ones.

use serde_json::{Value, json};

use super::call::Call;
use super::catalog::CATALOG;
use super::connection::LegacySession;
use super::error::Error;
use super::switch::Switch;
use super::{lists, revision, script, subscriptions, validation};
use crate::extension;
use crate::reference::locked;
use crate::spec::Revision::{self, V2025_11_25};
use crate::spec::{List, code};
use crate::wire::path;

/// Refuses a method that the revision lacks, and parameters of the wrong shape.
pub fn validate(call: &Call) -> Result<(), Error> {
    let revisions = match call.method.as_str() {
        "server/discover" | "subscriptions/listen" => Revision::FIRST_STATELESS..=Revision::LATEST,
        "initialize" | "ping" | "logging/setLevel" | "resources/subscribe" | "resources/unsubscribe" => {
            Revision::OLDEST..=Revision::LEGACY
        }
        method => extension::ALL.iter().find_map(|it| it.serves(method)).unwrap_or(Revision::OLDEST..=Revision::LATEST),
    };
    call.switches.check(Switch::EraMethods, revisions.contains(&call.revision), || not_found(call))?;
    validation::params(&call.method, &call.params, call.switches)
}

pub async fn answer(call: &Call) -> Result<Value, Error> {
    match call.method.as_str() {
        "server/discover" => Ok(json!({
            "supportedVersions": call.server().modern(),
            "capabilities": CATALOG.capabilities,
            "instructions": CATALOG.instructions,
        })),
        "ping" => Ok(json!({})),
        "logging/setLevel" => {
            validation::log_level(&call.params["level"], call.switches)?;
            call.connection.with_session(|session| session.log_level = call.params["level"].clone());
            Ok(json!({}))
        }
        "tools/call" => call_tool(call).await,
        "prompts/get" => get_prompt(call).await,
        "resources/read" if let Some(result) = extension::ALL.iter().find_map(|it| it.read_resource(call)) => {
            Ok(result)
        }
        "resources/read" => match lists::resource(call, call.subject()) {
            Some((item, variables)) => script::run(call, item, variables).await,
            None => unknown_resource(call).map(|()| json!({"contents": []})),
        },
        "resources/subscribe" | "resources/unsubscribe" => subscribe(call),
        "completion/complete" => lists::complete(call),
        "subscriptions/listen" => subscriptions::listen(call).await,
        method if let Some(extension) = extension::ALL.iter().find(|it| it.serves(method).is_some()) => {
            extension.answer(call).await
        }
        method => match List::of(method) {
            Some(list) => lists::list(call, list),
            None => call.switches.check(Switch::KnownMethod, false, || not_found(call)).map(|()| json!({})),
        },
    }
}

fn not_found(call: &Call) -> Error {
    let Call { method, revision, .. } = call;
    Error::new(code::METHOD_NOT_FOUND, format!("This server has no method {method:.80} in revision {revision}"))
}

pub fn initialize(call: &Call) -> Result<Value, Error> {
    let is_first = call.connection.revision().is_none();
    call.switches
        .check(Switch::InitializeOnce, is_first, || Error::invalid_request("The session is already initialized"))?;
    let requested = &call.params["protocolVersion"];
    let supported = call.server().legacy();
    let agreed = supported.iter().find(|revision| requested == revision.as_str()).or(supported.first());
    let revision = agreed.copied().unwrap_or(Revision::LEGACY);
    *locked(&call.connection.session) = Some(LegacySession {
        revision,
        capabilities: call.params["capabilities"].clone(),
        initialized: false,
        log_level: "info".into(),
        subscribed: Vec::new(),
        _listener: subscriptions::announce_to_session(call),
    });
    let mut info = CATALOG.info.clone();
    info["version"] = env!("CARGO_PKG_VERSION").into();
    let mut response = json!({"result": {
        "protocolVersion": if call.is_enabled(Switch::VersionCheck) { json!(revision) } else { requested.clone() },
        "capabilities": CATALOG.capabilities,
        "serverInfo": info,
        "instructions": CATALOG.instructions,
    }});
    revision::restrict(&mut response, revision, call.switches);
    Ok(path::take(&mut response, "result"))
}

async fn call_tool(call: &Call) -> Result<Value, Error> {
    let Some(tool) = lists::find(call, "tools", call.subject()) else {
        call.require(Switch::KnownTool, false, "Unknown tool")?;
        return Ok(json!({"content": []}));
    };
    if let Some(outcome) = extension::ALL.iter().find_map(|extension| extension.call_tool(call, tool)) {
        return outcome.await;
    }
    if call.revision < V2025_11_25
        && let Some(problem) = script::bad_arguments(call, tool)
    {
        return Err(Error::invalid_params(problem));
    }
    script::run(call, tool, call.arguments()).await
}

async fn get_prompt(call: &Call) -> Result<Value, Error> {
    let Some(prompt) = lists::find(call, "prompts", call.subject()) else {
        call.require(Switch::KnownPrompt, false, "Unknown prompt")?;
        return Ok(json!({"messages": []}));
    };
    let given = call.arguments();
    for argument in path::items(prompt.member("arguments")) {
        let name = argument["name"].as_str().unwrap_or_default();
        let fits = match given[name].as_str() {
            Some(text) => !prompt.uris.iter().any(|uri| uri == name) || iri_string::types::UriStr::new(text).is_ok(),
            None => argument["required"] != true,
        };
        call.require(Switch::PromptArguments, fits, &format!("The argument {name} is missing or invalid"))?;
    }
    script::run(call, prompt, given).await
}

fn subscribe(call: &Call) -> Result<Value, Error> {
    let uri = &call.params["uri"];
    let adds = call.method == "resources/subscribe";
    if adds && lists::resource(call, call.subject()).is_none() {
        unknown_resource(call)?;
    }
    call.connection.with_session(|session| {
        session.subscribed.retain(|other| other != uri || !call.is_enabled(Switch::Unsubscribe));
        session.subscribed.extend(adds.then(|| uri.clone()));
    });
    Ok(json!({}))
}

fn unknown_resource(call: &Call) -> Result<(), Error> {
    let code = if call.revision.is_modern() { code::INVALID_PARAMS } else { code::RESOURCE_NOT_FOUND };
    let refusal = || Error::new(code, "Resource not found").with(json!({"uri": call.params["uri"]}));
    call.switches.check(Switch::KnownResource, false, refusal)
}
