//! The features of a form as a whole.

use awgt_dom::{NodeId, NodeRef, Outline};

use super::bag::{Bag, Key, bucket, key};
use super::cues::{HUNCH, Text};
use super::sight::Sight;
use crate::FormPurpose;
use crate::classify::model::Example;

/// How many of a form's nodes are read.
const MOST_NODES: usize = 1500;
/// How many fields say enough of their form.
const MOST_FIELDS: usize = 12;

/// The sections of the word list that name a purpose.
const PURPOSES: [(&str, FormPurpose); 8] = [
    ("search_query", FormPurpose::Search),
    ("sign in", FormPurpose::Login),
    ("register", FormPurpose::Registration),
    ("recover", FormPurpose::PasswordRecovery),
    ("contact", FormPurpose::Contact),
    ("subscribe", FormPurpose::MailingList),
    ("order", FormPurpose::Order),
    ("poll", FormPurpose::Other),
];

/// What a form says of itself.
pub(super) struct Setting {
    pub(super) example: Example,
    /// The few facts that each of its fields is told.
    pub(super) summary: Vec<Key>,
}

impl Setting {
    pub(super) fn of(page: &Outline, form: NodeId, sights: &[Sight<'_>]) -> Self {
        let (mut bag, mut summary) = (Bag::default(), Vec::new());
        let mut start = vec![0.0; FormPurpose::ALL.len()];
        bag.add(key("bias"), 1.0);
        if let Some(form) = page.node(form) {
            let method = key("method").and(&form.attr("method").to_ascii_lowercase());
            bag.add(method, 0.6);
            summary.push(method);
            for (source, text, weight) in texts(page, form) {
                let is_own = weight >= 0.8;
                bag.words(key(source), &text, 0.4 * weight);
                bag.words(key("any"), &text, 0.5 * weight);
                bag.cues(key(source), &text, 0.8 * weight);
                bag.cues(key("any"), &text, 0.6 * weight);
                if is_own {
                    bag.grams(key("any"), &text, weight);
                    summary.extend(text.cues.iter().map(|cue| key("form").and(cue.name)));
                }
                for (section, purpose) in PURPOSES {
                    if text.has(section) {
                        start[purpose as usize] += 0.6 * weight * HUNCH;
                    }
                }
                if text.plain.is_empty() {
                    bag.add(key("no").and(source), 0.3);
                }
            }
        }
        for family in ["line", "password", "textarea", "select", "checkbox", "radio"] {
            let count =
                sights.iter().filter(|sight| sight.family == family && !sight.is_hidden).count();
            bag.add(key("count").and(family).with(bucket(count)), 0.5);
            if matches!(family, "password" | "textarea") {
                summary.push(key("count").and(family).with(count.min(2)));
            }
        }
        bag.add(key("fields").with(bucket(sights.len())), 0.5);
        let first = || sights.iter().take(MOST_FIELDS);
        bag.spread(first().map(|sight| key("widget").and(&sight.widget)), 0.6);
        let texts = || first().flat_map(|sight| [&sight.name, &sight.label, &sight.prompt]);
        let (word, cue) = (key("field word"), key("field cue"));
        bag.spread(texts().flat_map(Text::words).map(|found| word.and(found)), 0.8);
        bag.spread(texts().flat_map(|text| &text.cues).map(|found| cue.and(found.name)), 1.0);
        let options = first().flat_map(|sight| &sight.options.sample.cues);
        bag.spread(options.map(|found| key("option cue").and(found.name)), 0.6);
        Self { example: Example { features: bag.0, start }, summary }
    }
}

/// The form's texts, each with its source and how much it counts.
fn texts(page: &Outline, form: NodeRef<'_>) -> [(&'static str, Text, f32); 7] {
    let parts: Vec<_> = form.walk(NodeRef::is_field).take(MOST_NODES).collect();
    let parts = || parts.iter().copied();
    let is_button = |part: &NodeRef<'_>| {
        part.tag() == "button" || part.is_input(&["submit", "image", "button"])
    };
    let buttons = || parts().filter(is_button).take(4);
    let captions = buttons().flat_map(|button| {
        ["value", "alt", "title", "aria-label"]
            .map(|name| button.attr(name))
            .into_iter()
            .chain(runs(button))
    });
    let button_markup = buttons().flat_map(|button| {
        let picture = button.attr("src").rsplit('/').next().unwrap_or_default();
        [button.attr("name"), button.attr("id"), picture, button.attr("class")]
    });
    let markup = ["id", "name", "class", "role", "aria-label"].map(|name| form.attr(name));
    let links = parts().filter(|part| part.tag() == "a").flat_map(runs);
    let inner = parts().skip(1).take(60).flat_map(|part| [part.attr("id"), part.attr("class")]);
    let prose = parts().filter(|part| part.is_text()).map(|run| run.node().text.as_str());
    [
        ("button", Text::join(captions, 60), 1.2),
        ("action", Text::new(action(page, form), 70), 1.0),
        ("markup", Text::join(markup, 70), 1.0),
        ("button markup", Text::join(button_markup, 70), 0.8),
        ("prose", Text::join(prose, 300), 0.7),
        ("links", Text::join(links, 100), 0.6),
        ("inner", Text::join(inner, 160), 0.5),
    ]
}

fn runs(node: NodeRef<'_>) -> impl Iterator<Item = &str> {
    node.subtree().filter(|part| part.is_text()).map(|run| run.node().text.as_str())
}

/// Where the form is sent, without the host, or the folder that a saved page lies in.
fn action<'a>(page: &'a Outline, form: NodeRef<'a>) -> &'a str {
    let url = &page.snapshot().url;
    let mut action = form.node().attribute("action").unwrap_or(url.as_str());
    if url.scheme() == "file" {
        let folder = url.as_str().rsplit_once('/').map_or("", |(folder, _)| folder);
        if let Some(rest) = action.strip_prefix(url.as_str()).or(action.strip_prefix(folder)) {
            return rest;
        }
    }
    if let Some((_, address)) = action.split_once("://") {
        action = address.split_once('/').map_or("", |(_, path)| path);
    }
    action
}
