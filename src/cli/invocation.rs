//! What a verb needs to know about how it was called: its own arguments, and whether it has been interrupted.

use clap::Args;
use tokio_util::sync::CancellationToken;

use super::output::Output;
use crate::system::Signals;
use crate::verdict::show_arguments;

/// The arguments that repeat this run, without those that choose checks or reports, and as a report shows them.
/// The `others` are further options to leave out, each of which takes a value.
pub fn repeatable_arguments(others: &[&'static str]) -> Vec<String> {
    let reports = Output::augment_args(clap::Command::new(""));
    let flags = reports.get_arguments().filter_map(|flag| Some((flag.get_long()?, flag.get_action().takes_values())));
    let dropped: Vec<_> = flags
        .chain([("update-contract", false)])
        .chain(["only", "skip", "shard", "revision"].iter().chain(others).map(|name| (*name, true)))
        .collect();

    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut kept = Vec::new();
    while let Some(word) = given.next() {
        let name = word.strip_prefix("--").and_then(|flag| flag.split('=').next());
        match dropped.iter().find(|(flag, _)| Some(*flag) == name) {
            Some((_, true)) if !word.contains('=') => _ = given.next(),
            Some(_) => {}
            None if word == "--" => kept.extend([word].into_iter().chain(&mut given)),
            None => kept.push(word),
        }
    }
    show_arguments(&kept)
}

/// A token that Ctrl-C or SIGTERM cancels. They then do not end mcproof at once, which would leave its children running.
pub fn interrupt() -> anyhow::Result<CancellationToken> {
    let token = CancellationToken::new();
    let mut signals = Signals::new()?;
    let guard = token.clone();
    tokio::spawn(async move {
        signals.next().await;
        guard.cancel();
    });
    Ok(token)
}
