//! `awgt_forms::Operation` on widgets that behave as those of component libraries do.

use awgt_browser::Rules;
use awgt_dom::{Action, Driver, Outline};
use awgt_forms::{FieldKind, Operation, Wish, find_forms};

use crate::support::{outline, output, tab_with, widget_page};

/// Gives each field of the page's form its wish, and returns the page afterwards.
async fn operate(name: &str, wishes: &[(&str, FieldKind, Wish)]) -> Outline {
    let url = widget_page(name);
    let mut tab = tab_with(Rules::new(url.clone())).await;
    let mut page = outline(&tab.perform(&[Action::Open { url }.into()]).await.expect("a page"));
    for (place, (label, kind, wish)) in wishes.iter().enumerate() {
        let field = find_forms(&page).remove(0).fields.remove(place);
        assert_eq!((field.label.as_str(), field.kind), (*label, *kind));
        let mut operation = Operation::new(&page, &field, wish.clone());
        while let Some(steps) = operation.next(&page) {
            let seen = tab.perform(&steps).await.expect("a step");
            assert_eq!(seen.miss, None);
            page = outline(&seen);
            let sizes: Vec<_> = find_forms(&page).iter().map(|form| form.fields.len()).collect();
            assert_eq!(sizes, [wishes.len()], "a popup is no form: {label}");
        }
        let is_open =
            page.snapshot().nodes.iter().any(|node| node.attribute("class") == Some("popup"));
        assert!(!is_open, "{label} is left open");
    }
    page
}

fn text(text: &str) -> Wish {
    Wish::Text(text.to_owned())
}

#[tokio::test]
async fn pickers_get_an_option_and_are_closed() {
    let wishes = [
        ("Size", FieldKind::Picker, Wish::Option(2)),
        ("Colours", FieldKind::Picker, text("blue")),
        ("Country", FieldKind::Picker, Wish::Option(0)),
        ("Owner", FieldKind::Picker, text("Nobody")),
        ("Place", FieldKind::Picker, Wish::Option(1)),
        ("Due", FieldKind::Picker, Wish::Option(0)),
        ("Start", FieldKind::Text, text("2031-02-17")),
    ];
    assert_eq!(
        output(&operate("pickers.html", &wishes).await),
        r#"{"size":"Small","colours":"Blue","country":"Chile","owner":"Irene","place":"South / Harbour","due":"5 Feb","start":"17 Feb"}"#
    );
}

#[tokio::test]
async fn switches_tags_editors_and_hidden_file_inputs_get_values() {
    let wishes = [
        ("Public", FieldKind::Checkbox, Wish::Checked(true)),
        ("Topics", FieldKind::Text, text("boats")),
        ("Summary", FieldKind::Multiline, text("Short")),
        ("Story", FieldKind::Multiline, text("Long")),
        ("Upload", FieldKind::File, Wish::File("me.png".to_owned())),
    ];
    let page = operate("editors.html", &wishes).await;
    assert_eq!(
        output(&page),
        r#"{"public":"true","topics":"boats","summary":"Short","story":"Long","photo":"me.png"}"#
    );
    let submits: Vec<_> = find_forms(&page)[0].submits.iter().map(|id| page.name(*id)).collect();
    assert_eq!(submits, ["Save"]);
}
