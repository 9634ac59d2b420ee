use awgt_demo::{BUGS, Bug, Score};
use serde_json::{Value, json};

fn report(bug: &Bug, spare_steps: usize) -> Value {
    json!({
        "kind": bug.kind,
        "message": format!("before {} after", bug.marker),
        "url": "http://127.0.0.1:8000/",
        "steps": vec![json!({}); bug.shortest + spare_steps],
        "status": "confirmed",
    })
}

fn all_reports() -> Vec<Value> {
    BUGS.iter().map(|bug| report(bug, 0)).collect()
}

fn score(failures: &[Value]) -> Score {
    let summary = json!({ "actions": 300, "seconds": 12.0, "failures": failures, "flaky": [] });
    Score::of(&summary.to_string()).unwrap()
}

#[test]
fn one_bug_may_be_missed_but_not_two() {
    assert!(score(&all_reports()).passes());
    assert!(score(&all_reports()[1..]).passes());
    assert!(!score(&all_reports()[2..]).passes());
}

#[test]
fn two_spare_steps_are_allowed_but_not_three() {
    for (spare_steps, passes) in [(2, true), (3, false)] {
        let mut reports = all_reports();
        reports[0] = report(&BUGS[0], spare_steps);
        assert_eq!(score(&reports).passes(), passes);
    }
}

#[test]
fn a_second_report_of_one_bug_fails() {
    let mut reports = all_reports();
    reports.push(report(&BUGS[3], 0));
    assert!(!score(&reports).passes());
}

#[test]
fn the_table_shows_each_way_to_fall_short() {
    let mut reports = all_reports();
    reports[0]["status"] = json!("unconfirmed");
    reports[1]["message"] = json!("\u{1b}[2Jsomething new");
    reports[2] = report(&BUGS[2], 3);
    insta::assert_snapshot!(score(&reports));
}

#[test]
fn other_json_is_refused() {
    assert!(Score::of("{}").unwrap_err().to_string().contains("summary.json"));
}
