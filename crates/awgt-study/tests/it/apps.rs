//! Starting, resetting and ending real processes.

use std::net::{TcpListener, TcpStream};

use awgt_study::{CellStatus, Job};

use crate::support::Lab;

/// It ends when the file `die` appears, and takes that with it.
const SERVER: &str = "
    const fs = require('fs');
    require('net').createServer((it) => it.destroy()).listen(process.argv[2], '127.0.0.1');
    setInterval(() => {
        if (fs.existsSync('die')) { fs.rmSync('die'); console.error('out of memory'); process.exit(1); }
    }, 10);";

fn lab() -> Lab {
    let lab = Lab::new();
    std::fs::write(lab.path("server.cjs"), SERVER).unwrap();
    lab
}

fn plan(seeds: u32, app: &str) -> String {
    let url = if app.contains("url = 'http") { "" } else { "url = 'http://127.0.0.1:{port}/'" };
    format!("strategies = 'wide'\nseeds = {seeds}\ntime = 5\n[apps.shop]\n{url}\n{app}")
}

fn is_up(job: &Job) -> bool {
    TcpStream::connect(("127.0.0.1", job.url.as_ref().unwrap().port().unwrap())).is_ok()
}

#[tokio::test]
async fn each_cell_gets_an_app_that_is_ready_and_reset_and_leaves_none() {
    let mut lab = lab();
    lab.hook = Box::new(|job, _| if is_up(job) { Ok(()) } else { Err("it is down".into()) });
    let app = "
        start = 'echo start >> log; rm -f warm; node server.cjs {port} &'
        ready = 'echo ready >> log; test -e warm || { touch warm; false; }'
        reset = 'echo reset >> log'
        stop = 'echo stop >> log'
        coverage-url = '127.0.0.1:{port}/count'";
    let results = lab.study(&plan(2, app)).await;

    assert_eq!(results.count(CellStatus::Done), 2, "{:?}", results.cells);
    assert_eq!(lab.read("log"), "start\nready\nready\nreset\nstop\n".repeat(2));
    for job in lab.jobs.take() {
        let address = format!("http://{}", job.flags["coverage-url"].as_str().unwrap());
        assert_eq!(job.url.as_ref().unwrap().join("count").unwrap().as_str(), address);
        assert!(!is_up(&job));
    }
}

#[tokio::test]
async fn an_app_that_dies_spoils_one_cell() {
    let mut lab = lab();
    let die = lab.path("die");
    lab.hook = Box::new(move |job, _| {
        if job.seed == 1 {
            std::fs::write(&die, "").unwrap();
            while is_up(job) {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
        }
        Ok(())
    });
    let results = lab.study(&plan(2, "start = 'node server.cjs {port}'")).await;

    assert_eq!(results.cells[0].reason.as_deref(), Some("the app died during the run"));
    assert_eq!(results.cells[1].status, CellStatus::Done);
    assert_eq!(lab.last_words.take(), ["out of memory"]);
    assert!(!lab.read("out/study.json").contains("out of memory"));
}

#[tokio::test]
async fn an_app_that_does_not_come_up_says_why_and_a_mended_plan_runs_it_again() {
    let lab = lab();
    for (app, why) in [
        ("start = 'exit 3'", "`start` command failed (exit status: 3)"),
        ("start = 'sleep 60'\nready-timeout = '100ms'", "not ready after 100ms"),
        ("start = 'node server.cjs {port}'\nreset = 'false'", "`reset` command failed"),
    ] {
        let reason = lab.study(&plan(1, app)).await.cells.remove(0).reason.unwrap();
        assert!(reason.contains(why), "{reason}");
        assert!(lab.runs().is_empty());
    }
}

#[tokio::test]
async fn a_running_app_is_used_only_by_a_plan_that_starts_none() {
    let running = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("url = 'http://{}/'", running.local_addr().unwrap());
    assert_eq!(lab().study(&plan(1, &url)).await.count(CellStatus::Done), 1);

    let results = lab().study(&plan(1, &format!("{url}\nstart = 'true'"))).await;
    assert!(results.cells[0].reason.as_ref().unwrap().starts_with("another program has"));
}
