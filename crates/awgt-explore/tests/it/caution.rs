//! What a run leaves alone.

use awgt_dom::Action;
use awgt_explore::{Explorer, strategy_by_name};
use awgt_testkit::Turn;

use crate::support::{explore_as_alice, reading, run, table};

fn editor(_: &mut Turn) -> String {
    "<h1>Posts</h1><button id=details>Details</button><button id=write-publish>Publish</button>
     <button id=write-delete>Delete</button><a href=/write/3/delete>Third</a>
     <form><label>Title <input name=title></label><button id=write-save>Save</button></form>"
        .into()
}

#[test]
fn no_strategy_changes_anything_in_a_read_only_run() {
    for name in ["frontier", "random", "dfs", "curiosity"] {
        let strategy = strategy_by_name(name).unwrap();
        let run = run(Explorer::new(reading()).strategy(strategy), None, editor);
        assert!(!run.seen("details").is_empty());
        assert!(!run.log.iter().any(|entry| entry.contains("write")), "{:?}", run.log);
    }
}

#[test]
fn deletes_rows_but_not_the_one_of_its_own_user() {
    let run = explore_as_alice(|_| {
        format!("<h1>Crew</h1>{}", table(["bob", "carol", "alice"], "Delete"))
    });
    assert!(!run.seen("Delete-").is_empty(), "{:?}", run.log);
    assert!(run.seen("Delete-alice").is_empty(), "{:?}", run.log);
}

#[test]
fn keeps_its_session_its_password_and_its_account() {
    let run = explore_as_alice(|_| {
        "<h1>Settings</h1><button id=details>Details</button><button id=harm-out>Sign out</button>
         <button id=harm-delete>Delete account</button>
         <form><label>New password <input name=new type=password></label>
         <label>Confirm password <input name=again type=password></label>
         <button id=harm-password>Save</button></form>"
            .into()
    });
    assert!(!run.seen("details").is_empty());
    assert!(run.seen("harm").is_empty(), "{:?}", run.log);
}

#[test]
fn a_control_that_ended_the_session_is_not_used_again() {
    let run = explore_as_alice(|turn| {
        if turn.clicked("door") {
            turn.cookies.clear();
            turn.go("/");
        }
        "<h1>Home</h1><button id=door>Door</button><button id=details>Details</button>".into()
    });
    assert_eq!(run.seen("door").len(), 1, "{:?}", run.log);
    assert!(run.first("door") < run.first("details"));
}

#[test]
fn alters_no_field_of_a_form_that_holds_its_account() {
    let run = explore_as_alice(|_| {
        "<h1>Settings</h1><form><label>Name <input name=name value=alice traits=ON_KEY></label>
         <label><input type=checkbox name=active checked> Active</label>
         <label>Password <input name=new type=password></label>
         <button id=save>Save</button></form>"
            .into()
    });
    assert!(!run.seen("save").is_empty(), "{:?}", run.log);
    assert!(run.seen("active").is_empty(), "{:?}", run.log);
    assert!(!run.steps.iter().any(|step| matches!(step.action, Action::Press { .. })));
}
