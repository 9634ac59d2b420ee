//! The features of one field.

use awgt_dom::{NodeId, NodeRef, Outline, Traits};

use super::bag::{Bag, bucket, key};
use super::cues::Text;
use super::form::Setting;
use super::options;
use crate::classify::model::Example;
use crate::{Category, caption};

/// How many nodes away a text may be and still be about the field.
const REACH: u32 = 25;
/// The head start of a category that the field's wording names. It carries the rare categories.
const HUNCH: f32 = 1.0;

/// What can be read on and around a field.
#[derive(Default)]
pub(super) struct Sight<'a> {
    node: Option<NodeRef<'a>>,
    /// Its type, or else its role or tag.
    pub(super) widget: String,
    /// Widgets of one family take the same kinds of value.
    pub(super) family: &'static str,
    pub(super) is_hidden: bool,
    /// Its label, or the text that stands in for one.
    pub(super) label: Text,
    pub(super) name: Text,
    id: Text,
    /// The placeholder, or what serves as one.
    pub(super) prompt: Text,
    before: Text,
    after: Text,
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
        let own = caption::wrapper(node).and_then(|wrapper| {
            let runs = wrapper.walk(NodeRef::is_field);
            runs.filter(|run| caption::is_wording(*run)).map(|run| run.node().text.as_str()).next()
        });
        let beside = if matches!(family, "checkbox" | "radio") { after } else { before };
        let labels = [&node.node().label, node.attr("aria-label"), own.unwrap_or(beside)];
        let label = labels.into_iter().find(|label| !label.is_empty()).unwrap_or_default();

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
            label: Text::new(label, 70),
            name: Text::new(tail(node.attr("name")), 50),
            id: Text::new(tail(node.attr("id")), 50),
            prompt: Text::join([node.attr("placeholder"), node.attr("title"), preset], 60),
            before: Text::new(before, 50),
            after: Text::new(after, 50),
        }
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

pub(super) fn example(sights: &[Sight<'_>], at: usize, setting: &Setting) -> Example {
    let sight = &sights[at];
    let mut bag = Bag::default();
    let mut start = vec![0.0; Category::ALL.len()];
    let family = key(sight.family);
    bag.add(family, 1.0);
    bag.add(key("widget").and(&sight.widget), 1.0);
    add_wording(&mut bag, sight);
    for text in [&sight.label, &sight.name, &sight.prompt] {
        if let Some(category) = text.cues.iter().find_map(|cue| cue.category) {
            start[category as usize] += HUNCH;
        }
    }
    if let Some(node) = sight.node {
        add_markup(&mut bag, sight, node);
    }

    let previous = at.checked_sub(1).and_then(|before| sights.get(before));
    for (side, other) in [(key("previous"), previous), (key("next"), sights.get(at + 1))] {
        bag.add(side.and(sight.family).and(other.map_or("", |other| &other.widget)), 0.4);
        if let Some(other) = other {
            bag.cues(side, &other.label, 0.25);
            bag.cues(side, &other.name, 0.25);
        }
    }
    if sight.family == "password" {
        let earlier = sights[..at].iter().rev().take(3).filter(|other| other.family == "password");
        bag.add(key("earlier passwords").with(earlier.count()), 1.0);
    }
    bag.add(family.and("fields").with(bucket(sights.len())), 0.4);
    bag.spread(setting.summary.iter().map(|fact| fact.and(sight.family)), 0.9);
    Example { features: bag.0, start }
}

fn add_wording(bag: &mut Bag, sight: &Sight<'_>) {
    let (any, family) = (key("any"), key(sight.family));
    let sources = [
        ("label", &sight.label, 1.0),
        ("name", &sight.name, 0.9),
        ("prompt", &sight.prompt, 0.7),
        ("id", &sight.id, 0.5),
    ];
    for (source, text, weight) in sources {
        if text.plain.is_empty() {
            bag.add(key("no").and(source), 0.2);
            continue;
        }
        let source = key(source);
        bag.words(any, text, 0.6 * weight);
        bag.grams(any, text, weight);
        bag.add(source.and("whole").and(&text.plain), 0.4 * weight);
        bag.add(source.and("last").and(text.words().next_back().unwrap_or("")), 0.4 * weight);
        bag.cues(any, text, 0.6 * weight);
        bag.cues(family, text, 0.4 * weight);
        if let (Some(first), Some(last)) = (text.cues.first(), text.cues.last()) {
            bag.add(source.and("first cue").and(first.name), 0.4 * weight);
            bag.add(source.and("last cue").and(last.name), 0.4 * weight);
            bag.add(key("cue pair").and(first.name).and(last.name), 0.4 * weight);
        }
    }
    bag.add(family.and("label words").with(bucket(sight.label.words().count())), 0.3);
    for (side, text) in [("before", &sight.before), ("after", &sight.after)] {
        bag.words(any, text, 0.15);
        bag.cues(family.and(side), text, 0.35);
    }
}

fn add_markup(bag: &mut Bag, sight: &Sight<'_>, node: NodeRef<'_>) {
    let family = key(sight.family);
    let token = node.attr("autocomplete").rsplit(' ').next().unwrap_or_default();
    bag.add(key("autocomplete").and(token), if token.len() > 3 { 1.0 } else { 0.2 });
    bag.cues(key("any"), &Text::new(token, 30), 0.5);
    for attribute in ["inputmode", "role", "tabindex", "aria-hidden"] {
        if let Some(value) = node.attribute(attribute) {
            bag.add(key(attribute).and(value), 0.4);
        }
    }
    for attribute in ["maxlength", "size", "rows"] {
        if let Ok(length) = node.attr(attribute).parse() {
            bag.add(key(attribute).with(bucket(length)), 0.4);
        }
    }
    for attribute in ["readonly", "disabled", "required", "checked", "multiple", "min", "pattern"] {
        if node.has_attr(attribute) {
            bag.add(family.and(attribute), 0.5);
        }
    }
    if node.attr("value").parse::<f32>().is_ok() {
        bag.add(family.and("holds a number"), 0.7);
    }
    if sight.is_hidden {
        bag.add(family.and("hidden"), 0.8);
        bag.add(family.and("hidden autocomplete").and(token), 0.5);
    }
    let is_telling = |name: &str| {
        name == "class"
            || name.starts_with("data-")
            || name.contains("model")
            || name.contains("name")
    };
    let extras = node
        .attributes
        .iter()
        .filter(|(name, value)| name != "name" && is_telling(name) && value.len() < 80);
    let extras = Text::join(extras.map(|(_, value)| value.as_str()), 100);
    bag.words(key("extra"), &extras, 0.4);
    bag.cues(key("extra"), &extras, 0.5);
    let wrappers = node.ancestors().take(3).take_while(|part| part.tag() != "form");
    let wrappers = Text::join(wrappers.flat_map(|part| [part.attr("id"), part.attr("class")]), 100);
    bag.cues(key("wrapper"), &wrappers, 0.5);
    if node.tag() == "select" {
        options::add(bag, node);
    }
}
