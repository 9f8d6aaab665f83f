//! The reference peers, with their named faults.
