//! The report: results as the words and numbers that the template lays out.

use askama::Template;

use super::FIGURES;
use super::curves::Curves;
use super::style::{Pen, Unit};
use super::upset::Upset;
use crate::analysis::ALPHA;
use crate::stats::{self, RESAMPLES, real};
use crate::{AppResults, CellResult, CellStatus, Comparison, Measure, MeasureResults, Results};

/// Branches and functions follow statements closely, so the page plots only these.
const PLOTTED: [Measure; 4] =
    [Measure::Statements, Measure::Server, Measure::States, Measure::Failures];
/// `alone.csv` has the rest.
const PLACES_SHOWN: usize = 3;

#[derive(Template)]
#[template(path = "report.html")]
pub(super) struct Page<'a> {
    results: &'a Results,
    sections: Vec<Section<'a>>,
    spoiled: Vec<&'a CellResult>,
}

/// The part on one app.
struct Section<'a> {
    app: &'a AppResults,
    curves: Vec<Figure>,
    overlaps: Vec<Figure>,
    rows: Vec<Row<'a>>,
    /// The measures whose overlap is shown.
    overlapping: Vec<&'a MeasureResults>,
    tests: Vec<(String, Vec<Test<'a>>)>,
}

pub(super) struct Figure {
    pub file: String,
    pub drawing: Drawing,
}

#[derive(Template)]
pub(super) enum Drawing {
    #[template(source = "{{ self.0|safe }}", ext = "svg")]
    Curves(Curves),
    #[template(source = "{{ self.0|safe }}", ext = "svg")]
    Upset(Upset),
}

/// An arm in the table of means.
struct Row<'a> {
    arm: &'a str,
    pen: Pen,
    runs: usize,
    actions: String,
    seconds: String,
    /// One for each of the app's measures.
    means: Vec<Option<Mean>>,
}

struct Mean {
    value: String,
    /// One run has none.
    interval: Option<String>,
    is_best: bool,
}

struct Test<'a> {
    pair: &'a Comparison,
    difference: String,
    interval: String,
}

impl<'a> Page<'a> {
    pub(super) fn new(results: &'a Results) -> Self {
        Self {
            results,
            sections: results.apps.iter().map(|app| Section::new(app, results)).collect(),
            spoiled: results.cells.iter().filter(|it| it.status == CellStatus::Spoiled).collect(),
        }
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.sections.iter().flat_map(|section| section.curves.iter().chain(&section.overlaps))
    }
}

impl<'a> Section<'a> {
    fn new(app: &'a AppResults, results: &'a Results) -> Self {
        let figure = |measure: Measure, kind: &str, drawing| Figure {
            file: format!("{FIGURES}/{}.{}.{kind}.svg", app.name, measure.key()),
            drawing,
        };
        let plotted = || app.measures.iter().filter(|it| PLOTTED.contains(&it.measure));
        let curves = plotted().filter_map(|it| {
            Some(figure(it.measure, "curve", Drawing::Curves(Curves::new(it, results)?)))
        });
        let overlapping: Vec<_> =
            plotted().filter(|it| it.overlap.is_some() && it.arms.len() > 1).collect();
        let overlaps = overlapping.iter().filter_map(|it| {
            let upset = Upset::new(it.measure, it.overlap.as_ref()?, results);
            Some(figure(it.measure, "overlap", Drawing::Upset(upset)))
        });
        let tested = app.measures.iter().filter(|it| !it.comparisons.is_empty());
        Self {
            app,
            curves: curves.collect(),
            overlaps: overlaps.collect(),
            rows: results.arms.iter().filter_map(|arm| Row::new(arm, app, results)).collect(),
            tests: tested.map(|it| (heading(it), tests(it))).collect(),
            overlapping,
        }
    }

    /// As in `812 statements, 40 states`.
    fn totals(&self) -> String {
        let total = |it: &MeasureResults| Some(format!("{} {}", it.total?, it.measure.key()));
        self.app.measures.iter().filter_map(total).collect::<Vec<_>>().join(", ")
    }
}

impl<'a> Row<'a> {
    /// `None` if the arm has no run on this app.
    fn new(arm: &'a str, app: &AppResults, results: &Results) -> Option<Self> {
        let cells = || results.cells.iter().filter(|cell| cell.app == app.name && cell.arm == arm);
        let actions: Vec<_> = cells().filter_map(|cell| cell.actions).map(real).collect();
        let seconds: Vec<_> = cells().filter_map(|cell| cell.seconds).collect();
        Some(Self {
            arm,
            pen: Pen::of(arm, results),
            runs: actions.len(),
            actions: format!("{:.0}", stats::mean(&actions)?.mean),
            seconds: format!("{:.0}", stats::mean(&seconds)?.mean),
            means: app.measures.iter().map(|measure| Mean::new(arm, measure)).collect(),
        })
    }
}

impl Mean {
    fn new(arm: &str, measure: &MeasureResults) -> Option<Self> {
        let own = measure.arms.iter().find(|it| it.arm == arm)?;
        let (unit, mean) = (Unit::of(measure), own.estimate.mean);
        let means = || measure.arms.iter().map(|it| it.estimate.mean);
        Some(Self {
            value: unit.number(mean),
            interval: (own.values.len() > 1).then(|| unit.interval(own.estimate)),
            is_best: means().all(|other| other <= mean) && means().any(|other| other < mean),
        })
    }
}

fn heading(measure: &MeasureResults) -> String {
    format!("{}{}", measure.measure.title(), Unit::of(measure).suffix)
}

fn tests(measure: &MeasureResults) -> Vec<Test<'_>> {
    let unit = Unit::of(measure);
    let tests = measure.comparisons.iter().map(|pair| Test {
        pair,
        difference: unit.number(pair.difference.mean),
        interval: unit.interval(pair.difference),
    });
    tests.collect()
}

fn p_value(p: f64) -> String {
    if p < 0.001 { "< 0.001".to_owned() } else { format!("{p:.3}") }
}
