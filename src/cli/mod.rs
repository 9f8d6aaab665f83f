//! Arguments and config files.

pub mod output;
