//! The shape of each message in each revision.
