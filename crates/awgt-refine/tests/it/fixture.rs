//! A small project, and a server that replies from a script.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use awgt_graph::{Edge, Graph, Source};
use awgt_llm::{Client, Config};
use awgt_refine::{RefineError, Refined, refine};
use awgt_testkit::{Server, Site};
use axum::routing::{MethodRouter, post};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const NAV: &str = r#"<template>
  <el-button v-if="user.isAdmin" id="staff" @click="staff">Manage
    staff</el-button>
  <a class="help" @click="help">Help {{ topic }}</a>
</template>
<script>
const inScript = 1;
</script>
<style>.in-style {}</style>
"#;
pub(crate) const STAFF: &str = r#"button:has-text("Manage staff")"#;

pub(crate) fn project() -> TempDir {
    let folder = tempfile::tempdir().expect("a folder");
    fs_err::write(folder.path().join("Nav.vue"), NAV).expect("a file");
    folder
}

/// The button from two pages, and the link from one.
pub(crate) fn edges() -> Vec<Edge> {
    vec![
        Edge::click("/", "/staff", "button", Source::new("Nav.vue", 2)),
        Edge::click("/", "/help", "a.help", Source::new("Nav.vue", 4)),
        Edge::click("/help", "/staff", "button", Source::new("Nav.vue", 2)),
    ]
}

/// Says one reply for each request, and repeats the last.
pub(crate) fn scripted(replies: &[String]) -> Server {
    let (replies, said) = (replies.to_vec(), Arc::new(AtomicUsize::new(0)));
    serve(post(async move || {
        let reply = &replies[said.fetch_add(1, Ordering::SeqCst).min(replies.len() - 1)];
        json!({"choices": [{"message": {"content": reply}}]}).to_string()
    }))
}

pub(crate) fn serve(handler: MethodRouter) -> Server {
    Site::new().route("/v1/chat/completions", handler).start()
}

/// A reply with these selectors, for the elements from 1 on.
pub(crate) fn reply(selectors: &[&str]) -> String {
    let answer = |(id, selector)| json!({"id": id, "selector": selector, "condition": null});
    json!({"elements": (1..).zip(selectors).map(answer).collect::<Vec<_>>()}).to_string()
}

pub(crate) fn config(server: &Server) -> Config {
    Config::new("tiny", server.url("/v1"))
}

pub(crate) async fn refine_in(
    root: &Path,
    edges: Vec<Edge>,
    config: Config,
) -> Result<Refined, RefineError> {
    refine(Graph { edges, ..Graph::default() }, root, &Client::new(config)?).await
}

pub(crate) async fn refined(edges: Vec<Edge>, server: &Server) -> Refined {
    refine_in(project().path(), edges, config(server)).await.expect("a refined graph")
}

/// The text of one message of one request.
pub(crate) fn message(server: &Server, request: usize, message: usize) -> String {
    let body: Value = serde_json::from_str(&server.requests()[request].body).expect("JSON");
    body["messages"][message]["content"].as_str().expect("a text").to_owned()
}

pub(crate) fn data(server: &Server, request: usize) -> Value {
    serde_json::from_str(&message(server, request, 1)).expect("JSON")
}
