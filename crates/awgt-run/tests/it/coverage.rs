//! Coverage as it is derived from the journal.

use std::collections::BTreeMap;

use awgt_dom::CodeUnit;
use awgt_dom::UnitKind::{self, Branch, Function, Statement};
use awgt_run::{CoverageRecord, Ending, Run, StepRecord};
use tempfile::TempDir;

use crate::{opening, recorder};

fn units(file: &str, units: &[(UnitKind, u32)]) -> BTreeMap<String, Vec<CodeUnit>> {
    let units = units.iter().map(|&(kind, line)| CodeUnit { line, column: 1, kind, arm: 0 });
    [(file.to_owned(), units.collect())].into()
}

/// Two steps, whose script is read after both.
fn recorded(file: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut recorder = recorder(folder.path());
    for (at_ms, blocks, server) in [(100, 5, Some(40)), (200, 2, None)] {
        recorder.step(StepRecord { at_ms, ..opening("/", Vec::new()) }).unwrap();
        recorder.coverage(CoverageRecord { at_ms, blocks, server, ..Default::default() }).unwrap();
    }
    let found = units(file, &[(Statement, 1), (Function, 1), (Statement, 2), (Branch, 3)]);
    recorder.coverage(CoverageRecord { found, ..Default::default() }).unwrap();
    for (at_ms, ran) in [(200, &[(Statement, 1), (Function, 1)][..]), (100, &[(Statement, 1)])] {
        let ran = units(file, ran);
        recorder.coverage(CoverageRecord { at_ms, ran, ..Default::default() }).unwrap();
    }
    recorder.finish(Ending::TimeUp).unwrap();
    folder
}

#[test]
fn the_curve_has_each_unit_at_the_time_that_it_first_ran() {
    let run = Run::open(recorded("a.ts").path()).unwrap();
    let curve = run.coverage().curve().into_iter();
    let curve =
        curve.map(|it| (it.at_ms, it.actions, it.blocks, it.statements, it.functions, it.server));

    assert_eq!(
        curve.collect::<Vec<_>>(),
        [(100, 1, 5, 1, 0, Some(40)), (200, 2, 7, 1, 1, Some(40))]
    );
    assert_eq!(run.coverage().covered().count(), 2);
    assert_eq!(run.summary().coverage.unwrap().statements.percent(), Some(50.0));
}

#[test]
fn a_files_name_cannot_add_records_to_lcov() {
    let folder = recorded("a.ts\nDA:9,1");
    insta::assert_snapshot!(std::fs::read_to_string(folder.path().join("lcov.info")).unwrap(), @r"
    SF:a.ts DA:9,1
    FN:1,function_1_1
    FNDA:1,function_1_1
    FNF:1
    FNH:1
    BRDA:3,1,0,0
    BRF:1
    BRH:0
    DA:1,1
    DA:2,0
    LF:2
    LH:1
    end_of_record
    ");
}
