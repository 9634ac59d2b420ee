//! Coverage on the Vue test app: how it agrees with Istanbul's, and what it costs.
//!
//! The strategies here ignore coverage, so one seed gives the same actions on the minified build
//! and on the one with Istanbul's counters, and with coverage on and off.

#![expect(clippy::print_stdout, reason = "the tables are the result")]

mod clinic;

use anyhow::{Context, Result};
use awgt_browser::{Browser, Launch};
use awgt_explore::{Explorer, strategy_by_name};
use awgt_run::{CoverageCount, Share};
use awgt_testkit::{vue_app, vue_app_built_in};
use url::Url;

/// A strategy and its actions, from little of the app to most of it.
const WALKS: [(&str, u32); 3] = [("random", 10), ("random", 60), ("graph", 80)];
const TIMED_SEEDS: u64 = 3;
const TIMED_ACTIONS: u32 = 60;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let browser = Browser::launch(Launch::default()).await?;
    let (minified, counted) = (vue_app(), vue_app_built_in("dist/istanbul"));
    agreement(&browser, [("V8", minified.url("/")), ("Istanbul", counted.url("/"))]).await?;
    cost(&browser, &minified.url("/")).await?;
    browser.close().await;
    Ok(())
}

async fn agreement(browser: &Browser, builds: [(&str, Url); 2]) -> Result<()> {
    println!("| Strategy | Actions | Counted by | Statements | Branches | Functions |");
    println!("|---|---:|---|---:|---:|---:|");
    for (strategy, actions) in WALKS {
        for (counter, url) in &builds {
            let mut explorer =
                Explorer::new(clinic::options(1, actions)).strategy(strategy_by_name(strategy)?);
            if strategy == "graph" {
                explorer = explorer.graph(clinic::graph()?);
            }
            let run = clinic::explore(browser, url.clone(), explorer, true).await?;
            let CoverageCount { statements, branches, functions, .. } =
                run.summary().coverage.context("nothing was covered")?;
            let cell = |share: Share| {
                format!("{:.1}% of {}", share.percent().unwrap_or_default(), share.total)
            };
            let cells = [statements, branches, functions].map(cell).join(" | ");
            println!("| `{strategy}` | {actions} | {counter} | {cells} |");
        }
    }
    Ok(())
}

async fn cost(browser: &Browser, url: &Url) -> Result<()> {
    let (mut without, mut with) = (0.0, 0.0);
    for seed in 1..=TIMED_SEEDS {
        for (seconds, with_coverage) in [(&mut without, false), (&mut with, true)] {
            let explorer = Explorer::new(clinic::options(seed, TIMED_ACTIONS))
                .strategy(strategy_by_name("random")?);
            let run = clinic::explore(browser, url.clone(), explorer, with_coverage).await?;
            *seconds += run.summary().seconds;
        }
    }
    let loss = 100.0 * (1.0 - without / with);
    println!("\nThe same actions took {without:.1} s without coverage, and {with:.1} s with it:");
    println!("{loss:.1}% fewer actions a second.");
    Ok(())
}
