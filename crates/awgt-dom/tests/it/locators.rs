use awgt_dom::{Locator, NodeId};

use crate::{PEOPLE, each, page};

/// The locator of the element that is marked with the attribute `this`.
fn locator(html: &str) -> Locator {
    page(html).locator(marked(html).expect("a marked element"))
}

fn marked(html: &str) -> Option<NodeId> {
    let page = page(html);
    page.snapshot().iter().find(|(_, node)| node.attribute("this").is_some()).map(|(id, _)| id)
}

/// Checks that the first page's locator finds the second's marked element, or nothing if it has none.
fn assert_carries_over(first: &str, second: &str) {
    let locator = locator(first);
    assert_eq!(locator.resolve(page(second).snapshot()), marked(second), "{locator}");
}

#[test]
fn the_most_lasting_description_is_chosen() {
    for (html, expected) in [
        (r#"<button this data-testid="save">Go</button>"#, r#"test id "save""#),
        (r#"<button this id="go">Go</button>"#, r#"button "Go""#),
        (r#"<label>PIN <input this type="password"></label>"#, r#"field "PIN""#),
        ("<div this onclick>Open</div>", r#""Open""#),
        (r#"<input this id=":r1:" name="city"><input>"#, r#"input[name="city"]"#),
        (
            "<button>Go</button><dialog open><button this>Go</button>",
            r#"button "Go" in the dialog"#,
        ),
        ("<table><tr this onclick><td>7<td>Bob<td>10:32", r#"the row with "Bob""#),
        ("<button>Go</button><button this>Go</button>", r#"button "Go" (no. 2)"#),
        (r#"<button this class="tool on"><i class="bi-x">"#, r#"button.tool with icon "bi-x""#),
    ] {
        assert_eq!(locator(html).to_string(), expected);
    }
}

#[test]
fn it_is_stored_readably() {
    let row = "<tr><td>NAME<td><button>Edit</button>";
    let locator =
        locator(&format!("<table>{}<tr><td>Zoe<td><button this>Edit", each(&PEOPLE, row)));
    insta::assert_json_snapshot!(locator, @r#"
    {
      "by": "role",
      "role": "button",
      "name": "Edit",
      "within": {
        "by": "holding",
        "css": "tr",
        "text": "Zoe"
      },
      "path": "html/body/table/tr[9]/td[2]/button"
    }
    "#);
}

#[test]
fn it_follows_its_row() {
    let row = "<li>NAME <button>Edit</button>";
    let list = |before| format!("<ul>{}<li>Zoe <button this>Edit</button></ul>", each(before, row));
    assert_carries_over(&list(&PEOPLE[..1]), &list(&PEOPLE));
}

#[test]
fn another_row_serves_when_its_own_is_gone() {
    let list = "<ul><li>Ann <button>Edit</button><li>NAME <button this>Edit</button></ul>";
    assert_carries_over(&each(&["Bob"], list), &each(&["Zoe"], list));
}

#[test]
fn it_survives_random_ids_clocks_and_counters() {
    assert_carries_over("<button this>Inbox (3)</button>", "<p><button this>Inbox (12)</button>");
    assert_carries_over(
        "<div this onclick>At 9:59:59</div>",
        "<div this onclick>At 10:00:00</div>",
    );
    assert_carries_over(r#"<input><input this id="x81k">"#, r#"<input><input this id="p0q2">"#);
    assert_carries_over(r#"<input><input this id="xkqz">"#, r#"<input><input this id="mwpa">"#);
}

#[test]
fn it_never_takes_a_control_of_another_name_or_place() {
    assert_carries_over("<button this>Save</button>", "<button>Delete</button>");
    assert_carries_over("<button>Page 1</button><button this>Page 2", "<button>Page 1</button>");
    assert_carries_over(r#"<button this><i class="bi-pen">"#, r#"<button><i class="bi-trash">"#);
    assert_carries_over(
        "<button>Delete</button><dialog open><button this>Delete</button></dialog>",
        "<button>Delete</button>",
    );
}

#[test]
fn a_pages_text_cannot_steer_a_terminal() {
    let shown = locator("<div this role='\u{1b}[2J' aria-label='a\u{1b}[0m\u{202e}b'>").to_string();
    assert!(!shown.contains(['\u{1b}', '\u{202e}']), "{shown}");
}
