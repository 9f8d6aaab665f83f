//! One result model in, each format out.
