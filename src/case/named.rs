//! The built-in named steps, which a case takes with `do`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::step::{Action, Step};
use crate::extension;
use crate::system::file;

/// What a named step calls the reply that its caller names with `as`.
pub const IT: &str = "it";

#[derive(rust_embed::Embed)]
#[folder = "suites"]
pub(super) struct BuiltIn;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedStep {
    #[serde(rename = "about")]
    _about: String,
    /// The names of its arguments. One that is not given is `$absent`.
    #[serde(default)]
    pub with: Vec<String>,
    pub steps: Vec<Step>,
}

pub static NAMED_STEPS: LazyLock<HashMap<String, NamedStep>> = LazyLock::new(|| {
    let of_extensions = extension::definitions().flat_map(|extension| (extension.steps)());
    let read = |(name, yaml): file::Embedded| -> HashMap<_, _> {
        let steps = serde_saphyr::from_slice_with_options(&yaml, serde_saphyr::options! { strict_booleans: true });
        steps.unwrap_or_else(|error| panic!("{name}: {error}"))
    };
    file::embedded::<BuiltIn>("steps").into_iter().chain(of_extensions).flat_map(read).collect()
});

/// Whether any step is wanted, among the steps that apply and the steps within those.
pub fn any_step(steps: &[Step], applies: &dyn Fn(&Step) -> bool, is_wanted: &dyn Fn(&Step) -> bool) -> bool {
    steps.iter().filter(|step| applies(step)).any(|step| {
        is_wanted(step)
            || match &step.action {
                Action::Steps(nested) => any_step(nested, applies, is_wanted),
                Action::Do(name) => any_step(&NAMED_STEPS[name].steps, applies, is_wanted),
                _ => false,
            }
    })
}
