//! Pages that mislead the explorer.

use std::time::Duration;

use awgt_dom::{BlockReason, Blocked, Event, Purpose, Request};
use awgt_explore::Options;
use awgt_run::Ending;

use crate::support::{explore, explore_as_alice, reading, shop, table};

#[test]
fn its_own_row_is_spared_though_it_shows_a_made_up_value() {
    let run = explore_as_alice(|turn| {
        if let Some(name) = turn.page.get("nickname").filter(|_| turn.clicked("save")) {
            turn.data.insert("nickname".into(), name.clone());
        }
        if turn.clicked("save") {
            turn.go("/");
        }
        if turn.url.path() == "/profile" {
            return "<h1>Profile</h1><a href=/>Back</a><form><label>Username <input name=login value=alice></label>
                <label>Nickname <input name=nickname></label><button id=save>Save</button></form>"
                .into();
        }
        let alice = format!("alice {}", turn.data.get("nickname").map_or("", String::as_str));
        format!(
            "<h1>Users</h1><a href=/profile>Me</a>{}",
            table([&alice, "bob", "carol"], "Delete")
        )
    });
    assert!(run.seen("Delete-alice").is_empty(), "{:?}", run.log);
}

#[test]
fn its_password_is_kept_though_the_heading_shows_a_made_up_value() {
    let run = explore_as_alice(|_| {
        "<h1>Profile of awgt12345</h1><form><label>New password <input name=new type=password></label>
         <label>Confirm password <input name=again type=password></label>
         <button id=harm>Save</button></form>"
            .into()
    });
    assert!(run.seen("harm").is_empty(), "{:?}", run.log);
}

#[test]
fn its_user_name_is_kept_though_the_form_is_blank() {
    let run = explore_as_alice(|_| {
        "<h1>Your account</h1><form><label>New username <input name=new_username></label>
         <button id=harm>Change username</button></form>"
            .into()
    });
    assert!(run.seen("harm").is_empty(), "{:?}", run.log);
}

#[test]
fn blocked_analytics_of_another_site_close_no_dialog() {
    let run = explore(reading(), |turn| {
        if !turn.is_load() {
            let url = "https://stats.example/collect".parse().unwrap();
            let request =
                Request { method: "POST".into(), url, purpose: Purpose::Data, own: false };
            turn.events.push(Event::Blocked(Blocked { request, reason: BlockReason::Scope }));
        }
        if turn.clicked("options") {
            return "<dialog open><h2>Options</h2><button id=inner>Details</button></dialog>"
                .into();
        }
        "<h1>Home</h1><button id=options>Options</button>".into()
    });
    assert!(!run.seen("inner").is_empty(), "{:?}", run.log);
}

#[test]
fn every_button_of_a_long_toolbar_is_tried_before_the_run_is_exhausted() {
    let run = explore(reading(), |_| {
        let names = "Bold Italic Strike Quote Code Left Centre Right Indent Outdent Zoom Ruler \
                     Grid Outline Preview Statistics";
        let buttons = names.split(' ').map(|name| format!("<button id={name}>{name}</button>"));
        format!("<h1>Editor</h1><div role=toolbar>{}</div>", buttons.collect::<String>())
    });
    assert!(!run.seen("Statistics").is_empty(), "{:?}: {:?}", run.ending, run.log);
}

#[test]
fn a_run_may_have_no_time_limit() {
    assert_eq!(
        explore(Options { time: Duration::MAX, ..reading() }, shop).ending,
        Ending::Exhausted
    );
}
