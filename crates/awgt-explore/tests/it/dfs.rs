//! What marks Crawljax's crawl.

use awgt_dom::Outline;
use awgt_explore::{Dfs, Explorer, Options};
use awgt_run::Ending;
use awgt_state::{Abstraction, StateId};
use awgt_testkit::Turn;

use crate::support::{explore_by, links, run, shop, writing};

fn tree(turn: &mut Turn) -> String {
    links(match turn.url.path() {
        "/" => &["fruit", "nuts"],
        "/fruit" => &["apple", "pear"],
        "/nuts" => &["pecan"],
        _ => &[],
    })
}

#[test]
fn goes_deep_backtracks_from_the_start_and_starts_again() {
    let run = explore_by("dfs", 0, 18, tree);
    let crawl = ["/", "/fruit", "/apple", "/", "/nuts", "/pecan", "/", "/fruit", "/pear"];
    assert_eq!(run.log[..18], [crawl, crawl].concat());
    assert_eq!(run.ending, Ending::ActionLimit);
}

#[test]
fn backtracks_by_the_shortest_known_path() {
    let run = explore_by("dfs", 0, 12, |turn| match turn.url.path() {
        "/" => links(&["long", "hub?short"]),
        "/long" => links(&["way"]),
        "/way" => links(&["hub"]),
        "/hub" => links(&["first", "second", "third"]),
        _ => links(&[]),
    });
    assert_eq!(run.log[run.first("/second") + 1..=run.first("/third")], ["/", "/hub", "/third"]);
}

#[test]
fn uses_every_row_and_the_navigation_once_a_crawl() {
    let run = explore_by("dfs", 0, 75, shop);
    let crawl = run.log.split(|entry| entry == "/orders").nth(1).unwrap();
    let count = |start| crawl.iter().filter(|entry| entry.starts_with(start)).count();
    assert_eq!((count("View-"), count("help"), count("/notes")), (50, 1, 1), "{crawl:?}");
}

#[test]
fn gives_up_a_state_that_it_cannot_get_back_to() {
    let run = explore_by("dfs", 0, 12, |turn| match turn.url.path() {
        "/" => links(&["offer", "shelf"]),
        "/offer" if turn.data.insert("shown".into(), String::new()).is_none() => {
            links(&["accept", "decline"])
        }
        "/offer" => "<p>Expired</p>".into(),
        "/shelf" => links(&["book", "lamp"]),
        _ => links(&[]),
    });
    let rest = &run.log[run.first("/book") + 1..=run.first("/lamp")];
    assert_eq!(rest, ["/", "/offer", "/", "/shelf", "/lamp"]);
}

#[test]
fn finds_its_way_though_the_start_page_has_changed() {
    let run = explore_by("dfs", 0, 6, |turn| {
        let is_known = turn.data.insert("visited".into(), String::new()).is_some();
        match turn.url.path() {
            "/" if is_known => links(&["fruit"]) + "<p>Welcome back</p>",
            "/" => links(&["fruit"]),
            _ => tree(turn),
        }
    });
    assert_eq!(run.log[..6], ["/", "/fruit", "/apple", "/", "/fruit", "/pear"]);
}

struct OneState;

impl Abstraction for OneState {
    fn name(&self) -> &'static str {
        "one"
    }

    fn state_of(&mut self, _: &Outline) -> StateId {
        StateId(0)
    }
}

#[test]
fn explores_no_page_that_the_abstraction_takes_for_a_known_one() {
    let explorer = Explorer::new(Options { max_actions: Some(20), ..writing() });
    let explorer = explorer.strategy(Box::new(Dfs::default())).abstraction(Box::new(OneState));
    let run = run(explorer, None, tree);
    assert!(run.seen("/fruit").len() > 1 && run.seen("/apple").is_empty(), "{:?}", run.log);
}
