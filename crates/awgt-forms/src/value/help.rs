//! The rules that a field shows before anything is sent.

use awgt_dom::NodeRef;

use crate::Field;
use crate::rules::Rule;
use crate::vocabulary::Hint;

/// How far up the wrapper that holds a field's help text may be.
const REACH: usize = 3;

/// The rules in the field's label, placeholder, title and help text.
pub(super) fn rules(node: NodeRef<'_>, field: &Field) -> Vec<Rule> {
    let label = field.label.as_str();
    let texts = [label, node.attr("placeholder"), node.attr("title"), &help(node)];
    let rules = texts.into_iter().filter(|text| !text.is_empty()).flat_map(Rule::read);
    // Help is prose, where a "before" or a "number" is seldom a rule, and a count mostly is.
    let is_reliable = |rule: &Rule| {
        use Rule::{Contains, Layout, Like, Max, MaxLength, Min, MinLength, OneOf};
        matches!(
            rule,
            MinLength(_)
                | MaxLength(_)
                | Min(_)
                | Max(_)
                | Contains(..)
                | Layout(_)
                | Like(_)
                | OneOf(_)
        )
    };
    // A title keeps its marker whatever its example is, and the label "LINE 1" is no mask.
    let is_prose = matches!(field.hint, Some(Hint::Prose | Hint::PersonName));
    let is_label = |mask: &str| mask == label && mask != node.attr("placeholder");
    let misleads = |rule: &Rule| matches!(rule, Rule::Like(mask) if is_prose || is_label(mask));
    rules.filter(|rule| is_reliable(rule) && !misleads(rule)).collect()
}

/// What `aria-describedby` names, or else the text after the field in its own wrapper.
fn help(field: NodeRef<'_>) -> String {
    let ids: Vec<_> = field.attr("aria-describedby").split_whitespace().collect();
    let parts: Vec<String> = if ids.is_empty() {
        let own = field.ancestors().take(REACH).take_while(|wrapper| {
            wrapper.tag() != "form"
                && wrapper.size() < 40
                && wrapper.subtree().filter(|part| part.is_field()).count() == 1
        });
        let parts = own.last().into_iter().flat_map(NodeRef::subtree);
        let after = parts.filter(|part| part.id() > field.id() && !field.contains(part.id()));
        after.filter(|part| part.is_text()).map(|run| run.text.to_string()).collect()
    } else {
        let parts = field.ancestors().last().into_iter().flat_map(NodeRef::subtree);
        parts.filter(|part| ids.contains(&part.attr("id"))).map(NodeRef::shown_text).collect()
    };
    parts.join("\n")
}
