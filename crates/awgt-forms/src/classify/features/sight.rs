//! What can be read on and around a field.

use awgt_dom::{NodeId, NodeRef, Outline, Traits};

use super::cues::Text;
use super::options::Options;
use crate::caption;

/// How many nodes away a text may be and still be about the field.
const REACH: u32 = 25;
/// How many nodes after a box or radio button the rest of its group is looked for.
const GROUP_REACH: u32 = 120;
const LABEL_LETTERS: usize = 80;

/// A field's texts, read once for itself, its neighbours and its form.
#[derive(Default)]
pub(super) struct Sight<'a> {
    pub(super) node: Option<NodeRef<'a>>,
    /// Its type, or else its role or tag.
    pub(super) widget: String,
    /// Widgets of one family take the same kinds of value.
    pub(super) family: &'static str,
    pub(super) is_hidden: bool,
    /// Its label, or the text that stands in for one.
    pub(super) label: Text,
    pub(super) name: Text,
    pub(super) id: Text,
    /// The placeholder, or what serves as one.
    pub(super) prompt: Text,
    pub(super) before: Text,
    pub(super) after: Text,
    pub(super) options: Options,
}

impl<'a> Sight<'a> {
    pub(super) fn of(page: &'a Outline, form: NodeId, node: NodeRef<'a>) -> Self {
        let widget = match (node.tag(), node.attr("type")) {
            ("input", "") => "text".to_owned(),
            ("input", kind) => kind.to_ascii_lowercase(),
            ("select" | "textarea", _) => node.tag().to_owned(),
            _ if node.has(Traits::EDITABLE) => "textarea".to_owned(),
            _ if matches!(node.role(), Some("checkbox" | "switch")) => "checkbox".to_owned(),
            _ if node.role() == Some("radio") => "radio".to_owned(),
            _ => "select".to_owned(),
        };
        let families = ["select", "textarea", "checkbox", "radio", "password", "file"];
        let family = families.into_iter().find(|family| *family == widget).unwrap_or("line");

        let (at, end) = (node.id().0, node.subtree().next_back().unwrap_or(node).id().0);
        let before = nearest_text(page, form, (at.saturating_sub(REACH)..at).rev());
        let after = nearest_text(page, form, end + 1..end + REACH);
        let label = match [node.node().label.as_str(), node.attr("aria-label")] {
            ["", ""] => implied_label(node, form, [before, after], family),
            [label, ""] | [_, label] => Text::new(label, LABEL_LETTERS),
        };

        // Older pages put the prompt in the value, and a drop-down has it as its first option.
        let preset = match family {
            "select" => node.subtree().find(|run| run.is_text()).map_or("", |run| &run.node().text),
            "password" => "",
            _ => node.attr("value"),
        };
        Self {
            node: Some(node),
            widget,
            family,
            is_hidden: node.has(Traits::UNRENDERED | Traits::UNTOUCHABLE),
            label: label.into_request(),
            name: Text::new(tail(node.attr("name")), 50).into_request(),
            id: Text::new(tail(node.attr("id")), 50),
            prompt: Text::join([node.attr("placeholder"), node.attr("title"), preset], 60)
                .into_request(),
            before: Text::new(before, 50),
            after: Text::new(after, 50),
            options: Options::new(&options(page, form, node)),
        }
    }

    /// The first section of the word list that its label or name is in, or nothing.
    pub(super) fn main_cue(&self) -> &'static str {
        self.label.cues.first().or(self.name.cues.last()).map_or("", |cue| cue.name)
    }

    /// Its name without the numbers that end it.
    pub(super) fn stem(&self) -> &str {
        self.name.plain.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ')
    }
}

/// The wording in the field's own wrapper, or else the nearest on the side where labels stand.
fn implied_label(
    node: NodeRef<'_>,
    form: NodeId,
    [before, after]: [&str; 2],
    family: &str,
) -> Text {
    let wrapper = caption::wrapper(node).filter(|wrapper| !wrapper.contains(form));
    let parts = wrapper.into_iter().flat_map(|wrapper| wrapper.walk(NodeRef::is_field));
    let (leading, trailing): (Vec<_>, Vec<_>) =
        parts.filter(|part| caption::is_wording(*part)).partition(|run| run.id() < node.id());
    // A heading may come before the label, and a hint after it.
    let runs = match leading.len() {
        0 => &trailing[..trailing.len().min(2)],
        count => &leading[count.saturating_sub(3)..],
    };
    match runs {
        [] if family == "checkbox" && !after.is_empty() => Text::new(after, LABEL_LETTERS),
        [] => Text::new(before, LABEL_LETTERS),
        _ => Text::join(runs.iter().map(|run| run.node().text.as_str()), LABEL_LETTERS),
    }
}

/// The end of a generated name, which is the part that a person chose.
fn tail(name: &str) -> &str {
    let name = name.rsplit('$').next().unwrap_or(name);
    &name[name.ceil_char_boundary(name.len().saturating_sub(48))..]
}

/// The first wording among the nodes, unless another field or the form's edge comes first.
fn nearest_text(page: &Outline, form: NodeId, ids: impl Iterator<Item = u32>) -> &str {
    let form = page.node(form);
    let is_option = |node: NodeRef<'_>| node.parent().is_some_and(|part| part.tag() == "option");
    let mut nodes = ids.map_while(|id| page.node(NodeId(id))).take_while(|node| {
        !node.is_field() && !is_option(*node) && form.is_some_and(|form| form.contains(node.id()))
    });
    nodes.find(|node| caption::is_wording(*node)).map_or("", |run| &run.node().text)
}

/// The texts of a drop-down's options, or of the boxes or buttons that share the field's name.
fn options<'a>(page: &'a Outline, form: NodeId, node: NodeRef<'a>) -> Vec<&'a str> {
    if node.tag() == "select" {
        let runs = node.subtree().filter(|part| part.is_text());
        return runs.map(|run| run.node().text.as_str()).collect();
    }
    if !node.is_input(&["radio", "checkbox"]) {
        return Vec::new();
    }
    let at = node.id().0;
    let following = (at..at + GROUP_REACH).map_while(|id| page.node(NodeId(id)));
    let group =
        following.filter(|one| one.tag() == "input" && one.attr("name") == node.attr("name"));
    let text = |one: NodeRef<'a>| match one.node().label.as_str() {
        "" => nearest_text(page, form, one.id().0 + 1..one.id().0 + REACH),
        label => label,
    };
    group.map(text).collect()
}
