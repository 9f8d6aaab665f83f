//! Applies config files to the command line: one invocation becomes a run for each chosen server.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::builder::Resettable;
use clap::{ArgMatches, Command, CommandFactory, Parser};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::invocation::{interrupt, repeatable_arguments};
use super::output::{Output, heading, label_file, print_error};
use super::settings::{self, VERBS, is_given};
use super::verb::Verb;
use crate::config::{Config, PROJECT_FILE, Server};
use crate::report::page::{BOLD, DIM, PLAIN, Page, style};
use crate::report::summary::headline;
use crate::verdict::{Run, Secrets, Status};

const NOT_IN_FILE_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

struct Invocation<'a> {
    verb: &'a Command,
    given: &'a ArgMatches,
    project: Option<&'a Config>,
}

pub async fn run() -> Result<Status> {
    // What one flag requires of another may be in the file.
    let mcproof =
        Verb::command().mut_subcommands(|verb| verb.mut_args(|flag| flag.requires(Resettable::<clap::Id>::Reset)));
    let matches = mcproof.clone().get_matches();
    let Some((verb, given)) = matches.subcommand().filter(|(verb, _)| VERBS.contains(verb)) else {
        return Verb::parse().run().await;
    };
    let mut named = given.get_one::<PathBuf>("config").map(|path| Config::read(path)).transpose()?;
    if let Some(config) = named.as_mut().filter(|_| !given.get_flag("no_sandbox")) {
        config.refuse_sandboxed();
    }
    let found = if named.as_ref().is_some_and(|config| config.is_project) { None } else { Config::find()? };
    let project = named.iter().chain(&found).find(|config| config.is_project);
    project.map(|project| settings::check(project, &mcproof)).transpose()?;
    let invocation = Invocation { verb: mcproof.find_subcommand(verb).expect("it was parsed"), given, project };

    let name = given.get_one::<String>("name").map(String::as_str);
    let has_target = is_given(given, "url") || is_given(given, "command");
    match named.as_ref().or(project) {
        Some(config) if has_target && !config.is_project => {
            bail!("--config lists the targets: leave out --url and the command")
        }
        Some(config) if !has_target => invocation.run_each(config, &config.choose(name)?).await,
        None if name.is_some() => bail!("--name chooses a server of --config or {PROJECT_FILE}, and there is neither"),
        _ => invocation.parse(None)?.run().await,
    }
}

impl Invocation<'_> {
    fn parse(&self, server: Option<&Server>) -> Result<Verb> {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        if let Some(project) = self.project {
            let own = server.map_or(&[][..], |server| &server.settings);
            words.splice(2..2, settings::flags(project, own, self.verb, self.given)?);
        }
        Ok(Verb::parse_from(words))
    }

    /// The verb for one server, with files that the file's other servers do not write to.
    fn verb_for(&self, config: &Config, server: &Server, is_alone: bool) -> Result<(Verb, Output)> {
        let mut verb = self.parse(Some(server))?;
        let has_others = config.servers.iter().any(|other| other.is_enabled && other.name != server.name);
        let is_own = |option: &str| server.settings.iter().any(|setting| setting.key == option);
        let is_shared =
            |option: &str| if is_given(self.given, option) { !is_alone } else { has_others && !is_own(option) };
        let label = utf8_percent_encode(&server.name, NOT_IN_FILE_NAMES).to_string();
        let (target, output) = match &mut verb {
            Verb::Server(args) => {
                if let Some(path) = args.users.contract.as_mut().filter(|_| is_shared("contract")) {
                    label_file(path, &label);
                }
                (&mut args.target, &mut args.output)
            }
            Verb::Replay(args) => (&mut args.target, &mut args.output),
            Verb::Fuzz(args) => {
                args.findings.extend(is_shared("findings").then_some(&label));
                (&mut args.target, &mut args.output)
            }
            _ => unreachable!("only these read config files"),
        };
        target.configured = server.resolved.clone().ok();
        output.label_files(&label, is_shared);
        output.server = (!is_given(self.given, "name")).then(|| server.name.clone());
        let output = output.clone();
        Ok((verb, output))
    }

    async fn run_each(&self, config: &Config, servers: &[&Server]) -> Result<Status> {
        if let [server] = servers {
            server.resolved.as_ref().map_err(|problem| anyhow::anyhow!("{problem}"))?;
            return self.verb_for(config, server, true)?.0.run().await;
        }
        for option in ["header", "env", "token-env"] {
            ensure!(
                !is_given(self.given, &option.replace('-', "_")),
                "--{option} would go to each of {} servers; choose one with --name",
                servers.len()
            );
        }
        let interrupt = interrupt()?;
        let mut statuses = Vec::new();
        let mut last = Output::default();
        for server in servers {
            let (verb, output) = self.verb_for(config, server, false)?;
            last = output;
            if interrupt.is_cancelled() {
                statuses.push(Status::NoVerdict);
                continue;
            }
            last.show(&heading(&server.name), false);
            let outcome = match server.resolved.clone() {
                Ok(_) => verb.run().await,
                Err(problem) => {
                    let arguments = repeatable_arguments(&[]);
                    let run = Run { no_verdict: Some(problem), arguments, ..Run::begin(server.name.clone()) };
                    last.deliver(run, &Secrets::default())
                }
            };
            statuses.push(outcome.unwrap_or_else(|error| print_error(&error)));
        }
        last.show(&summary(config, servers, &statuses), false);
        Ok(statuses.into_iter().max().unwrap_or(Status::NoVerdict))
    }
}

fn summary(config: &Config, servers: &[&Server], statuses: &[Status]) -> Page {
    let mut page = heading(&config.path.to_string_lossy());
    for (server, status) in servers.iter().zip(statuses) {
        let (word, outcome) = headline(*status);
        page.line(0, &[(style(outcome).bold(), &format!("{word:12}")), (BOLD, &server.name)]);
    }
    for server in config.servers.iter().filter(|server| !server.is_enabled) {
        page.line(0, &[(DIM, "Disabled    "), (PLAIN, &server.name)]);
    }
    page
}
