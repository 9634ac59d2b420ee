//! `awgt study`, on the demo and on an app that it starts itself.

use std::net::TcpStream;

use serde_json::Value;

use crate::interruptions::{eventually, signal};
use crate::support::Project;

/// Two pages that lead to each other for ever. It notes its port when a page is asked for.
const APP: &str = r"
    const port = process.argv[2];
    require('http').createServer((request, response) => {
        require('fs').writeFileSync('port', port);
        response.setHeader('content-type', 'text/html');
        response.end('<h1>Shop</h1><a href=/>Home</a> <a href=/about>About</a>');
    }).listen(port, '127.0.0.1');";

fn project_with_app() -> Project {
    let project = Project::new();
    project.write("plans/app.cjs", APP);
    project.write(
        "plans/shop.toml",
        r#"
        strategies = ["random"]
        seeds = 1
        time = "5m"
        [apps.shop]
        url = "http://127.0.0.1:{port}/"
        start = "node app.cjs {port} & wait"
        stop = "touch stopped"
        reset = "touch was-reset"
        "#,
    );
    project
}

#[tokio::test]
async fn the_bundled_plan_runs_from_any_folder_and_prints_json() {
    let project = Project::new();
    project.write("awgt.toml", "out = 'not-for-studies'");
    let arguments = ["study", "demo", "--seeds=1", "--max-actions=3", "--format=json"];
    let run = project.run(&arguments).await;

    let results: Value = serde_json::from_str(&run.assert_code(0).stdout).unwrap();
    assert_eq!(results["format"], 1);
    assert_eq!(results["arms"], serde_json::json!(["frontier", "random", "dfs", "curiosity"]));
    for cell in results["cells"].as_array().unwrap() {
        assert_eq!((&cell["status"], &cell["actions"]), (&"done".into(), &3.into()), "{run}");
        assert!(cell["values"]["states"].as_u64() > Some(0), "{run}");
        assert!(cell["values"]["statements"].as_u64() > Some(0), "{run}");
    }
    assert!(project.read("awgt-study-demo/report.html").contains("Statements (%)"));

    let again = project.run(&arguments).await;
    assert!(again.stderr.starts_with("0 of 4 cells to run"), "{again}");
    assert_eq!(again.stdout, run.stdout);
}

#[tokio::test]
async fn an_interrupted_or_killed_study_ends_its_app_and_resumes() {
    for name in ["INT", "KILL"] {
        let project = project_with_app();
        let child = project.command(&["study", "plans/shop.toml"]).spawn().unwrap();
        let port = || std::fs::read_to_string(project.path("plans/port")).ok()?.parse::<u16>().ok();
        eventually("a page of the app", || port().is_some()).await;
        signal(name, &[child.id().unwrap()]);

        let run = project.finish(child).await;
        eventually("`stop`", || project.path("plans/stopped").exists()).await;
        let is_gone = |port| TcpStream::connect(("127.0.0.1", port)).is_err();
        eventually("the app's end", || port().is_none_or(is_gone)).await;
        assert!(project.path("plans/was-reset").exists());
        if name == "INT" {
            assert!(run.assert_code(2).stderr.contains("run the same command again"), "{run}");
        }

        let resumed = project.run(&["study", "plans/shop.toml", "--max-actions=2"]).await;
        assert!(resumed.assert_code(0).stderr.contains("1/1 shop, random, seed 1: 2 actions"));
    }
}

#[tokio::test]
async fn a_mistake_in_a_flag_is_refused_before_any_app_starts() {
    for (strategy, line, words) in [
        ("'frontir'", "", ["line 1", "frontier, random"]),
        ("'random'\nabstractions = ['dom']", "", ["line 2", "structure"]),
        ("'random'", "alow-writes = true", ["line 6", "allow-writes, allow-request"]),
        ("'random'", "allow-writes = 'yes'", ["line 6", "--allow-writes"]),
        ("'random'", "user = 'ann'\npassword-env = 'UNSET'", ["line 3", "UNSET is not set"]),
        ("'random'", "storage-state = 'none.json'", ["line 3", "none.json"]),
        ("'random'", "reset = 'true'\nworkers = 2", ["line 3", "--workers"]),
        ("'graph'", "", ["line 3", "--source"]),
    ] {
        let project = Project::new();
        let app = "[apps.shop]\nurl = 'http://127.0.0.1:{port}'\nstart = 'touch started'";
        project.write("plan.toml", &format!("strategies = {strategy}\ntime = 5\n{app}\n{line}"));

        project.run(&["study", "plan.toml"]).await.assert_error(&words);
        assert_eq!(project.files(), [project.path("plan.toml")]);
    }
    Project::new().run(&["study", "none.toml"]).await.assert_error(&["no file none.toml"]);
}
