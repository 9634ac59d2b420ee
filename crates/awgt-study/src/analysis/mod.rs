//! From the cells on disk to a comparison.

mod compare;
mod measure;
mod overlap;
mod reading;
mod results;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use awgt_run::{Ending, Failure, Run};

pub(crate) use self::compare::{ALPHA, CURVE_STEPS};
pub use self::measure::Measure;
use self::reading::Reading;
pub use self::results::{
    AppResults, ArmResult, CellResult, CellStatus, Comparison, FailureResult, MeasureResults,
    Overlap, Reach, Region, Results,
};
use crate::cell::Cell;
use crate::folder::Folder;
use crate::plan::App;
use crate::{FORMAT, Plan, StudyError};

/// A cell that is done.
struct Finished<'a> {
    arm: &'a str,
    build: String,
    readings: BTreeMap<Measure, Reading>,
    failures: Vec<Failure>,
}

/// One measure of one arm's runs.
struct Sample<'a> {
    arm: &'a str,
    readings: Vec<&'a Reading>,
}

pub(crate) fn analyse(plan: &Plan, folder: &Folder) -> Result<Results, StudyError> {
    let (mut apps, mut cells, mut builds) = (Vec::new(), Vec::new(), BTreeSet::new());
    for app in &plan.apps {
        let mut runs = Vec::new();
        for arm in &plan.arms {
            for &seed in &plan.seeds {
                let (result, run) = read(&Cell { plan, app, arm, seed }, folder)?;
                cells.push(result);
                runs.extend(run);
            }
        }
        apps.push(app_results(plan, app, &runs));
        builds.extend(runs.into_iter().map(|run| run.build));
    }
    let mut results = Results {
        format: FORMAT,
        name: plan.name.clone(),
        budget: plan.budget,
        seeds: plan.seeds.clone(),
        arms: plan.arms.iter().map(|arm| arm.label.clone()).collect(),
        warnings: Vec::new(),
        apps,
        cells,
    };
    results.warnings = warnings(plan, &results, builds.len());
    Ok(results)
}

fn read<'a>(
    cell: &Cell<'a>,
    folder: &Folder,
) -> Result<(CellResult, Option<Finished<'a>>), StudyError> {
    let pending = CellResult {
        app: cell.app.name.clone(),
        arm: cell.arm.label.clone(),
        strategy: cell.arm.strategy.clone(),
        abstraction: cell.arm.abstraction.clone(),
        seed: cell.seed,
        status: CellStatus::Pending,
        reason: None,
        folder: cell.folder(),
        ending: None,
        actions: None,
        seconds: None,
        values: BTreeMap::new(),
    };
    let Some(record) = folder.record(cell)? else { return Ok((pending, None)) };
    if let reason @ Some(_) = record.spoiled {
        return Ok((CellResult { status: CellStatus::Spoiled, reason, ..pending }, None));
    }
    let run = Run::open(folder.run_of(cell)).map_err(|error| folder.damaged(cell, &error))?;
    let summary = run.summary();
    let readings = reading::readings(&run, &summary, &record.states);
    let result = CellResult {
        status: CellStatus::Done,
        ending: summary.ending,
        actions: Some(summary.actions),
        seconds: Some(summary.seconds),
        values: readings.iter().map(|(measure, reading)| (*measure, reading.value)).collect(),
        ..pending
    };
    let (arm, failures) = (cell.arm.label.as_str(), summary.failures);
    Ok((result, Some(Finished { arm, build: record.build, readings, failures })))
}

fn app_results(plan: &Plan, app: &App, runs: &[Finished]) -> AppResults {
    let compare = |measure| {
        let samples = runs.chunk_by(|a, b| a.arm == b.arm).map(|runs| Sample {
            arm: runs[0].arm,
            readings: runs.iter().filter_map(|run| run.readings.get(&measure)).collect(),
        });
        let samples: Vec<_> = samples.filter(|sample| !sample.readings.is_empty()).collect();
        compare::compare(plan, measure, &samples)
    };
    AppResults {
        name: app.name.clone(),
        measures: Measure::ALL.into_iter().filter_map(compare).collect(),
        failures: distinct_failures(runs),
    }
}

fn distinct_failures(runs: &[Finished]) -> Vec<FailureResult> {
    let mut by_id = BTreeMap::new();
    for run in runs {
        for Failure { id, kind, message, .. } in &run.failures {
            let known = by_id.entry(id).or_insert_with(|| FailureResult {
                id: id.clone(),
                kind: kind.clone(),
                message: message.clone(),
                found_by: BTreeMap::new(),
            });
            *known.found_by.entry(run.arm.to_owned()).or_default() += 1;
        }
    }
    let mut failures: Vec<_> = by_id.into_values().collect();
    failures.sort_by_key(|failure| Reverse(failure.found_by.values().sum::<usize>()));
    failures
}

fn warnings(plan: &Plan, results: &Results, builds: usize) -> Vec<String> {
    let all = results.cells.len();
    let (pending, spoiled) =
        (results.count(CellStatus::Pending), results.count(CellStatus::Spoiled));
    let cut_short = results.cells.iter().filter(|cell| cell.ending == Some(Ending::TimeUp)).count();
    let too_few = compare::fewest_useful_seeds(plan).filter(|it| plan.seeds.len() < *it as usize);
    let warnings = [
        (pending > 0)
            .then(|| format!("The study is not finished: {pending} of {all} cells to run.")),
        (spoiled > 0).then(|| {
            format!(
                "Spoiled cells are left out of every figure: {spoiled} of {all}. An arm with fewer \
                 runs is at a disadvantage in the overlaps."
            )
        }),
        (cut_short > 0 && plan.budget.max_actions.is_some())
            .then(|| format!("Time ran out before the actions did in {cut_short} of {all} cells.")),
        (builds > 1).then(|| format!("The cells were run by {builds} different builds of awgt.")),
        too_few.map(|needed| format!("No test can be significant with fewer than {needed} seeds.")),
    ];
    warnings.into_iter().flatten().collect()
}
