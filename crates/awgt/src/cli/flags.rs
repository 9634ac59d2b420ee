//! The commands and their flags. Doc comments here are the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use awgt_browser::RequestPattern;
use clap::{Args, Parser, Subcommand, ValueEnum};
use url::Url;

use super::{FixedValues, FormsFlags, GraphFlags, LlmStrategyFlags, StudyFlags, values};
use crate::llm::LlmFlags;

const HOW_TO_START: &str = "\
To start:
  awgt demo                      watch it find the bugs in a bundled app
  awgt explore localhost:3000    explore your own app, read-only
  awgt replay awgt-out           see whether the failures are still there
  awgt forms localhost:3000/new  see how it would fill a page's forms
  awgt graph .                   list a Vue app's pages and dead links, from its source

Exit status: 0 clean, 1 failures found, 2 could not do the job.";

/// Explores a web app like a curious tester, and reports failures that replay.
#[derive(Debug, Parser)]
#[command(name = "awgt", version, arg_required_else_help = true, after_help = HOW_TO_START)]
#[command(args_override_self = true, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// How to print the result; dot and mermaid are for graphs
    #[arg(long, global = true, default_value = "text", help_heading = "General")]
    pub format: Format,
    /// Read flags from this file [default: awgt.toml, if it exists]
    #[arg(long, global = true, value_name = "FILE", help_heading = "General")]
    pub config: Option<PathBuf>,
    /// Log what awgt does to standard error
    #[arg(short, long, global = true, help_heading = "General")]
    pub verbose: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Explore the app at a URL, and report its failures
    Explore {
        /// Where to start; without a scheme, http for this machine and https otherwise
        url: Option<String>,
        #[command(flatten)]
        flags: ExploreFlags,
    },
    /// Explore a bundled app that has seeded bugs, with writes allowed
    #[command(mut_arg("time", |time| time.default_value("30s")))]
    Demo(ExploreFlags),
    /// Replay a run's failures; exits 1 while one still fails
    Replay(ReplayFlags),
    /// List a page's forms with their fields, values and states; submits only with --allow-writes
    Forms(FormsFlags),
    /// Read a Vue app's pages, and the links between them, from its source
    Graph(GraphFlags),
    /// Compare strategies and abstractions over many runs, with statistics
    Study(StudyFlags),
}

/// Each is a renderer process, of some hundred megabytes.
const MOST_WORKERS: i64 = 32;

#[derive(Debug, Args)]
pub(crate) struct ExploreFlags {
    /// Stop after this long, replays included: 90s, 5m, 1h
    #[arg(long, value_name = "DURATION", default_value = "2m", value_parser = values::duration)]
    pub time: Duration,
    /// Stop after this many actions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub max_actions: Option<u64>,
    /// Make the same choices as another run with this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many tabs explore at once [default: 1 with --seed or --reset, else by the cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MOST_WORKERS))]
    pub workers: Option<u8>,
    /// The run folder; an earlier run there is kept beside it
    #[arg(long, value_name = "DIR", default_value = "awgt-out")]
    pub out: PathBuf,
    /// A Vue project or its saved graph, to head for the pages not yet seen
    #[arg(long, value_name = "DIR")]
    pub source: Option<PathBuf>,
    /// How to choose the next action: frontier, random, graph, dfs, curiosity or llm
    #[arg(long, value_name = "NAME", default_value = "frontier")]
    pub strategy: String,
    /// How to tell states apart: structure, url, string, gestalt, tree-distance or pixels
    #[arg(long, value_name = "NAME", default_value = "structure")]
    pub abstraction: String,
    /// Do not measure which of the app's JavaScript runs
    #[arg(long)]
    pub no_coverage: bool,
    /// An address that answers with a count of the server's covered code
    #[arg(long, value_name = "URL")]
    pub coverage_url: Option<String>,
    #[command(flatten)]
    pub values: FixedValues,
    #[command(flatten)]
    pub browser: BrowserFlags,
    #[command(flatten)]
    pub llm: LlmFlags,
    #[command(flatten)]
    pub llm_strategy: LlmStrategyFlags,
}

#[derive(Debug, Args)]
pub(crate) struct ReplayFlags {
    /// The run folder
    pub run: PathBuf,
    /// A failure's id, or the start of it [default: all but the flaky ones]
    pub failure: Option<String>,
    /// Replay on this server instead of the run's
    #[arg(long)]
    pub url: Option<String>,
    #[command(flatten)]
    pub browser: BrowserFlags,
}

/// The flags of every command that opens a browser.
#[derive(Clone, Debug, Args)]
pub(crate) struct BrowserFlags {
    /// Sign in as this user, by form or HTTP basic
    #[arg(long, value_name = "NAME", help_heading = "Signing in")]
    pub user: Option<String>,
    /// The environment variable that holds the password
    #[arg(long, value_name = "VAR", help_heading = "Signing in")]
    pub password_env: Option<String>,
    /// Start with the cookies and storage in this file, in Playwright's format
    #[arg(long, value_name = "FILE", conflicts_with_all = ["user", "password_env"])]
    #[arg(help_heading = "Signing in")]
    pub storage_state: Option<PathBuf>,
    // Headers and addresses stay text here: clap quotes a value that it refuses, secret and all.
    /// Send "Name: value" with every request in scope; may be repeated
    #[arg(long, value_name = "HEADER", help_heading = "Signing in")]
    pub header: Vec<String>,

    /// Create, edit and delete data; for a disposable instance
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    #[arg(help_heading = "Scope and writes")]
    pub allow_writes: Option<bool>,
    /// Let a request such as "POST /api/*/list" through while read-only; may be repeated
    #[arg(long, value_name = "PATTERN", help_heading = "Scope and writes")]
    pub allow_request: Vec<RequestPattern>,
    /// Take this origin as part of the app; may be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = values::origin)]
    #[arg(help_heading = "Scope and writes")]
    pub allow_origin: Vec<Url>,
    /// A shell command that restores the app's data, run before each replay
    #[arg(long, value_name = "COMMAND", help_heading = "Scope and writes")]
    pub reset: Option<String>,

    /// The Chrome, Chromium or Edge to start [default: the first one found]
    #[arg(long, value_name = "PATH", help_heading = "Browser")]
    pub browser: Option<PathBuf>,
    /// Use the running browser at this DevTools address
    #[arg(long, value_name = "URL", conflicts_with_all = ["browser", "headed"])]
    #[arg(help_heading = "Browser")]
    pub cdp: Option<String>,
    /// Show the browser's window
    #[arg(long, help_heading = "Browser")]
    pub headed: bool,
    /// Accept certificates that are not trusted
    #[arg(long, help_heading = "Browser")]
    pub insecure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Dot,
    Mermaid,
}

impl Format {
    pub(crate) fn is_drawing(self) -> bool {
        matches!(self, Self::Dot | Self::Mermaid)
    }
}
