//! The bundled app.

use awgt_demo::{Demo, Score, USER};
use serde_json::Value;

use crate::support::{Outcome, Project};

async fn explore(demo: &Demo, flags: &[&str]) -> Outcome {
    let account = ["--user", USER, "--password-env", "DEMO_PASSWORD"];
    Project::new().explore(demo.url(), &[&account, flags].concat()).await
}

#[tokio::test]
async fn the_seeded_bugs_are_found_with_short_steps_and_nothing_else_is() {
    let project = Project::new();
    let run = project.run(&["demo", "--seed=1", "--max-actions=600", "--time=5m"]).await;

    run.assert_code(1);
    let score = Score::of(&project.read("awgt-out/summary.json")).unwrap();
    assert!(score.passes(), "{score}{run}");

    // The run's server is gone, so this needs a new one.
    let replay = project.run(&["replay", "awgt-out", "--format=json"]).await;
    let report: Value = serde_json::from_str(&replay.assert_code(1).stdout).unwrap();
    assert!(
        report["replays"].as_array().unwrap().iter().all(|it| it["result"] == "fails"),
        "{replay}"
    );
}

#[tokio::test]
async fn without_its_bugs_the_app_gives_no_failure() {
    let demo = Demo::start_healthy().await.unwrap();
    let before = demo.data();
    let run = explore(&demo, &["--allow-writes", "--max-actions=200"]).await;

    run.assert_code(0);
    assert_ne!(demo.data(), before, "nothing was written");
}

#[tokio::test]
async fn a_read_only_run_leaves_the_data_untouched() {
    let demo = Demo::start().await.unwrap();
    let before = demo.data();
    let run = explore(&demo, &["--max-actions=150"]).await;

    assert_ne!(run.code, Some(2), "{run}");
    assert!(run.pages().len() >= 4, "{run}");
    assert_eq!(demo.data(), before);
}

#[tokio::test]
async fn the_same_seed_gives_the_same_actions() {
    let demo = Demo::start_healthy().await.unwrap();
    for strategy in ["frontier", "random"] {
        let steps_with = async |seed: &str| {
            demo.reset();
            let flags =
                ["--allow-writes", "--max-actions=30", "--strategy", strategy, "--seed", seed];
            explore(&demo, &flags).await.assert_code(0).steps()
        };
        let first = steps_with("7").await;
        assert!(first.len() >= 25, "{strategy}: {first:?}");
        assert_eq!(first, steps_with("7").await, "{strategy}");
    }
}
