//! Selectors against a snapshot.

use awgt_dom::Selector;
use proptest::prelude::*;

use crate::page;

const MENU: &str = r#"<ul class="menu top">
    <li id=users class=item><span>All</span> <b>users</b></li>
    <li id=group class="item open">Reports<ul><li id=sales class=item>Sales "2027"</li></ul></li>
  </ul>
  <a id=help href="/help">Help</a> <a id=ticket href="/tickets/7" data-kind>Ticket</a>"#;

fn ids(selector: &str) -> String {
    let page = page(MENU);
    let found = selector.parse::<Selector>().expect("a selector").find(&page);
    let ids: Vec<_> =
        found.iter().filter_map(|id| page.node(*id)).map(|node| node.attr("id")).collect();
    ids.join(" ")
}

#[test]
fn finds_what_playwright_would() {
    for (selector, expected) in [
        (".item", "users group sales"),
        (".menu > .item", "users group"),
        ("ul.menu li li", "sales"),
        (r#".item:has-text("all USERS")"#, "users"),
        (r#".item:has-text("Sales \"2027\"")"#, "group sales"),
        (r#"li:text-is("Reports")"#, "group"),
        (".item:not(.open):has(b)", "users"),
        (r#"a[href="/help"]"#, "help"),
        (r#"a[href^="/tickets/"]"#, "ticket"),
        ("[data-kind]", "ticket"),
        ("#help:visible", "help"),
        ("button", ""),
    ] {
        assert_eq!(ids(selector), expected, "{selector}");
    }
}

#[test]
fn refuses_what_it_cannot_match() {
    for text in ["", "a >", "a, b", "a:hover", "[x=y]", r#"a:has-text("x"#, "li:not(a b)"] {
        assert!(text.parse::<Selector>().is_err(), "{text}");
    }
}

proptest! {
    #[test]
    fn any_text_is_matched_or_refused(text in r#"([a-c.#>:()\[\]=^"\\ é]|:not\(|:has\(|:has-text\(){0,12}"#) {
        let page = page(MENU);
        let found = text.parse::<Selector>().map(|selector| selector.find(&page)).unwrap_or_default();
        prop_assert!(found.is_sorted());
    }
}
