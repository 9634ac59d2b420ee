use awgt_dom::{Outline, Snapshot};
use awgt_state::{StateId, by_name, names};

#[test]
fn every_name_gives_its_abstraction_in_any_case() {
    for name in names() {
        assert_eq!(by_name(&name.to_uppercase()).unwrap().name(), name);
    }
}

#[test]
fn a_wrong_name_says_what_to_write() {
    let error = |name| by_name(name).err().unwrap().to_string();
    assert_eq!(
        error("clever"),
        "there is no abstraction \"clever\"; choose one of: structure, url, string, gestalt, \
         tree-distance, pixels"
    );
    assert!(error("url@0.5").contains("url has no threshold"));
    for name in ["gestalt@80", "gestalt@", "pixels@NaN", "tree-distance@-1"] {
        assert!(error(name).contains("from 0 to 1"), "{name}");
    }
}

#[test]
fn a_page_with_no_nodes_is_a_state_of_its_own() {
    let nothing = Outline::new(Snapshot::empty("about:blank".parse().unwrap()));
    let page = awgt_testkit::outline("https://example.com", "<p>Hello");
    for name in names() {
        let mut states = by_name(name).unwrap();
        let found = [&nothing, &page, &nothing].map(|page| states.state_of(page));
        assert_eq!(found, [0, 1, 0].map(StateId), "{name}");
    }
}
