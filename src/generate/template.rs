//! URI templates (RFC 6570), as resource templates use them.

use iri_string::spec::UriSpec;
use iri_string::template::UriTemplateStr;
use iri_string::template::simple_context::SimpleContext;

/// The URI with every variable set to `value`. `None` if the template is malformed.
pub fn expand(uri_template: &str, value: &str) -> Option<String> {
    expand_with(uri_template, |_| Some(value.to_owned()))
}

/// The names of the variables in order, each once. Empty if the template is malformed.
pub fn template_variables(uri_template: &str) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    let variables = UriTemplateStr::new(uri_template).into_iter().flat_map(UriTemplateStr::variables);
    variables.map(|name| name.as_str()).filter(|name| seen.insert(*name)).map(String::from).collect()
}

/// `value` gives each variable its text, or leaves it undefined.
pub fn expand_with(uri_template: &str, mut value: impl FnMut(&str) -> Option<String>) -> Option<String> {
    let mut context = SimpleContext::new();
    for name in template_variables(uri_template) {
        if let Some(value) = value(&name) {
            context.insert(name, value);
        }
    }
    Some(UriTemplateStr::new(uri_template).ok()?.expand::<UriSpec, _>(&context).ok()?.to_string())
}
