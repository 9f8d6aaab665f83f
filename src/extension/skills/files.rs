//! A skill's files: their digests, their directories, and the frontmatter of `SKILL.md`.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use crate::monitor::prelude::same;
use crate::wire::path::{items, members};

pub const DIRECTORY: &str = "inode/directory";

/// The URI of a skill's directory, given that of its `SKILL.md`.
pub fn root(uri: &str) -> Option<&str> {
    uri.strip_suffix("/SKILL.md")
}

/// The file in the `contents` of a read.
pub fn bytes(contents: &Value) -> Option<Vec<u8>> {
    match (contents[0]["text"].as_str(), contents[0]["blob"].as_str()) {
        (Some(text), _) => Some(text.into()),
        (_, blob) => BASE64_STANDARD.decode(String::from_iter(blob?.split_whitespace())).ok(),
    }
}

/// The `digest` and `size` that an entry must give for a file.
pub fn measure(file: &[u8]) -> Value {
    let hash = ring::digest::digest(&ring::digest::SHA256, file);
    let hex: String = hash.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    json!({"digest": format!("sha256:{hex}"), "size": file.len()})
}

pub fn frontmatter(file: &[u8]) -> Option<Map<String, Value>> {
    let mut lines = str::from_utf8(file).ok()?.trim_start_matches('\u{feff}').split_inclusive('\n');
    let is_fence = |line: &str| line.trim_end() == "---";
    lines.next().filter(|line| is_fence(line))?;
    let length = lines.clone().position(is_fence)?;
    let yaml: String = lines.take(length).collect();
    serde_saphyr::from_str_with_options(&yaml, serde_saphyr::options! { strict_booleans: true }).ok()
}

/// The fields in which an entry's frontmatter differs from that of the file. Nothing if the file has none.
pub fn differences(file: &[u8], listed: &Value) -> Option<Vec<String>> {
    let written = frontmatter(file)?;
    let names: BTreeSet<_> = written.keys().map(String::as_str).chain(members(listed).map(|(name, _)| name)).collect();
    let agrees = |name: &&str| written.get(*name).zip(listed.get(name)).is_some_and(|(a, b)| is_rendering(a, b));
    Some(names.into_iter().filter(|name| !agrees(name)).map(str::to_owned).collect())
}

/// YAML 1.1 and 1.2 read some plain words, numbers and dates differently, and a server may use either.
fn is_rendering(written: &Value, listed: &Value) -> bool {
    match (written, listed) {
        (Value::Object(own), Value::Object(other)) => {
            own.len() == other.len()
                && own.iter().all(|(key, own)| other.get(key).is_some_and(|other| is_rendering(own, other)))
        }
        (Value::Array(own), Value::Array(other)) => {
            own.len() == other.len() && own.iter().zip(other).all(|(own, other)| is_rendering(own, other))
        }
        (Value::String(word), Value::Bool(truth)) => {
            if *truth { ["true", "yes", "y", "on"] } else { ["false", "no", "n", "off"] }
                .contains(&&*word.to_lowercase())
        }
        (Value::String(text), Value::Number(_)) => text.chars().all(|c| c.is_ascii_digit() || "+-._:".contains(c)),
        (Value::String(own), Value::String(other)) if let Some(day) = own.get(..10).filter(|day| is_date(day)) => {
            own == other || (other.starts_with(day) && other[10..].starts_with('T'))
        }
        _ => same(written, listed),
    }
}

fn is_date(text: &str) -> bool {
    text.bytes().enumerate().all(|(at, byte)| if at == 4 || at == 7 { byte == b'-' } else { byte.is_ascii_digit() })
}

/// Each directory from the root down that holds one of the files, with its children and whether they are directories.
pub fn tree<'a>(root: &str, files: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, BTreeMap<&'a str, bool>> {
    let mut tree = BTreeMap::<_, BTreeMap<_, _>>::new();
    for file in files.filter(|file| file.strip_prefix(root).is_some_and(|rest| rest.starts_with('/'))) {
        let mut child = file;
        while let Some((parent, _)) = child.rsplit_once('/').filter(|(parent, _)| parent.len() >= root.len()) {
            tree.entry(parent).or_default().insert(child, child != file);
            child = parent;
        }
    }
    tree
}

/// The directories that an entry implies, each with its `uri`, its `children`, and any `grandchild`.
pub fn directories(entry: &Value) -> Option<Value> {
    let uri = entry["uri"].as_str()?;
    let files = items(&entry["resources"]).iter().filter_map(|file| file["uri"].as_str());
    // A rule reports a file outside the skill.
    let tree = tree(root(uri)?, files.filter(|file| !file.contains("/../")).chain([uri]));
    let describe = |(uri, children): (&&str, &BTreeMap<&str, bool>)| {
        let grandchild = children.keys().find_map(|child| tree.get(child)?.keys().next());
        let children = children.iter().map(|(uri, is_directory)| json!({"uri": uri, "directory": is_directory}));
        json!({"subject": uri, "uri": uri, "children": Vec::from_iter(children), "grandchild": grandchild})
    };
    Some(tree.iter().map(describe).collect())
}
