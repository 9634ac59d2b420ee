//! `awgt study`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use awgt_explore::{UnknownStrategy, strategy_by_name};
use awgt_study::{Budget, CellStatus, DEMO_PLAN, Harness, Job, Plan, Redo, Study, Yardstick};
use toml::{Table, Value};

use super::{Invocation, Verdict, explore};
use crate::app::App;
use crate::cli::{self, ExploreFlags, PlanFlags, StudyFlags};
use crate::llm;
use crate::terminal::{self, StudyProgress, StudyReport};

pub(crate) async fn study(flags: StudyFlags, invocation: &Invocation) -> Result<Verdict> {
    let name = flags.plan.file_stem().unwrap_or_default().display();
    let out = flags.out.unwrap_or_else(|| PathBuf::from(format!("awgt-study-{name}")));
    // Before the working directory changes.
    let folder = std::path::absolute(&out).context("--out")?;

    let harness = InBrowser(invocation);
    let mut plan = enter_plan(&flags.plan, &harness)?;
    plan.budget = Budget::new(flags.time, flags.max_actions).unwrap_or(plan.budget);
    if let Some(count) = flags.seeds {
        plan.seeds = (1..=count).collect();
    }
    let redo = Redo { spoiled: flags.retry, changed: flags.replace };
    let mut study = Study::open(&plan, &folder, redo)?;

    let mut progress = StudyProgress::start(&study, plan.budget);
    let stop = &invocation.interrupts.stop;
    study.run(&harness, stop, |cell, outcome| progress.finish(cell, outcome)).await?;
    let results = study.finish()?;
    terminal::result(
        invocation.format,
        &StudyReport { results: &results, folder: &out },
        &results,
    )?;

    if results.count(CellStatus::Pending) > 0 {
        bail!("interrupted; run the same command again to go on");
    }
    ensure!(
        results.count(CellStatus::Done) > 0,
        "every cell is spoiled; mend the cause, and run the study again with --retry"
    );
    Ok(Verdict::Clean)
}

/// Reads a plan from within its folder, where its paths start and a replay's `reset` has to run.
fn enter_plan(path: &Path, harness: &impl Harness) -> Result<Plan> {
    if path.as_os_str().eq_ignore_ascii_case("demo") && !path.is_file() {
        return Ok(Plan::parse(DEMO_PLAN, path, harness)?);
    }
    let Some(name) = path.file_name().filter(|_| path.is_file()) else {
        bail!(
            "there is no file {}; give a plan's TOML file, or try `awgt study demo`",
            path.display()
        );
    };
    std::env::set_current_dir(path.with_file_name("."))?;
    Ok(Plan::read(Path::new(name), harness)?)
}

/// Does a study's runs as `awgt explore` and `awgt demo` do theirs.
struct InBrowser<'a>(&'a Invocation);

impl Harness for InBrowser<'_> {
    fn flag_names(&self) -> Vec<String> {
        PlanFlags::names()
    }

    fn default_abstraction(&self) -> String {
        awgt_state::names().first().copied().unwrap_or_default().to_owned()
    }

    fn check_flag(&self, name: &str, value: &Value) -> Result<(), String> {
        let check = || {
            let flags = PlanFlags::read(Table::from_iter([(name.to_owned(), value.clone())]))?;
            // Whether `llm` has its model depends on other flags.
            if let Err(unknown @ UnknownStrategy::Name(_)) = strategy_by_name(&flags.strategy) {
                bail!(unknown);
            }
            awgt_state::by_name(&flags.abstraction)?;
            Ok(())
        };
        in_words(check())
    }

    fn check(&self, job: &Job) -> Result<(), String> {
        in_words(flags_of(job).and_then(|flags| check(job, flags)))
    }

    async fn explore(&self, job: &Job, yardstick: Yardstick) -> Result<(), String> {
        let run = async {
            let flags = flags_of(job)?;
            let app = match &job.url {
                Some(url) => App::at(url.clone(), &flags.browser)?,
                None => App::demo(flags.browser.clone()).await?,
            };
            let invocation = Invocation {
                started: yardstick.started(),
                yardstick: Some(yardstick),
                interrupts: self.0.interrupts.clone(),
                ..*self.0
            };
            let (_, model) = Box::pin(explore::record(app, &flags, &invocation)).await?;
            llm::note_usage(model.as_deref(), true);
            Ok(())
        };
        in_words(run.await)
    }
}

fn flags_of(job: &Job) -> Result<ExploreFlags> {
    let mut given = job.flags.clone();
    // Cached replies would make each seed a faster copy of the one before it.
    if !given.contains_key("llm-cache") {
        given.entry("llm-no-cache").or_insert(true.into());
    }
    let mut flags = ExploreFlags {
        strategy: job.strategy.clone(),
        abstraction: job.abstraction.clone(),
        seed: Some(job.seed),
        time: job.budget.time,
        max_actions: job.budget.max_actions,
        out: job.out.clone(),
        ..PlanFlags::read(given)?
    };
    flags.browser.reset.clone_from(&job.reset);
    Ok(flags)
}

/// Finds what would spoil every cell of a job, as far as that shows before the app runs.
fn check(job: &Job, mut flags: ExploreFlags) -> Result<()> {
    explore::Parts::of(&flags)?;
    explore::workers(&flags)?;
    flags.coverage_url.as_deref().map(cli::address).transpose().context("`coverage-url`")?;
    let is_made_later = |file: &mut PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        job.commands.iter().any(|command| command.contains(&*name))
    };
    flags.browser.storage_state.take_if(is_made_later);
    if let Some(url) = &job.url {
        App::at(url.clone(), &flags.browser)?;
    }
    // A browser's bare name is looked up when it starts.
    let program = flags.browser.browser.iter().filter(|path| path.components().count() > 1);
    if let Some(missing) = program.chain(&flags.source).find(|path| !path.exists()) {
        bail!("there is no {}; paths start from the plan's folder", missing.display());
    }
    if flags.browser.browser.is_none() && flags.browser.cdp.is_none() {
        awgt_browser::find_browser()?;
    }
    Ok(())
}

fn in_words(result: Result<()>) -> Result<(), String> {
    result.map_err(|error| terminal::causes(error.as_ref()))
}
