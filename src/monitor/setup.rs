//! The settings of a monitor.

use crate::spec::{Revision, Transport};
use crate::wire::Side;

#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub transport: Transport,
    /// The revision under test. Findings are filed under it, and traffic of the other era is judged only as JSON-RPC.
    pub revision: Revision,
    /// The sides whose messages are judged.
    pub judged: &'static [Side],
}
