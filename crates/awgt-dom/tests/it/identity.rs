use std::collections::HashSet;

use awgt_dom::Outline;

use crate::{PEOPLE, each, named, page};

fn identities(page: &Outline) -> HashSet<(u64, u64, u64)> {
    page.controls().iter().map(|control| (control.shape, control.label, control.context)).collect()
}

fn distinct(html: &str) -> usize {
    identities(&page(html)).len()
}

const ROW: &str = r#"<tr><td><input type="checkbox" aria-label="Select NAME">
    <td><a href="/people/NAME">NAME</a> <td><a href="/teams/NAME">NAME's team</a>
    <td><button>Edit NAME</button><button>Nudge</button>"#;

#[test]
fn one_row_stands_for_all_whatever_their_number() {
    let table = |names| page(&format!("<table><tbody>{}</tbody></table>", each(names, ROW)));
    for count in [1, 2, 8] {
        assert_eq!(identities(&table(&PEOPLE[..count])).len(), 5, "{count} rows");
    }
    assert_eq!(identities(&table(&PEOPLE[..1])), identities(&table(&PEOPLE[4..7])));
    let item = named(&table(&PEOPLE), "Edit Bob").item.unwrap();
    assert_eq!((item.count, item.is_record), (8, true));
}

#[test]
fn cards_repeat_whatever_their_state_and_generated_classes() {
    let card = r#"<div class="Card_root__x7Kq2 css-NAME odd bg-NAME"><h3><a href="/NAME">NAME</a></h3>
        <p>About NAME</p><button class="btn" aria-label="Remove NAME"></button></div>"#;
    assert_eq!(distinct(&each(&PEOPLE, card)), 2);
    assert_eq!(distinct(&each(&PEOPLE[..3], card)), 2);
}

#[test]
fn a_few_cards_keep_their_own_buttons() {
    let card = r#"<div class="card"><h3>Tool</h3><button>NAME</button></div>"#;
    assert_eq!(distinct(&each(&["Ping", "Trace", "Probe"], card)), 3);
}

#[test]
fn menu_entries_and_tabs_differ_by_name() {
    let entry = r#"<li><a href="/NAME">NAME <span>3</span></a>"#;
    assert_eq!(distinct(&format!("<nav><ul>{}</ul></nav>", each(&PEOPLE, entry))), 8);
    assert_eq!(distinct(&each(&["Tab 1", "Tab 2"], r#"<div role="tab">NAME</div>"#)), 2);
}

#[test]
fn icon_buttons_differ_by_icon_or_else_by_order() {
    let button = r##"<button><svg><use href="#icon-NAME"/></svg></button>"##;
    assert_eq!(distinct(&each(&["bold", "italic", "bold"], button)), 2);
    assert_eq!(distinct(&"<button><svg></svg></button>".repeat(3)), 3);
}

#[test]
fn a_calendars_days_are_one_control() {
    let week = |first| (first..first + 7).map(|day| format!("<td><button>{day}</button>"));
    let weeks = [1, 8, 15].map(|first| format!("<tr>{}", week(first).collect::<String>()));
    assert_eq!(distinct(&format!("<table>{}</table>", weeks.concat())), 1);
}

#[test]
fn counters_and_state_classes_change_nothing() {
    let before = page(r#"<button class="tab">Inbox (3)</button>"#);
    let after = page(r#"<button class="tab is-active tab--current">Inbox (1,204)</button>"#);
    assert_eq!(identities(&before), identities(&after));
}

#[test]
fn each_step_of_a_wizard_is_a_context() {
    let context = |html: String| named(&page(&html), "Next").context;
    for template in [
        r#"<form><input name="NAME"><button>Next</button></form>"#,
        "<dialog open><h2>Step NAME</h2><button>Next</button></dialog>",
        "<div><h2>Step NAME</h2><div><button>Next</button></div></div>",
    ] {
        let [first, second] = if template.contains("form") { ["a", "b"] } else { ["1", "2"] };
        assert_ne!(context(each(&[first], template)), context(each(&[second], template)));
    }
}

#[test]
fn a_dialog_about_another_record_is_the_same_context() {
    let dialog = "<dialog open><h2>Delete NAME?</h2><button>Yes</button></dialog>";
    let [alice, bob] = ["Alice", "Bob"].map(|name| identities(&page(&each(&[name], dialog))));
    assert_eq!(alice, bob);
}
