use std::collections::HashMap;

use awgt_dom::TagTree;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Tree(&'static str, Vec<Tree>);

fn html(forest: &[Tree]) -> String {
    let parts = forest.iter().map(|Tree(tag, below)| format!("<{tag}>x{}</{tag}>", html(below)));
    parts.collect::<Vec<_>>().concat()
}

fn tags(html: &str) -> TagTree {
    TagTree::new(crate::page(html).root().expect("a root"))
}

/// The definition: the last root of either forest is deleted, or the two are paired.
fn brute_force(a: &[Tree], b: &[Tree], known: &mut HashMap<[Vec<Tree>; 2], usize>) -> usize {
    let key = [a.to_vec(), b.to_vec()];
    if let Some(distance) = known.get(&key) {
        return *distance;
    }
    let mut ways = Vec::new();
    if let [rest @ .., Tree(_, below)] = a {
        ways.push(1 + brute_force(&[rest, below].concat(), b, known));
    }
    if let [rest @ .., Tree(_, below)] = b {
        ways.push(1 + brute_force(a, &[rest, below].concat(), known));
    }
    if let ([a_rest @ .., Tree(a_tag, a_below)], [b_rest @ .., Tree(b_tag, b_below)]) = (a, b) {
        let parts = brute_force(a_rest, b_rest, known) + brute_force(a_below, b_below, known);
        ways.push(usize::from(a_tag != b_tag) + parts);
    }
    *known.entry(key).or_insert(ways.into_iter().min().unwrap_or(0))
}

fn forest() -> impl Strategy<Value = Vec<Tree>> {
    let tag = || select(&["div", "span", "b"][..]);
    let tree = tag().prop_map(|tag| Tree(tag, Vec::new())).prop_recursive(4, 12, 3, move |tree| {
        (tag(), prop::collection::vec(tree, 0..4)).prop_map(|(tag, below)| Tree(tag, below))
    });
    prop::collection::vec(tree, 0..4)
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn it_agrees_with_brute_force_at_every_limit(a in forest(), b in forest()) {
        let wanted = brute_force(&a, &b, &mut HashMap::new());
        let (a, b) = (tags(&html(&a)), tags(&html(&b)));
        prop_assert_eq!(a.distance(&b), wanted);
        prop_assert_eq!(b.distance(&a), wanted);
        prop_assert!(a.least_distance(&b) <= wanted);
        for limit in 0..wanted + 3 {
            prop_assert_eq!(a.distance_within(&b, limit), (wanted <= limit).then_some(wanted));
        }
    }
}

#[test]
fn an_empty_tree_is_as_far_as_the_other_is_large() {
    assert_eq!(TagTree::default().distance(&tags("<p>Hello</p>")), 3);
}

#[test]
fn large_and_deep_trees_are_compared() {
    let rows = "<tr><td><a>A</a><td>B".repeat(1500);
    let table = tags(&format!("<table>{rows}</table>"));
    assert_eq!(table.distance(&tags(&format!("<p></p><table>{rows}<tr></table>"))), 2);
    let deep = "<div>".repeat(5000);
    assert_eq!(tags(&format!("{deep}<b>")).distance(&tags(&format!("{deep}<i>"))), 1);
}
