//! The LLMVue paper's second experiment: guided against random exploration, on the Vue test app.
//!
//! Each strategy runs with ten seeds, signed in as the administrator and with writes allowed. A run
//! ends when it has reached every page that a click can lead to, or after [`BUDGET`] actions.

#![expect(clippy::print_stdout, reason = "the table is the result")]

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use awgt_browser::{Browser, Launch, Rules};
use awgt_explore::{Decision, Explorer, Options, Strategy, Turn, strategy_by_name};
use awgt_graph::Graph;
use awgt_replay::{Credentials, Session};
use awgt_run::{Recorder, Settings};
use awgt_testkit::{VueAccount, vue_app, vue_app_source};
use futures::{StreamExt, TryStreamExt};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use url::Url;

const SEEDS: u64 = 10;
const AT_ONCE: usize = 5;
const BUDGET: u32 = 300;
const CHECKPOINTS: [u32; 3] = [50, 100, BUDGET];
/// As in the paper.
const RESAMPLES: usize = 5000;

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
    let graph = awgt_extract::extract(&vue_app_source())?;
    let graph = Arc::new(awgt_normalize::normalize(graph, awgt_normalize::Options::default()));
    let goal = graph.pages.len() - OUT_OF_REACH.len();
    let server = vue_app();
    let browser = Browser::launch(Launch::default()).await?;

    let checkpoints = CHECKPOINTS.map(|actions| format!(" Pages after {actions} |")).concat();
    println!(
        "| Strategy |{checkpoints} Runs that reach all {goal} | Actions to do so, or {BUDGET} |"
    );
    println!("|---|{}", "---:|".repeat(CHECKPOINTS.len() + 2));
    for arm @ (name, is_guided) in ARMS {
        // Actions are counted and not time, so runs may share the cores.
        let runs = (1..=SEEDS).map(|seed| explore(&browser, server.url("/"), &graph, arm, seed));
        let runs: Vec<_> = futures::stream::iter(runs).buffered(AT_ONCE).try_collect().await?;
        let pages_after = |actions| {
            let count =
                |run: &Tally| run.reached.values().map(|at| f64::from(*at <= actions)).sum();
            format!(" {} |", interval(&runs.iter().map(count).collect::<Vec<_>>()))
        };
        let needed =
            |run: &Tally| run.reached.values().copied().max().filter(|_| run.reached.len() == goal);
        let actions: Vec<_> =
            runs.iter().map(|run| f64::from(needed(run).unwrap_or(BUDGET))).collect();
        println!(
            "| `{name}`{} |{} {} of {SEEDS} | {} |",
            if is_guided { " with `--source`" } else { "" },
            CHECKPOINTS.map(pages_after).concat(),
            runs.iter().filter_map(needed).count(),
            interval(&actions),
        );
    }
    browser.close().await;
    Ok(())
}

async fn explore(
    browser: &Browser,
    url: Url,
    graph: &Arc<Graph>,
    (name, is_guided): (&str, bool),
    seed: u64,
) -> Result<Tally> {
    let VueAccount { user, password } = VueAccount::ADMIN;
    let credentials = Credentials { user: user.to_owned(), password: password.to_owned() };
    let mut tab = browser.open_tab(Rules { allow_writes: true, ..Rules::new(url.clone()) }).await?;
    let (session, first) = Session::open(&mut tab, url.clone(), Some(credentials), false).await?;
    let folder = tempfile::tempdir()?;
    let mut recorder = Recorder::create(folder.path().join("run"), Settings::new(url))?;

    let tally = Arc::new(Mutex::new(Tally::default()));
    let counted = Arc::clone(&tally);
    let watched = Watched {
        strategy: strategy_by_name(name)?,
        graph: Arc::clone(graph),
        tally: Arc::clone(&tally),
    };
    let options = Options {
        seed,
        repeatable: true,
        time: Duration::MAX,
        allow_writes: true,
        max_actions: Some(BUDGET.into()),
        ..Options::default()
    };
    let mut explorer =
        Explorer::new(options).strategy(Box::new(watched)).on_progress(move |progress| {
            if let Ok(mut tally) = counted.lock() {
                tally.actions = progress.actions.try_into().unwrap_or(BUDGET);
            }
        });
    if is_guided {
        explorer = explorer.graph(Graph::clone(graph));
    }
    explorer.run(&mut tab, session, first, &mut recorder).await?;
    Ok(std::mem::take(&mut *tally.lock().ok().context("a strategy panicked")?))
}

/// Notes the pages that a strategy reaches, and ends the run when it has them all.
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
        if tally.reached.len() + OUT_OF_REACH.len() == self.graph.pages.len() {
            return Decision::Finish;
        }
        self.strategy.next(turn)
    }
}

/// The mean, with its 95% percentile bootstrap interval.
fn interval(values: &[f64]) -> String {
    let count: f64 = values.iter().map(|_| 1.0).sum();
    let mut rng = StdRng::seed_from_u64(42);
    let mut resampled_mean =
        || values.iter().filter_map(|_| values.choose(&mut rng)).sum::<f64>() / count;
    let mut means: Vec<f64> = (0..RESAMPLES).map(|_| resampled_mean()).collect();
    means.sort_by(f64::total_cmp);
    let mean = values.iter().sum::<f64>() / count;
    format!("{mean:.1} ({:.1}–{:.1})", means[RESAMPLES / 40], means[RESAMPLES - RESAMPLES / 40])
}
