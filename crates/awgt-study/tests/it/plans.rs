//! Reading plans, and refusing those with a mistake.

use std::fmt::Write;

use awgt_study::StudyError;

use crate::support::{Lab, plan_with};

#[test]
fn each_mistake_names_its_line_and_what_would_be_right() {
    let app = |lines| format!("strategies = 'wide'\ntime = 5\n[apps.shop]\n{lines}");
    let strategies = |list| format!("time = 5\nstrategies = {list}\n[apps.shop]\ndemo = true");
    let mut said = String::new();
    for plan in [
        String::new(),
        plan_with(""),
        plan_with("time = 5\nseed = 3"),
        plan_with("time = 'soon'"),
        plan_with("time = 0"),
        plan_with("max-actions = -1"),
        plan_with("time = 5\nseeds = 0"),
        plan_with("time = 5\nseeds = [\n1,\n1]"),
        plan_with("time = 5\nTime = 6"),
        plan_with("time = 5\ncompare = 'some'"),
        plan_with("time = 5\nabstractions = ['usual', 'unfit']"),
        plan_with("time = 5\n[flags]\nheader = 'Cookie: secret"),
        strategies("[\n'wide',\n'deep',\n]"),
        strategies("[]"),
        strategies("['wide', { strategy = 'wide', user = 'ann' }]"),
        strategies("[{ name = '../up', strategy = 'wide' }]"),
        strategies("[{ name = 'mine' }]"),
        app("demo = true\nseeds = 3"),
        app("demo = true\nstrat = 'run'"),
        app("demo = true\nstart = 'run'"),
        app("start = 'run'"),
        app("url = 'localhost:3000'"),
        app("url = 'http://ann:secret@localhost'"),
        app("url = 'http://localhost:{port}'"),
        app("url = 'http://localhost:3000'\nstart = 'run {port}'"),
        app("url = 'http://localhost:3000'\nstart = ['run']"),
        app("url = 'http://localhost:3000'\nstop = 'halt'"),
    ] {
        let Err(StudyError::Mistake { line, message, .. }) = Lab::new().plan(&plan) else {
            panic!("no mistake in {plan}");
        };
        writeln!(said, "{line}: {message}").unwrap();
    }
    assert!(!said.contains("secret"));
    insta::assert_snapshot!(said);
}

#[test]
fn a_bom_crlf_and_letter_case_change_nothing() {
    let (lab, clean) = (Lab::new(), plan_with("time = '1m'\nabstractions = ['url']"));
    let odd =
        format!("\u{feff}{}", clean.to_uppercase().replace("TRUE", "true").replace('\n', "\r\n"));
    assert_eq!(lab.plan(&odd).unwrap(), lab.plan(&clean).unwrap());
}

#[tokio::test]
async fn an_arms_flags_win_over_the_apps_and_those_over_the_common_ones() {
    let lab = Lab::new();
    let plan = "
        strategies = ['wide', { name = 'mine', strategy = 'wide', user = 'arm' }]
        abstractions = ['url', 'tree']
        seeds = [7]
        time = 5
        flags = { user = 'common' }
        apps.shop = { demo = true, user = 'app' }
        apps.blog = { demo = true }";
    let results = lab.study(plan).await;

    assert_eq!(results.arms, ["wide + url", "wide + tree", "mine + url", "mine + tree"]);
    let jobs = lab.jobs.take();
    let users: Vec<_> = jobs.iter().map(|job| job.flags["user"].as_str().unwrap()).collect();
    assert_eq!(users, ["app", "app", "arm", "arm", "common", "common", "arm", "arm"]);
}
