//! `mcproof watch`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::invocation::interrupt;
use super::output::{Output, print_error};
use super::target::TlsArgs;
use crate::system;
use crate::transport::{Address, Host, Launch, Target};
use crate::verdict::{Secrets, Status};
use crate::watch::{self, Observer, http, stdio};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof watch --html /tmp/watch.html -- npx their-server     (as the server's command in a host)
  mcproof watch --url https://example.com/mcp --listen 127.0.0.1:8080
  mcproof watch --from-trace session.jsonl")]
pub struct Args {
    /// The server's http(s):// URL. With a command, {port} is a free port
    #[arg(long)]
    url: Option<String>,
    /// Where clients connect instead: a port, or a loopback host and port [default: a free port]
    #[arg(long, value_name = "ADDR", requires = "url")]
    listen: Option<String>,
    /// Save the traffic, with credentials masked but content whole
    #[arg(long, value_name = "FILE")]
    save_trace: Option<PathBuf>,
    /// Judge saved traffic
    #[arg(long, value_name = "FILE", conflicts_with_all = ["url", "command", "save_trace"])]
    from_trace: Option<PathBuf>,
    /// The command that starts the server
    #[arg(last = true)]
    command: Vec<String>,
    #[command(flatten)]
    tls: TlsArgs,
    #[command(flatten)]
    output: Output,
}

pub async fn run(mut args: Args) -> Result<Status> {
    let secrets = &Secrets::default();
    args.output.stdout_is_taken = args.url.is_none() && args.from_trace.is_none();
    args.output.prepare(args.save_trace.as_deref().or(args.from_trace.as_deref()))?;
    if let Some(path) = &args.from_trace {
        return args.output.deliver(watch::judge_trace(path)?, secrets);
    }
    let launch = (!args.command.is_empty()).then(|| Launch { command: args.command.clone(), ..Launch::default() });
    let target = &Target { url: args.url.clone(), launch, tls: args.tls.load()?, ..Target::default() };
    target.note_secrets(secrets);
    let outcome = match target.validate() {
        Ok(()) if target.url.is_some() => over_http(&args, target, secrets).await,
        Ok(()) => over_stdio(&args, target, secrets).await.map(|code| std::process::exit(code)),
        Err(error) => Err(error),
    };
    outcome.map_err(|error| anyhow::anyhow!(secrets.mask(&format!("{error:#}"))))
}

/// Gives the server's own exit status, which is the one that the host expects.
async fn over_stdio(args: &Args, target: &Target, secrets: &Secrets) -> Result<i32> {
    let observer = Observer::start(target.to_string(), "", args.save_trace.as_deref(), secrets)?;
    let mut relay = stdio::Relay::start(&args.command, &observer.queue)?;
    let signalled = relay.signalled.clone();
    // After a signal the report does not wait for the server, since SIGKILL may be next.
    let status = signalled.run_until_cancelled(relay.ended()).await;
    let reported = observer.finish(signalled.cancelled()).await.and_then(|run| args.output.deliver(run, secrets));
    if let Err(error) = reported {
        print_error(&error);
    }
    let status = match status {
        Some(status) => status,
        None => relay.ended().await,
    };
    relay.stop().await;
    Ok(system::exit_code(status?))
}

async fn over_http(args: &Args, target: &Target, secrets: &Secrets) -> Result<Status> {
    let interrupted = interrupt()?;
    let Some(host) = interrupted.run_until_cancelled(Host::start(target, None)).await.transpose()? else {
        return Ok(Status::NoVerdict);
    };
    let Address::Http(url) = &host.address else { bail!("`watch` takes an http(s):// URL") };
    ensure!(host.headers.get().is_empty(), "`watch` adds no credentials: give them to the client, not to --url");
    let listen = args.listen.as_deref().unwrap_or("0");
    let (listener, own) = http::listen(listen, url).await.with_context(|| format!("cannot listen at `{listen}`"))?;
    let observer = Observer::start(target.to_string(), url.path(), args.save_trace.as_deref(), secrets)?;
    let proxy = http::Proxy::new(url, &host.dialer, observer.queue.clone())?;
    _ = writeln!(std::io::stderr(), "Connect the client to {} (Ctrl-C ends and reports)", secrets.mask(own.as_str()));
    let exit = async {
        observer.queue.server_exited(host.process()?.exited().await?);
        Some(())
    };
    interrupted.run_until_cancelled(async { tokio::join!(proxy.serve(listener), exit) }).await;
    let run = observer.finish(interrupt()?.cancelled_owned()).await;
    let status = args.output.deliver(run?, secrets);
    host.stop().await;
    status
}
