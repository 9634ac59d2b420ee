//! Bad input gets one line that names the cause, and exit status 2.

use crate::support::{Project, explore, site};

#[tokio::test]
async fn bad_flags_are_refused_before_the_app_is_touched() {
    let server = site().start();
    let project = Project::new();
    project.write("torn.json", r#"{"cookies": [{"name": "#);
    project.write("notes/todo.txt", "mine");
    let cases: &[(&[&str], &[&str])] = &[
        (&["--time", "soon"], &["soon", "--time", "90s"]),
        (&["--time", "0s"], &["--time"]),
        (&["--max-actions", "0"], &["--max-actions"]),
        (&["--alow-writes"], &["--alow-writes", "--allow-writes"]),
        (&["--strategy", "clever"], &["clever", "frontier"]),
        (&["--abstraction", "clever"], &["clever", "structure"]),
        (&["--user", "ada"], &["--password-env"]),
        (&["--password-env", "PASSWORD"], &["--user"]),
        (&["--user", "ada", "--password-env", "UNSET_VARIABLE"], &["UNSET_VARIABLE"]),
        (&["--user", "ada", "--storage-state", "torn.json"], &["--user", "--storage-state"]),
        (&["--storage-state", "torn.json"], &["torn.json"]),
        (&["--storage-state", "absent.json"], &["absent.json"]),
        (&["--header", "no colon"], &["--header"]),
        (&["--allow-request", "everything"], &["--allow-request"]),
        (&["--browser", "./absent-browser"], &["absent-browser"]),
        (&["--out", "notes"], &["notes"]),
        (&["--out", "torn.json"], &["torn.json"]),
        (&["--config", "absent.toml"], &["absent.toml"]),
    ];
    for (flags, words) in cases {
        project.explore(server.url("/hazards/elsewhere"), flags).await.assert_error(words);
    }
    assert_eq!(server.lines(), [""; 0]);
    assert_eq!(project.read("notes/todo.txt"), "mine");
    assert!(!project.path("awgt-out").exists());
}

#[tokio::test]
async fn a_missing_or_malformed_url_or_run() {
    let project = Project::new();
    project.run(&["explore"]).await.assert_error(&["URL"]);
    project.run(&["explore", "ftp://localhost"]).await.assert_error(&["ftp"]);
    project.run(&["replay", "nowhere"]).await.assert_error(&["nowhere"]);

    let run = project.run(&["explore", "http://ada:plum-secret@localhost:port"]).await;
    run.assert_error(&["URL"]);
    assert!(!run.stderr.contains("plum-secret"), "{run}");
}

#[tokio::test]
async fn a_failed_start_leaves_the_earlier_run_in_place() {
    let server = site().start();
    let url = server.url("/hazards/elsewhere");
    let project = explore(&server, "/hazards/elsewhere", &[]).await.assert_code(0).project.clone();
    let journal = project.read("awgt-out/journal.jsonl");

    project.explore(server.url("/missing"), &[]).await.assert_error(&["404"]);
    drop(server);
    project.explore(&url, &[]).await.assert_error(&["cannot reach", url.as_str()]);
    assert_eq!(project.read("awgt-out/journal.jsonl"), journal);
}

#[tokio::test]
async fn localhost_needs_no_scheme() {
    let server = site().start();
    let url = format!("localhost:{}/hazards/elsewhere", server.url("/").port().unwrap());
    Project::new().explore(url, &[]).await.assert_code(0);
    assert!(server.saw("GET /seen/elsewhere"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn with_no_browser_it_prints_the_command_that_installs_one() {
    let (project, server) = (Project::new(), site().start());
    let mut command = project.command(&["explore", server.url("/").as_str()]);
    command
        .env_remove("AWGT_BROWSER")
        .env_remove("XDG_CACHE_HOME")
        .env("PATH", project.path("bin"));
    let run = project.finish(command.spawn().unwrap()).await;

    run.assert_error(&["install"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn standard_output_on_a_full_disk() {
    let (project, server) = (Project::new(), site().start());
    let mut command = project.command(&["explore", server.url("/hazards/elsewhere").as_str()]);
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let run = project.finish(command.stdout(full).spawn().unwrap()).await;

    assert!(run.assert_code(2).stderr.contains("No space left"), "{run}");
}

/// A limit on the size of files stands in for a disk that fills up during the run.
#[cfg(unix)]
#[tokio::test]
async fn a_journal_that_cannot_grow_ends_the_run_and_stays_readable() {
    let (project, server) = (Project::new(), site().start());
    let url = server.url("/hazards/elsewhere");
    let browser = project.browser_with("");
    let mut shell = project.program("sh");
    shell.args([
        "-c",
        r#"trap '' XFSZ; ulimit -S -f 64; exec "$0" "$@""#,
        env!("CARGO_BIN_EXE_awgt"),
    ]);
    shell.args(["explore", url.as_str(), "--strategy=random", "--browser", browser]);
    let run = project.finish(shell.spawn().unwrap()).await;

    let error = run.assert_code(2).stderr.lines().last().unwrap();
    assert!(error.starts_with("error: ") && error.contains("journal.jsonl"), "{run}");
    assert!(awgt_run::Run::open(project.path("awgt-out")).unwrap().summary().actions > 0);
}

#[tokio::test]
async fn with_no_arguments_it_shows_how_to_start() {
    let run = Project::new().run(&[]).await;
    assert!(run.stderr.contains("awgt demo") && run.stderr.contains("awgt explore"), "{run}");
}
