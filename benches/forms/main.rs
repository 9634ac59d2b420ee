//! How well forms are filled with no model: generated ones against a server, and real ones offline.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "the table is the result")]

mod generate;
mod pool;
mod real;
mod render;
mod rule;
mod score;
mod server;
mod synthetic;
mod timing;
mod validate;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use awgt_browser::{Browser, Launch};
use clap::Parser;

use generate::Form;
use score::{Score, Tabs};
use server::Server;

const COLUMNS: [&str; 10] = [
    "Forms", " Micro", " Macro", "Coverage", "Accepted", " Whole", "Judged", "Fields", " Kinds",
    "Seconds",
];

/// `cargo xtask bench-forms` documents these.
#[derive(Parser)]
struct Flags {
    #[arg(long, default_value = "1000")]
    count: usize,
    #[arg(long)]
    data: Option<PathBuf>,
    #[arg(long, default_value = "0")]
    seed: u32,
    #[arg(long, default_value = "4")]
    tabs: NonZeroUsize,
    #[arg(long)]
    verbose: bool,
    #[arg(long)]
    serve: bool,
}

impl Flags {
    fn generated(&self) -> [(&'static str, Vec<Form>); 2] {
        let seeds = || (u64::from(self.seed) << 32..).take(self.count);
        [
            ("simple", seeds().map(Form::simple).collect()),
            ("dynamic", seeds().map(Form::dynamic).collect()),
        ]
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    let outcome = run(&Flags::parse()).await.inspect_err(|error| eprintln!("error: {error:#}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

async fn run(flags: &Flags) -> Result<()> {
    if flags.serve {
        for (title, forms) in flags.generated() {
            println!("{title} 0 is at {}", Server::start(forms).await?.url(0)?);
        }
        return std::future::pending().await;
    }
    let files = flags.data.as_deref().map(real::files_in).transpose()?.unwrap_or_default();
    let browser = Browser::launch(Launch::default()).await?;
    let outcome = Box::pin(measure(&browser, flags, &files)).await;
    browser.close().await;
    outcome
}

async fn measure(browser: &Browser, flags: &Flags, files: &[PathBuf]) -> Result<()> {
    let tabs = Tabs { browser, count: flags.tabs.get() };
    let header = format!("| {:20} | {} |", "Set", COLUMNS.join(" | "));
    println!("{header}\n{}", header.replace(|it| it != '|', "-"));

    for (title, forms) in flags.generated() {
        print_row(title, synthetic::measure(&tabs, title, forms, flags.verbose)).await?;
    }
    for file in files {
        let title = file.file_stem().unwrap_or_default().to_string_lossy();
        print_row(&title, real::measure(&tabs, file, flags.count, flags.verbose)).await?;
    }

    let median = timing::ten_fields(browser).await?.as_millis();
    let runs = timing::RUNS;
    println!(
        "\nA ten-field form is filled, submitted and judged in {median} ms (median of {runs})."
    );
    Ok(())
}

async fn print_row(title: &str, measuring: impl Future<Output = Result<Score>>) -> Result<()> {
    let start = Instant::now();
    let it = Box::pin(measuring).await?;
    let cells: [&dyn std::fmt::Display; COLUMNS.len()] = [
        &it.forms,
        &it.micro,
        &it.macro_average,
        &it.coverage,
        &it.accepted,
        &it.whole,
        &it.judged,
        &it.field_accuracy,
        &it.kind_accuracy,
        &start.elapsed().as_secs(),
    ];
    let cells = cells.iter().zip(COLUMNS).map(|(cell, column)| format!("{cell:>0$}", column.len()));
    println!("| {title:20} | {} |", cells.collect::<Vec<_>>().join(" | "));
    Ok(())
}
