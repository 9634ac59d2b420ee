//! `awgt.toml`.

use crate::support::{Project, site, writes};

#[tokio::test]
async fn the_file_holds_any_flag_and_the_command_line_wins() {
    let (project, server) = (Project::new(), site().start());
    let url = server.url("/hazards/elsewhere");
    let lines = [
        &format!("\u{feff}url = '{url}'"),
        "seed = 5",
        "max-actions = 3",
        "time = '1m'",
        "out = 'results'",
        "format = 'json'",
        "insecure = false",
        "header = ['X-One: 1', 'X-Two: 2']",
    ];
    project.write("ci/awgt.toml", &lines.join("\r\n"));
    let run = project.run(&["explore", "--config", "ci/awgt.toml", "--seed", "6"]).await;

    let summary: serde_json::Value = serde_json::from_str(&run.assert_code(0).stdout).unwrap();
    assert_eq!(summary["seed"], 6);
    assert!(project.path("ci/results/summary.json").exists());
    let request = server.wait_for("GET /hazards/elsewhere").await;
    assert_eq!((request.header("x-one"), request.header("x-two")), (Some("1"), Some("2")));
}

#[tokio::test]
async fn allow_writes_holds_only_for_the_files_own_url() {
    let (project, own, other) = (Project::new(), site().start(), site().start());
    let page = "/safety/notes";

    project.write("awgt.toml", "allow-writes = true");
    project.explore(own.url(page), &[]).await.assert_code(0);
    project.write("awgt.toml", &format!("url = '{}'\nallow-writes = true", own.url(page)));
    project.explore(own.url(page), &["--allow-writes=false"]).await.assert_code(0);
    let elsewhere = project.explore(other.url(page), &[]).await;
    assert!(elsewhere.assert_code(0).stderr.contains("--allow-writes"), "{elsewhere}");
    assert_eq!([writes(&own), writes(&other)].concat(), [""; 0]);

    project.run(&["explore", "--max-actions=10"]).await.assert_code(0);
    assert!(own.saw("POST /write/note"));
}

#[tokio::test]
async fn a_mistake_in_the_file_is_named() {
    let (project, server) = (Project::new(), site().start());
    let cases: &[(&str, &[&str])] = &[
        ("max-action = 5", &["`max-action`", "`max-actions`"]),
        ("allow_writes = true", &["`allow_writes`", "`allow-writes`"]),
        ("seed = 1\ntime = 2m", &["line 2"]),
        ("time = 'soon'", &["soon", "90s"]),
        ("time = ['1m', '2m']", &["`time`", "one value"]),
        ("headed = 'yes'", &["`headed`", "true or false"]),
    ];
    for (text, words) in cases {
        project.write("awgt.toml", text);
        let run = project.run(&["explore", server.url("/").as_str()]).await;
        run.assert_error(&[&["awgt.toml"], *words].concat());
    }
}
