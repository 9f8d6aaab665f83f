//! Probes the target, runs the cases against it, and confirms what fails.
