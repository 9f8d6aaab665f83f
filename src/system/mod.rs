//! Files, and all code that depends on the operating system. Unix and Windows offer the same items.

mod blocking;
pub mod file;
mod process;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "not_linux.rs")]
mod extras;

pub use blocking::interruptible;
pub use extras::*;
pub use family::*;
pub use process::{describe_exit, new_mark};
