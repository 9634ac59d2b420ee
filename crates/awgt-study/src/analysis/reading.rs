//! What one run reached, in terms that hold across runs.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use awgt_dom::UnitKind;
use awgt_run::{Coverage, CoveragePoint, Run, Summary};

use super::Measure;
use crate::yardstick::Sighting;

/// One measure of one run.
#[derive(Default)]
pub(super) struct Reading {
    pub value: u64,
    /// How it grew, in order. Empty if that is not known.
    pub growth: Vec<Point>,
    /// The things that were counted, each with the file or page that it belongs to.
    pub reached: Vec<(Item, Rc<str>)>,
    /// The things that the run knew of, reached or not. Empty if the measure has no whole.
    pub known: Vec<Item>,
}

/// Stands for a statement, a state or a failure, in any run on the same app.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Item(u64);

impl Item {
    fn of(identity: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        identity.hash(&mut hasher);
        Self(hasher.finish())
    }
}

pub(super) struct Point {
    pub at_ms: u64,
    pub actions: u64,
    pub value: u64,
}

/// A measure that the run did not take is left out, and is not read as zero.
pub(super) fn readings(
    run: &Run,
    summary: &Summary,
    sightings: &[Sighting],
) -> BTreeMap<Measure, Reading> {
    let failures = summary.failures.iter().map(|it| (Item::of(&it.id), it.message.as_str().into()));
    let mut readings = BTreeMap::from([
        (Measure::States, states(sightings)),
        (Measure::Pages, Reading { value: summary.pages.len() as u64, ..Reading::default() }),
        (Measure::Failures, counted(failures.collect())),
    ]);
    readings.extend(code(run.coverage()));
    readings
}

fn counted(reached: Vec<(Item, Rc<str>)>) -> Reading {
    Reading { value: reached.len() as u64, reached, ..Reading::default() }
}

fn states(sightings: &[Sighting]) -> Reading {
    let point = |(it, value): (&Sighting, _)| Point { at_ms: it.at_ms, actions: it.actions, value };
    let items = sightings.iter().map(|it| Item::of(&it.state));
    Reading {
        growth: sightings.iter().zip(1..).map(point).collect(),
        known: items.clone().collect(),
        ..counted(items.zip(sightings.iter().map(|it| it.page.as_str().into())).collect())
    }
}

fn code(coverage: &Coverage) -> Vec<(Measure, Reading)> {
    let Some(count) = coverage.count() else { return Vec::new() };
    let curve = coverage.curve();
    let growth = |value: fn(&CoveragePoint) -> u64| {
        curve
            .iter()
            .map(|it| Point { at_ms: it.at_ms, actions: it.actions, value: value(it) })
            .collect()
    };
    let plain = |value, growth| Reading { value, growth, ..Reading::default() };
    let of_kind = |kind, growth| Reading { growth, ..units(coverage, kind) };

    let mut readings = vec![
        (Measure::Statements, of_kind(UnitKind::Statement, growth(|it| it.statements.into()))),
        (Measure::Branches, of_kind(UnitKind::Branch, growth(|it| it.branches.into()))),
        (Measure::Functions, of_kind(UnitKind::Function, growth(|it| it.functions.into()))),
        (Measure::Blocks, plain(count.blocks, growth(|it| it.blocks))),
    ];
    if let Some(server) = count.server {
        readings.push((Measure::Server, plain(server, growth(|it| it.server.unwrap_or(0)))));
    }
    readings
}

fn units(coverage: &Coverage, kind: UnitKind) -> Reading {
    let (mut reached, mut known) = (Vec::new(), Vec::new());
    let mut place: Rc<str> = Rc::default();
    for (file, unit, ran) in coverage.units().filter(|(_, unit, _)| unit.kind == kind) {
        // Units come file by file, so each file's name is kept once.
        if *place != *file {
            place = file.into();
        }
        let item = Item::of((file, unit));
        known.push(item);
        reached.extend(ran.then(|| (item, Rc::clone(&place))));
    }
    Reading { known, ..counted(reached) }
}
