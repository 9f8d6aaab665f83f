//! What is the same for the processes of every system.

use std::process::ExitStatus;

/// The name of a variable for a process to be started with. Every descendant inherits it, also one that leaves the
/// process group.
pub fn new_mark() -> String {
    format!("MCPROOF_TREE_{:016X}", fastrand::u64(..))
}

/// Completes "the server ...".
pub fn describe_exit(status: ExitStatus) -> String {
    status.code().map_or_else(|| format!("died ({status})"), |code| format!("exited with status {code}"))
}
