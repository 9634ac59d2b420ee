//! The figures of a study, and the files that hold them.

use awgt_study::{Measure, MeasureResults, Results};

use crate::support::{HOSTILE, Lab, plan_with};

fn measure(results: &Results, measure: Measure) -> &MeasureResults {
    results.apps[0].measures.iter().find(|it| it.measure == measure).unwrap()
}

#[tokio::test]
async fn the_tables_hold_what_the_runs_reached() {
    let lab = Lab::new();
    let results = lab.study(&plan_with("seeds = 4\nmax-actions = 60")).await;

    assert_eq!(results.warnings, Vec::<String>::new());
    let tables =
        ["means", "tests", "alone", "failures"].map(|it| lab.read(&format!("out/{it}.csv")));
    insta::assert_snapshot!(tables.join("\n"));
    assert!(lab.read("out/cells.csv").contains("\nshop,wide,wide,usual,4,done,exhausted,7,7"));
}

#[tokio::test]
async fn states_are_counted_by_the_yardstick_and_as_a_share_of_all_runs() {
    // By its own abstraction, each run has one state.
    let results = Lab::new().study(&plan_with("seeds = 2\ntime = 60")).await;
    let states = measure(&results, Measure::States);

    assert_eq!(states.total, Some(6));
    assert_eq!(
        (&*states.arms[0].values, &*states.arms[1].values),
        (&[4.0, 5.0][..], &[2.0; 2][..])
    );
    let regions = states.overlap.as_ref().unwrap().regions.iter();
    let regions: Vec<_> = regions.map(|it| format!("{} {}", it.arms.join("&"), it.count)).collect();
    assert_eq!(regions, ["wide 4", "wide&narrow 1", "narrow 1"]);
    assert_eq!(results.warnings, ["No test can be significant with fewer than 4 seeds."]);
}

#[tokio::test]
async fn a_curve_follows_the_budget_and_a_run_that_ended_keeps_its_value() {
    for (budget, expected) in [
        ("time = 30", [0.0, 0.0, 1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 4.0, 4.5, 4.5]),
        ("max-actions = 60", [0.0, 1.0, 2.0, 3.0, 4.0, 4.5, 4.5, 4.5, 4.5, 4.5, 4.5, 4.5]),
    ] {
        let results = Lab::new().study(&plan_with(&format!("seeds = 2\n{budget}"))).await;
        let curve = &measure(&results, Measure::Statements).arms[0].curve;
        assert_eq!(curve.iter().take(12).map(|it| it.mean).collect::<Vec<_>>(), expected);
    }
}

#[tokio::test]
async fn more_comparisons_raise_the_bar_for_each() {
    let plan = |compare| {
        plan_with(&format!("abstractions = ['a', 'b']\nseeds = 5\ntime = 5\ncompare = '{compare}'"))
    };
    let lab = Lab::new();
    for (compare, tests) in [("first", 3_u8), ("all", 6)] {
        let results = lab.study(&plan(compare)).await;
        let pairs = &measure(&results, Measure::Pages).comparisons;
        assert_eq!(pairs.len(), usize::from(tests));
        assert!(!pairs[0].significant && pairs[1].significant, "{pairs:?}");
        assert!((pairs[1].p_holm - f64::from(tests) * 2.0 / 252.0).abs() < 1e-12);
    }
}

#[tokio::test]
async fn the_page_needs_no_network_and_an_apps_text_stays_text() {
    let lab = Lab::new();
    let results = lab.study(&plan_with("seeds = 2\ntime = 5")).await;
    let page = lab.read("out/report.html");

    assert_eq!(results.apps[0].failures[0].message, HOSTILE);
    assert!(page.contains("alert(1)") && !page.contains("<script"));
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("://"));
    assert!(!page.contains("NaN"));
    let links = page.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let files: Vec<_> = links.filter(|link| !link.starts_with('#')).collect();
    assert!(files.contains(&"figures/shop.failures.overlap.svg"), "{files:?}");
    assert!(files.iter().all(|file| lab.path("out").join(file).is_file()), "{files:?}");
}
