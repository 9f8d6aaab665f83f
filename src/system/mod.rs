//! Files, and all code that depends on the operating system. Unix and Windows offer the same items.

mod blocking;
pub mod file;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "not_linux.rs")]
mod extras;

pub use blocking::interruptible;
pub use extras::*;
pub use family::*;

/// The name of a variable for a process to be started with. Every descendant inherits it, also one that leaves the
/// process group.
pub fn new_mark() -> String {
    format!("MCPROOF_TREE_{:016X}", fastrand::u64(..))
}

/// How [`describe_exit`] words a success.
pub const ORDERLY_EXIT: &str = "exited with status 0";

/// Completes "the server ...".
pub fn describe_exit(status: std::process::ExitStatus) -> String {
    status.code().map_or_else(|| format!("died ({status})"), |code| format!("exited with status {code}"))
}

/// What a process and its descendants hold.
#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub processes: u64,
    /// Without the connections that clients have open.
    pub files: u64,
    /// The bytes that no file backs, whether resident or swapped out.
    pub memory: u64,
}
