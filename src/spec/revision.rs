//! The published revisions, oldest first.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
pub enum Revision {
    #[serde(rename = "2024-11-05")]
    V2024_11_05,
    #[serde(rename = "2025-03-26")]
    V2025_03_26,
    #[serde(rename = "2025-06-18")]
    V2025_06_18,
    #[serde(rename = "2025-11-25")]
    V2025_11_25,
    #[serde(rename = "2026-07-28")]
    V2026_07_28,
}

impl Revision {
    pub const ALL: [Self; 5] =
        [Self::V2024_11_05, Self::V2025_03_26, Self::V2025_06_18, Self::V2025_11_25, Self::V2026_07_28];
    pub const OLDEST: Self = Self::V2024_11_05;
    /// The newest revision that opens with `initialize`.
    pub const LEGACY: Self = Self::V2025_11_25;
    /// The newest stateless revision.
    pub const MODERN: Self = Self::V2026_07_28;

    pub fn as_str(self) -> &'static str {
        ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"][self as usize]
    }

    pub fn is_modern(self) -> bool {
        self > Self::LEGACY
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

impl std::fmt::Display for Revision {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.as_str())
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
