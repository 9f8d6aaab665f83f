#![no_main]

#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn run(data: &[u8]) {
    mcproof_fuzz::reference::check(data).await;
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| run(data));
