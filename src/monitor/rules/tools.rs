//! How tools are defined, and how their results keep to that definition.

use crate::monitor::formats::names_a_secret;
use crate::monitor::prelude::*;
use crate::spec::json_schema::{Schema, SchemaError};
use crate::verdict::outline;
use crate::wire::read_json;

pub static RULES: &[Rule] = &[
    Rule::should("tools/name-format", "A tool's name has 1 to 128 letters, digits, underscores, hyphens or dots.")
        .covers(&["server/tools#tool-names/1", "server/tools#tool-names/3", "server/tools#tool-names/4"])
        .since(Revision::V2025_11_25)
        .on(Topic::Item, |cx| {
            let name = tool(cx)?;
            let why = match name.chars().find(|c| !c.is_ascii_alphanumeric() && !"_-.".contains(*c)) {
                Some(odd) => format!("holds the character {odd:?}"),
                None if !(1..=128).contains(&name.len()) => format!("has {} characters", name.len()),
                None => return PASS,
            };
            fail(of_tool(name, format!("name {why}")).at("/name"))
        }),
    Rule::must("tools/input-schema-valid", "A tool's `inputSchema` is valid in its dialect of JSON Schema.")
        .covers(&["server/tools#tool/1", "basic/index#schema-validation/1"])
        .grading("Before 2025-11-25 there was no default dialect, so a schema that names none may also be draft-07.")
        .on(Topic::Item, |cx| schema_valid(cx, "inputSchema")),
    Rule::must("tools/output-schema-valid", "A tool's `outputSchema` is valid in its dialect of JSON Schema.")
        .covers(&["basic/index#schema-validation/1"])
        .since(Revision::V2025_06_18)
        .on(Topic::Item, |cx| schema_valid(cx, "outputSchema")),
    Rule::must("tools/header-name-valid", "An `x-mcp-header` is a token of HTTP, and unique in its schema.")
        .covers(&[
            "server/tools#x-mcp-header/1",
            "server/tools#x-mcp-header/2",
            "server/tools#x-mcp-header/3",
            "server/tools#x-mcp-header/4",
        ])
        .modern()
        .on(Topic::Item, |cx| {
            let mut taken = std::collections::HashSet::new();
            marks(cx, |(schema, _)| match schema["x-mcp-header"].as_str().filter(|name| is_token(name)) {
                Some(name) => (!taken.insert(name.to_ascii_lowercase())).then_some("is used twice, letter case aside"),
                None => Some("cannot be part of a header's name"),
            })
        }),
    Rule::must("tools/header-on-primitive", "`x-mcp-header` marks only strings, integers and booleans.")
        .covers(&["server/tools#x-mcp-header/5"])
        .modern()
        .on(Topic::Item, |cx| {
            marks(cx, |(schema, _)| {
                let is_other = |kind: &Value| kind == "number" || kind == "object" || kind == "array";
                one_or_many(&schema["type"]).iter().any(is_other).then_some("marks no string, integer or boolean")
            })
        }),
    Rule::must("tools/header-integer-safe", "An integer that `x-mcp-header` marks is one that a double holds exactly.")
        .covers(&["server/tools#x-mcp-header/6"])
        .grading("A schema that merely allows larger integers is no fault. One that demands or suggests them is.")
        .modern()
        .on(Topic::Item, |cx| {
            marks(cx, |(schema, _)| {
                let is_large = |value: &Value| value.as_f64().is_some_and(|n| n.abs() >= 2f64.powi(53));
                let named = one_or_many(&schema["enum"]).iter().chain([&schema["const"], &schema["default"]]);
                let floor = Some(&schema["minimum"]).filter(|minimum| minimum.as_f64() > Some(0.0));
                named.chain(floor).any(is_large).then_some("marks an integer past what a double holds exactly")
            })
        }),
    Rule::must("tools/header-reachable", "`x-mcp-header` marks only properties that a chain of `properties` leads to.")
        .covers(&["server/tools#x-mcp-header/7", "basic/transports/streamable-http#schema-extension/8"])
        .modern()
        .on(Topic::Item, |cx| {
            marks(cx, |(_, property)| property.is_none().then_some("is not reached through properties alone"))
        }),
    Rule::should("tools/header-not-secret", "`x-mcp-header` marks no credential, since proxies see headers.")
        .covers(&["server/tools#x-mcp-header/11"])
        .grading("A parameter counts as a credential if its name says so, as `password` or `apiKey` does.")
        .modern()
        .on(Topic::Item, |cx| {
            marks(cx, |(_, property)| property.filter(|name| names_a_secret(name)).and(Some("marks a credential")))
        }),
    Rule::must("tools/structured-content-present", "A tool with an `outputSchema` succeeds with `structuredContent`.")
        .covers(&["server/tools#output-schema/1"])
        .grading(OUTDATED)
        .since(Revision::V2025_06_18)
        .on(Topic::ToolResult, |cx| {
            let (_, is_outdated) = output_schema(cx)?;
            require(cx.value.get("structuredContent").is_some(), || {
                "is a success without structuredContent, though the tool declares an outputSchema"
                    .lowered_if(is_outdated, Level::Should)
            })
        }),
    Rule::must("tools/structured-content-fits", "`structuredContent` fits the tool's `outputSchema`.")
        .covers(&["server/tools#output-schema/1"])
        .grading(OUTDATED)
        .since(Revision::V2025_06_18)
        .on(Topic::ToolResult, |cx| {
            let (schema, is_outdated) = output_schema(cx)?;
            let content = cx.value.get("structuredContent")?;
            require(schema?.decide_received(content)?, || {
                let why = schema.and_then(|schema| schema.violation(content)).unwrap_or_default();
                let place = why.split_once(": ").map(|(place, _)| place).filter(|place| place.starts_with('/'));
                let place = place.unwrap_or_default();
                format!("has structuredContent that does not fit the tool's outputSchema ({why})")
                    .at(format!("/structuredContent{place}"))
                    .versus("a value that fits the outputSchema", outline(content))
                    .lowered_if(is_outdated, Level::Should)
            })
        }),
    Rule::should("tools/structured-content-as-text", "`structuredContent` is repeated as JSON in a text block.")
        .covers(&["server/tools#structured-content/1"])
        .grading("SDKs wrap a plain value in an object of one member. Repeating that value is accepted.")
        .since(Revision::V2025_06_18)
        .on(Topic::ToolResult, as_text),
    Rule::note("hosts/error-fits-output", "The `structuredContent` of a tool's error fits the `outputSchema` too.")
        .covers(&["server/tools#output-schema/1"])
        .grading("The specification binds only successful results, but version 1 of the TypeScript SDK checks all.")
        .since(Revision::V2025_06_18)
        .on(Topic::ToolResult, |cx| {
            given(cx.value["isError"] == true)?;
            let output = cx.conversation.lists.output(cx.name?)?;
            let schema = || output.schema(cx.is_before(Revision::V2025_11_25));
            forbid(cx.value.get("structuredContent").and_then(|content| schema()?.violation(content)), |why| {
                format!("is an error with structuredContent that does not fit the tool's outputSchema ({why})")
                    .at("/structuredContent")
            })
        }),
];

const OUTDATED: &str =
    "If a change was announced since the tool was listed, its schema may be another, and this warns.";

fn tool<'a>(cx: &Context<'a>) -> Option<&'a str> {
    cx.name.filter(|_| cx.method == "tools/list")
}

fn of_tool(name: &str, problem: String) -> String {
    format!("has the tool `{}`, whose {problem}", brief(name))
}

fn schema_valid(cx: &Context, member: &str) -> RuleResult {
    let name = tool(cx)?;
    let schema = cx.value.get(member).filter(|schema| schema.is_object())?;
    let is_draft7 = || cx.is_before(Revision::V2025_11_25) && Schema::compile_draft7(schema).is_ok();
    match Schema::check(schema) {
        Ok(()) => PASS,
        Err(SchemaError::Unusable(_)) => None,
        Err(SchemaError::Invalid(why)) => require(is_draft7(), || {
            of_tool(name, format!("{member} is no valid JSON Schema ({why})")).at(format!("/{member}"))
        }),
    }
}

/// The output schema that a successful result has to fit, if it is usable, and whether it may be out of date.
fn output_schema<'a>(cx: &Context<'a>) -> Option<(Option<&'a Schema>, bool)> {
    let lists = &cx.conversation.lists;
    let output = lists.output(cx.name?).filter(|_| cx.value["isError"] != true)?;
    let schema = output.schema(cx.is_before(Revision::V2025_11_25));
    Some((schema, output.listed_at != lists.changes))
}

fn as_text(cx: &Context) -> RuleResult {
    let content =
        cx.value.get("structuredContent").filter(|content| !content.is_null() && cx.value["isError"] != true)?;
    let texts = || items(&cx.value["content"]).iter().filter_map(|block| block["text"].as_str());
    let says = |text: &str, value: &Value| value == text || read_json(text).is_some_and(|read| same(&read, value));
    let is_repeated = |value: &Value| texts().any(|text| says(text, value));
    let is_wrapper = |(_, inner): (&str, &Value)| {
        let is_spread =
            |list: &Vec<Value>| list.len() == texts().count() && texts().zip(list).all(|(text, item)| says(text, item));
        inner.is_null() || is_repeated(inner) || inner.as_array().is_some_and(is_spread)
    };
    require(is_repeated(content) || (members(content).count() == 1 && members(content).all(is_wrapper)), || {
        "has structuredContent, but no text block that repeats it as JSON for older clients".at("/content")
    })
}

/// A subschema that has an `x-mcp-header`, with the name of its property if a chain of `properties` leads to it.
type Mark<'a> = (&'a Value, Option<&'a str>);

/// Passes if `fault` finds nothing in any mark of a tool's input schema.
fn marks(cx: &Context, mut fault: impl FnMut(Mark) -> Option<&'static str>) -> RuleResult {
    let name = tool(cx)?;
    let mut found = Vec::new();
    find_marks(&cx.value["inputSchema"], None, true, &mut found);
    found.first()?;
    forbid(found.into_iter().find_map(|mark| Some((mark.0, fault(mark)?))), |(schema, why)| {
        let place = pointer_to(schema, cx.value).unwrap_or_default();
        of_tool(name, format!("x-mcp-header {} {why}", show(&schema["x-mcp-header"]))).at(place + "/x-mcp-header")
    })
}

/// The keywords whose value is a schema or a list of schemas.
const APPLICATORS: &str = "items prefixItems contains additionalItems unevaluatedItems additionalProperties \
    unevaluatedProperties propertyNames allOf anyOf oneOf not if then else";

fn find_marks<'a>(schema: &'a Value, property: Option<&'a str>, is_reachable: bool, found: &mut Vec<Mark<'a>>) {
    for (keyword, value) in members(schema) {
        match keyword {
            "x-mcp-header" => found.push((schema, property)),
            "properties" | "$defs" | "definitions" | "patternProperties" | "dependentSchemas" => {
                let is_reachable = is_reachable && keyword == "properties";
                for (name, inner) in members(value) {
                    find_marks(inner, is_reachable.then_some(name), is_reachable, found);
                }
            }
            _ if APPLICATORS.split_whitespace().any(|known| known == keyword) => {
                for inner in one_or_many(value) {
                    find_marks(inner, None, false, found);
                }
            }
            _ => {}
        }
    }
}

fn is_token(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}
