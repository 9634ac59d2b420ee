//! Apps in strings. A line `//- PATH` starts a file.

use std::fs;

use awgt_graph::{Edge, EdgeKind, Graph};
use tempfile::TempDir;

/// An app with four pages. A fixture adds `Home.vue`, and may replace any of these files.
const APP: &str = r#"
//- package.json
{ "dependencies": { "vue": "^3.5.0", "vue-router": "^4.5.0", "element-plus": "^2.9.0" } }
//- src/main.js
import { createApp } from 'vue'
import App from './App.vue'
import router from './router'
import './setup'
createApp(App).use(router).mount('#app')
//- src/setup.js
//- src/App.vue
<template><router-view /></template>
//- src/router.js
import { createRouter, createWebHashHistory } from 'vue-router'
import routes from './routes'
export default createRouter({ history: createWebHashHistory(), routes })
//- src/routes.js
import Page from './Page.vue'
export default [
  { path: '/', component: () => import('@/Home.vue') },
  { path: '/a', name: 'first', component: Page, meta: { title: 'A' } },
  { path: '/b', name: 'second', component: Page, meta: { title: 'B', bare: true } },
  { path: '/user/:id(\\d+)', name: 'user', component: Page },
]
//- src/Page.vue
<template><p /></template>
"#;

pub(crate) fn write(fixture: &str) -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for file in fixture.split("//- ").skip(1) {
        let (name, text) = file.split_once('\n').unwrap_or((file, ""));
        let path = folder.path().join(name.trim());
        fs::create_dir_all(path.parent().expect("a file in a folder")).expect("a new folder");
        fs::write(path, text).expect("a new file");
    }
    folder
}

/// The usual app, with these files.
pub(crate) fn write_app(files: &str) -> TempDir {
    write(&format!("{APP}{files}"))
}

pub(crate) fn graph(files: &str) -> Graph {
    awgt_extract::extract(write_app(files).path()).expect("a graph")
}

/// The usual app, with this as `Home.vue`. More files may follow it.
pub(crate) fn home(component: &str) -> Graph {
    graph(&format!("//- src/Home.vue\n{component}"))
}

pub(crate) fn transitions(graph: &Graph) -> impl Iterator<Item = &Edge> {
    graph.edges.iter().filter(|edge| edge.is_transition())
}

/// Each `from>to` of a kind, sorted, on one line.
pub(crate) fn pairs(graph: &Graph, kind: EdgeKind) -> String {
    let edges =
        graph.edges.iter().filter(|it| it.kind == kind && it.from != it.to && !it.is_structural());
    let mut pairs: Vec<_> = edges.map(|edge| format!("{}>{}", edge.from, edge.to)).collect();
    pairs.sort();
    pairs.dedup();
    pairs.join(" ")
}

pub(crate) fn pages(graph: &Graph) -> String {
    let mut paths: Vec<_> = graph.pages.iter().map(|page| page.path.as_str()).collect();
    paths.sort_unstable();
    paths.join(" ")
}

/// One test for each `name: HOME => PAIRS;`, where the pairs are those that actions give.
macro_rules! cases {
    ($($name:ident: $home:expr => $pairs:expr;)*) => {$(
        #[test]
        fn $name() {
            let graph = crate::fixture::home($home);
            assert_eq!(graph.diagnostics, []);
            assert_eq!(crate::fixture::pairs(&graph, awgt_graph::EdgeKind::Action), $pairs);
        }
    )*};
}
pub(crate) use cases;
