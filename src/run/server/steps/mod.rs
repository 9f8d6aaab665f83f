//! Plays one case against a server.

mod actions;
mod authorization;
mod facts;
mod facts_cache;
mod inventory;
mod judge;
mod sending;
mod state;
mod tasks;

pub use facts_cache::Survey;
pub use inventory::{inventory, list_all};
pub use state::play;

use crate::run::{Breach, Played, Stop};
