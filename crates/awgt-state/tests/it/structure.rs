use awgt_state::{Abstraction, StateId, Structural};
use awgt_testkit::outline;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::states;

#[test]
fn states_are_numbered_as_they_are_met() {
    let mut states = Structural::default();
    let visits = [
        ("/users/1", "<h1>Ann</h1>", 0),
        ("/users/2?tab=a#top", "<h1>Bob</h1>", 0),
        ("/teams/1", "<h1>Ann</h1>", 1),
        ("/users/1", "<h1>Ann</h1><dialog open>Sure?</dialog>", 2),
        ("/users/1#/notes", "<h1>Ann</h1>", 3),
        ("/teams/9", "<h1>Red</h1>", 1),
    ];
    for (path, html, state) in visits {
        let page = outline(&format!("https://example.com{path}"), html);
        assert_eq!(states.state_of(&page), StateId(state), "{path}");
    }
}

const BASE: &str =
    "<nav><button aria-expanded=false>File</button><button aria-expanded=false>View</button></nav>
    <form><label>Name <input name=name></label><p class=error></p></form>
    <table><tr><td>Ann<td><button>Edit</button></table>";

fn is_same_as_base(html: &str) -> bool {
    states("structure", &[("/", BASE), ("/", html)]) == [0, 0]
}

#[test]
fn what_offers_nothing_new_is_the_same_state() {
    for html in [
        BASE.replace("Ann", "Bob <span class=badge>new</span>"),
        BASE.replace("<table>", "<h2>Sorted <i class=arrow-up></i></h2><table>"),
        BASE.replace("name=name", "name=name value=Cy"),
        format!("{BASE}<div class=toast>Saved <button>Close</button></div>"),
    ] {
        assert!(is_same_as_base(&html), "{html}");
    }
}

#[test]
fn new_controls_and_errors_make_another_state() {
    for html in [
        BASE.replace("</nav>", "<ul><li><a href=/new>New</a></ul></nav>"),
        BASE.replace("name=name", "name=city"),
        BASE.replace("<p class=error>", "<p class=error>Required"),
        BASE.replace("name=name", "name=name aria-invalid=true"),
        BASE.replace("<tr><td>Ann<td><button>Edit</button>", ""),
    ] {
        assert!(!is_same_as_base(&html), "{html}");
    }
}

#[test]
fn two_menus_of_one_make_are_two_states() {
    let [file, view] = ["File", "View"].map(|menu| {
        BASE.replace(&format!("false>{menu}"), &format!("true>{menu}")) + "<a href=/x>Entry</a>"
    });
    assert_eq!(states("structure", &[("/", &file), ("/", &view)]), [0, 1]);
}

#[test]
fn ids_extensions_and_last_slashes_make_no_other_route() {
    let paths = ["/shop/7", "/shop/8.html", "/shop/bread_3/", "/shop/new", "/shop/v2"];
    assert_eq!(states("structure", &paths.map(|path| (path, BASE))), [0, 0, 0, 1, 2]);
}

#[test]
fn slugs_are_learned_from_rows_and_not_from_menus() {
    let row = |name| format!("<tr><td><a href=/users/{name}>{name}</a><td>Active");
    let list = format!(
        "<nav><a href=/users/new>New</a><a href=/users/invite>Invite</a></nav><table>{}</table>",
        ["ann", "bob", "cy"].map(row).concat()
    );
    let mut visits = vec![("/users/cy", BASE), ("/users", &list), ("/users/cy", BASE)];
    let later =
        ["/users/ann", "/users/ann/notes", "/users/bob/notes", "/users/new", "/users/invite"];
    visits.extend(later.map(|path| (path, BASE)));
    assert_eq!(states("structure", &visits), [0, 1, 0, 0, 2, 2, 3, 4]);
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_lists_data_makes_no_new_state(
        lists in prop::collection::vec(prop::collection::vec("[a-z0-9]{1,8}", 1..20), 2..4),
    ) {
        let mut states = Structural::default();
        for list in lists {
            let rows: Vec<_> = list.iter().map(|text| format!(r#"<li id="{text}">{text}"#)).collect();
            let page = outline("https://example.com/", &format!("<ul>{}</ul>", rows.concat()));
            prop_assert_eq!(states.state_of(&page), StateId(0));
        }
    }
}
