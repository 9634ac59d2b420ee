//! `awgt graph`.

use awgt_testkit::Site;
use axum::Json;
use axum::http::StatusCode;
use axum::routing::post;
use serde_json::{Value, json};

use crate::support::{Outcome, Project};

const MAIN: &str = "\
import { createApp } from 'vue'
import App from './App.vue'
import router from './router'
createApp(App).use(router).mount('#app')
";
const ROUTER: &str = "\
import { createRouter, createWebHistory } from 'vue-router'
const routes = [
  { path: '/', component: () => import('./Home.vue') },
  { path: '/pets', component: () => import('./Pets.vue') },
  { path: '/attic', component: () => import('./Pets.vue') },
]
export default createRouter({ history: createWebHistory(), routes })
";
const HOME: &str = r#"<template>
  <router-link to="/pets">Pets</router-link>
  <router-link to="/vets">Vets</router-link>
</template>
"#;

/// A project with a Vue app in `app`.
fn project() -> Project {
    let project = Project::new();
    for (file, text) in [
        ("package.json", r#"{ "dependencies": { "vue": "^3.4.0", "vue-router": "^4.3.0" } }"#),
        ("src/main.js", MAIN),
        ("src/router.js", ROUTER),
        ("src/App.vue", "<template><router-view /></template>"),
        ("src/Home.vue", HOME),
        ("src/Pets.vue", "<template><h1>Pets</h1></template>"),
    ] {
        project.write(&format!("app/{file}"), text);
    }
    project
}

async fn graph(project: &Project, arguments: &str) -> Outcome {
    project.run(&format!("graph {arguments}").split_whitespace().collect::<Vec<_>>()).await
}

#[track_caller]
fn json_of(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.assert_code(0).stdout).unwrap()
}

#[track_caller]
fn assert_prints(outcome: &Outcome, parts: &[&str]) {
    for part in parts {
        assert!(outcome.assert_code(0).stdout.contains(part), "no {part:?}{outcome}");
    }
}

fn saved_edge(to: &str, condition: Option<&str>) -> Value {
    json!({
        "from": "/", "to": to, "selector": "a", "event": "click", "condition": condition,
        "kind": "action", "source": { "file": "Menu.vue", "line": 1 },
    })
}

#[tokio::test]
async fn the_report_names_dead_links_and_pages_that_nothing_leads_to() {
    assert_prints(
        &graph(&project(), "app").await,
        &[
            "Links that match no route (1)\n  src/Home.vue:3  /vets\n",
            "Pages that nothing leads to (1)\n  src/router.js:5  /attic\n",
            "3 pages, 1 edge: 1 pair joined by 1 element\n",
        ],
    );
}

#[tokio::test]
async fn a_broken_file_is_named_and_the_rest_is_read() {
    let project = project();
    project.write("app/src/Pets.vue", "<template><p /></template>\n<script>\nlet = = 1\n</script>");
    assert_prints(&graph(&project, "app").await, &["Not read", "src/Pets.vue:3", "1 pair"]);
    let saved = graph(&project, "app --format json").await;
    assert!(saved.stderr.contains("not read"), "{saved}");
}

#[tokio::test]
async fn a_saved_graph_gives_the_same_output_as_its_source() {
    let project = project();
    let saved = graph(&project, "app --format json").await;
    let (document, source) = (json_of(&saved), json!({ "file": "src/Home.vue", "line": 2 }));
    assert_eq!((&document["format"], &document["edges"][0]["source"]), (&json!(1), &source));

    project.write("graph.json", &format!("\u{feff}{}", saved.stdout));
    for (format, start) in
        [("text", "Page"), ("json", "{"), ("dot", "digraph"), ("mermaid", "flowchart")]
    {
        let from_source = graph(&project, &format!("app --format {format}")).await;
        let from_file = graph(&project, &format!("graph.json --format {format}")).await;
        assert!(from_source.stdout.starts_with(start), "{from_source}");
        assert_eq!(from_file.stdout, from_source.stdout);
    }
}

#[tokio::test]
async fn a_comparison_shows_what_changed() {
    let project = project();
    project.write("old.json", &graph(&project, "app --format json").await.stdout);
    assert_prints(&graph(&project, "app --compare old.json").await, &["No page, pair or trigger"]);

    project.write("app/src/Home.vue", &HOME.replace("/vets", "/attic"));
    let report = graph(&project, "app --compare old.json").await;
    assert_prints(&report, &["+ / → /attic  src/Home.vue:3", "Graph edit distance: 1"]);
    let changes = json_of(&graph(&project, "app --compare old.json --format json").await);
    assert_eq!((&changes["format"], &changes["pairs"]["precision"]), (&json!(1), &json!(0.5)));
}

#[tokio::test]
async fn edges_between_roles_are_dropped_by_a_flag_or_the_config_file() {
    let project = Project::new();
    let edges = [saved_edge("/a", None), saved_edge("/b", Some("CROSS_ROLE: vet -> admin"))];
    project.write("g.json", &json!({ "format": 1, "pages": [], "edges": edges }).to_string());
    let count = |outcome: Outcome| json_of(&outcome)["edges"].as_array().unwrap().len();

    assert_eq!(count(graph(&project, "g.json --format json").await), 2);
    assert_eq!(count(graph(&project, "g.json --format json --drop-cross-group").await), 1);
    project.write("awgt.toml", "url = 'localhost:3000'\nformat = 'json'\ndrop-cross-group = true");
    assert_eq!(count(graph(&project, "g.json").await), 1);
}

#[tokio::test]
async fn an_apps_text_cannot_steer_the_terminal() {
    let (project, path) = (Project::new(), "/\u{1b}[2J\u{9b}\u{202e}");
    let saved =
        json!({ "format": 1, "pages": [{ "path": path }], "edges": [saved_edge(path, None)] });
    project.write("g.json", &saved.to_string());
    project.write("empty.json", r#"{ "format": 1, "pages": [], "edges": [] }"#);
    for flags in ["", "--format json", "--format dot", "--format mermaid", "--compare empty.json"] {
        let outcome = graph(&project, &format!("g.json {flags}")).await;
        assert_prints(&outcome, &["2J"]);
        assert!(!outcome.stdout.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{flags}");
    }
}

#[tokio::test]
async fn bad_input_gets_one_line() {
    let project = project();
    project.write("notes/readme.txt", "Nothing here");
    project.write("newer.json", r#"{ "format": 2 }"#);
    for (arguments, words) in [
        ("missing", &["missing does not exist"][..]),
        ("notes", &["notes", "router"]),
        ("app/package.json", &["package.json", "not a saved graph"]),
        ("newer.json", &["format 2", "update awgt"]),
        ("app --compare missing.json", &["missing.json does not exist"]),
        ("app --compare app --format dot", &["--compare", "text or json"]),
    ] {
        graph(&project, arguments).await.assert_error(words);
    }
    project.run(&["demo", "--format", "dot"]).await.assert_error(&["only `awgt graph`"]);
}

#[tokio::test]
async fn a_model_is_asked_only_under_its_flag_and_its_usage_comes_last() {
    let reply = json!({
        "id": "1", "object": "chat.completion", "created": 0, "model": "m",
        "choices": [{
            "index": 0, "finish_reason": "stop",
            "message": { "role": "assistant", "content": r#"{ "elements": [] }"# },
        }],
        "usage": { "prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 12 },
    });
    let server = Site::new().route("/v1/chat/completions", post(Json(reply))).start();
    let project = project();
    let flags = format!("app --format json --llm-no-cache --llm-url {}", server.url("/v1"));

    let without = graph(&project, &flags).await;
    assert_eq!(server.count("POST"), 0);
    let with = graph(&project, &format!("{flags} --llm m")).await;
    assert_eq!(json_of(&with), json_of(&without));
    assert!(with.stderr.lines().last().unwrap().contains("3 requests, 30 tokens in"), "{with}");
}

#[tokio::test]
async fn a_model_that_refuses_the_key_is_an_error() {
    let server = Site::new().route("/v1/chat/completions", post(StatusCode::UNAUTHORIZED)).start();
    let flags = format!("app --llm m --llm-no-cache --llm-url {}", server.url("/v1"));
    let outcome = graph(&project(), &flags).await;
    assert!(outcome.assert_code(2).stdout.is_empty(), "{outcome}");
    assert!(outcome.stderr.contains("key") && server.saw("POST"), "{outcome}");
}
