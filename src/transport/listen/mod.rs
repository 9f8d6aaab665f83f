//! The accepting end of each transport.
