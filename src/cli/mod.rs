//! Arguments and config files.

pub mod catalog;
pub mod output;
pub mod report;
pub mod serve;
