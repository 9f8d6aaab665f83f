//! Fuzzing. A `campaign` draws from a `source`: each `input` for a `server`, or each `reply` for a `client`. What causes a
//! failure is isolated, `shrink` tries what `simplify` makes of it, and the result is a `reproducer` for `replay`.

mod campaign;
mod client;
pub mod in_process;
mod input;
mod replay;
mod reply;
mod reproducer;
mod server;
mod shrink;
mod simplify;
mod source;

pub(crate) use campaign::{Campaign, Plan};
pub(crate) use replay::replay;
pub(crate) use server::{checks, leak_check};
