//! The `awgt` command: flags in, progress and an exit status out. The other crates do the work.

mod app;
mod cli;
mod commands;
mod llm;
mod load_graph;
mod signals;
mod terminal;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};

use cli::Command;
use commands::{Invocation, Verdict};
use signals::Interrupts;

// One thread is enough: awgt mostly waits for the browser, which can use the other cores.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let verdict = Box::pin(run(Instant::now())).await.unwrap_or_else(|error| {
        terminal::error(&error);
        Verdict::CouldNotTell
    });
    ExitCode::from(verdict as u8)
}

async fn run(started: Instant) -> Result<Verdict> {
    let cli = cli::parse()?;
    ensure!(
        !cli.format.is_drawing() || matches!(cli.command, Command::Graph(_)),
        "only `awgt graph` prints DOT and Mermaid; use --format text or json"
    );
    terminal::log(cli.verbose);
    let invocation = Invocation {
        started,
        format: cli.format,
        verbose: cli.verbose,
        interrupts: Interrupts::listen()?,
        yardstick: None,
    };
    match cli.command {
        Command::Explore { url, flags } => commands::explore(url, flags, &invocation).await,
        Command::Demo(flags) => commands::demo(flags, &invocation).await,
        Command::Forms(flags) => commands::forms(flags, &invocation).await,
        Command::Graph(flags) => commands::graph(flags, &invocation).await,
        Command::Replay(flags) => commands::replay(flags, &invocation).await,
        Command::Study(flags) => commands::study(flags, &invocation).await,
    }
}
