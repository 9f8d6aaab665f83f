//! What a client is asked to do in one launch, and the server that it needs. `scenarios.yaml` lists them.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use crate::case::template;
use crate::reference::auth_layer::AuthSetup;
use crate::spec::Revision;
use crate::wire::path::{items, select};

pub const SCENARIO_VARIABLE: &str = "MCP_CONFORMANCE_SCENARIO";
pub const REVISION_VARIABLE: &str = "MCP_CONFORMANCE_PROTOCOL_VERSION";
pub const CONTEXT_VARIABLE: &str = "MCP_CONFORMANCE_CONTEXT";

static ALL: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
    let read =
        |yaml| serde_saphyr::from_str_with_options::<Vec<_>>(yaml, serde_saphyr::options! { strict_booleans: true });
    let mut further = include_str!("scenarios-auth.yaml").to_owned();
    further.extend(crate::extension::definitions().map(|extension| extension.scenarios));
    let files = [include_str!("scenarios.yaml"), &further];
    files.into_iter().flat_map(|yaml| read(yaml).expect("the scenarios are well formed")).collect()
});

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    /// The name that the client gets instead, if this is a known scenario with a different server.
    pub alias: Option<String>,
    /// What the client gets in `MCP_CONFORMANCE_CONTEXT`.
    pub context: Option<Value>,
    /// The revisions of the server, unless they are those being checked.
    pub speaks: Vec<Revision>,
    /// Effects on the reference server.
    pub server: Vec<Value>,
    /// How the server is protected, if it is.
    pub auth: Option<AuthSetup>,
    /// This one is launched only if the client played that one, and got in if its server is protected.
    pub after: Option<String>,
    /// What the client does, as commands for a driver. The tool `*` is each one that was listed, and `$listed` is
    /// the result of the request before.
    pub requests: Vec<Value>,
    /// A pattern for the message which shows that the client knows the scenario, and the reason given if none comes.
    pub shown_by: Option<Value>,
    pub untested: Option<String>,
    /// If that message does not come, it is enough that it comes in this scenario.
    pub or: Option<String>,
}

impl Scenario {
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// The one for cases that name none, and for clients that know of no scenarios.
    pub fn usual() -> &'static Self {
        &ALL[0]
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|scenario| scenario.name == name)
    }

    pub fn name_for_client(&self) -> &str {
        self.alias.as_deref().unwrap_or(&self.name)
    }

    /// Performs each request, up to the first that fails.
    pub async fn run<E>(&self, mut perform: impl AsyncFnMut(Value) -> Result<Value, E>) -> Result<(), E> {
        let mut listed = Value::Null;
        for request in &self.requests {
            if request["params"]["name"] != "*" {
                let filled = template::fill(request, &|path| select(&listed, path.strip_prefix("listed.")?));
                listed = perform(template::plain(filled)).await?;
                continue;
            }
            for tool in items(&listed["tools"]) {
                let mut request = request.clone();
                request["params"]["name"] = tool["name"].clone();
                perform(request).await?;
            }
        }
        Ok(())
    }
}
