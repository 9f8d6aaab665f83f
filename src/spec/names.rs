//! Names and numbers that the protocol fixes.

use serde_json::Value;

use crate::extension;

pub mod code {
    pub const PARSE_ERROR: i64 = -32700;
    pub const INVALID_REQUEST: i64 = -32600;
    pub const METHOD_NOT_FOUND: i64 = -32601;
    pub const INVALID_PARAMS: i64 = -32602;
    pub const INTERNAL_ERROR: i64 = -32603;
    pub const RESOURCE_NOT_FOUND: i64 = -32002;
    pub const HEADER_MISMATCH: i64 = -32020;
    pub const MISSING_CLIENT_CAPABILITY: i64 = -32021;
    pub const UNSUPPORTED_VERSION: i64 = -32022;
    pub const URL_ELICITATION_REQUIRED: i64 = -32042;
}

/// Keys of `_meta`.
pub mod meta {
    /// Starts the keys that the protocol itself defines.
    pub const PREFIX: &str = "io.modelcontextprotocol/";
    pub const PROTOCOL_VERSION: &str = "io.modelcontextprotocol/protocolVersion";
    pub const CLIENT_CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
    pub const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";
    pub const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";
    pub const LOG_LEVEL: &str = "io.modelcontextprotocol/logLevel";
    pub const SUBSCRIPTION_ID: &str = "io.modelcontextprotocol/subscriptionId";
    pub const PROGRESS_TOKEN: &str = "progressToken";
}

/// From the least severe to the most.
pub const LOG_LEVELS: [&str; 8] = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];

/// The rank of a log level, from the least severe.
pub fn severity(level: &Value) -> Option<usize> {
    LOG_LEVELS.iter().position(|known| level == known)
}

/// Whether the complete result of a method carries caching hints in the stateless revisions.
pub fn is_cacheable(method: &str) -> bool {
    matches!(method, "server/discover" | "resources/read")
        || List::of(method).is_some()
        || extension::definitions().any(|extension| extension.cacheable.contains(&method))
}

/// A notification that a stateless client gets only through `subscriptions/listen`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Subscribable {
    pub method: &'static str,
    /// The member of the filter that asks for it.
    pub filter: &'static str,
    /// If that member is a list, the parameter of the notification that must be in it.
    pub param: Option<&'static str>,
}

const SUBSCRIBABLE: [Subscribable; 4] = [
    Subscribable { method: "notifications/tools/list_changed", filter: "toolsListChanged", param: None },
    Subscribable { method: "notifications/prompts/list_changed", filter: "promptsListChanged", param: None },
    Subscribable { method: "notifications/resources/list_changed", filter: "resourcesListChanged", param: None },
    Subscribable { method: "notifications/resources/updated", filter: "resourceSubscriptions", param: Some("uri") },
];

impl Subscribable {
    /// Those of the core protocol and of every extension.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        SUBSCRIBABLE.iter().chain(extension::definitions().flat_map(|extension| extension.notifications))
    }

    pub fn of(method: &str) -> Option<&'static Self> {
        Self::all().find(|notification| notification.method == method)
    }
}

/// One of the paginated lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct List {
    pub method: &'static str,
    /// The member of the result that holds the items.
    pub key: &'static str,
    /// The member that identifies an item.
    pub identity: &'static str,
    pub capability: &'static str,
    /// The schema's name for an item.
    #[serde(skip)]
    pub item_type: &'static str,
}

pub const LISTS: [List; 4] = [
    List::new(["tools/list", "tools", "name", "tools", "Tool"]),
    List::new(["prompts/list", "prompts", "name", "prompts", "Prompt"]),
    List::new(["resources/list", "resources", "uri", "resources", "Resource"]),
    List::new(["resources/templates/list", "resourceTemplates", "uriTemplate", "resources", "ResourceTemplate"]),
];

impl List {
    const fn new([method, key, identity, capability, item_type]: [&'static str; 5]) -> Self {
        Self { method, key, identity, capability, item_type }
    }

    pub fn of(method: &str) -> Option<&'static Self> {
        LISTS.iter().find(|list| list.method == method)
    }
}
