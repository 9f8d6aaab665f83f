//! A conformance harness and fuzzer for the Model Context Protocol.
//!
//! A server checks itself in a test with [`Conformance`], and in a `cargo fuzz` target with
//! [`fuzz::in_process::Harness`]. Neither needs the default feature `cli`.

#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "much serves only the command line"))]

/// Each depends only on those that `docs/architecture.md` lists before it, and on the list of extensions.
#[path = "."]
mod modules {
    pub mod case;
    pub mod checks;
    #[cfg(feature = "cli")]
    pub mod cli;
    #[cfg(feature = "cli")]
    pub mod config;
    pub mod conformance;
    pub mod contract;
    pub mod extension;
    pub mod generate;
    pub mod hosts;
    pub mod monitor;
    pub mod oauth;
    pub mod peer;
    pub mod reference;
    pub mod report;
    pub mod run;
    pub mod spec;
    pub mod system;
    pub mod transport;
    pub mod verdict;
    pub mod watch;
    pub mod wire;
}

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use modules::cli::main;
pub use modules::conformance::Conformance;
use modules::*;

/// For mcproof's own tests and fuzz targets.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::fuzz::in_process::json::{Edit, Json};
    pub use crate::modules::{case, checks, extension, generate, monitor, oauth, peer, reference, report, run};
    pub use crate::modules::{contract, hosts, spec, transport, verdict, wire};
}

pub mod fuzz;

/// The reference server.
pub mod mock {
    pub use crate::modules::reference::{Fault, FaultError, Mock, fault, faults};

    pub mod server {
        pub use crate::modules::reference::server::{Connection, Server};
    }
}

/// What a run may do.
pub mod runner {
    pub use crate::modules::peer::CallPolicy;
}

/// The revisions and transports of the specification.
pub mod spec {
    pub(crate) use crate::modules::spec::*;
    pub use crate::modules::spec::{Revision, Transport};
}

/// What the reference server serves.
pub mod transport {
    pub(crate) use crate::modules::transport::*;

    pub mod listen {
        pub(crate) use crate::modules::transport::listen::*;
        pub use crate::modules::transport::listen::{Duplex, Listener};
    }
}

/// The results of a run.
pub mod verdict {
    pub(crate) use crate::modules::verdict::*;
    pub use crate::modules::verdict::{
        Effect, Evidence, Fuzzing, HostEffect, Inventory, Key, Layer, Offer, Outcome, Run, Shard, Stale, Status,
        Subject, Verdict,
    };
}

/// Messages, and who sends them.
pub mod wire {
    pub(crate) use crate::modules::wire::*;
    pub use crate::modules::wire::{Frame, Side};
}

// Only a build of the library itself as a test has the made-up revision.
#[cfg(test)]
#[path = "../tests/unit/later_revision.rs"]
mod later_revision;
