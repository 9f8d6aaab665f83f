//! What must hold of mcproof's own code for any input, a module for each target. `tests/it/corpus.rs` includes this
//! file, so that `cargo test` replays the corpus through the same code.

#[cfg(unix)]
pub mod client;
pub mod frame;
pub mod generate;
pub mod header;
pub mod input;
pub mod lines;
pub mod monitor;
pub mod reference;
pub mod sse;
pub mod suite;
