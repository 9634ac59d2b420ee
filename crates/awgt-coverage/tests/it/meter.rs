//! From blocks and scripts to the units of the app's files.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use awgt_coverage::{Gain, Meter};
use awgt_dom::{CodeRun, FunctionRun, Script, ScriptRun, UnitKind};
use proptest::prelude::*;

fn run(functions: &[(Range<u32>, Option<Range<u32>>)]) -> CodeRun {
    let functions = functions.iter().cloned();
    let functions = functions.map(|(span, ran)| FunctionRun { span, ran: Vec::from_iter(ran) });
    let script = ScriptRun { script: 1, functions: functions.collect() };
    CodeRun { scripts: vec![script], ..CodeRun::default() }
}

fn script(text: &str, map: Option<&str>) -> Script {
    Script { key: 1, name: "/assets/app.js".into(), text: text.into(), map: map.map(Into::into) }
}

fn all_gains(mut meter: Meter) -> Vec<Gain> {
    let mut gains = Vec::new();
    while meter.is_busy() {
        gains.extend(meter.gains());
        std::thread::yield_now();
    }
    gains
}

/// How many statements each file has.
fn statements(text: &str, map: Option<&str>) -> BTreeMap<String, usize> {
    let mut meter = Meter::start().unwrap();
    meter.add_script(script(text, map));
    let files = all_gains(meter).into_iter().flat_map(|gain| gain.found);
    let count = |(file, units): (String, Vec<awgt_dom::CodeUnit>)| {
        (file, units.iter().filter(|unit| unit.kind == UnitKind::Statement).count())
    };
    files.map(count).collect()
}

#[test]
fn minified_code_has_the_statements_of_its_source() {
    for (source, minified) in [
        ("a(); if (b) { c(); d() }", "a(),b&&(c(),d())"),
        ("if (a) b(); else c()", "a?b():c()"),
        ("function f() { a(); return b }", "function f(){return a(),b}"),
        ("let a = 1; let b = () => { c(); return d }", "let a=1,b=()=>(c(),d)"),
    ] {
        assert_eq!(statements(minified, None), statements(source, None), "{minified}");
    }
}

#[test]
fn a_map_leads_to_own_files_unless_the_script_was_rewritten() {
    let map = r#"{"version":3,"sources":["../src/a.ts","../node_modules/b/b.js"],"names":[],
                  "mappings":"AAAA,QACA,SCAA"}"#;
    let text = "first();second();library();";

    assert_eq!(statements(text, Some(map)), [("src/a.ts".into(), 2)].into());
    let rewritten = format!("n++;{text}");
    assert_eq!(statements(&rewritten, Some(map)), [("assets/app.js".into(), 4)].into());
}

#[test]
fn a_development_servers_client_is_left_out_and_its_modules_keep_their_folders() {
    let mut meter = Meter::start().unwrap();
    for (key, name, source) in [(1, "/@vite/client", "client.ts"), (2, "/src/App.vue", "App.vue")] {
        let map = format!(r#"{{"version":3,"sources":["{source}"],"names":[],"mappings":"AAAA"}}"#);
        meter.add_script(Script { key, name: name.into(), ..script("start()", Some(&map)) });
    }
    let files = all_gains(meter).into_iter().flat_map(|gain| gain.found.into_keys());
    assert_eq!(files.collect::<Vec<_>>(), ["src/App.vue"]);
}

#[test]
fn code_that_the_build_added_is_not_counted() {
    // `preload(…)` has only the arrow's place, and `render()` that of the closing bracket.
    let map = r#"{"version":3,"sources":["a.ts"],"sourcesContent":["route(() => load())"],
                  "names":[],"mappings":"AAAA,MAAM,gBAAM,SAAM"}"#;
    let text = "route(()=>preload(()=>load()));render()";
    assert_eq!(statements(text, Some(map)), [("a.ts".into(), 2)].into());
}

#[test]
fn a_script_that_comes_late_gets_the_times_of_its_blocks() {
    let mut meter = Meter::start().unwrap();
    meter.add_run(10, run(&[(0..25, Some(0..25)), (1..20, None)]));
    meter.add_run(20, run(&[(1..20, Some(1..20))]));
    meter.add_script(script("function f(){\na();\n}\nb();", None));

    let gains = all_gains(meter);
    let ran = gains.iter().flat_map(|gain| {
        gain.ran.values().flatten().map(|unit| (gain.at_ms, unit.kind, unit.line))
    });
    let (statement, function) = (UnitKind::Statement, UnitKind::Function);
    assert_eq!(
        ran.collect::<Vec<_>>(),
        [(10, statement, 4), (20, function, 1), (20, statement, 2)]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_new_block_is_a_stretch_that_had_not_run(
        blocks in prop::collection::vec((0..50_u32, 1..10_u32), 1..20),
    ) {
        let (mut meter, mut seen) = (Meter::start().unwrap(), BTreeSet::new());
        for (start, length) in blocks {
            let block = start..start + length;
            let new: Vec<_> = block.clone().filter(|offset| seen.insert(*offset)).collect();
            let stretches = new.chunk_by(|one, next| one + 1 == *next).count();
            prop_assert_eq!(meter.add_run(0, run(&[(0..60, Some(block))])) as usize, stretches);
        }
    }
}
