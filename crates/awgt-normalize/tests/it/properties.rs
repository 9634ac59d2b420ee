use std::collections::BTreeSet;

use awgt_graph::{Edge, Source};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::normalized;

fn edges() -> impl Strategy<Value = Vec<Edge>> {
    let page = || select(&["/a", "/b", "/c"][..]);
    let selectors = &["-", "a", "router-link", ".item", ".el-submenu .item", ".item#x", "a.item"];
    let condition = proptest::option::of(select(&["x", "(this.y)", "x || y", "true"][..]));
    let file = select(&["A.vue", "B.vue"][..]);
    let edge = (page(), page(), select(&selectors[..]), file, condition).prop_map(
        |(from, to, selector, file, condition)| Edge {
            condition: condition.map(str::to_owned),
            ..Edge::click(from, to, selector, Source::new(file, 1))
        },
    );
    proptest::collection::vec(edge, 0..40)
}

fn transitions(edges: &[Edge]) -> BTreeSet<[&String; 3]> {
    let moves = edges.iter().filter(|edge| edge.is_transition());
    moves.map(|edge| [&edge.source.file, &edge.from, &edge.to]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_transition_is_lost(edges in edges()) {
        let after = normalized(edges.clone());
        prop_assert_eq!(transitions(&after), transitions(&edges));
    }

    #[test]
    fn a_second_pass_changes_nothing(edges in edges()) {
        let once = normalized(edges);
        prop_assert_eq!(normalized(once.clone()), once);
    }

    #[test]
    fn any_text_is_a_selector_and_a_condition(text in r#"(this\.|router-link|[ ()\[\]"'\\é:>a]){0,12}"#) {
        let edge = Edge { condition: Some(text.clone()), ..crate::click("/a", "/b", &text) };
        prop_assert_eq!(normalized([edge]).len(), 1);
    }
}
