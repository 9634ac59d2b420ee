//! Tests of awgt-state, through its public interface.

use awgt_state::{Abstraction, StateId, Structural, by_name, names};
use awgt_testkit::outline;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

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

#[test]
fn every_name_gives_its_abstraction() {
    for name in names() {
        assert_eq!(by_name(name).unwrap().name(), name);
    }
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    let error = by_name("pixels").err().unwrap();
    assert_eq!(error.to_string(), r#"there is no abstraction "pixels"; choose one of: structure"#);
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
