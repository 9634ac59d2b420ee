use awgt_graph::{Edge, Graph, Source};
use insta::assert_snapshot;

use crate::graph;

#[test]
fn every_kind_of_edge_is_drawn() {
    let graph = Graph::from_json(include_str!("../data/format-1.json")).unwrap();
    assert_snapshot!(graph.to_dot() + &graph.to_mermaid());
}

#[test]
fn an_apps_text_stays_text() {
    let path = "/\"];\n%%{init}%% <b>`$$\\N &lt; #35;\u{1b}";
    let mut graph = graph(&["end", path], &[("end", path)]);
    graph.edges[0].selector = r#"a:has-text("\"| x --> y fa:fa-ban")"#.into();
    assert_snapshot!(graph.to_dot() + &graph.to_mermaid());
}

fn with_menu(page_count: usize, menu_size: usize) -> Graph {
    let paths: Vec<_> = (0..page_count).map(|n| format!("/{n}")).collect();
    let paths: Vec<_> = paths.iter().map(String::as_str).collect();
    let mut graph = graph(&paths, &[]);
    for from in &paths[..menu_size] {
        let entry = |to: &&str| Edge::click(from, to, "li", Source::new("Menu.vue", 3));
        graph.edges.extend(paths[..menu_size].iter().map(entry));
    }
    graph
}

#[test]
fn a_menu_on_every_page_is_drawn_once() {
    let dot = with_menu(30, 30).to_dot();
    assert_eq!(dot.matches(" -> ").count(), 30);
    assert!(dot.contains("Menu.vue (on 30 of 30 pages)"));
}

#[test]
fn a_menu_on_some_pages_is_tied_to_them() {
    let chart = with_menu(30, 5).to_mermaid();
    assert_eq!((chart.matches(" -->").count(), chart.matches(" -.- ").count()), (5, 5));
}
