//! What the user asked for: the command line, then the run that it names, then `awgt.toml`.

mod defaults;
mod flags;
mod forms;
mod graph;
mod page;
mod strategy;
mod study;
mod values;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use awgt_run::{Run, Settings};
use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use toml::{Table, Value};
use url::Url;

use defaults::Defaults;
pub(crate) use flags::{BrowserFlags, Cli, Command, ExploreFlags, Format, ReplayFlags};
use forms::FixedValues;
pub(crate) use forms::FormsFlags;
pub(crate) use graph::GraphFlags;
pub(crate) use page::Page;
use strategy::LlmStrategyFlags;
pub(crate) use study::{PlanFlags, StudyFlags};
pub(crate) use values::{address, duration, seed};

const CONFIG_FILE: &str = "awgt.toml";

/// Parses the process's arguments and fills in defaults. Exits after `--help` or `--version`.
pub(crate) fn parse() -> Result<Cli> {
    let mut definition = Cli::command();
    definition.build();
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let mut matches = match_arguments(&arguments)?;
    let typed = Cli::from_arg_matches(&matches)?;

    let mut sources = Vec::new();
    if let Command::Replay(ReplayFlags { run, .. }) = &typed.command {
        sources.push(Defaults::new(run, flags_of(Run::open(run)?.settings())));
    }
    // A plan says all there is to a study. The `out` and `time` of a single run would mislead it.
    let is_study = matches!(typed.command, Command::Study(_));
    let usual = Some(Path::new(CONFIG_FILE)).filter(|path| path.exists() && !is_study);
    if let Some(path) = typed.config.as_deref().or(usual) {
        sources.push(Defaults::read(path, &definition)?);
    }

    for defaults in sources {
        let source = || defaults.source.display().to_string();
        let (name, given) = matches.subcommand().context("no command was given")?;
        let command = definition.find_subcommand(name).context("no such command")?;
        let added = defaults.arguments(command, given).with_context(source)?;
        let end = arguments.iter().position(|it| it == "--").unwrap_or(arguments.len());
        arguments.splice(end..end, added);
        matches = match_arguments(&arguments).with_context(source)?;
    }
    Ok(Cli::from_arg_matches(&matches)?)
}

fn match_arguments(arguments: &[OsString]) -> Result<ArgMatches> {
    Cli::command().try_get_matches_from(arguments).map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error.exit(),
        _ => anyhow!(one_line(&error)),
    })
}

/// Clap's report without its usage section, on one line.
fn one_line(error: &clap::Error) -> String {
    let report = error.render().to_string();
    let paragraphs: Vec<String> = report
        .trim_start_matches("error: ")
        .split("\n\n")
        .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"))
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ").replace("tip: ", ""))
        .collect();
    format!("{}; see --help", paragraphs.join("; "))
}

/// The flags that a run was started with, as far as its journal keeps them.
fn flags_of(run: &Settings) -> Table {
    let path = |path: &Option<PathBuf>| path.as_deref().and_then(Path::to_str).map(Value::from);
    let origins: Vec<_> = run.allow_origins.iter().map(Url::as_str).collect();
    let flags = [
        ("url", Some(run.url.as_str().into())),
        ("user", run.user.as_deref().map(Value::from)),
        ("password-env", run.password_env.as_deref().map(Value::from)),
        ("storage-state", path(&run.storage_state)),
        ("allow-writes", Some(run.allow_writes.into())),
        ("allow-request", Some(run.allow_requests.clone().into())),
        ("allow-origin", Some(origins.into())),
        ("reset", run.reset.as_deref().map(Value::from)),
        ("browser", path(&run.browser)),
        ("insecure", Some(run.insecure.into())),
    ];
    flags.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}
