//! The reference server's skills. Their files can be read, but are not in `resources/list`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::files::{self, DIRECTORY};
use crate::reference::server::call::Call;
use crate::reference::server::{Error, lists};

/// Small enough that the list and a directory have several pages.
const PAGE_SIZE: usize = 2;
/// Its entry gives no digests.
const DYNAMIC: &str = "skill://status/SKILL.md";

/// The first two have the URIs that scripted clients know from the official suite.
const FILES: [(&str, &[u8]); 5] = [
    (
        "skill://pdf-processing/SKILL.md",
        b"---\nname: pdf-processing\ndescription: Fills in PDF forms.\nmetadata:\n  version: \"1.0\"\n---\n\nRead references/FORMS.md first.\n",
    ),
    ("skill://pdf-processing/references/FORMS.md", "Leave a field empty if you don’t know its value.\n".as_bytes()),
    ("skill://pdf-processing/mark.bin", b"\xff\x00\xfe"),
    ("skill://team/release-notes/SKILL.md", b"---\r\nname: release-notes\r\ndescription: Drafts release notes.\r\n---\r\n"),
    (DYNAMIC, b"---\nname: status\ndescription: Says how the server is doing.\n---\n\nAll is well.\n"),
];

fn uris() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(uri, _)| *uri)
}

fn entries() -> impl Iterator<Item = Value> {
    FILES.iter().filter_map(|(uri, content)| {
        let root = files::root(uri)?;
        let own = FILES.iter().filter(|(file, _)| file.starts_with(root)).map(|(file, content)| {
            let mut described = files::measure(content);
            described["uri"] = (*file).into();
            described
        });
        let resources = if *uri == DYNAMIC { json!("dynamic") } else { own.collect() };
        Some(json!({"uri": uri, "frontmatter": files::frontmatter(content), "resources": resources}))
    })
}

fn media_type(uri: &str) -> &'static str {
    if uri.ends_with(".md") { "text/markdown" } else { "application/octet-stream" }
}

pub fn answer(call: &Call) -> Result<Value, Error> {
    let uri = call.params["uri"].as_str().unwrap_or_default();
    match call.method.as_str() {
        "skills/list" => lists::page(call, "skills", entries().collect(), PAGE_SIZE),
        "skills/get" => {
            let entry = entries().find(|entry| entry["uri"] == uri);
            Ok(json!({"skill": entry.ok_or_else(|| Error::invalid_params("There is no such skill"))?}))
        }
        _ => {
            let tree = files::tree(uri, uris());
            let children = tree.get(uri).filter(|_| uri.contains("://"));
            let children = children.ok_or_else(|| Error::invalid_params("There is no such directory"))?;
            let describe = |(child, is_directory): (&&str, &bool)| {
                let kind = if *is_directory { DIRECTORY } else { media_type(child) };
                let name = files::root(child).unwrap_or(child).rsplit('/').next();
                json!({"uri": child, "name": name, "mimeType": kind})
            };
            lists::page(call, "resources", children.iter().map(describe).collect(), PAGE_SIZE)
        }
    }
}

pub fn read(uri: &str) -> Option<Value> {
    let (_, content) = FILES.iter().find(|(file, _)| *file == uri)?;
    let (key, value) = match str::from_utf8(content) {
        Ok(text) => ("text", text.to_owned()),
        Err(_) => ("blob", BASE64_STANDARD.encode(content)),
    };
    Some(json!({"contents": [{"uri": uri, "mimeType": media_type(uri), key: value}]}))
}
