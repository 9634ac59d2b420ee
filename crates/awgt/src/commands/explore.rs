//! `awgt explore` and `awgt demo`.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread::available_parallelism;

use anyhow::{Context, Result, bail, ensure};
use awgt_explore::{Explorer, GraphWalk, Options, ServerCount, Strategy};
use awgt_llm::Client;
use awgt_run::{Ending, Recorder, Settings, Summary};

use super::{Invocation, Verdict};
use crate::app::{App, Visit};
use crate::cli::{self, ExploreFlags};
use crate::llm;
use crate::load_graph::load_graph;
use crate::terminal::{self, ProgressLine, RunReport};

pub(crate) async fn explore(
    url: Option<String>,
    flags: ExploreFlags,
    invocation: &Invocation,
) -> Result<Verdict> {
    let url = url.context(
        "which app? Give its URL, as in `awgt explore localhost:3000`, or set `url` in awgt.toml",
    )?;
    Box::pin(run(App::at(cli::address(&url)?, &flags.browser)?, &flags, invocation)).await
}

pub(crate) async fn demo(flags: ExploreFlags, invocation: &Invocation) -> Result<Verdict> {
    Box::pin(run(App::demo(flags.browser.clone()).await?, &flags, invocation)).await
}

async fn run(app: App, flags: &ExploreFlags, invocation: &Invocation) -> Result<Verdict> {
    let (summary, model) = record(app, flags, invocation).await?;
    let report = RunReport { summary: &summary, folder: &flags.out };
    terminal::result(invocation.format, &report, &summary)?;
    llm::note_usage(model.as_deref(), !matches!(summary.ending, Some(Ending::Error(_))));
    match summary.ending {
        Some(Ending::Error(cause)) => bail!(cause),
        _ if summary.failures.is_empty() => Ok(Verdict::Clean),
        _ => Ok(Verdict::Failures),
    }
}

/// What the flags choose to explore with. Making it starts nothing.
pub(super) struct Parts {
    strategy: Box<dyn Strategy>,
    model: Option<Arc<Client>>,
}

impl Parts {
    pub(super) fn of(flags: &ExploreFlags) -> Result<Self> {
        let model = flags.llm.client()?.map(Arc::new);
        let strategy = flags.llm_strategy.strategy(&flags.strategy, model.as_ref())?;
        ensure!(
            flags.source.is_some() || strategy.name() != GraphWalk::default().name(),
            "--strategy graph walks the app's graph; name its project with --source"
        );
        Ok(Self { strategy, model })
    }
}

/// Explores into the run folder. Returns the summary, and the model that was asked.
pub(super) async fn record(
    mut app: App,
    flags: &ExploreFlags,
    invocation: &Invocation,
) -> Result<(Summary, Option<Arc<Client>>)> {
    let interrupts = &invocation.interrupts;
    let seed = cli::seed(flags.seed);
    // A study that compares by time must let a strategy go by the clock, as it would for a user.
    let is_timed_cell = invocation.yardstick.is_some() && flags.max_actions.is_none();
    let options = Options {
        time: flags.time,
        max_actions: flags.max_actions,
        seed,
        repeatable: flags.seed.is_some() && !is_timed_cell,
        workers: workers(flags)?,
        allow_writes: app.settings.allow_writes,
        values: flags.values.by_field(),
        reset: app.reset.clone(),
        stop: interrupts.stop.clone(),
        started: invocation.started,
    };
    let Parts { strategy, model } = Parts::of(flags)?;
    let mut explorer = Explorer::new(options)
        .strategy(strategy)
        .abstraction(awgt_state::by_name(&flags.abstraction)?);
    if let Some(model) = &model {
        explorer = explorer.advisor(model.clone());
    }
    if let Some(yardstick) = invocation.yardstick.clone() {
        explorer = explorer.on_page(move |page, progress| yardstick.see(page, progress));
    }
    if let Some(source) = &flags.source {
        let loading = load_graph(source, awgt_normalize::Options::default(), None);
        explorer = explorer.graph(interrupts.unless_stopped(loading).await?);
    }
    app.coverage = !flags.no_coverage;
    if let Some(address) = &flags.coverage_url {
        let connecting = ServerCount::connect(cli::address(address).context("--coverage-url")?);
        explorer = explorer
            .server_count(interrupts.unless_stopped(async { Ok(connecting.await?) }).await?);
    }
    let mut settings = Settings {
        seed,
        strategy: flags.strategy.clone(),
        abstraction: flags.abstraction.clone(),
        ..app.settings.clone()
    };
    Recorder::check(&flags.out)?;

    let summary = app
        .visit(interrupts, async |Visit { mut tab, session, first }| {
            // A query or fragment may hold a token, and only the driver's addresses are redacted.
            if settings.url.query().or(settings.url.fragment()).is_some() {
                settings.url = session.home().clone();
            }
            // Only now, so that a start that fails displaces no earlier run.
            let mut recorder = Recorder::create(&flags.out, settings.clone())?;

            let line = ProgressLine::start(&settings, flags.time, invocation);
            let exploring = explorer.on_progress(line.updater());
            let exploring = Box::pin(exploring.run(&mut tab, session, first, &mut recorder));
            let ending = match interrupts.abort.run_until_cancelled(exploring).await {
                Some(Ok(ending)) => ending,
                Some(Err(error)) => Ending::Error(terminal::causes(&error)),
                None => Ending::Interrupted,
            };
            Ok(recorder.finish(ending)?)
        })
        .await?;
    Ok((summary, model))
}

/// A worker waits for the server or a timer about half of the time, so there are more than cores.
pub(super) fn workers(flags: &ExploreFlags) -> Result<NonZeroUsize> {
    const MOST_BY_DEFAULT: usize = 4;
    let count = match flags.workers.map(usize::from) {
        Some(count) => count,
        None if flags.seed.is_some() || flags.browser.reset.is_some() => 1,
        None => available_parallelism().map_or(1, |cores| MOST_BY_DEFAULT.min(cores.get() + 1)),
    };
    ensure!(
        count == 1 || flags.browser.reset.is_none(),
        "--reset would restore the data under the other workers; leave out --workers"
    );
    Ok(NonZeroUsize::new(count).unwrap_or(NonZeroUsize::MIN))
}
