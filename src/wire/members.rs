//! Quick access to the members of small objects, for the code that every message passes.

use serde_json::Value;

/// Up to this many members, comparing the keys is quicker than hashing one.
const FEW: usize = 8;

pub trait Members {
    /// The same as `get`.
    fn member(&self, key: &str) -> Option<&Value>;

    /// The same as indexing: null for what is not there.
    #[inline]
    fn at(&self, key: &str) -> &Value {
        self.member(key).unwrap_or(&Value::Null)
    }
}

impl Members for Value {
    #[inline]
    fn member(&self, key: &str) -> Option<&Value> {
        match self.as_object()? {
            members if members.len() > FEW => members.get(key),
            members => members.iter().find(|(name, _)| *name == key).map(|(_, member)| member),
        }
    }
}
