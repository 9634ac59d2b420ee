//! The LLMVue paper's second experiment: guided against random exploration, on the Vue test app.
//!
//! Each strategy runs with ten seeds, signed in as the administrator and with writes allowed. A run
//! ends after [`BUDGET`] actions, or when its strategy has nothing left to try.

#![expect(clippy::print_stdout, reason = "the tables are the result")]

mod clinic;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use awgt_browser::{Browser, Launch};
use awgt_dom::UnitKind;
use awgt_explore::{Decision, Explorer, Strategy, Turn, strategy_by_name};
use awgt_graph::Graph;
use awgt_run::Run;
use awgt_study::stats::{self, Estimate};
use awgt_testkit::vue_app;
use futures::{StreamExt, TryStreamExt};
use url::Url;

const SEEDS: u64 = 10;
const AT_ONCE: usize = 5;
const BUDGET: u32 = 300;
const CHECKPOINTS: [u32; 3] = [50, 100, BUDGET];

/// No click leads the signed-in administrator to these.
const OUT_OF_REACH: [&str; 5] =
    ["/login", "/forgot-password", "/prescriptions", "/forbidden", "/diagnostics"];

/// A strategy's name, and whether it gets the graph.
const ARMS: [(&str, bool); 4] =
    [("random", false), ("graph", true), ("frontier", false), ("frontier", true)];

#[derive(Default)]
struct Tally {
    actions: u32,
    /// After how many actions each page was first reached.
    reached: BTreeMap<String, u32>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let graph = Arc::new(clinic::graph()?);
    let goal = graph.pages.len() - OUT_OF_REACH.len();
    let server = vue_app();
    let browser = Browser::launch(Launch::default()).await?;

    let checkpoints = CHECKPOINTS.map(|actions| format!(" Pages after {actions} |")).concat();
    println!(
        "| Strategy |{checkpoints} Runs that reach all {goal} | Actions to do so, or {BUDGET} |"
    );
    println!("|---|{}", "---:|".repeat(CHECKPOINTS.len() + 2));
    let mut rows = Vec::new();
    for arm @ (name, is_guided) in ARMS {
        // Actions are counted and not time, so runs may share the cores.
        let runs = (1..=SEEDS).map(|seed| explore(&browser, server.url("/"), &graph, arm, seed));
        let (runs, journals): (Vec<_>, Vec<_>) =
            futures::stream::iter(runs).buffered(AT_ONCE).try_collect().await?;
        let pages_after = |actions| {
            let count =
                |run: &Tally| run.reached.values().map(|at| f64::from(*at <= actions)).sum();
            format!(" {} |", interval(&runs.iter().map(count).collect::<Vec<_>>()))
        };
        let needed =
            |run: &Tally| run.reached.values().copied().max().filter(|_| run.reached.len() == goal);
        let actions: Vec<_> =
            runs.iter().map(|run| f64::from(needed(run).unwrap_or(BUDGET))).collect();
        let label = format!("`{name}`{}", if is_guided { " with `--source`" } else { "" });
        println!(
            "| {label} |{} {} of {SEEDS} | {} |",
            CHECKPOINTS.map(pages_after).concat(),
            runs.iter().filter_map(needed).count(),
            interval(&actions),
        );
        rows.push((label, journals));
    }
    browser.close().await;
    print_statement_coverage(&rows);
    Ok(())
}

/// A run knows only the files that it has loaded, so the total is that of all runs together.
fn print_statement_coverage(rows: &[(String, Vec<Run>)]) {
    let units = rows.iter().flat_map(|(_, runs)| runs).flat_map(|run| run.coverage().units());
    let statements = units.filter(|(_, unit, _)| unit.kind == UnitKind::Statement);
    let statements: BTreeSet<_> = statements.map(|(file, unit, _)| (file, unit)).collect();
    let total = u32::try_from(statements.len()).unwrap_or(u32::MAX);

    let checkpoints = CHECKPOINTS.map(|actions| format!(" After {actions} |")).concat();
    println!("\n| Strategy, and % of {total} statements |{checkpoints}");
    println!("|---|{}", "---:|".repeat(CHECKPOINTS.len()));
    for (label, runs) in rows {
        let covered_after = |actions: u32| {
            let percent = |run: &Run| {
                let mut curve = run.coverage().curve().into_iter();
                let point = curve.rfind(|point| point.actions <= actions.into());
                100.0 * f64::from(point.unwrap_or_default().statements) / f64::from(total)
            };
            format!(" {} |", interval(&runs.iter().map(percent).collect::<Vec<_>>()))
        };
        println!("| {label} |{}", CHECKPOINTS.map(covered_after).concat());
    }
}

async fn explore(
    browser: &Browser,
    url: Url,
    graph: &Arc<Graph>,
    (name, is_guided): (&str, bool),
    seed: u64,
) -> Result<(Tally, Run)> {
    let tally = Arc::new(Mutex::new(Tally::default()));
    let counted = Arc::clone(&tally);
    let watched = Watched {
        strategy: strategy_by_name(name)?,
        graph: Arc::clone(graph),
        tally: Arc::clone(&tally),
    };
    let options = clinic::options(seed, BUDGET);
    let mut explorer =
        Explorer::new(options).strategy(Box::new(watched)).on_progress(move |progress| {
            if let Ok(mut tally) = counted.lock() {
                tally.actions = progress.actions.try_into().unwrap_or(BUDGET);
            }
        });
    if is_guided {
        explorer = explorer.graph(Graph::clone(graph));
    }
    let run = clinic::explore(browser, url, explorer, true).await?;
    Ok((std::mem::take(&mut *tally.lock().ok().context("a strategy panicked")?), run))
}

/// Notes the pages that a strategy reaches.
struct Watched {
    strategy: Box<dyn Strategy>,
    graph: Arc<Graph>,
    tally: Arc<Mutex<Tally>>,
}

impl Strategy for Watched {
    fn name(&self) -> &'static str {
        self.strategy.name()
    }

    fn next(&mut self, turn: Turn<'_>) -> Decision {
        let Ok(mut tally) = self.tally.lock() else { return Decision::Finish };
        let page = self.graph.page_at(turn.page.url().path());
        if let Some(page) = page.filter(|page| !OUT_OF_REACH.contains(&page.path.as_str())) {
            let actions = tally.actions;
            tally.reached.entry(page.path.clone()).or_insert(actions);
        }
        self.strategy.next(turn)
    }
}

/// The mean, with its 95% percentile bootstrap interval.
fn interval(values: &[f64]) -> String {
    let text = |Estimate { mean, low, high }| format!("{mean:.1} ({low:.1}–{high:.1})");
    stats::mean(values).map(text).unwrap_or_default()
}
