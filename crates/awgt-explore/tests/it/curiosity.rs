//! What marks WebExplor's search.

use awgt_testkit::Turn;

use crate::support::{explore_by, links};

/// One link leads to a dead end, and the other along a corridor of new pages.
fn corridor(turn: &mut Turn) -> String {
    let path = turn.url.path();
    match path {
        "/" => links(&["wall", "door"]),
        _ if path.starts_with("/door") && path.len() < 10 => links(&[&format!("{}s", &path[1..])]),
        _ => links(&[]),
    }
}

#[test]
fn learns_which_way_leads_on_to_more() {
    let share = |strategy| {
        let runs: Vec<_> = (0..6).map(|seed| explore_by(strategy, seed, 110, corridor)).collect();
        let count = |path| runs.iter().flat_map(|run| &run.log).filter(|it| *it == path).count();
        100 * count("/door") / (count("/door") + count("/wall"))
    };
    let (learnt, by_chance) = (share("curiosity"), share("random"));
    assert!(learnt > 70 && by_chance < 60, "{learnt}% and {by_chance}%");
}

#[test]
fn the_automaton_takes_over_after_120_decisions_and_replays_a_known_transition() {
    let rooms = |turn: &mut Turn| match turn.url.path() {
        "/" => links(&["north", "south", "east", "west", "up", "down"]),
        _ => "<h1>No way out</h1><button id=knock>Knock</button>".into(),
    };
    // The policy alone would go another way two times in three.
    for seed in 0..3 {
        let run = explore_by("curiosity", seed, 250, rooms);
        let room = run.log[1].as_str();
        assert_eq!(run.seen("/"), ["/", room, "/", room, "/", room]);
        assert_eq!(run.log[122], "/");
    }
}

/// Leads any visitor through the gate once, and to the left twice. The second time it goes on to and
/// fro between left and right, with no way out. Only after that does the hall offer a choice.
fn house(turn: &mut Turn) -> String {
    let tally = turn.data.entry("visits".into()).or_default();
    if turn.url.path() == "/hall" {
        tally.push('|');
    }
    match (turn.url.path(), tally.len()) {
        ("/", _) => links(&["hall"]),
        ("/hall", 1) => links(&["gate"]),
        ("/hall", 2 | 3) | ("/right", _) => links(&["left"]),
        ("/hall", _) => links(&["left", "gate", "ash", "elm", "oak"]),
        // No choice, in a page of the same structure.
        ("/left", 2) => links(&["/elsewhere.test"]),
        ("/left", _) => links(&["right"]),
        _ => links(&[]),
    }
}

#[test]
fn the_automaton_heads_for_the_least_used_transition() {
    for seed in 0..5 {
        let run = explore_by("curiosity", seed, 135, house);
        assert_eq!(run.log[run.first("/right") + 121..][..3], ["/", "/hall", "/gate"]);
    }
}
