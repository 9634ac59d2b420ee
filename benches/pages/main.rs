//! Records pages for `bench-states`: from a running app, or from a folder of saved HTML.

#![expect(clippy::print_stderr, reason = "it says what it recorded")]

mod crawl;
mod recording;
mod render;

use std::path::PathBuf;

use anyhow::Result;
use awgt_browser::{Browser, Launch};
use clap::{Parser, Subcommand};

use crate::recording::Recording;

/// Records pages' snapshots and screenshots.
#[derive(Parser)]
struct Flags {
    /// The folder to record into, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(subcommand)]
    source: Source,
}

#[derive(Subcommand)]
enum Source {
    /// Follow an app's links at random, read-only
    Crawl(Box<crawl::Flags>),
    /// Open the HTML files that a folder's states.csv lists
    Render {
        /// The folder with states.csv and states/
        data: PathBuf,
    },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Flags { out, source } = Flags::parse();
    let mut recording = Recording::create(out.clone())?;
    let browser = Browser::launch(Launch::default()).await?;
    let outcome = match source {
        Source::Crawl(flags) => Box::pin(crawl::record(&browser, *flags, &mut recording)).await,
        Source::Render { data } => Box::pin(render::record(&browser, &data, &mut recording)).await,
    };
    browser.close().await;
    eprintln!("Recorded {} pages in {}", recording.count(), out.display());
    outcome
}
