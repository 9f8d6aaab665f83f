//! What a server declares of Skills, and what each entry says of its skill.

use std::collections::HashSet;

use super::{CAPABILITY, ID, files};
use crate::monitor::prelude::*;

/// An entry of `skills/list` or `skills/get` that has a URI.
pub const SKILL: Topic = Topic::Extension("skill");

const MOST_FILES: usize = 512;
const MOST_BYTES: f64 = 16.0 * 1024.0 * 1024.0;

pub static AREAS: &[Area] = &[(RULES, |rule| rule.modern().needs(CAPABILITY))];

static RULES: &[Rule] = &[
    Rule::must(
        "skills/capability",
        "A server with skills also declares `resources`, and `directoryRead` is a boolean.",
    )
    .covers(&["ext/skills#capability-negotiation/4"])
    .on(Topic::Capabilities, |cx| {
        let settings = cx.value["extensions"].get(ID)?;
        if let Some(flag) = settings.get("directoryRead").filter(|flag| !flag.is_boolean()) {
            let place = format!("/extensions{}/directoryRead", pointer_step(ID));
            return fail(format!("has the directoryRead {}, which is no boolean", show(flag)).at(place));
        }
        require(declares(cx.value, "resources"), || "declares the Skills extension, but not resources")
    }),
    Rule::must(
        "skills/entry",
        "A skill has a valid name and a description, and its URI ends in that name and `SKILL.md`.",
    )
    .covers(&["ext/skills#resource-mapping/2", "ext/skills#resource-mapping/3", "ext/skills#skill-format/1"])
    .on(SKILL, |cx| {
        let (uri, frontmatter) = (cx.value["uri"].as_str()?, &cx.value["frontmatter"]);
        let name = frontmatter["name"].as_str()?;
        let Some(root) = files::root(uri) else {
            return fail(of(cx, "has a URI that does not end in /SKILL.md").at("/uri"));
        };
        let last = percent_encoding::percent_decode_str(root.rsplit('/').next()?).decode_utf8_lossy();
        if last != name {
            let problem = format!("is named \"{}\", unlike its directory", brief(name));
            return fail(of(cx, &problem).at("/frontmatter/name").versus(brief(&last), brief(name)));
        }
        if !is_name(name) {
            let problem = "has a name that is not up to 64 lower-case letters and digits, with single hyphens between";
            return fail(of(cx, problem).at("/frontmatter/name"));
        }
        let misfit = [("description", 1..=1024), ("compatibility", 0..=500)].into_iter().find_map(|(key, allowed)| {
            let length = frontmatter[key].as_str()?.chars().count();
            (!allowed.contains(&length)).then_some((key, length, allowed))
        });
        forbid(misfit, |(key, length, allowed)| {
            let problem = format!("has a {key} of {length} characters, not {} to {}", allowed.start(), allowed.end());
            of(cx, &problem).at(format!("/frontmatter/{key}"))
        })
    }),
    Rule::must(
        "skills/manifest",
        "An entry lists `SKILL.md` and only files of its directory, once each, with a digest.",
    )
    .covers(&["ext/skills#resources/1", "ext/skills#resources/2", "ext/skills#resources/3"])
    .on(SKILL, |cx| {
        let (own, listed) = (cx.value["uri"].as_str()?, cx.value["resources"].as_array()?);
        let (root, mut seen) = (files::root(own)?, HashSet::new());
        for (at, file) in listed.iter().enumerate() {
            let uri = file["uri"].as_str()?;
            let within = uri.strip_prefix(root).and_then(|rest| rest.strip_prefix('/'));
            let (member, problem) = match file["digest"].as_str() {
                _ if within.is_none_or(|path| path.split('/').any(|step| step == "..")) => {
                    ("uri", "outside its directory")
                }
                _ if !seen.insert(uri) => ("uri", "twice"),
                Some(digest) if !is_digest(digest) => {
                    ("digest", "with a digest that is not sha256: and 64 lower-case hex digits")
                }
                _ => continue,
            };
            return fail(of(cx, &format!("lists {} {problem}", brief(uri))).at(format!("/resources/{at}/{member}")));
        }
        require(seen.contains(own), || of(cx, "does not list its own SKILL.md").at("/resources"))
    }),
    Rule::should("skills/limits", "A skill has at most 512 files and 16 MiB.").covers(&["ext/skills#limits/2"]).on(
        SKILL,
        |cx| {
            let listed = cx.value["resources"].as_array()?;
            let bytes: f64 = listed.iter().filter_map(|file| file["size"].as_f64()).sum();
            require(listed.len() <= MOST_FILES && bytes <= MOST_BYTES, || {
                let problem = format!(
                    "has {} files of {bytes} bytes in all, where hosts need take only 512 and 16 MiB",
                    listed.len()
                );
                of(cx, &problem).at("/resources")
            })
        },
    ),
    Rule::should(
        "skills/uri-form",
        "The first segment of a `skill://` URI is a valid host name, and the others valid segments.",
    )
    .covers(&["ext/skills#resource-mapping/4", "ext/skills#resource-mapping/1"])
    .grading("`skill://` is a SHOULD, but the same section allows any scheme, so another one is no finding.")
    .on(SKILL, |cx| {
        let uri = cx.value["uri"].as_str()?;
        let first = uri.strip_prefix("skill://")?.split('/').next()?;
        let is_valid = iri_string::types::UriStr::new(uri).is_ok() && !uri.contains(['?', '#']);
        require(is_valid && !first.contains([':', '@']), || {
            of(cx, "has a path that a URI cannot hold as it is").at("/uri")
        })
    }),
];

/// A violation by the skill that is being tested.
fn of(cx: &Context, problem: &str) -> Violation {
    let uri = brief(cx.value["uri"].as_str().unwrap_or_default());
    format!("has the skill {uri}, which {problem}").about(uri)
}

/// The Agent Skills specification allows letters beyond ASCII.
fn is_name(name: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() && !c.is_uppercase());
    name.chars().count() <= 64 && name.split('-').all(is_word)
}

fn is_digest(digest: &str) -> bool {
    let is_hex = |hex: &str| hex.len() == 64 && hex.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    digest.strip_prefix("sha256:").is_some_and(is_hex)
}
