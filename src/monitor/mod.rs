//! Rules that hold for all traffic, judged by a state machine with no I/O and no clock.
