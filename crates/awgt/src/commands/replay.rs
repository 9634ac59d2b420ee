//! `awgt replay`.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use awgt_dom::Action;
use awgt_replay::{Oracles, Replay, Replayer};
use awgt_run::{Failure, Run, Settings, Summary};
use url::{Position, Url};

use super::{Invocation, Verdict};
use crate::app::{App, Visit};
use crate::cli::{self, BrowserFlags, ReplayFlags};
use crate::terminal::{self, ReplayReport};

pub(crate) async fn replay(flags: ReplayFlags, invocation: &Invocation) -> Result<Verdict> {
    let run = Run::open(&flags.run)?;
    let mut failures = choose(run.summary(), flags.failure.as_deref())?;
    let mut report = ReplayReport::default();

    if !failures.is_empty() {
        let app = app_for(run.settings(), flags.url.as_deref(), flags.browser).await?;
        if app.settings.url.origin() != run.settings().url.origin() {
            for failure in &mut failures {
                rebase(failure, run.settings(), &app.settings.url)?;
            }
        }
        let interrupts = &invocation.interrupts;
        app.visit(interrupts, async |Visit { mut tab, session, .. }| {
            let oracles = Arc::new(Oracles::default());
            let mut replayer = Replayer::new(session, oracles, app.reset.clone());
            for failure in failures {
                let replaying = async { Ok(replayer.replay(&mut tab, &failure).await?) };
                let replay = interrupts.unless_stopped(replaying).await?;
                report.replays.push((failure, replay));
            }
            Ok(())
        })
        .await?;
    }

    terminal::result(invocation.format, &report, &report.json())?;
    let replays = || report.replays.iter().map(|(_, replay)| replay);
    Ok(if replays().any(|replay| matches!(replay, Replay::Fails)) {
        Verdict::Failures
    } else if replays().all(|replay| matches!(replay, Replay::Passes)) {
        Verdict::Clean
    } else {
        Verdict::CouldNotTell
    })
}

/// The failure whose id starts like this, or with no id all that count.
fn choose(summary: Summary, id: Option<&str>) -> Result<Vec<Failure>> {
    let Some(id) = id else { return Ok(summary.failures) };
    let ids = |failures: &[Failure]| {
        failures.iter().map(|failure| failure.id.as_str()).collect::<Vec<_>>().join(", ")
    };
    let all = summary.failures.into_iter().chain(summary.flaky);
    let (chosen, others): (Vec<_>, Vec<_>) = all.partition(|failure| failure.id.starts_with(id));
    match (chosen.len(), others.len()) {
        (1, _) => Ok(chosen),
        (0, 0) => bail!("the run has no failure {id}, nor any other"),
        (0, _) => bail!("the run has no failure {id}; it has {}", ids(&others)),
        _ => bail!("several ids start with `{id}`; choose one of {}", ids(&chosen)),
    }
}

/// The run's app, or the one at `url`. An address without a path keeps the run's.
async fn app_for(run: &Settings, url: Option<&str>, flags: BrowserFlags) -> Result<App> {
    let mut url = url.map_or_else(|| Ok(run.url.clone()), cli::address)?;
    if run.demo && url == run.url {
        return App::demo(flags).await;
    }
    if &url[Position::BeforePath..] == "/" {
        url = moved(&run.url, &url)?;
    }
    let app = App::at(url, &flags)?;
    // Without its headers the app may only seem to be fixed.
    for name in &run.header_names {
        ensure!(
            app.settings.header_names.iter().any(|given| given.eq_ignore_ascii_case(name)),
            "the run sent a header whose value is not kept; pass --header \"{name}: VALUE\" again"
        );
    }
    Ok(app)
}

/// Moves a failure's addresses from the run's server to another.
fn rebase(failure: &mut Failure, run: &Settings, server: &Url) -> Result<()> {
    let steps = failure.steps.iter_mut().filter_map(|step| match &mut step.action {
        Action::Open { url } | Action::Visit { url } => Some(url),
        _ => None,
    });
    // Whatever no --allow-origin brought in is the start's origin, or where that redirected.
    let is_own = |url: &Url| run.allow_origins.iter().all(|other| other.origin() != url.origin());
    for url in steps.chain([&mut failure.url]).filter(|url| is_own(url)) {
        *url = moved(url, server)?;
    }
    Ok(())
}

fn moved(url: &Url, server: &Url) -> Result<Url> {
    Ok(format!("{}{}", &server[..Position::BeforePath], &url[Position::BeforePath..]).parse()?)
}
