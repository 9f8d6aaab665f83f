//! One result model in, each format out.

pub mod badge;
pub mod catalog;
pub mod coverage;
pub mod diff;
mod finding;
pub mod github;
mod groups;
pub mod html;
pub mod junit;
pub mod markdown;
pub mod matrix;
mod page;
mod progress;
pub mod sarif;
pub mod saved;
mod sections;
pub mod summary;
pub mod terminal;
pub mod text;

pub use progress::Progress;
