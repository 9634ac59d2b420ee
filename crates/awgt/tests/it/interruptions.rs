//! Signals, and things that die in the middle of a run.

use std::process::Command;
use std::time::Duration;

use awgt_run::Run;
use awgt_testkit::Server;
use tokio::process::Child;

use crate::support::{Project, site};

/// Starts a run that has no end of its own, and returns once it has journalled a failure and gone on.
async fn start_endless_run(project: &Project, server: &Server) -> Child {
    let flags =
        ["--strategy=random", "--max-actions=100000", "--browser", project.browser_with("")];
    let child = project.start_exploring(server.url("/failures/exception"), &flags);
    eventually("a confirmed failure", || {
        let journal = std::fs::read_to_string(project.path("awgt-out/journal.jsonl"));
        journal.is_ok_and(|journal| journal.contains("\"confirmed\""))
    })
    .await;
    child
}

pub(crate) async fn eventually(what: &str, holds: impl Fn() -> bool) {
    for _ in 0..1200 {
        if holds() {
            return;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("gave up waiting for {what}");
}

pub(crate) fn signal(name: &str, processes: &[u32]) {
    let mut kill = Command::new("sh");
    kill.args(["-c", r#"kill -s "$0" "$@""#, name]).args(processes.iter().map(u32::to_string));
    kill.output().unwrap();
}

/// The processes of the first browser that this project started. The program may be a script that
/// starts the real one, so its own id is not enough.
fn first_browser(project: &Project) -> Vec<u32> {
    let root = project.read("browser.pids").lines().next().unwrap().parse().unwrap();
    let (mut family, running) = (vec![root], running());
    while let Some((child, _)) =
        running.iter().find(|(id, parent)| family.contains(parent) && !family.contains(id))
    {
        family.push(*child);
    }
    assert!(family.len() > 1, "the browser is not running");
    family
}

/// Each living process's id, and its parent's.
fn running() -> Vec<(u32, u32)> {
    let ps = Command::new("ps").args(["-A", "-o", "pid=,ppid=,stat="]).output().unwrap();
    let living = |line: &str| {
        let mut columns = line.split_whitespace();
        let ids = (columns.next()?.parse().ok()?, columns.next()?.parse().ok()?);
        (!columns.next()?.starts_with('Z')).then_some(ids)
    };
    String::from_utf8_lossy(&ps.stdout).lines().filter_map(living).collect()
}

async fn assert_ends(browser: &[u32]) {
    eventually("the browser's end", || running().iter().all(|(id, _)| !browser.contains(id))).await;
}

#[tokio::test]
async fn ctrl_c_and_sigterm_finish_the_summary() {
    for name in ["INT", "TERM"] {
        let (project, server) = (Project::new(), site().start());
        let child = start_endless_run(&project, &server).await;
        let browser = first_browser(&project);
        signal(name, &[child.id().unwrap()]);

        let run = project.finish(child).await;
        run.only_failure("exception");
        assert!(run.stdout.contains("interrupted"), "{run}");
        assert_ends(&browser).await;
    }
}

#[tokio::test]
async fn kill_9_leaves_a_readable_journal_and_no_browser() {
    let (project, server) = (Project::new(), site().start());
    let mut child = start_endless_run(&project, &server).await;
    let browser = first_browser(&project);
    child.kill().await.unwrap();

    assert_ends(&browser).await;
    let summary = Run::open(project.path("awgt-out")).unwrap().summary();
    assert!(summary.actions > 0);
    project.run(&["replay", "awgt-out"]).await.assert_code(1);
}

#[tokio::test]
async fn a_dead_browser_is_started_again() {
    let (project, server) = (Project::new(), site().start());
    let child = start_endless_run(&project, &server).await;
    signal("KILL", &first_browser(&project));

    eventually("a second browser", || project.read("browser.pids").lines().count() == 2).await;
    let clicks = server.count("GET /seen/harmless");
    eventually("more actions", || server.count("GET /seen/harmless") > clicks).await;
    signal("INT", &[child.id().unwrap()]);
    project.finish(child).await.only_failure("exception");
}

#[tokio::test]
async fn when_the_app_dies_the_results_are_kept() {
    let (project, server) = (Project::new(), site().start());
    let child = start_endless_run(&project, &server).await;
    drop(server);

    let run = project.finish(child).await;
    run.assert_code(2).failure("has no lines");
    assert!(run.stderr.lines().last().unwrap().starts_with("error: "), "{run}");
    assert!(run.stdout.contains("has no lines"), "{run}");
}

#[tokio::test]
async fn closed_output_changes_nothing() {
    let (project, server) = (Project::new(), site().start());
    let mut child = project.start_exploring(server.url("/failures/rejection"), &["-v"]);
    drop((child.stdout.take(), child.stderr.take()));

    project.finish(child).await.only_failure("rejection");
}
