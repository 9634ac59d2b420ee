//! How close the graphs from source come to labelled ones, with no model, and how long they take.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "the table is the result")]

mod labels;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use awgt_graph::{Comparison, Edge};
use awgt_normalize::{Options, normalize};
use clap::Parser;

use labels::Labels;

/// The time is the median of this many runs.
const RUNS: usize = 5;
/// The averaged columns: each one's title, and its number of decimals.
const COLUMNS: [(&str, usize); 8] = [
    ("Pair P", 3),
    ("Pair R", 3),
    ("Pair F1", 3),
    ("Trigger P", 3),
    ("Trigger R", 3),
    ("Trigger F1", 3),
    ("  GED", 1),
    ("    ms", 1),
];

/// `cargo xtask bench-graph` documents these.
#[derive(Parser)]
struct Flags {
    #[arg(long)]
    labels: PathBuf,
    #[arg(long)]
    sources: PathBuf,
    #[arg(long)]
    verbose: bool,
}

struct Row {
    app: String,
    labelled_pages: usize,
    comparison: Comparison,
    milliseconds: f64,
}

fn main() -> ExitCode {
    let outcome = run(&Flags::parse()).inspect_err(|error| eprintln!("error: {error:#}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(flags: &Flags) -> Result<()> {
    let apps = Labels::all_in(&flags.labels)?;
    let measured = apps.iter().filter_map(|labels| {
        let row = measure(labels, &flags.sources);
        row.inspect_err(|error| eprintln!("{}: {error:#}", labels.app)).ok()
    });
    let rows: Vec<_> = measured.collect();
    if flags.verbose {
        rows.iter().for_each(print_differences);
    }
    if !rows.is_empty() {
        print_table(&rows);
    }
    let (done, all) = (rows.len(), apps.len());
    ensure!(done == all, "only {done} of {all} apps were measured, and are in the mean");
    Ok(())
}

fn measure(labels: &Labels, sources: &Path) -> Result<Row> {
    let source = labels.source_in(sources)?;
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let graph = normalize(awgt_extract::extract(&source)?, Options::default());
        runs.push((start.elapsed(), graph));
    }
    runs.sort_by_key(|(time, _)| *time);
    let ((time, graph), truth) = (&runs[RUNS / 2], labels.graph());
    Ok(Row {
        app: labels.app.clone(),
        labelled_pages: truth.pages.len(),
        comparison: graph.compare(&truth),
        milliseconds: time.as_secs_f64() * 1000.0,
    })
}

fn print_differences(Row { app, comparison: it, .. }: &Row) {
    for (word, pages, pairs, triggers) in [
        ("missing", &it.removed_pages, &it.removed_edges, &it.removed_triggers),
        ("extra", &it.added_pages, &it.added_edges, &it.added_triggers),
    ] {
        let pair = |Edge { from, to, source, .. }: &Edge| format!("pair {from} -> {to} ({source})");
        let trigger = |Edge { to, source, .. }: &Edge| format!("trigger {source} -> {to}");
        let lines = pages.iter().map(|page| format!("page {page}"));
        for line in lines.chain(triggers.iter().map(trigger)).chain(pairs.iter().map(pair)) {
            println!("{app}: {word} {}", line.replace(char::is_control, " "));
        }
    }
}

#[expect(clippy::cast_precision_loss, reason = "counts are far below 2^52")]
fn print_table(rows: &[Row]) {
    let width = rows.iter().map(|row| row.app.len()).fold("mean".len(), usize::max);
    let figures = |Row { comparison, milliseconds, .. }: &Row| {
        let (pairs, triggers) = (comparison.pairs, comparison.triggers);
        let scores = [pairs, triggers].map(|it| [it.precision, it.recall, it.f1]).concat();
        [scores, vec![comparison.edit_distance as f64, *milliseconds]].concat()
    };
    let print = |name: &str, rows: &[Row]| {
        let total = |count: fn(&Row) -> usize| rows.iter().map(count).sum::<usize>();
        let labelled = total(|row| row.labelled_pages);
        let found = labelled.saturating_sub(total(|row| row.comparison.removed_pages.len()));
        let extra = total(|row| row.comparison.added_pages.len());
        print!("| {name:width$} | {:>7} | {extra:5} |", format!("{found}/{labelled}"));
        for (column, (title, decimals)) in COLUMNS.into_iter().enumerate() {
            let mean = rows.iter().map(|row| figures(row)[column]).sum::<f64>() / rows.len() as f64;
            print!(" {mean:room$.decimals$} |", room = title.len());
        }
        println!();
    };

    let titles = COLUMNS.map(|(title, _)| title).join(" | ");
    let header = format!("| {:width$} |   Pages | Extra | {titles} |", "App");
    println!("{header}\n{}", header.replace(|it| it != '|', "-"));
    for row in rows {
        print(&row.app, std::slice::from_ref(row));
    }
    print("mean", rows);
}
