//! Finds the subschema that a `$ref` means, within one schema.

use serde_json::Value;

use crate::wire::path::children;

/// Each reference by name searches all of them.
const MAX_NAMED: usize = 4096;

pub struct References<'a> {
    root: &'a Value,
    /// Subschemas that have a name, with the `$ref` text that means them.
    named: Vec<(String, &'a Value)>,
}

impl<'a> References<'a> {
    pub fn new(root: &'a Value) -> Self {
        let mut named = Vec::new();
        let mut unseen = vec![root];
        while let Some(value) = unseen.pop() {
            for (keyword, prefix) in [("$id", ""), ("id", ""), ("$anchor", "#"), ("$dynamicAnchor", "#")] {
                named.extend(value[keyword].as_str().map(|name| (format!("{prefix}{name}"), value)));
            }
            unseen.extend(children(value));
        }
        named.truncate(MAX_NAMED);
        Self { root, named }
    }

    pub fn resolve(&self, reference: &str) -> Option<&'a Value> {
        let reference = percent_encoding::percent_decode_str(reference).decode_utf8_lossy();
        let (document, fragment) = reference.split_once('#').unwrap_or((&reference, ""));
        let named = |name: &str| self.named.iter().find(|(id, _)| id.ends_with(name)).map(|(_, schema)| *schema);
        if !fragment.is_empty() && !fragment.starts_with('/') {
            return named(&format!("#{fragment}"));
        }
        if document.is_empty() { self.root } else { named(document)? }.pointer(fragment)
    }
}
