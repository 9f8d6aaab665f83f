//! What SDKs keep for the official conformance suite. Its tools are harmless, though not marked read-only.

/// So many distinctive names of a family, listed together, cannot be chance.
const ENOUGH: usize = 3;

/// Any server might have tools of these names, so they do not count towards that.
const GENERIC: &[&str] = &[
    "greet",
    "confirm_delete",
    "multi_input",
    "test_error_handling",
    "test_sampling",
    "test_elicitation",
    "test_reconnection",
    "test_logging_tool",
    "test_custom_header",
    "test_header_tool",
];

const GENERAL: &[&str] = &[
    "test_simple_text",
    "test_image_content",
    "test_audio_content",
    "test_embedded_resource",
    "test_multiple_content_types",
    "test_error_handling",
    "test_tool_with_progress",
    "test_tool_with_logging",
    "test_sampling",
    "test_elicitation",
    "test_elicitation_sep1034_defaults",
    "test_elicitation_sep1330_enums",
    "test_reconnection",
    "json_schema_2020_12_tool",
    "test_missing_capability",
    "test_streaming_elicitation",
    "test_logging_tool",
    "test_trigger_tool_change",
    "test_trigger_prompt_change",
    "test_trigger_resource_change",
    "test_input_required_result_elicitation",
    "test_input_required_result_sampling",
    "test_input_required_result_list_roots",
    "test_input_required_result_request_state",
    "test_input_required_result_multiple_inputs",
    "test_input_required_result_multi_round",
    "test_input_required_result_tampered_state",
    "test_input_required_result_capabilities",
    // The official suite takes a tool of any name for `x-mcp-header`. These are the names that the SDKs chose.
    "test_x_mcp_header",
    "test_custom_header",
    "test_header_tool",
];

/// The prompts, resources and template that go with the general tools.
const NOT_TOOLS: &[&str] = &[
    "test_simple_prompt",
    "test_prompt_with_arguments",
    "test_prompt_with_embedded_resource",
    "test_prompt_with_image",
    "test_input_required_result_prompt",
    "test://static-text",
    "test://static-binary",
    "test://watched-resource",
    "test://template/{id}/data",
];

/// The fixtures that cause a change, with what they change: a list, or a resource.
pub const TRIGGERS: [(&str, &str); 4] = [
    ("test_trigger_tool_change", "tools"),
    ("test_trigger_prompt_change", "prompts"),
    ("test_trigger_resource_change", "resources"),
    ("test_trigger_resource_change", "test://watched-resource"),
];

/// Those of the listed tools that are fixtures.
pub fn recognise<'a>(tools: impl Iterator<Item = &'a str> + Clone) -> Vec<&'static str> {
    recognise_all(tools, std::iter::empty())
}

/// Those of the listed tools, and of the names and URIs in the `others` lists, that are fixtures.
pub fn recognise_all<'a>(
    tools: impl Iterator<Item = &'a str> + Clone,
    others: impl Iterator<Item = &'a str> + Clone,
) -> Vec<&'static str> {
    let mut general = present(GENERAL, &tools);
    // Any server under test may have a resource such as `test://static-text`.
    if !general.is_empty() {
        general.extend(present(NOT_TOOLS, &others));
    }
    let of_extensions = crate::extension::definitions().map(|definition| present(definition.fixtures, &tools));
    let is_family = |found: &Vec<&str>| found.iter().filter(|name| !GENERIC.contains(name)).count() >= ENOUGH;
    [general].into_iter().chain(of_extensions).filter(is_family).flatten().collect()
}

fn present<'a>(family: &[&'static str], listed: &(impl Iterator<Item = &'a str> + Clone)) -> Vec<&'static str> {
    family.iter().copied().filter(|name| listed.clone().any(|other| other == *name)).collect()
}
