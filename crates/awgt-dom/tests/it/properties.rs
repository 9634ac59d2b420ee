use std::sync::Arc;

use awgt_dom::{Intent, Locator, Node, NodeId, Outline, Rect, Snapshot, Traits, page_pattern};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

const TAGS: &[&str] = &[
    "#text", "#text", "#text", "a", "button", "div", "div", "span", "ul", "li", "tr", "td",
    "input", "select", "label", "form", "dialog", "nav", "svg", "img", "h1", "body", "x.y[", "",
];
const ATTRIBUTES: &[&str] = &[
    "id",
    "class",
    "class",
    "name",
    "role",
    "type",
    "href",
    "title",
    "aria-label",
    "placeholder",
    "data-testid",
    "src",
    "for",
];
/// Few, so that they collide.
const VALUES: &[&str] = &[
    "",
    " ",
    "Edit",
    "Edit",
    "Item 1",
    "Item 2",
    "row",
    "button",
    "checkbox",
    "fa-trash",
    "删除",
    "İ'×'",
    "https://example.com/a/1",
    "#",
];

fn node() -> impl Strategy<Value = Node> {
    let text = || prop_oneof![9 => select(VALUES).prop_map(String::from), 1 => ".{0,100}"];
    let attributes = prop::collection::vec((select(ATTRIBUTES), text()), 0..3);
    let traits = any::<[u32; 3]>().prop_map(|[a, b, c]| Traits::from_bits_truncate(a & b & c));
    (select(TAGS), text(), attributes, traits).prop_map(|(tag, text, attributes, traits)| Node {
        tag: tag.into(),
        text: text.into(),
        attributes: attributes.into_iter().map(|(key, value)| (key.into(), value.into())).collect(),
        bounds: Rect { x: 0, y: 0, width: 20, height: 20 },
        traits,
        ..Node::default()
    })
}

fn outline(nodes: Vec<Node>) -> Outline {
    let url = "https://example.com/".parse().expect("an address");
    Outline::new(Arc::new(Snapshot { url, title: String::new(), nodes, hidden_links: Vec::new() }))
}

/// A proper tree: each node closes some of the open elements, and hangs under the next.
fn tree() -> impl Strategy<Value = Vec<Node>> {
    prop::collection::vec((node(), 0..3_usize), 0..60).prop_map(|parts| {
        let mut nodes = vec![Node { tag: "html".into(), ..Node::default() }];
        let mut open = vec![NodeId(0)];
        for ((node, closes), id) in parts.into_iter().zip(1..) {
            open.truncate(open.len().saturating_sub(closes).max(1));
            let parent = open.last().copied();
            open.extend((!node.is_text()).then_some(NodeId(id)));
            nodes.push(Node { parent, ..node });
        }
        nodes
    })
}

fn tangle() -> impl Strategy<Value = Vec<Node>> {
    let parent = prop::option::of(prop_oneof![0..30_u32, any::<u32>()].prop_map(NodeId));
    let nodes = (node(), parent).prop_map(|(node, parent)| Node { parent, ..node });
    prop::collection::vec(nodes, 0..30)
}

fn assert_locators_resolve(page: &Outline) {
    for control in page.controls() {
        let stored = serde_json::to_string(&page.locator(control.node)).expect("plain data");
        let locator: Locator = serde_json::from_str(&stored).expect("what was written");
        assert_eq!(locator.resolve(page.snapshot()), Some(control.node), "{stored}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_controls_locator_resolves_to_it(nodes in tree()) {
        assert_locators_resolve(&outline(nodes));
    }

    #[test]
    fn a_malformed_snapshot_is_still_understood(nodes in tangle(), id in 0..40_u32) {
        let page = outline(nodes);
        assert_locators_resolve(&page);
        prop_assert!(page.name(NodeId(id)).chars().count() <= 82);
        prop_assert!(page.heading().chars().count() <= 82);
        prop_assert!(page.text(NodeId(id)).is_empty() || page.node(NodeId(id)).is_some());
        prop_assert!(!page.is_blank() || page.controls().iter().all(|c| c.guessed || c.name.is_empty()));
    }

    #[test]
    fn a_pattern_is_its_own_pattern(path in "(/[a-f0-9é%.-]{0,9}){0,4}") {
        let base: url::Url = "https://example.com".parse().unwrap();
        let with_path = |path: &str| { let mut url = base.clone(); url.set_path(path); url };
        let pattern = page_pattern(&with_path(&path));
        prop_assert_eq!(page_pattern(&with_path(&pattern)), pattern);
        prop_assert_eq!(Intent::of_url(&with_path(&path)), Intent::Look);
    }
}

#[test]
fn a_very_deep_page_needs_no_deep_stack() {
    let page = crate::page(&format!("{}<button>Go</button>", "<div>".repeat(5000)));
    assert_eq!(page.controls().len(), 1);
    assert_locators_resolve(&page);
}
