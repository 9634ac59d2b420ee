//! A field's label, and whether the field is marked as required.

use awgt_dom::NodeRef;

use crate::vocabulary::{REMARKS, Remark};

/// How far up the wrapper that holds a field's label may be.
const WRAPPER_REACH: usize = 5;
const ASTERISKS: [char; 4] = ['*', '＊', '∗', '※'];

/// The field's accessible name, or else the short text before it, which many pages use as a label
/// without saying so.
pub(crate) fn label(field: NodeRef<'_>, name: String) -> String {
    if let Some(question) = question(field) {
        return question;
    }
    if !name.is_empty() {
        return name;
    }
    let before = wrapper(field).into_iter().flat_map(NodeRef::subtree);
    let run = before.take_while(|part| *part != field).filter(|part| is_wording(*part)).last();
    run.filter(|run| run.text.len() < 80).map(|run| run.text.to_string()).unwrap_or_default()
}

/// What a radio button's group asks. The button's own name is only one of the answers.
fn question(radio: NodeRef<'_>) -> Option<String> {
    let is_radio = |node: NodeRef<'_>| node.role() == Some("radio");
    let mut around = Some(radio).filter(|radio| is_radio(*radio))?.ancestors().take(WRAPPER_REACH);
    let group =
        around.find(|part| part.tag() == "fieldset" || part.role() == Some("radiogroup"))?;
    // The legend of a fieldset with other fields is the heading of them all.
    let is_sibling =
        |other: NodeRef<'_>| is_radio(other) && other.attr("name") == radio.attr("name");
    if !group.subtree().filter(|part| part.is_field()).all(is_sibling) {
        return None;
    }
    let legend = group.subtree().find(|part| part.tag() == "legend").map(NodeRef::shown_text);
    let is_named = group.has_attr("aria-label") || group.has_attr("aria-labelledby");
    legend.or_else(|| is_named.then(|| group.name())).filter(|question| !question.is_empty())
}

/// The label without the asterisk or colon around it.
pub(crate) fn bare(label: &str) -> &str {
    label.trim_matches(|letter| ASTERISKS.contains(&letter) || matches!(letter, ':' | '：' | ' '))
}

/// Whether the node is a text that says something, unlike a lone asterisk or colon.
pub(crate) fn is_wording(node: NodeRef<'_>) -> bool {
    node.is_text() && node.text.chars().any(char::is_alphanumeric)
}

/// The largest small part of the form that holds this field and no other.
pub(crate) fn wrapper(field: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let is_own = |part: &NodeRef<'_>| {
        part.size() < 40 + field.size()
            && !part.is_page()
            && part.walk(NodeRef::is_field).all(|other| other == field || !other.is_field())
    };
    field.ancestors().take(WRAPPER_REACH).take_while(is_own).last()
}

/// Whether an attribute, a class, an asterisk or a word says that the field needs a value.
pub(crate) fn is_required(field: NodeRef<'_>, label: &str) -> bool {
    if field.has_attr("required") || field.attr("aria-required") == "true" {
        return true;
    }
    if REMARKS.mentions(label, Remark::Optional) {
        return false;
    }
    let has_class = |part: NodeRef<'_>| {
        let class = part.attr("class");
        class.split(' ').any(|class| class.ends_with("required") && !class.contains("not"))
    };
    let is_marker = |part: NodeRef<'_>| {
        let is_alone = part.is_text() && !is_wording(part) && is_starred(&part.text);
        is_alone || has_class(part)
    };
    let mut around = field.ancestors().take(WRAPPER_REACH).take_while(|part| part.tag() != "form");
    // What stands loose in the form, such as "* required", is a legend for all its fields.
    let own = wrapper(field).filter(|part| part.tag() != "form");
    is_starred(label)
        || is_starred(field.attr("placeholder"))
        || REMARKS.mentions(label, Remark::Required)
        || has_class(field)
        || around.any(has_class)
        || own.is_some_and(|own| own.walk(NodeRef::is_field).any(is_marker))
}

/// Whether one asterisk starts or ends the text. A row of them stands for a password.
fn is_starred(text: &str) -> bool {
    let text = text.trim_matches([':', '：', ' ', '(', ')']);
    (text.starts_with(ASTERISKS) || text.ends_with(ASTERISKS))
        && text.matches(ASTERISKS).count() == 1
}
