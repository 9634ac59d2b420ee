//! Code coverage, from the browser to the run folder.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use awgt_testkit::{Server, Site};
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;
use serde_json::json;

use crate::support::{Outcome, explore};

/// `/` and `/next` both load `/app.js`, with another query and other data each time.
fn app(script: impl Into<String>) -> Site {
    let loads = Arc::new(AtomicU64::new(0));
    let page = get(async move || {
        let load = loads.fetch_add(1, Ordering::Relaxed);
        let token = "x".repeat(load.try_into().unwrap());
        Html(format!(
            "<!doctype html><meta charset=utf-8><title>App</title><h1>App</h1>
             <button id=go>Continue</button>
             <script>const data = '{token}'</script><script src='/app.js?v={load}'></script>"
        ))
    });
    let script = ([(CONTENT_TYPE, "text/javascript")], script.into());
    Site::new().route("/", page.clone()).route("/next", page).route("/app.js", get(script))
}

async fn run(server: &Server, flags: &[&str]) -> Outcome {
    let run = explore(server, "/", &[&["--max-actions=6"], flags].concat()).await;
    run.assert_code(0);
    run
}

/// Each file, and each of its lines with whether it ran.
fn lines(run: &Outcome) -> String {
    let lcov = run.project.read("awgt-out/lcov.info");
    let wanted = lcov.lines().filter_map(|it| it.strip_prefix("SF:").or(it.strip_prefix("DA:")));
    wanted.collect::<Vec<_>>().join(" ")
}

const LEAVES_THE_PAGE: &str = "\
const greeting = '你好 😀';
go.onclick = async () => {
  await null;
  const unused = () => {
    alert(greeting);
  };
  if (!greeting)
    unused();
  location.href = '/next';
};";

#[tokio::test]
async fn the_click_that_leaves_a_page_counts_and_a_script_counts_once() {
    let run = run(&app(LEAVES_THE_PAGE).start(), &[]).await;

    assert_eq!(lines(&run), "app.js 1,1 2,1 3,1 4,1 5,0 7,1 8,0 9,1");
    let coverage = &run.summary()["coverage"];
    assert_eq!(coverage["statements"], json!({"covered": 6, "total": 8}));
    assert_eq!(coverage["functions"], json!({"covered": 1, "total": 2}));
    assert_eq!(coverage["blocks"], 3, "the top level, and the handler around its `if`");
    assert!(run.stdout.contains("Covered 75.0% of statements"), "{run}");
}

#[tokio::test]
async fn it_can_be_turned_off() {
    let run = run(&app(LEAVES_THE_PAGE).start(), &["--no-coverage"]).await;
    assert!(
        run.summary()["coverage"].is_null() && !run.project.path("awgt-out/lcov.info").exists()
    );
}

#[tokio::test]
async fn an_inline_script_is_covered() {
    let page =
        Html("<button id=go>Go</button><script>go.onclick = () => {\ngo.title = 1 }</script>");
    let run = run(&Site::new().route("/", get(page)).start(), &[]).await;
    let lines = lines(&run);
    assert!(lines.starts_with("inline-") && lines.ends_with(".js 1,1 2,1"), "{lines}");
}

#[tokio::test]
async fn modules_that_a_bundle_evaluates_are_files() {
    let module = |code: &str, path: &str| {
        format!("eval({});", json!(format!("{code}\n//# sourceURL=webpack://shop/./{path}?")))
    };
    let bundle = module("go.onclick = () => {\nif (!go)\nalert(1) }", "src/main.js")
        + &module("window.library = 1", "node_modules/library/index.js");
    assert_eq!(lines(&run(&app(bundle).start(), &[]).await), "src/main.js 1,1 2,1 3,0");
}

#[tokio::test]
async fn istanbuls_counters_are_read_before_their_page_goes() {
    let at = |line| json!({"start": {"line": line, "column": 0}});
    let file = json!({
        "statementMap": {"0": at(10), "1": at(20), "2": at(30)}, "s": {"0": 1, "1": 0, "2": 0},
        "fnMap": {}, "f": {}, "branchMap": {}, "b": {},
    });
    let script = format!(
        "const file = {file}; window.__coverage__ = {{'/shop/src/cart.ts': file}};
         go.onclick = () => {{ file.s[1]++; location.href = '/next' }}"
    );
    assert_eq!(lines(&run(&app(script).start(), &[]).await), "/shop/src/cart.ts 10,1 20,1 30,0");
}

#[tokio::test]
async fn the_servers_highest_count_is_kept_and_its_address_is_not() {
    let asked = Arc::new(AtomicU64::new(0));
    let count = get(async move || match asked.fetch_add(1, Ordering::Relaxed) {
        0 | 1 => "100\r\n",
        2 => "\u{feff}{\"Count\": 140}",
        3 => "restarting",
        _ => "7",
    });
    let server = app(LEAVES_THE_PAGE).route("/count", count).start();
    let address = server.url("/count?key=hunter2-hunter2");
    let run = run(&server, &["--strategy=random", "--coverage-url", address.as_str()]).await;

    assert_eq!(run.summary()["coverage"]["server"], 140);
    assert!(!run.project.read("awgt-out/journal.jsonl").contains("hunter2"));
}

#[tokio::test]
async fn an_address_that_gives_no_count_is_refused_at_the_start() {
    let server = app("").start();
    for (path, cause) in [("/?key=hunter2", "no count"), ("/missing", "404")] {
        let run = explore(&server, "/", &["--coverage-url", server.url(path).as_str()]).await;
        run.assert_error(&[cause, "must answer a GET with a number"]);
        assert!(!run.stderr.contains("hunter2") && !run.project.path("awgt-out").exists());
    }
}
