use awgt_graph::{Branch, Edge, EdgeKind, Graph, Source};
use awgt_normalize::{Options, normalize};

use crate::{click, normalized};

fn when(condition: &str, edge: Edge) -> Edge {
    Edge { condition: Some(condition.to_owned()), ..edge }
}

/// What is left of these selectors for one move.
fn survivors(selectors: &[&str]) -> Vec<String> {
    let edges: Vec<_> = selectors.iter().map(|selector| click("/a", "/b", selector)).collect();
    normalized(edges).into_iter().map(|edge| edge.selector).collect()
}

#[test]
fn a_router_link_is_an_anchor_but_text_is_left_alone() {
    let selector = r#"nav > router-link:has-text("a  router-link here")"#;
    assert_eq!(survivors(&[selector]), [r#"nav > a:has-text("a  router-link here")"#]);
    assert_eq!(survivors(&["router-link-like.x"]), ["router-link-like.x"]);
}

#[test]
fn a_submenu_gets_its_title_if_that_is_known() {
    let via = vec![r#".el-sub-menu__title:has-text("My pets")"#.to_owned()];
    let edges = normalized([Edge { via, ..click("/a", "/b", ".el-sub-menu .el-menu-item") }]);
    assert_eq!(edges[0].selector, r#".el-sub-menu:has-text("My pets") .el-menu-item"#);
    assert_eq!(survivors(&[".el-submenu .el-menu-item"]), [".el-submenu .el-menu-item"]);
}

#[test]
fn conditions_get_one_spelling() {
    for (written, standard) in [
        ("( this.admin\n  and !this.busy )", Some("admin && !busy")),
        ("(a) || (b)", Some("(a) || (b)")),
        ("name === 'this.  and  that'", Some("name === 'this.  and  that'")),
        ("_this.x && a.this.y", Some("_this.x && a.this.y")),
        (" true ", None),
        ("", None),
    ] {
        let edges = normalized([when(written, click("/a", "/b", "a"))]);
        assert_eq!(edges[0].condition.as_deref(), standard, "{written}");
    }
}

#[test]
fn identical_edges_merge_under_either_condition() {
    let edge = || click("/a", "/b", ".go");
    let both = normalized([when("x", edge()), when("y", edge()), when("x", edge())]);
    assert_eq!(both, [when("x || y", edge())]);
    assert_eq!(normalized([when("x", edge()), edge()]), [edge()]);
    assert_eq!(normalized([when("CROSS_ROLE: x -> y", edge()), when("y", edge())]).len(), 1);
}

#[test]
fn the_same_selector_in_another_file_is_another_element() {
    let elsewhere = Edge { source: Source::new("Footer.vue", 1), ..click("/a", "/b", "a") };
    assert_eq!(normalized([click("/a", "/b", "a"), elsewhere]).len(), 2);
}

#[test]
fn a_generic_selector_gives_way_to_a_specific_one() {
    assert_eq!(survivors(&["button", ".save", "-"]), [".save"]);
    assert_eq!(survivors(&["button", "a"]), ["button", "a"]);
}

#[test]
fn the_most_stable_of_each_kind_of_control_stay() {
    let (add, edit) = (r#".button:has-text("Add")"#, r#".button:has-text("Edit")"#);
    assert_eq!(survivors(&[".button", add, edit, ".card"]), [add, edit, ".card"]);
}

#[test]
fn a_move_prefers_no_submenu_prefix_and_a_self_loop_prefers_one() {
    let item = r#".el-menu-item:has-text("Cats")"#;
    assert_eq!(survivors(&[&format!(".el-submenu {item}"), item]), [item]);

    let title = r#".el-submenu__title:has-text("Pets")"#;
    let prefixed = click("/a", "/a", &format!(".el-submenu > {title}"));
    assert_eq!(normalized([click("/a", "/a", title), prefixed.clone()]), [prefixed]);
}

#[test]
fn nesting_and_catch_all_redirects_are_no_edges() {
    let unaided = |from, event: &str| Edge {
        event: event.to_owned(),
        kind: EdgeKind::Redirect,
        ..click(from, "/b", Edge::NO_ELEMENT)
    };
    let edges = ["/*", "*", "/:rest(.*)*", "/old"].map(|from| unaided(from, "redirect"));
    assert_eq!(normalized(edges), [unaided("/old", "redirect")]);
    assert_eq!(normalized([unaided("/a", Edge::STRUCTURAL)]), []);
}

#[test]
fn only_self_loops_that_open_a_menu_stay() {
    let item = Edge { via: vec![".avatar".to_owned()], ..click("/a", "/b", ".item") };
    let loops = [".avatar", ".el-dropdown", ".el-dropdown-menu__item", ".logo"];
    let mut edges = loops.map(|selector| click("/a", "/a", selector)).to_vec();
    edges.push(item);
    let left: Vec<_> = normalized(edges).into_iter().map(|edge| edge.selector).collect();
    assert_eq!(left, [".avatar", ".el-dropdown", ".item"]);
}

#[test]
fn edges_between_branches_are_marked_and_dropped_on_request() {
    let menu = [("/users", 0), ("/profile", 0), ("/orders", 1), ("/profile", 1)];
    let entries = |from| {
        menu.map(|(to, arm)| {
            let entry = when(if arm == 0 { "admin" } else { "!admin" }, click(from, to, "li"));
            Edge { branch: Some(Branch { group: 9, arm }), ..entry }
        })
    };
    let edges = ["/users", "/orders", "/profile", "/help"].map(entries).concat();
    let graph = Graph { edges, ..Graph::default() };

    let marked = normalize(graph.clone(), Options::default());
    let marks = marked.edges.iter().filter_map(|edge| {
        Some((&*edge.from, &*edge.to, edge.condition.as_ref()?.strip_prefix("CROSS_ROLE: ")?))
    });
    assert_eq!(
        marks.collect::<Vec<_>>(),
        [("/users", "/orders", "admin -> !admin"), ("/orders", "/users", "!admin -> admin")]
    );

    let dropping = Options { drop_cross_group: true };
    let dropped = normalize(graph, dropping);
    assert_eq!(dropped.edges.len(), marked.edges.len() - 2);
    assert_eq!(normalize(marked, dropping), dropped);
}
