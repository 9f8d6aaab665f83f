//! `mcproof serve`: the reference server.

use std::io::Write;

use anyhow::Context;

use crate::reference::binding::Trust;
use crate::reference::{self, Mock};
use crate::spec::Revision;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof serve --listen http://127.0.0.1:0/mcp
  mcproof server -- mcproof serve --fault ttl-negative")]
pub struct Args {
    /// Listen on loopback instead of stdio: http://127.0.0.1:PORT/mcp, http://.../sse, ws://..., tcp://... or unix:PATH
    #[arg(long, value_name = "URL")]
    listen: Option<String>,
    /// Break the specification in this named way (may be repeated)
    #[arg(long, value_name = "NAME")]
    fault: Vec<String>,
    /// Speak only this revision (may be repeated)
    #[arg(long, value_name = "REV")]
    revision: Vec<Revision>,
    /// Ask for a token, and be the authorization server too: one that approves everybody
    #[arg(long, requires = "listen")]
    protected: bool,
    /// Ask for a token from this authorization server
    #[arg(long, value_name = "URL", requires = "listen", conflicts_with = "protected")]
    issuer: Option<url::Url>,
    /// Print the named faults, and exit
    #[arg(long)]
    list_faults: bool,
    /// Print every member of each fault, as JSON
    #[arg(long, requires = "list_faults")]
    json: bool,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    if args.list_faults {
        return list_faults(&reference::faults()?, args.json);
    }
    let faults = args.fault.iter().map(|name| reference::fault(name)).collect::<Result<Vec<_>, _>>()?;
    let mut mock = Mock::new(&args.revision, &faults);
    mock.trust = args.issuer.map(Trust::Issuer).or(args.protected.then_some(Trust::Own));
    match args.listen {
        None => mock.serve_stdio().await,
        Some(address) => {
            let failed = || format!("cannot listen on {address}");
            let listener = mock.bind(&address).await.with_context(failed)?;
            let announcement = format!("Listening on {}", listener.address());
            let serving = mock.serve(listener).with_context(failed)?;
            writeln!(std::io::stderr(), "{announcement}").ok();
            serving.await;
        }
    }
    Ok(())
}

pub fn list_faults(faults: &[reference::Fault], as_json: bool) -> anyhow::Result<()> {
    let width = faults.iter().map(|fault| fault.name.len()).max().unwrap_or_default();
    let text = match as_json {
        true => serde_json::to_string_pretty(&faults)? + "\n",
        false => faults.iter().map(|fault| format!("{:width$}  {}\n", fault.name, fault.about)).collect(),
    };
    super::output::write("-".as_ref(), &text)
}
