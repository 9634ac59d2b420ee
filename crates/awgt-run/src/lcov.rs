//! Coverage in LCOV's tracefile format.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use awgt_dom::{CodeUnit, UnitKind};

use crate::Coverage;

impl Coverage {
    /// The content of `lcov.info`. Every count is 0 or 1.
    pub fn lcov(&self) -> String {
        self.files.iter().map(|(path, units)| Section { path, units }.to_string()).collect()
    }
}

struct Section<'a> {
    path: &'a str,
    units: &'a BTreeMap<CodeUnit, Option<u64>>,
}

impl Section<'_> {
    fn of(&self, kind: UnitKind) -> impl Iterator<Item = (CodeUnit, u8)> + Clone {
        let units = self.units.iter().filter(move |(unit, _)| unit.kind == kind);
        units.map(|(unit, first)| (*unit, first.is_some().into()))
    }
}

impl Display for Section<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // The path is the app's text, and a line break in it would start a record.
        writeln!(f, "SF:{}", self.path.replace(char::is_control, " "))?;

        let functions = self.of(UnitKind::Function);
        for (CodeUnit { line, column, .. }, _) in functions.clone() {
            writeln!(f, "FN:{line},function_{line}_{column}")?;
        }
        for (CodeUnit { line, column, .. }, hits) in functions.clone() {
            writeln!(f, "FNDA:{hits},function_{line}_{column}")?;
        }
        totals(f, "FN", functions.map(|(_, hits)| hits))?;

        let branches = self.of(UnitKind::Branch);
        for (CodeUnit { line, column, arm, .. }, hits) in branches.clone() {
            writeln!(f, "BRDA:{line},{column},{arm},{hits}")?;
        }
        totals(f, "BR", branches.map(|(_, hits)| hits))?;

        let mut lines = BTreeMap::<u32, u8>::new();
        for (statement, hits) in self.of(UnitKind::Statement) {
            *lines.entry(statement.line).or_default() |= hits;
        }
        for (line, hits) in &lines {
            writeln!(f, "DA:{line},{hits}")?;
        }
        totals(f, "L", lines.values().copied())?;
        writeln!(f, "end_of_record")
    }
}

/// How many were found, and how many hit.
fn totals(f: &mut Formatter<'_>, tag: &str, hits: impl Iterator<Item = u8> + Clone) -> fmt::Result {
    writeln!(f, "{tag}F:{}", hits.clone().count())?;
    writeln!(f, "{tag}H:{}", hits.filter(|hits| *hits > 0).count())
}
