//! How much of the app's code a run has reached, and when.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use awgt_dom::{CodeUnit, UnitKind};
use serde::{Deserialize, Serialize};

/// News of the app's code. Scripts are read in the background, so records are not in order of time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CoverageRecord {
    /// When the code first ran, in milliseconds since the run began.
    pub at_ms: u64,
    /// How many blocks of JavaScript ran for the first time.
    #[serde(skip_serializing_if = "is_zero")]
    pub blocks: u32,
    /// The server's count, if it is the highest so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<u64>,
    /// What there is to cover in files that have been loaded, by their paths.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub found: BTreeMap<String, Vec<CodeUnit>>,
    /// What has run of that.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ran: BTreeMap<String, Vec<CodeUnit>>,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// The coverage that a run came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CoverageCount {
    /// The blocks of JavaScript that ran, in libraries too.
    pub blocks: u64,
    /// The server's highest count, if it was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<u64>,
    /// How many files the figures below are of.
    pub files: usize,
    /// Statements.
    pub statements: Share,
    /// Branches.
    pub branches: Share,
    /// Functions.
    pub functions: Share,
}

/// How many of some kind of unit have run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// Those that ran.
    pub covered: u32,
    /// Those in the files that were loaded.
    pub total: u32,
}

impl Share {
    /// From 0 to 100, or `None` if there is nothing to cover.
    pub fn percent(self) -> Option<f64> {
        (self.total > 0).then(|| 100.0 * f64::from(self.covered) / f64::from(self.total))
    }
}

/// How much had run by some moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CoveragePoint {
    /// Milliseconds since the run began.
    pub at_ms: u64,
    /// The actions done by then.
    pub actions: u64,
    /// See [`CoverageCount::blocks`].
    pub blocks: u64,
    /// See [`CoverageCount::server`].
    pub server: Option<u64>,
    /// Statements that had run.
    pub statements: u32,
    /// Branches that had run.
    pub branches: u32,
    /// Functions that had run.
    pub functions: u32,
}

/// A run's code coverage.
#[derive(Debug, Default)]
pub struct Coverage {
    /// Each unit with the time when it first ran.
    pub(crate) files: BTreeMap<String, BTreeMap<CodeUnit, Option<u64>>>,
    blocks: Vec<(u64, u32)>,
    server: Vec<(u64, u64)>,
    /// The number of actions after each step.
    actions: Vec<(u64, u64)>,
}

impl Coverage {
    pub(crate) fn add(&mut self, record: CoverageRecord) {
        let CoverageRecord { at_ms, blocks, server, found, ran } = record;
        self.blocks.extend((blocks > 0).then_some((at_ms, blocks)));
        self.server.extend(server.map(|count| (at_ms, count)));
        for (file, units) in found {
            let known = self.files.entry(file).or_default();
            for unit in units {
                if let Entry::Vacant(entry) = known.entry(unit) {
                    entry.insert(None);
                }
            }
        }
        for (file, units) in ran {
            let known = self.files.entry(file).or_default();
            for unit in units {
                let first = known.entry(unit).or_default();
                *first = Some(first.map_or(at_ms, |first| first.min(at_ms)));
            }
        }
    }

    pub(crate) fn note_actions(&mut self, at_ms: u64, actions: u64) {
        self.actions.push((at_ms, actions));
    }

    /// The totals, or `None` if nothing was measured.
    pub fn count(&self) -> Option<CoverageCount> {
        let mut count = CoverageCount {
            blocks: self.blocks.iter().map(|(_, blocks)| u64::from(*blocks)).sum(),
            server: self.server.iter().map(|(_, count)| *count).max(),
            files: self.files.len(),
            ..CoverageCount::default()
        };
        for (unit, first) in self.files.values().flatten() {
            let share = match unit.kind {
                UnitKind::Statement => &mut count.statements,
                UnitKind::Branch => &mut count.branches,
                UnitKind::Function => &mut count.functions,
            };
            share.total += 1;
            share.covered += u32::from(first.is_some());
        }
        (count != CoverageCount::default()).then_some(count)
    }

    /// Every unit that was loaded, with its file and whether it ran. A unit is the same in any run
    /// on the same build of the app.
    pub fn units(&self) -> impl Iterator<Item = (&str, CodeUnit, bool)> {
        self.files.iter().flat_map(|(file, units)| {
            units.iter().map(move |(unit, first)| (file.as_str(), *unit, first.is_some()))
        })
    }

    /// Those of [`units`](Self::units) that ran.
    pub fn covered(&self) -> impl Iterator<Item = (&str, CodeUnit)> {
        self.units().filter_map(|(file, unit, ran)| ran.then_some((file, unit)))
    }

    /// A point for each moment at which coverage grew, in order.
    pub fn curve(&self) -> Vec<CoveragePoint> {
        let mut gains = BTreeMap::<u64, CoveragePoint>::new();
        for (at_ms, blocks) in &self.blocks {
            gains.entry(*at_ms).or_default().blocks += u64::from(*blocks);
        }
        for (at_ms, count) in &self.server {
            gains.entry(*at_ms).or_default().server = Some(*count);
        }
        for (unit, first) in self.files.values().flatten() {
            let Some(gain) = first.map(|at_ms| gains.entry(at_ms).or_default()) else { continue };
            match unit.kind {
                UnitKind::Statement => gain.statements += 1,
                UnitKind::Branch => gain.branches += 1,
                UnitKind::Function => gain.functions += 1,
            }
        }
        let accumulate = |sum: &mut CoveragePoint, (at_ms, gain): (u64, CoveragePoint)| {
            *sum = CoveragePoint {
                at_ms,
                actions: self.actions_by(at_ms),
                blocks: sum.blocks + gain.blocks,
                server: sum.server.max(gain.server),
                statements: sum.statements + gain.statements,
                branches: sum.branches + gain.branches,
                functions: sum.functions + gain.functions,
            };
            Some(*sum)
        };
        gains.into_iter().scan(CoveragePoint::default(), accumulate).collect()
    }

    fn actions_by(&self, at_ms: u64) -> u64 {
        let steps = self.actions.partition_point(|(step_ms, _)| *step_ms <= at_ms);
        self.actions[..steps].last().map_or(0, |(_, actions)| *actions)
    }
}
