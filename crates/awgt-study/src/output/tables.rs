//! The CSV files: one observation in a row, as R and pandas like it.

use std::fmt::Display;
use std::io;

use awgt_run::Ending;

use crate::analysis::CURVE_STEPS;
use crate::stats::{Estimate, real};
use crate::{AppResults, CellStatus, Measure, MeasureResults, Results};

type Fill = fn(&Results, &mut Table) -> io::Result<()>;

pub(super) const ALL: [(&str, Fill); 6] = [
    ("cells.csv", cells),
    ("means.csv", means),
    ("curves.csv", curves),
    ("tests.csv", tests),
    ("alone.csv", alone),
    ("failures.csv", failures),
];

pub(super) struct Table<'a>(csv::Writer<&'a mut Vec<u8>>);

impl<'a> Table<'a> {
    pub(super) fn new(file: &'a mut Vec<u8>) -> Self {
        Self(csv::Writer::from_writer(file))
    }

    fn heading(&mut self, names: &str) -> io::Result<()> {
        Ok(self.0.write_record(names.split(' '))?)
    }

    fn row(&mut self, fields: &[&dyn Display]) -> io::Result<()> {
        Ok(self.0.write_record(fields.iter().map(ToString::to_string))?)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// An app's text, which a spreadsheet must not take for a formula.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn or_empty(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn by_measure(results: &Results) -> impl Iterator<Item = (&str, &str, &MeasureResults)> {
    results.apps.iter().flat_map(|AppResults { name, measures, .. }| {
        measures.iter().map(|it| (name.as_str(), it.measure.key(), it))
    })
}

fn cells(results: &Results, table: &mut Table) -> io::Result<()> {
    let measures = Measure::ALL.map(Measure::key).join(" ");
    table.heading(&format!(
        "app arm strategy abstraction seed status reason actions seconds {measures}"
    ))?;
    for cell in &results.cells {
        let (status, reason) = match (cell.status, &cell.ending) {
            (CellStatus::Pending, _) => ("pending", ""),
            (CellStatus::Spoiled, _) => ("spoiled", cell.reason.as_deref().unwrap_or_default()),
            (CellStatus::Done, Some(Ending::TimeUp)) => ("done", "time_up"),
            (CellStatus::Done, Some(Ending::ActionLimit)) => ("done", "action_limit"),
            (CellStatus::Done, _) => ("done", "exhausted"),
        };
        let mut rest = vec![inert(reason), or_empty(cell.actions), or_empty(cell.seconds)];
        rest.extend(Measure::ALL.map(|measure| or_empty(cell.values.get(&measure))));
        let mut row: Vec<&dyn Display> =
            vec![&cell.app, &cell.arm, &cell.strategy, &cell.abstraction, &cell.seed, &status];
        row.extend(rest.iter().map(|field| field as &dyn Display));
        table.row(&row)?;
    }
    Ok(())
}

fn means(results: &Results, table: &mut Table) -> io::Result<()> {
    table.heading("app measure arm runs mean low high total")?;
    for (app, measure, it) in by_measure(results) {
        for arm in &it.arms {
            let (Estimate { mean, low, high }, total) = (arm.estimate, or_empty(it.total));
            table.row(&[
                &app,
                &measure,
                &arm.arm,
                &arm.values.len(),
                &mean,
                &low,
                &high,
                &total,
            ])?;
        }
    }
    Ok(())
}

fn curves(results: &Results, table: &mut Table) -> io::Result<()> {
    let budget = results.budget;
    let (unit, whole) = budget
        .max_actions
        .map_or(("seconds", budget.time.as_secs_f64()), |it| ("actions", real(it)));
    table.heading(&format!("app measure arm {unit} mean low high"))?;
    for (app, measure, it) in by_measure(results) {
        for arm in &it.arms {
            for (step, Estimate { mean, low, high }) in arm.curve.iter().enumerate() {
                let at = whole * real(step) / f64::from(CURVE_STEPS);
                table.row(&[&app, &measure, &arm.arm, &at, mean, low, high])?;
            }
        }
    }
    Ok(())
}

fn tests(results: &Results, table: &mut Table) -> io::Result<()> {
    table.heading("app measure first second difference low high u a12 p p_holm")?;
    for (app, measure, it) in by_measure(results) {
        for pair in &it.comparisons {
            let (Estimate { mean, low, high }, test) = (pair.difference, pair.test);
            let names: [&dyn Display; 4] = [&app, &measure, &pair.first, &pair.second];
            let figures: [&dyn Display; 7] =
                [&mean, &low, &high, &test.u, &test.a12, &test.p, &pair.p_holm];
            table.row(&[names.as_slice(), &figures].concat())?;
        }
    }
    Ok(())
}

fn alone(results: &Results, table: &mut Table) -> io::Result<()> {
    table.heading("app measure arm place count")?;
    for (app, measure, it) in by_measure(results) {
        for reach in it.overlap.iter().flat_map(|overlap| &overlap.arms) {
            for (place, count) in &reach.places {
                table.row(&[&app, &measure, &reach.arm, &inert(place), count])?;
            }
        }
    }
    Ok(())
}

fn failures(results: &Results, table: &mut Table) -> io::Result<()> {
    table.heading("app id kind message arm runs")?;
    for app in &results.apps {
        for failure in &app.failures {
            let (kind, message) = (failure.kind.as_str(), inert(&failure.message));
            for (arm, runs) in &failure.found_by {
                table.row(&[&app.name, &failure.id, &kind, &message, arm, runs])?;
            }
        }
    }
    Ok(())
}
