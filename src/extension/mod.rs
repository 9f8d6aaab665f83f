//! The extensions of the protocol. Each has one folder, and is registered in `ALL`.

pub mod tasks;

use crate::system::file::Embedded;
use crate::wire::Side;

pub static ALL: [&Extension; 1] = [&tasks::TASKS];

/// What an extension adds to each part of mcproof.
pub struct Extension {
    /// Its requirements, in the format of `spec/clauses`.
    pub clauses: &'static [&'static str],
    /// Its files of cases for one side.
    pub cases: fn(Side) -> Vec<Embedded>,
    /// Its files of faults for one side's reference peer.
    pub faults: fn(Side) -> Vec<Embedded>,
}
