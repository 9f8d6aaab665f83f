//! Plays one case against a server.

mod actions;
mod authorization;
mod facts;
mod inventory;
mod judge;
mod scene;
mod sending;
mod survey;
mod tasks;

pub use inventory::{inventory, list_all};
pub use scene::play;
pub use survey::Survey;

use super::played::{Breach, Played, Stop};
