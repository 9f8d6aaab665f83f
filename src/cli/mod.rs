//! Arguments and config files.

pub mod output;
pub mod serve;
