//! The case format: model, loader and matcher.

pub mod pattern;
pub mod template;
