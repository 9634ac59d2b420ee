//! The published methods that go by the address and the markup.

use awgt_dom::TagTree;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::states;

#[test]
fn url_goes_by_the_whole_address_alone() {
    let visits = [("/a", "<p>"), ("/a", "<input>"), ("/a?b", "<p>"), ("/a#c", "<p>")];
    assert_eq!(states("url", &visits), [0, 0, 1, 2]);
}

#[test]
fn string_goes_by_tags_attributes_and_text() {
    let pages = ["<p>A</p><hr>", "<p>B</p><hr>", "<p id=a>A</p><hr>", "<p>A<hr></p>"];
    let visits = [pages.map(|html| ("/a", html)), pages.map(|html| ("/b", html))].concat();
    assert_eq!(states("string", &visits), [0, 1, 2, 3, 0, 1, 2, 3]);
}

#[test]
fn gestalt_needs_the_same_address_and_a_ratio_above_the_threshold() {
    // With `html` and `body`, the third has 8 of 10 tags in common, which is not above 0.8.
    let visits = [("/a", "<hr><hr><br>"), ("/a", "<hr><hr><br><img>"), ("/a", "<hr><hr><img>")];
    assert_eq!(states("gestalt", &visits), [0, 0, 1]);
    assert_eq!(states("gestalt@0.7", &visits), [0, 0, 0]);
    assert_eq!(states("gestalt", &[("/a", "<hr>"), ("/b", "<hr>")]), [0, 1]);
}

#[test]
fn tree_distance_takes_the_closest_state_on_any_address() {
    let lists = [100, 106, 104, 102, 130].map(|rows| format!("<ul>{}</ul>", "<li>x".repeat(rows)));
    let visits: Vec<_> =
        ["/a", "/b"].into_iter().cycle().zip(lists.iter().map(String::as_str)).collect();
    assert_eq!(states("tree-distance", &visits), [0, 1, 1, 0, 2]);
    assert_eq!(states("tree-distance@0", &visits), [0, 1, 2, 3, 4]);
}

/// Ratcliff and Obershelp's count, by trying every pair of starts.
fn matched(a: &[&str], b: &[&str]) -> usize {
    let run =
        |(i, j): (usize, usize)| a[i..].iter().zip(&b[j..]).take_while(|(x, y)| x == y).count();
    let starts = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)));
    match starts.rev().map(|start| (run(start), start)).max_by_key(|(length, _)| *length) {
        None | Some((0, _)) => 0,
        Some((length, (i, j))) => {
            length + matched(&a[..i], &b[..j]) + matched(&a[i + length..], &b[j + length..])
        }
    }
}

fn tags() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(select(&["<hr>", "<br>", "<div>"][..]), 0..14)
}

fn share(part: usize, whole: usize) -> f64 {
    let number = |count| f64::from(u32::try_from(count).expect("a small count"));
    number(part) / number(whole)
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn gestalt_finds_the_ratio_of_the_definition(a in tags(), b in tags()) {
        prop_assume!(a != b);
        let [whole_a, whole_b] = [&a, &b].map(|tags| [&["html", "body"], &tags[..]].concat());
        let ratio = share(2 * matched(&whole_a, &whole_b), whole_a.len() + whole_b.len());
        let visits = [("/", &*a.concat()), ("/", &*b.concat())];
        prop_assert_eq!(states(&format!("gestalt@{}", ratio - 0.001), &visits), [0, 0]);
        prop_assert_eq!(states(&format!("gestalt@{ratio}"), &visits), [0, 1]);
    }

    #[test]
    fn the_tree_index_finds_what_a_full_scan_does(pages in prop::collection::vec(tags(), 1..16)) {
        let pages: Vec<_> = pages.iter().map(|tags| tags.concat()).collect();
        let visits: Vec<_> = pages.iter().map(|html| ("/", html.as_str())).collect();
        let (mut firsts, mut seen) = (Vec::<TagTree>::new(), std::collections::HashMap::new());
        for (html, state) in pages.iter().zip(states("tree-distance@0.4", &visits)) {
            let tree = TagTree::new(awgt_testkit::outline("https://example.com", html).root().unwrap());
            if let Some(earlier) = seen.insert(tree.clone(), state) {
                prop_assert_eq!(state, earlier);
                continue;
            }
            let far = |other: &TagTree| share(tree.distance(other), tree.size().max(other.size()));
            let least = firsts.iter().map(far).reduce(f64::min).filter(|least| *least <= 0.4);
            prop_assert_eq!(firsts.get(state as usize).map(far), least);
            firsts.extend(least.is_none().then_some(tree));
        }
    }
}
