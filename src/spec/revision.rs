//! The published revisions, oldest first.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::Display,
    strum::IntoStaticStr,
    VariantArray,
)]
pub enum Revision {
    #[serde(rename = "2024-11-05")]
    #[strum(to_string = "2024-11-05")]
    V2024_11_05,
    #[serde(rename = "2025-03-26")]
    #[strum(to_string = "2025-03-26")]
    V2025_03_26,
    #[serde(rename = "2025-06-18")]
    #[strum(to_string = "2025-06-18")]
    V2025_06_18,
    #[serde(rename = "2025-11-25")]
    #[strum(to_string = "2025-11-25")]
    V2025_11_25,
    #[serde(rename = "2026-07-28")]
    #[strum(to_string = "2026-07-28")]
    V2026_07_28,
    /// Made up, to show that a new revision switches no check off.
    #[cfg(test)]
    #[serde(rename = "2098-01-01")]
    #[strum(to_string = "2098-01-01")]
    V2098_01_01,
}

impl Revision {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();
    pub const OLDEST: Self = Self::ALL[0];
    /// The last revision that opens with `initialize`.
    pub const LEGACY: Self = Self::V2025_11_25;
    /// Where the range of a stateless requirement starts. It stays when a revision is added.
    pub const FIRST_STATELESS: Self = Self::V2026_07_28;
    /// Where an open range ends, and what mcproof speaks first. It moves when a revision is added.
    pub const LATEST: Self = Self::ALL[Self::ALL.len() - 1];

    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub fn is_modern(self) -> bool {
        self >= Self::FIRST_STATELESS
    }

    pub fn has_batches(self) -> bool {
        self == Self::V2025_03_26
    }

    /// The request that opens a conversation and tells the server's capabilities.
    pub fn opening_method(self) -> &'static str {
        if self.is_modern() { "server/discover" } else { "initialize" }
    }

    /// A cheap request that every live server answers.
    pub fn liveness_method(self) -> &'static str {
        if self.is_modern() { "server/discover" } else { "ping" }
    }
}

impl std::str::FromStr for Revision {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = || Self::ALL.map(Self::as_str).join(", ");
        let found = Self::ALL.into_iter().find(|revision| revision.as_str() == text);
        found.ok_or_else(|| format!("`{text}` is not one of the revisions {}", known()))
    }
}
