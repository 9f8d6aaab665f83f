//! Moves bytes: owns processes, dials and listens.

pub mod listen;
