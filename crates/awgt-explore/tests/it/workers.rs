//! Several tabs on one frontier.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use awgt_explore::Options;
use awgt_run::{Ending, Status};
use awgt_testkit::Turn;

use crate::support::{explore, links, reading};

const ROOMS: [&str; 6] = ["attic", "cellar", "garden", "hall", "kitchen", "study"];

fn three() -> Options {
    Options { workers: NonZeroUsize::new(3).expect("more than none"), ..reading() }
}

/// Each room has a button of its own, which leads to a cupboard. The hall's throws as it opens.
fn house(turn: &mut Turn) -> String {
    if turn.target.starts_with("look-") {
        turn.go(&format!("{}/cupboard", turn.url.path()));
    }
    match turn.url.path().trim_start_matches('/') {
        "" => links(&ROOMS),
        room if ROOMS.contains(&room) => {
            format!("<button id=look-{room}>Look in the {room}</button>")
        }
        cupboard => {
            if cupboard == "hall/cupboard" {
                turn.throw("TypeError: the door is stuck");
            }
            "<h1>Empty</h1>".into()
        }
    }
}

#[test]
fn they_reach_what_one_does_and_share_the_work() {
    let (alone, together) = (explore(reading(), house), explore(three(), house));
    assert_eq!(together.ending, Ending::Exhausted);
    let pages =
        |run: &crate::support::Run| run.summary.pages.iter().cloned().collect::<BTreeSet<_>>();
    assert_eq!((pages(&together).len(), pages(&together)), (13, pages(&alone)));
    // Once in each of two rounds, and not once for each tab.
    assert_eq!(together.seen("look-garden").len(), 2, "{:?}", together.log);
    assert!(together.seen("/").iter().take(5).filter(|path| **path == "/").count() >= 3);
}

#[test]
fn a_failure_is_confirmed_once() {
    let failures = explore(three(), house).summary.failures;
    assert_eq!(
        failures.iter().map(|failure| failure.status).collect::<Vec<_>>(),
        [Status::Confirmed]
    );
}

#[test]
fn the_action_limit_is_for_all_together() {
    let run = explore(Options { max_actions: Some(7), ..three() }, house);
    assert_eq!((run.ending, run.summary.actions), (Ending::ActionLimit, 7));
}
