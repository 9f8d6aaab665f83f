//! How the reference client reads a file of a skill, and verifies it against the skill's entry.

use serde_json::{Value, json};

use super::files;
use crate::reference::client::{Outcome, ServerConnection, failure};
use crate::wire::path::items;

/// `docs/extensions.md` lists the effect of disabling each.
#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", prefix = "skill-")]
pub enum Switch {
    Digest,
    Size,
    Frontmatter,
    ListedFiles,
}

/// The command `skills/read`, for the file `uri` of a `skill`.
pub async fn read(server: &mut ServerConnection, params: Value) -> Outcome {
    let entry = entry(server, &params["skill"]).await?;
    let uri = &params["uri"];
    let listed = items(&entry["resources"]).iter().find(|file| file["uri"] == *uri);
    if listed.is_none() && entry["resources"] != "dynamic" && server.settings.is_on(Switch::ListedFiles) {
        return Err(failure("the skill's entry does not list the file"));
    }
    let result = server.request("resources/read", json!({"uri": uri})).await?;
    let file = files::bytes(&result["contents"]).ok_or_else(|| failure("the result holds no file"))?;
    let measured = files::measure(&file);
    let fits = |member: &str| listed.is_none_or(|listed| listed[member] == measured[member]);
    let has_frontmatter = || files::differences(&file, &entry["frontmatter"]).is_some_and(|fields| fields.is_empty());
    let checks = [
        (Switch::Digest, fits("digest")),
        (Switch::Size, fits("size")),
        (Switch::Frontmatter, *uri != params["skill"] || has_frontmatter()),
    ];
    match checks.into_iter().any(|(switch, holds)| !holds && server.settings.is_on(switch)) {
        true => Err(failure("the file does not match the skill's entry")),
        false => Ok(result),
    }
}

/// The entry on the first page of the list, or else the one that `skills/get` gives.
async fn entry(server: &mut ServerConnection, skill: &Value) -> Outcome {
    let page = server.request("skills/list", json!({})).await?;
    match items(&page["skills"]).iter().find(|entry| entry["uri"] == *skill) {
        Some(entry) => Ok(entry.clone()),
        None => Ok(server.request("skills/get", json!({"uri": skill})).await?["skill"].clone()),
    }
}
