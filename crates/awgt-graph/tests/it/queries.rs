use awgt_graph::{EdgeKind, Graph, Redirect, Score};

use crate::graph;

fn stops(graph: &Graph, from: &str, to: &str) -> Option<Vec<String>> {
    Some(graph.shortest_path(from, to)?.iter().map(|edge| edge.to.clone()).collect())
}

#[test]
fn the_shortest_path_counts_submenus_and_takes_no_guard() {
    let mut graph = graph(&["/a", "/b", "/c", "/d"], &[("/a", "/c"), ("/a", "/b"), ("/b", "/c")]);
    assert_eq!(stops(&graph, "/a", "/c").unwrap(), ["/c"]);
    graph.edges[0].via = vec![".menu".into(), ".submenu".into()];
    assert_eq!(stops(&graph, "/a", "/c").unwrap(), ["/b", "/c"]);
    graph.edges[1].kind = EdgeKind::Guard;
    assert_eq!(stops(&graph, "/a", "/b"), None);
    assert_eq!(stops(&graph, "/d", "/d"), Some(Vec::new()));
    assert_eq!(stops(&graph, "/nowhere", "/a"), None);
}

#[test]
fn a_page_is_found_by_its_alias_and_through_a_redirect() {
    let mut graph = graph(&["/home", "/pets/:id"], &[]);
    graph.pages[1].aliases.push("/animals/:id".into());
    graph.redirects.push(Redirect { from: "/".into(), to: vec!["/home".into()] });
    let at = |path| graph.page_at(path).map(|page| page.path.as_str());
    assert_eq!(["/animals/7", "/", "/x"].map(at), [Some("/pets/:id"), Some("/home"), None]);
}

#[test]
fn neither_a_self_loop_nor_a_step_back_leads_to_a_page() {
    let links = [("/", "/back"), ("/", "/linked"), ("/loop", "/loop")];
    let mut graph = graph(&["/", "/linked", "/back", "/loop", "/404"], &links);
    graph.edges[0].kind = EdgeKind::Back;
    graph.redirects.push(Redirect { from: "/:rest(.*)".into(), to: vec!["/404".into()] });
    let paths: Vec<_> = graph.unreachable_pages().iter().map(|page| &page.path).collect();
    assert_eq!(paths, ["/back", "/loop"]);
}

#[test]
fn a_comparison_counts_distinct_pairs() {
    let truth =
        graph(&["/a", "/b", "/c"], &[("/a", "/b"), ("/b", "/a"), ("/b", "/c"), ("/c", "/a")]);
    let links = [("/a", "/b"), ("/a", "/b"), ("/a", "/a"), ("/a", "/d")];
    let comparison = graph(&["/a", "/b", "/d"], &links).compare(&truth);

    assert_eq!(comparison.pairs, Score { precision: 0.5, recall: 0.25, f1: 1.0 / 3.0 });
    assert_eq!(comparison.edit_distance, 4);
    assert_eq!([comparison.added_pages, comparison.removed_pages], [["/d"], ["/c"]]);
    assert_eq!(comparison.added_edges[0].to, "/d");
}

#[test]
fn a_link_that_moves_to_another_file_changes_only_the_triggers() {
    let before = graph(&[], &[("/a", "/b")]);
    let mut after = before.clone();
    after.edges[0].source.file = "Other.vue".into();
    let comparison = after.compare(&before);
    assert_eq!(comparison.pairs, Score { precision: 1.0, recall: 1.0, f1: 1.0 });
    assert_eq!(comparison.triggers, Score { precision: 0.0, recall: 0.0, f1: 0.0 });
}
