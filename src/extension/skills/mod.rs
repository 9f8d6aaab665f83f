//! Skills: the extension `io.modelcontextprotocol/skills`, which serves Agent Skills as resources.

mod client;
mod files;
mod rules;
mod server;

use std::ops::RangeInclusive;

use serde_json::Value;
use strum::VariantNames;

use super::{Completion, Definition, Extension};
use crate::monitor::parts::Visit;
use crate::monitor::prelude::Context;
use crate::reference::client::ServerConnection;
use crate::reference::server::call::{Answer, Call};
use crate::spec::{List, Revision};
use crate::system::file::embedded;
use crate::wire::Members;
use crate::wire::path::items;

const ID: &str = "io.modelcontextprotocol/skills";
const CAPABILITY: &str = "extensions.io.modelcontextprotocol/skills";
const READ_DIRECTORY: &str = "resources/directory/read";

pub struct Skills;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/skills/cases"]
struct Cases;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/skills/faults"]
struct Faults;

static DEFINITION: Definition = Definition {
    id: ID,
    checks: "skills/",
    page: (
        "ext/skills",
        "https://github.com/modelcontextprotocol/ext-skills/blob/main/specification/stable/skills.mdx",
    ),
    clauses: &[include_str!("clauses/skills.yaml")],
    rules: rules::AREAS,
    advice: &[("skills.yaml", include_str!("advice.yaml"))],
    cases: |side| embedded::<Cases>(side),
    steps: || embedded::<Cases>("steps"),
    functions: &[
        ("$skill-file", |contents| Some(files::measure(&files::bytes(contents)?))),
        ("$skill-differences", |pair| Some(files::differences(&files::bytes(&pair[0])?, &pair[1])?.into())),
        ("$skill-directories", files::directories),
    ],
    scenarios: include_str!("scenarios.yaml"),
    faults: |side| embedded::<Faults>(side),
    client_switches: client::Switch::VARIANTS,
    catalog: include_str!("catalog.yaml"),
    shapes: include_str!("shapes.yaml"),
    method_prefix: "skills/",
    uri_methods: &["skills/get", READ_DIRECTORY],
    cacheable: &["skills/list", "skills/get"],
    lists: &[List {
        method: "skills/list",
        key: "skills",
        identity: "uri",
        capability: CAPABILITY,
        item_type: "Skill",
    }],
    ..Definition::EMPTY
};

impl Extension for Skills {
    fn definition(&self) -> &'static Definition {
        &DEFINITION
    }

    fn visit_parts<'a>(&self, cx: &Context<'a>, visit: Visit<'_, 'a>) {
        let entries = match cx.method {
            "skills/list" => items(cx.value.at("result").at("skills")),
            "skills/get" => std::slice::from_ref(cx.value.at("result").at("skill")),
            _ => return,
        };
        for entry in entries.iter().filter(|entry| entry.at("uri").is_string()) {
            visit(rules::SKILL, &cx.part(entry));
        }
    }

    fn serves(&self, method: &str) -> Option<RangeInclusive<Revision>> {
        matches!(method, "skills/list" | "skills/get" | READ_DIRECTORY)
            .then_some(Revision::FIRST_STATELESS..=Revision::LATEST)
    }

    fn answer<'a>(&self, call: &'a Call) -> Answer<'a> {
        Box::pin(std::future::ready(server::answer(call)))
    }

    fn read_resource(&self, call: &Call) -> Option<Value> {
        server::read(call.subject()).filter(|_| call.revision.is_modern())
    }

    fn perform<'a>(&self, server: &'a mut ServerConnection, method: &str, params: &Value) -> Option<Completion<'a>> {
        (method == "skills/read").then(|| Box::pin(client::read(server, params.clone())) as _)
    }
}
