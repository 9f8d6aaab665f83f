#![no_main]

#[tokio::main(flavor = "current_thread")]
async fn run(data: &[u8]) {
    mcproof_fuzz::client::check(data).await;
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| run(data));
