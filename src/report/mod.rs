//! One result model in, each format out.

#[cfg(feature = "cli")]
pub mod badge;
#[cfg(feature = "cli")]
pub mod catalog;
#[cfg(feature = "cli")]
pub mod coverage;
#[cfg(feature = "cli")]
pub mod diff;
mod finding;
#[cfg(feature = "cli")]
pub mod github;
mod groups;
#[cfg(feature = "cli")]
pub mod html;
#[cfg(feature = "cli")]
pub mod junit;
#[cfg(feature = "cli")]
pub mod markdown;
#[cfg(feature = "cli")]
pub mod matrix;
mod page;
#[cfg(feature = "cli")]
mod progress;
#[cfg(feature = "cli")]
pub mod sarif;
#[cfg(feature = "cli")]
pub mod saved;
mod sections;
pub mod summary;
pub mod terminal;
pub mod text;

#[cfg(feature = "cli")]
pub use progress::Progress;
