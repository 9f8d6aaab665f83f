//! Arguments and config files.
