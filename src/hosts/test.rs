//! The tests that a host's rule can name.

use std::collections::HashMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::pattern::{self, Feature};
use crate::generate::References;
use crate::verdict::shorten;
use crate::wire::path::{items, members};

/// What a run has learnt of a server in one revision. Each part is nothing if it was not seen.
#[derive(Default)]
pub struct Observed<'a> {
    pub instructions: &'a str,
    pub tools: Option<&'a [Value]>,
    /// By tool, the characters of text in the result of an ordinary call.
    pub result_lengths: HashMap<&'a str, u64>,
    pub start: Option<Duration>,
    pub speaks_legacy: Option<bool>,
}

/// A number is the most that is accepted.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case", deny_unknown_fields)]
pub(super) enum Test {
    // Of the server.
    InstructionsLength(usize),
    ToolCount(usize),
    StartSeconds(u64),
    NoLegacyRevision,
    /// A rule of the monitor has this check's id.
    Monitor,

    // Of a tool.
    /// What is accepted besides ASCII letters and digits.
    NameSymbols(String),
    NameLength(usize),
    EmptyDescription,
    DescriptionLength(usize),
    ResultLength {
        usual: u64,
        raised_by: String,
        most: u64,
    },

    // Of each subschema.
    ArgumentName {
        symbols: String,
        length: usize,
    },
    ArgumentReference,
    RootKeyword(Vec<String>),
    NoProperties,
    /// Parts of the URIs that are accepted.
    Dialects(Vec<String>),
    Keyword(Vec<String>),
    NoItems {
        in_definitions: bool,
    },
    ItemsList,
    ItemsAfterPrefix,
    BooleanProperty {
        nested: bool,
    },
    UndefinedRequired,
    OutsideReference,
    /// The keywords that are accepted beside `$ref`.
    ReferenceSiblings(Vec<String>),
    UntypedNullable,
    EnumOfOthers,
    TypeList,
    NoType,
    Pattern(Feature),
}

/// The keywords whose value is a schema or a list of schemas, and those whose members are schemas.
const APPLICATORS: [&str; 15] = [
    "items",
    "prefixItems",
    "contains",
    "additionalItems",
    "unevaluatedItems",
    "additionalProperties",
    "unevaluatedProperties",
    "propertyNames",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "if",
    "then",
    "else",
];
const MAPS: [&str; 6] = ["properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"];

#[derive(Clone, Copy)]
pub(super) struct Subschema<'a> {
    pub schema: &'a Value,
    /// The keyword that holds it, and its name there.
    keyword: &'a str,
    name: &'a str,
    depth: usize,
    is_in_definition: bool,
}

pub(super) struct Subschemas<'a> {
    /// The root is first, and the deepest are last.
    pub all: Vec<Subschema<'a>>,
    references: References<'a>,
}

impl<'a> Subschemas<'a> {
    pub fn of(root: &'a Value) -> Self {
        let mut all = vec![Subschema { schema: root, keyword: "", name: "", depth: 0, is_in_definition: false }];
        let mut done = 0;
        while let Some(&parent) = all.get(done) {
            for (keyword, value) in members(parent.schema) {
                let is_in_definition = parent.is_in_definition || ["$defs", "definitions"].contains(&keyword);
                let child =
                    |(name, schema)| Subschema { schema, keyword, name, depth: parent.depth + 1, is_in_definition };
                if MAPS.contains(&keyword) {
                    all.extend(members(value).map(child));
                } else if APPLICATORS.contains(&keyword) {
                    let schemas = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                    all.extend(schemas.iter().map(|schema| child(("", schema))));
                }
            }
            done += 1;
        }
        Self { all, references: References::new(root) }
    }
}

/// Each test gives nothing where it does not apply, and otherwise what is wrong, if anything, as the end of a sentence.
impl Test {
    pub fn is_of_server(&self) -> bool {
        matches!(
            self,
            Self::InstructionsLength(_) | Self::ToolCount(_) | Self::StartSeconds(_) | Self::NoLegacyRevision
        )
    }

    pub fn of_server(&self, server: &Observed) -> Option<Option<String>> {
        Some(match self {
            Self::InstructionsLength(most) => {
                longer(server.instructions, *most).map(|length| format!("has instructions of {length} characters"))
            }
            Self::ToolCount(most) => {
                let count = server.tools?.len();
                (count > *most).then(|| format!("has {count} tools"))
            }
            Self::StartSeconds(most) => {
                let seconds = server.start?.as_secs_f64();
                (seconds > *most as f64).then(|| format!("took {seconds:.1} s to give its first answer"))
            }
            Self::NoLegacyRevision => (!server.speaks_legacy?).then(|| "refuses `initialize`".to_owned()),
            _ => return None,
        })
    }

    pub fn of_tool(&self, name: &str, tool: &Value, server: &Observed) -> Option<Option<String>> {
        Some(match self {
            Self::NameSymbols(symbols) => {
                other_symbol(name, symbols).map(|symbol| format!("has {symbol:?} in its name"))
            }
            Self::NameLength(most) => longer(name, *most).map(|length| format!("has a name of {length} characters")),
            Self::EmptyDescription => (tool["description"] == "").then(|| "has an empty description".to_owned()),
            Self::DescriptionLength(most) => longer(tool["description"].as_str().unwrap_or_default(), *most)
                .map(|length| format!("has a description of {length} characters")),
            Self::ResultLength { usual, raised_by, most } => {
                let length = *server.result_lengths.get(name)?;
                let limit = tool["_meta"][raised_by].as_u64().unwrap_or(*usual).min(*most);
                (length > limit).then(|| format!("gave a result of {length} characters, where the limit is {limit}"))
            }
            _ => return None,
        })
    }

    pub fn is_of_schemas(&self) -> bool {
        !self.is_of_server()
            && !matches!(self, Self::Monitor | Self::ResultLength { .. })
            && self.of_tool("", &Value::Null, &Observed::default()).is_none()
    }

    /// What the tool has at this place, if it is wrong.
    pub fn of_subschema(&self, part: &Subschema, whole: &Subschemas) -> Option<String> {
        let Subschema { schema, keyword, name, depth, is_in_definition } = *part;
        let has = |key: &str| schema.get(key).is_some();
        let first_of = |keys: &[String]| keys.iter().find(|key| has(key)).map(|key| format!("`{key}`"));
        let is_argument = depth == 1 && keyword == "properties";
        let (is_wrong, what) = match self {
            Self::ArgumentName { symbols, length } if is_argument => {
                let by_length = name.is_empty() || longer(name, *length).is_some();
                let by_length = by_length.then(|| format!("an argument name of {} characters", name.chars().count()));
                return other_symbol(name, symbols).map(|it| format!("{it:?} in an argument's name")).or(by_length);
            }
            Self::RootKeyword(keys) if depth == 0 => return first_of(keys),
            Self::Keyword(keys) => return first_of(keys),
            Self::Dialects(accepted) if depth == 0 => {
                let dialect = schema["$schema"].as_str().filter(|uri| !accepted.iter().any(|it| uri.contains(it)))?;
                return Some(format!("the dialect `{}`", shorten(dialect, 60)));
            }
            Self::ReferenceSiblings(accepted) if has("$ref") && depth > 0 => {
                let (key, _) =
                    members(schema).find(|(key, _)| *key != "$ref" && !accepted.iter().any(|it| it == key))?;
                return Some(format!("`{}` beside a `$ref`", shorten(key, 60)));
            }
            Self::UndefinedRequired if schema["type"] == "object" && has("properties") && !is_in_definition => {
                let mut required = items(&schema["required"]).iter().filter_map(Value::as_str);
                let name = required.find(|name| schema["properties"].get(name).is_none())?;
                return Some(format!("the required name `{}` without a property", shorten(name, 60)));
            }
            Self::Pattern(feature) => {
                let keys = members(&schema["patternProperties"]).map(|(pattern, _)| pattern);
                return schema["pattern"].as_str().into_iter().chain(keys).find_map(|it| pattern::find(it, *feature));
            }
            Self::ArgumentReference => {
                (is_argument && has("$ref") && !has("type"), "an argument that is only a `$ref`")
            }
            Self::NoProperties => (depth == 0 && !has("properties"), "no `properties`"),
            Self::NoItems { in_definitions } => (
                schema["type"] == "array" && !has("items") && (*in_definitions || !is_in_definition),
                "an array without `items`",
            ),
            Self::ItemsList => (schema["items"].is_array(), "a list for `items`"),
            Self::ItemsAfterPrefix => {
                let is_constrained = schema["items"] == false || members(&schema["items"]).next().is_some();
                let differs = items(&schema["prefixItems"]).iter().any(|item| *item != schema["items"]);
                (is_constrained && differs, "`items` beside `prefixItems`")
            }
            Self::BooleanProperty { nested } => {
                (schema.is_boolean() && keyword == "properties" && (*nested || is_argument), "a boolean for a schema")
            }
            Self::OutsideReference => {
                let is_outside = |uri: &str| !uri.starts_with('#') && !uri.contains("//json-schema.org/");
                let uri = schema["$ref"].as_str().filter(|uri| is_outside(uri))?;
                (whole.references.resolve(uri).is_none(), "a `$ref` to another document")
            }
            Self::UntypedNullable => (has("nullable") && !has("type"), "`nullable` without `type`"),
            Self::EnumOfOthers => (
                items(&schema["enum"]).iter().any(|it| it.is_number() || it.is_boolean()),
                "an `enum` of more than strings",
            ),
            Self::TypeList => (schema["type"].is_array(), "a list for `type`"),
            Self::NoType => {
                let is_typed = ["type", "$ref", "anyOf", "oneOf", "allOf"].into_iter().any(has);
                (
                    ["properties", "items"].contains(&keyword) && schema.is_object() && !is_typed,
                    "a schema without a `type`",
                )
            }
            _ => return None,
        };
        is_wrong.then(|| what.to_owned())
    }
}

/// The length of a text, if it is more than `most`.
fn longer(text: &str, most: usize) -> Option<usize> {
    Some(text.chars().count()).filter(|length| *length > most)
}

fn other_symbol(name: &str, accepted: &str) -> Option<char> {
    name.chars().find(|c| !c.is_ascii_alphanumeric() && !accepted.contains(*c))
}
