//! One result model in, each format out.

pub mod badge;
pub mod catalog;
pub mod coverage;
pub mod diff;
mod finding;
pub mod github;
mod groups;
mod hosts;
#[cfg(feature = "cli")]
pub mod html;
#[cfg(feature = "cli")]
pub mod junit;
pub mod markdown;
pub mod matrix;
pub mod page;
#[cfg(feature = "cli")]
pub mod progress;
pub mod sarif;
pub mod saved;
mod sections;
pub mod summary;
pub mod terminal;
pub mod text;
pub mod tools;
