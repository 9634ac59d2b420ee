//! What the default strategy tries, and in which order.

use awgt_run::Ending;

use crate::support::{explore, reading, shop, table, writing};

#[test]
fn one_control_stands_for_fifty_rows() {
    let run = explore(reading(), shop);
    // Once in the round that finds it, and once in the round that finds nothing new.
    assert!((1..=2).contains(&run.seen("View-").len()), "{:?}", run.log);
}

#[test]
fn navigation_is_tried_once_a_round_and_not_once_a_page() {
    let run = explore(reading(), shop);
    assert_eq!(run.summary.pages.len(), 3);
    assert!((1..=2).contains(&run.seen("help").len()), "{:?}", run.log);
}

#[test]
fn stops_early_when_nothing_is_left() {
    let run = explore(writing(), shop);
    assert_eq!(run.ending, Ending::Exhausted);
    // Most of them are the form's edge cases, five in each of two rounds.
    assert!(run.summary.actions < 80, "{:?}", run.log);
}

#[test]
fn destroys_after_all_else() {
    let run = explore(writing(), |turn| match turn.url.path() {
        "/" => format!("{}<a href=/far>Far</a>", table(["Ash", "Elm", "Oak"], "Delete")),
        _ => "<h1>Far</h1><button id=details>Details</button>".into(),
    });
    assert!(run.first("details") < run.first("Delete-Oak"), "{:?}", run.log);
}

#[test]
fn finds_the_way_back_into_a_nested_dialog() {
    let run = explore(reading(), |turn| {
        if turn.clicked("left") || turn.clicked("right") {
            turn.go(&format!("/{}", turn.target));
        }
        match (turn.url.path(), turn.target.as_str()) {
            ("/", "options") => {
                "<dialog open><h2>Options</h2><button id=advanced>Advanced</button></dialog>"
            }
            ("/", "advanced") => {
                "<dialog open><h2>Advanced</h2><button id=left>Reports</button>
                 <button id=right>Charts</button></dialog>"
            }
            ("/", _) => "<h1>Home</h1><button id=options>Options</button>",
            _ => "<h1>A dead end</h1>",
        }
        .into()
    });
    let between = &run.log[run.first("/left") + 1..=run.first("right")];
    assert_eq!(between, ["/", "options", "advanced", "right"]);
}

#[test]
fn switches_the_language_last_and_then_back() {
    let run = explore(writing(), |turn| {
        if turn.clicked("language") {
            turn.cookies.insert("language".into(), "de".into());
        }
        if turn.cookies.contains_key("language") {
            return "<h1>Start</h1><button id=hilfe>Hilfe</button>".into();
        }
        "<h1>Home</h1><button id=language>Deutsch</button><button id=help>Help</button>".into()
    });
    assert!(run.first("help") < run.first("language"), "{:?}", run.log);
    assert!(run.seen("hilfe").is_empty(), "{:?}", run.log);
}
