//! The benchmark of state abstractions, and the recorder of its pages.

use std::ffi::OsString;
use std::path::{PathBuf, absolute};
use std::process::Command;

use anyhow::Result;
use clap::Args;

use crate::setup;
use crate::shell::{command, root, run};

#[derive(Args)]
pub(crate) struct BenchFlags {
    /// A folder of saved pages with a states.csv, or a labelled recording; may be repeated
    #[arg(long, value_name = "DIR", required = true)]
    data: Vec<PathBuf>,
    /// An abstraction to score, with or without a threshold; may be repeated [default: all]
    #[arg(long, value_name = "NAME")]
    abstraction: Vec<String>,
    /// List each page's label and state, and time no look-ups
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Args)]
pub(crate) struct RecordFlags {
    /// The folder to record into, which must be new or empty
    out: PathBuf,
    /// The app's address, then any of --pages, --seed, --user, --password-env and --storage-state
    #[arg(
        value_name = "URL",
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    crawl: Vec<OsString>,
}

pub(crate) fn bench(BenchFlags { data, abstraction, verbose }: BenchFlags) -> Result<()> {
    let mut bench = command("cargo run --release --locked -p awgt-states-bench --")?;
    for folder in data {
        let folder = fs_err::canonicalize(folder)?;
        let is_saved_html = folder.join("states.csv").exists();
        bench.arg("--data").arg(if is_saved_html { render(folder)? } else { folder });
    }
    bench.args(abstraction.iter().map(|name| format!("--abstraction={name}")));
    run(bench.args(verbose.then_some("--verbose")))
}

pub(crate) fn record(RecordFlags { out, crawl }: RecordFlags) -> Result<()> {
    // A relative --storage-state is meant from here, and not from the repository's root.
    run(recorder(absolute(out)?)?.current_dir(std::env::current_dir()?).arg("crawl").args(crawl))
}

/// Records the folder's saved pages afresh, and tells where.
fn render(folder: PathBuf) -> Result<PathBuf> {
    let out = root().join("target/state-pages").join(folder.file_name().unwrap_or("all".as_ref()));
    if out.exists() {
        fs_err::remove_dir_all(&out)?;
    }
    run(recorder(out.clone())?.arg("render").arg(folder))?;
    Ok(out)
}

fn recorder(out: PathBuf) -> Result<Command> {
    setup::browser()?;
    let mut recorder = command("cargo run --locked -p awgt-page-recorder -- --out")?;
    recorder.arg(out);
    Ok(recorder)
}
