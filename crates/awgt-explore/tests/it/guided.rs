//! Exploring with a page transition graph.

use awgt_explore::{Explorer, GraphWalk};
use awgt_graph::{Edge, Graph, Page, Source};
use awgt_run::MapEdge;
use awgt_testkit::Turn;

use crate::support::{Run, reading, run};

/// Thirty idle buttons come before the two that lead on. "History" is broken, and "Help" is not in
/// the graph.
fn app(turn: &mut Turn) -> String {
    for (button, address) in
        [("orders", "/orders"), ("first", "/orders/7"), ("help", "/help"), ("home", "/")]
    {
        if turn.clicked(button) {
            turn.go(address);
        }
    }
    let idle = |number| {
        format!("<p class=part{number}x><button id=idle>Show {}</button></p>", "x".repeat(number))
    };
    let content = match turn.url.path() {
        "/" => {
            (1..=30).map(idle).collect::<String>()
                + "<button id=orders>Orders</button><button id=history>History</button><button id=help>Help</button>"
        }
        "/orders" => "<button id=first>First</button>".to_owned(),
        _ => String::new(),
    };
    format!("<h1>Shop</h1>{content}<button id=home>Home</button>")
}

fn graph() -> Graph {
    let pages =
        ["/", "/orders", "/orders/:id", "/orders/:id/audit", "/users/:id", "/history", "/help"];
    let edges = [
        ("/", "/orders", "Orders"),
        ("/", "/history", "History"),
        ("/orders", "/orders/:id", "First"),
    ];
    let edge = |(from, to, text)| {
        Edge::click(from, to, &format!("button:has-text(\"{text}\")"), Source::default())
    };
    Graph { pages: pages.map(Page::new).into(), edges: edges.map(edge).into(), ..Graph::default() }
}

fn guided() -> Run {
    run(Explorer::new(reading()).graph(graph()), None, app)
}

#[test]
fn heads_for_new_pages_first() {
    let run = guided();
    assert!(run.first("first") < run.first("idle"), "{:?}", run.log);
}

#[test]
fn opens_a_route_with_a_parameter_that_it_has_seen_on_its_like() {
    let run = guided();
    assert_eq!(run.seen("/orders/7/audit").first(), Some(&"/orders/7/audit"));
    let routes = run.summary.routes.unwrap();
    assert_eq!((routes.reached, routes.total), (6, 7));
    assert_eq!(routes.not_reached, ["/users/:id"], "an order's id is no user's");
}

#[test]
fn the_map_says_what_came_of_each_edge() {
    let map = guided().map.unwrap();
    let from_home = map.edges.iter().filter_map(|edge| match edge {
        MapEdge::Confirmed(edge) => Some(("confirmed", &edge.from, &edge.to)),
        MapEdge::Failed(edge) => Some(("failed", &edge.from, &edge.to)),
        MapEdge::RunTime(edge) => Some(("found", &edge.from, &edge.to)),
        MapEdge::Untried(_) => None,
    });
    let from_home: Vec<_> = from_home
        .filter(|(_, from, _)| *from == "/")
        .map(|(status, _, to)| format!("{status} {to}"))
        .collect();
    assert_eq!(from_home, ["confirmed /orders", "failed /history", "found /help"]);
}

#[test]
fn the_papers_walk_uses_only_the_graphs_elements() {
    let explorer = Explorer::new(reading()).graph(graph()).strategy(Box::new(GraphWalk::default()));
    let run = run(explorer, None, app);
    assert!(run.seen("idle").is_empty() && run.seen("help").is_empty(), "{:?}", run.log);
    assert_eq!(run.summary.pages, ["/", "/orders", "/orders/:id"]);
}
