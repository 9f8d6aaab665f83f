//! The stdio server that a client launches. It only passes bytes to and from the mcproof that runs the check.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::system;

/// Ends the last line of a relay that was left to exit by itself.
pub(super) const EXIT_MARK: &[u8] = b"\0mcproof relay exits";
/// As long as a quick server takes to exit. A client that does not wait at all ends the relay within it.
const EXIT_DELAY: Duration = Duration::from_millis(20);
const LOG_FILE: &str = "stderr";

/// Writes the executable that starts a relay. Clients pass few variables on, so all that it needs is in the file.
pub(super) fn install(folder: &Path, address: &str, log: Option<&str>, stays: bool) -> io::Result<PathBuf> {
    let program = std::env::current_exe()?;
    let log_file = folder.join(LOG_FILE);
    std::fs::write(&log_file, log.map(|text| format!("{text}\n")).unwrap_or_default())?;
    let [program, log_file] = [&program, &log_file].map(|path| path.to_string_lossy());
    let mut words = vec![&*program, "relay", address, &log_file];
    words.extend(stays.then_some("--stay"));
    system::write_script(folder, "server", &words)
}

/// Copies a file to stderr, and then relays until the server's side ends. One that `stays` has to be killed.
pub async fn run(address: &str, log: &Path, stays: bool) -> io::Result<()> {
    let _ignored = stays.then(system::Signals::new).transpose()?;
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    _ = io::stderr().write_all(&std::fs::read(log)?);
    let (mut from_server, mut to_server) = stream.into_split();
    tokio::spawn(async move {
        _ = tokio::io::copy(&mut tokio::io::stdin(), &mut to_server).await;
        if stays {
            std::future::pending::<()>().await;
        }
        tokio::time::sleep(EXIT_DELAY).await;
        _ = to_server.write_all(&[EXIT_MARK, b"\n"].concat()).await;
        std::process::exit(0);
    });
    if tokio::io::copy(&mut from_server, &mut tokio::io::stdout()).await.is_err() {
        // A client that has stopped reading may still be about to close the input.
        tokio::time::sleep(EXIT_DELAY * 50).await;
    }
    Ok(())
}
