//! Development tasks. Each one first sets up what it needs and does not find.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "a task says what it does")]

mod apt;
mod chrome_for_testing;
#[path = "../../crates/awgt-browser/src/locate.rs"]
mod locate;
mod setup;
mod shell;
mod states;

use std::path::{PathBuf, absolute};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use awgt_demo::Score;
use clap::{Args, Parser};

use crate::shell::{command, root, run, say, status};

/// Development tasks. Each one first sets up what it needs and does not find.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build awgt, explore the demo app, and score the run against the seeded bugs
    Demo,
    /// Run the format check, the lints, the type check and all tests
    Test,
    /// Time one step of the driver beside its floor
    BenchStep,
    /// Score the graphs from source against labelled ones, and time them
    BenchGraph(GraphFlags),
    /// Score the form filler on generated forms and on real ones, and time it
    BenchForms(FormsFlags),
    /// Compare code coverage with Istanbul's on the Vue test app, and time it
    BenchCoverage,
    /// Compare guided with random exploration on the Vue test app
    BenchGuided,
    /// Score the state abstractions on labelled pages, and time them
    BenchStates(states::BenchFlags),
    /// Record a running app's pages for bench-states
    RecordPages(states::RecordFlags),
    /// Retrain the built-in field classifier, and cross-validate it by site
    TrainFields(TrainFlags),
    /// Install a browser if there is none
    Browser,
}

#[derive(Args)]
struct GraphFlags {
    /// A folder with a label file for each app [default: testdata/vue]
    #[arg(long, value_name = "DIR")]
    labels: Option<PathBuf>,
    /// A folder with each app's checkout, under its name or its repository's [default: --labels]
    #[arg(long, value_name = "DIR")]
    sources: Option<PathBuf>,
    /// List the missing and extra pages, triggers and pairs
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Args)]
struct TrainFlags {
    /// The folder with train.jsonl and autofill-train.jsonl
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// List the mistakes
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Args)]
struct FormsFlags {
    /// How many forms of each set [default: 1000]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// A folder of labelled real forms, in .jsonl files
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Generate other forms [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<usize>,
    /// How many tabs work at once [default: 4]
    #[arg(long, value_name = "N")]
    tabs: Option<usize>,
    /// Only serve the generated forms, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// List what fell short in each form
    #[arg(short, long)]
    verbose: bool,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Demo => demo(),
        Task::Test => test(),
        Task::BenchStep => bench("step"),
        Task::BenchGraph(flags) => bench_graph(flags),
        Task::BenchForms(flags) => bench_forms(flags),
        Task::BenchCoverage => setup::vue_app_with_istanbul().and_then(|()| bench("coverage")),
        Task::BenchGuided => setup::vue_app().and_then(|()| bench("guided")),
        Task::BenchStates(flags) => states::bench(flags),
        Task::RecordPages(flags) => states::record(flags),
        Task::TrainFields(flags) => train_fields(&flags),
        Task::Browser => setup::browser(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn demo() -> Result<()> {
    setup::browser()?;
    run(&mut command("cargo build --release --locked -p awgt")?)?;
    say("Exploring the demo app. awgt exits with 1 when it finds bugs, as it should here");
    let mut explore = command("cargo run --quiet --release -p awgt -- demo --out target/demo")?;
    let ending = status(&mut explore)?;
    if !matches!(ending.code(), Some(0 | 1)) {
        bail!("awgt could not finish the run ({ending}); its message is above");
    }
    say("Scoring the run against the seeded bugs");
    let score = Score::of(&fs_err::read_to_string(root().join("target/demo/summary.json"))?)?;
    println!("{score}");
    ensure!(score.passes(), "the run fell short; its journal is in target/demo");
    Ok(())
}

fn test() -> Result<()> {
    setup::rust_components()?;
    setup::node_tools()?;
    setup::vue_app()?;
    setup::browser()?;
    for check in [
        "cargo fmt --all --check",
        "cargo clippy --workspace --all-targets --locked -- -D warnings",
        "npm run --silent lint",
        "npm run --silent types",
        "cargo test --workspace --locked",
    ] {
        run(&mut command(check)?)?;
    }
    say("All checks passed");
    Ok(())
}

fn bench(name: &str) -> Result<()> {
    setup::browser()?;
    run(command("cargo bench -p awgt-benches --bench")?.arg(name))
}

fn bench_forms(FormsFlags { count, data, seed, tabs, serve, verbose }: FormsFlags) -> Result<()> {
    setup::browser()?;
    let mut bench = command("cargo run --release --locked -p awgt-forms-bench --")?;
    for (flag, number) in [("count", count), ("seed", seed), ("tabs", tabs)] {
        bench.args(number.map(|number| format!("--{flag}={number}")));
    }
    if let Some(data) = data {
        bench.arg("--data").arg(absolute(data)?);
    }
    run(bench.args(serve.then_some("--serve")).args(verbose.then_some("--verbose")))
}

fn bench_graph(GraphFlags { labels, sources, verbose }: GraphFlags) -> Result<()> {
    let labels = labels.unwrap_or_else(|| root().join("testdata/vue"));
    let sources = sources.as_ref().unwrap_or(&labels);
    let mut bench = command("cargo run --release --locked -p awgt-graph-bench --")?;
    // It runs in the repository's root, which need not be the working directory.
    bench.arg("--labels").arg(absolute(&labels)?).arg("--sources").arg(absolute(sources)?);
    run(bench.args(verbose.then_some("--verbose")))
}

fn train_fields(flags: &TrainFlags) -> Result<()> {
    setup::browser()?;
    let mut train = command(
        "cargo run --release --locked -p awgt-fields-trainer -- --cache target/form-snapshots \
         --out crates/awgt-forms/src/classify/weights.bin",
    )?;
    run(train.arg("--data").arg(absolute(&flags.data)?).args(flags.verbose.then_some("--verbose")))
}
