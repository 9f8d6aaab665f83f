//! Whatever it is sent, the reference server answers and satisfies every monitor. A finding is either a fault of that
//! server or a false alarm.

use mcproof::fuzz::in_process::Harness;
use mcproof::internals::peer::CallPolicy;
use mcproof::internals::reference::{Fault, Mock};
use mcproof::internals::transport::listen::Duplex;
use tokio::io::DuplexStream;

pub async fn check(bytes: &[u8]) {
    let harness = Harness { call: CallPolicy::All, strict: true, ..Harness::default() };
    harness.check(bytes, async |pipe| serve(pipe, &[]).await).await;
}

pub async fn serve(pipe: DuplexStream, faults: &[Fault]) {
    let (reader, writer) = tokio::io::split(pipe);
    Mock::new(&[], faults).serve_duplex(Duplex::lines(reader, writer)).await;
}
