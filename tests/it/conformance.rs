//! The library's entry point.

use mcproof::Conformance;
use mcproof::mock::{self, Mock};
use mcproof::transport::listen::Duplex;
use mcproof::verdict::{Outcome, Status};

use crate::harness::MCPROOF;

fn in_process(faults: &[&str]) -> Conformance {
    let faults: Vec<_> = faults.iter().map(|name| mock::fault(name).unwrap()).collect();
    Conformance::in_process(move |io| {
        let server = Mock::new(&[], &faults);
        async move { server.serve_duplex(Duplex::socket(Box::new(io))).await }
    })
}

#[tokio::test]
async fn a_server_in_this_process_passes() {
    let run = in_process(&[]).strict().assert().await;
    assert!(run.count(Outcome::Pass) > 100);
}

#[tokio::test]
#[should_panic(expected = "FAIL  progress/increases")]
async fn a_failure_panics_with_the_report() {
    in_process(&["progress/increases"]).only("progress/*").assert().await;
}

#[tokio::test]
async fn a_command_is_launched_with_or_without_a_url() {
    const URL: &str = "http://127.0.0.1:{port}/mcp";
    Conformance::command([MCPROOF, "serve"]).only("lists/*").assert().await;
    Conformance::command([MCPROOF, "serve", "--listen", URL]).at(URL).only("lists/*").assert().await;
    assert_eq!(Conformance::command(["mcproof-no-such-server"]).run().await.unwrap().status(), Status::NoVerdict);
}
