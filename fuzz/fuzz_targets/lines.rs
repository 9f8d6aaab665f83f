#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| mcproof_fuzz::lines::check(data));
