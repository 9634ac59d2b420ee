//! The flags of `awgt study`, and those in its plan. Doc comments on flags are the text of `--help`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, CommandFactory, Parser, value_parser};
use toml::Table;

use super::defaults::Defaults;
use super::{ExploreFlags, one_line, values};

/// The flags of `explore` that a study sets itself.
const SET_BY_STUDY: [&str; 7] =
    ["strategy", "abstraction", "seed", "time", "max-actions", "out", "reset"];

#[derive(Debug, Args)]
pub(crate) struct StudyFlags {
    /// The plan's TOML file, or `demo` for the bundled plan
    pub plan: PathBuf,
    /// The study's folder; a study that is there is resumed [default: awgt-study-NAME, after the plan]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Give each run this long, in place of the plan's budget
    #[arg(long, value_name = "DURATION", value_parser = values::duration)]
    pub time: Option<Duration>,
    /// Give each run this many actions, in place of the plan's budget
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=u32::MAX.into()))]
    pub max_actions: Option<u64>,
    /// Use the seeds 1 to N, in place of the plan's
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1000))]
    pub seeds: Option<u64>,
    /// Run the spoiled cells again
    #[arg(long)]
    pub retry: bool,
    /// Discard the cells whose settings have changed, and run them again
    #[arg(long)]
    pub replace: bool,
}

/// The flags of `explore`, as a plan gives them.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub(crate) struct PlanFlags {
    #[command(flatten)]
    flags: ExploreFlags,
}

impl PlanFlags {
    /// The flags that a plan may set.
    pub(crate) fn names() -> Vec<String> {
        let command = Self::command();
        let names = command.get_arguments().filter_map(clap::Arg::get_long);
        names.filter(|name| !SET_BY_STUDY.contains(name)).map(str::to_owned).collect()
    }

    /// Parses them as clap would the command line, so that a new flag needs no code here.
    pub(crate) fn read(table: Table) -> Result<ExploreFlags> {
        let mut command = Self::command();
        command.build();
        let arguments: Vec<OsString> = Defaults::new(Path::new(""), table).all(&command)?;
        let parsed = Self::try_parse_from(arguments).map_err(|error| anyhow!(one_line(&error)))?;
        Ok(parsed.flags)
    }
}
