//! Values from JSON Schema, for cases and for the fuzzer.
