use awgt_graph::{Branch, Edge, EdgeKind, Source};
use serde_json::json;

use crate::fixture::*;

#[tokio::test]
async fn each_element_is_asked_about_once_with_its_template() {
    let server = scripted(&[reply(&["button", "a.help"])]);
    let mut edges = edges();
    let redirect = Edge::click("/old", "/", Edge::NO_ELEMENT, Source::new("router.js", 1));
    edges.push(Edge { kind: EdgeKind::Redirect, ..redirect });
    let outcome = refined(edges, &server).await.outcome;

    assert_eq!((outcome.asked, outcome.changed, outcome.fell_back), (3, 0, 0));
    assert_eq!(server.requests().len(), 1);
    let data = data(&server, 0);
    let elements = json!([
        {"id": 1, "line": 2, "event": "click", "to": ["/staff"], "selector": "button"},
        {"id": 2, "line": 4, "event": "click", "to": ["/help"], "selector": "a.help"},
    ]);
    assert_eq!(data["elements"], elements);
    assert!(data["source"].as_str().unwrap().ends_with("{{ topic }}</a>\n5| </template>\n"));
    assert!(!message(&server, 0, 0).contains("isAdmin"));
}

#[tokio::test]
async fn the_script_goes_along_where_it_builds_a_menu() {
    let server = scripted(&[reply(&["button", "a.help"])]);
    let mut edges = edges();
    edges[0].branch = Some(Branch { group: 7, arm: 0 });
    refined(edges, &server).await;

    let source = data(&server, 0)["source"].to_string();
    assert!(source.contains("7| const inScript") && !source.contains("in-style"));
}

#[tokio::test]
async fn a_bom_and_crlf_make_no_difference() {
    let (server, project) = (scripted(&[reply(&[STAFF, "a.help"])]), project());
    refined(edges(), &server).await;
    let windows = format!("\u{feff}{}", NAV.replace('\n', "\r\n"));
    fs_err::write(project.path().join("Nav.vue"), windows).unwrap();
    refine_in(project.path(), edges(), config(&server)).await.unwrap();

    assert_eq!(server.requests().len(), 2);
    assert_eq!(data(&server, 0), data(&server, 1));
}

#[tokio::test]
async fn a_large_file_goes_in_batches_of_thirty_with_the_lines_around_them() {
    let (server, project) = (scripted(&[reply(&["a"; 30])]), project());
    fs_err::write(project.path().join("Big.vue"), "<a>A link</a>\n".repeat(9000)).unwrap();
    let edges = (4000..4061).map(|line| Edge::click("/", "/a", "a", Source::new("Big.vue", line)));
    let refined = refine_in(project.path(), edges.collect(), config(&server)).await.unwrap();

    assert_eq!((refined.outcome.asked, refined.outcome.fell_back), (61, 0));
    let size = |request| data(&server, request)["elements"].as_array().unwrap().len();
    let mut sizes: Vec<_> = (0..server.requests().len()).map(size).collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [1, 30, 30]);
    let data = data(&server, 0);
    let source = data["source"].as_str().unwrap();
    assert!(source.len() <= 24_000 && source.contains("\n4030| "));
}

#[tokio::test]
async fn only_source_files_in_the_project_are_sent() {
    let (server, outside) = (scripted(&[reply(&["a"])]), project());
    let (root, secret) = (outside.path().join("app"), outside.path().join("Nav.vue"));
    fs_err::create_dir(&root).unwrap();
    fs_err::write(root.join(".env"), "TOKEN=1").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, root.join("Link.vue")).unwrap();

    let files = ["../Nav.vue", secret.to_str().unwrap(), "Link.vue", ".env", "Gone.vue"];
    let edges = files.map(|file| Edge::click("/", "/a", "a", Source::new(file, 1)));
    let refined = refine_in(&root, edges.to_vec(), config(&server)).await.unwrap();

    assert_eq!(refined.outcome.fell_back, files.len());
    assert!(server.requests().is_empty());
}
