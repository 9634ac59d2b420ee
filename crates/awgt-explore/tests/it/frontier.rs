//! What the default strategy tries, and in which order.

use std::collections::BTreeSet;

use awgt_run::Ending;
use awgt_testkit::Turn;

use crate::support::{explore, links, reading, shop, table, writing};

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

#[test]
fn goes_back_to_the_list_after_a_form_has_added_to_it() {
    let run = explore(writing(), |turn| {
        if turn.clicked("save") {
            turn.fetch("POST", "/api/notes", 201);
            turn.data.insert("note".into(), String::new());
        }
        match turn.url.path() {
            "/" => links(&["notes/", "about"]),
            "/notes/" if turn.data.contains_key("note") => links(&["notes/new", "notes/1"]),
            "/notes/" => links(&["notes/new"]),
            "/notes/new" => {
                "<form><label>Title <input name=title></label><button id=save>Save</button></form>"
                    .into()
            }
            _ => "<h1>Nothing here</h1>".into(),
        }
    });
    // It does not wait until the form has had all its edge cases.
    let before = &run.log[..run.first("/notes/1")];
    assert!(before.iter().filter(|entry| *entry == "save").count() <= 2, "{:?}", run.log);
}

#[test]
fn presses_keys_where_a_script_listens_and_edits_only_with_writes() {
    let app = |_: &mut Turn| {
        "<div traits=ON_KEY><button id=menu>Menu</button></div><button id=plain>Help</button>
         <div contenteditable aria-label=Story></div>"
            .to_owned()
    };
    let pressed = |options, key: &str| {
        let steps = explore(options, app).steps.into_iter().map(|step| step.to_string());
        steps.filter(|step| step.starts_with(&format!("press {key} "))).collect::<BTreeSet<_>>()
    };
    assert_eq!(
        pressed(reading(), "PageDown"),
        [r#"press PageDown in button "Menu""#.to_owned()].into()
    );
    assert_eq!(
        (
            pressed(reading(), "ControlOrMeta+End").len(),
            pressed(writing(), "ControlOrMeta+End").len()
        ),
        (0, 1)
    );
}

#[test]
fn leaves_a_servers_error_page_alone() {
    let run = explore(reading(), |turn| {
        if turn.url.path() == "/" {
            return links(&["broken"]);
        }
        turn.status = 500;
        "<h1>Traceback</h1><button id=locals>Local variables</button>".into()
    });
    assert_eq!((run.summary.failures.len(), run.seen("locals").len()), (1, 0));
}
