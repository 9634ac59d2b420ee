//! The features of one field.

use awgt_dom::NodeRef;

use super::bag::{Bag, bucket, key};
use super::cues::{HUNCH, Text};
use super::form::Setting;
use super::sight::Sight;
use crate::Category;
use crate::classify::model::Example;

pub(super) fn example(sights: &[Sight<'_>], at: usize, setting: &Setting) -> Example {
    let sight = &sights[at];
    let mut bag = Bag::default();
    let family = key(sight.family);
    bag.add(family, 1.0);
    bag.add(key("widget").and(&sight.widget), 1.0);
    add_wording(&mut bag, sight);
    sight.options.add_to(&mut bag, sight.family);
    if let Some(node) = sight.node {
        add_markup(&mut bag, sight, node);
    }

    let previous = at.checked_sub(1).and_then(|before| sights.get(before));
    for (side, other) in [(key("previous"), previous), (key("next"), sights.get(at + 1))] {
        bag.add(side.and(sight.family).and(other.map_or("", |other| &other.widget)), 0.4);
        if let Some(other) = other {
            bag.cues(side, &other.label, 0.25);
            bag.cues(side, &other.name, 0.25);
            // "Nome" is a first name before "Cognome", and a whole name alone.
            bag.add(side.and(sight.main_cue()).and(other.main_cue()), 0.5);
            if sight.stem() == other.stem() {
                bag.add(side.and("same stem").and(sight.family), 0.5);
            }
        }
    }
    // The parts of a phone number or a date share one label.
    let mut sharers = sights[..at].iter().rev().take(3).filter(|_| sight.label.plain.is_empty());
    if let Some(first) = sharers.find(|other| !other.label.plain.is_empty()) {
        bag.cues(key("any"), &first.label, 0.6);
        bag.cues(key("shared"), &first.label, 0.6);
    }
    if sight.label.cues.is_empty() && sight.name.cues.is_empty() {
        bag.add(family.and("no cue"), 0.5);
    }
    // A trap is hidden alone, and a closed section's fields together.
    let mut neighbours = previous.into_iter().chain(sights.get(at + 1));
    if sight.is_hidden && sights.len() > 1 && neighbours.all(|other| !other.is_hidden) {
        bag.add(family.and("hidden alone"), 1.0);
    }
    if sight.family == "password" {
        let earlier = sights[..at].iter().rev().take(3).filter(|other| other.family == "password");
        bag.add(key("earlier passwords").with(earlier.count()), 1.0);
    }
    bag.add(family.and("fields").with(bucket(sights.len())), 0.4);
    bag.spread(setting.summary.iter().map(|fact| fact.and(sight.family)), 0.9);
    Example { features: bag.0, start: hunches(sight) }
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
        bag.add(family.and("hidden"), 0.5);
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
}

/// Each category's head start, from the field's type and the words that name a category.
fn hunches(sight: &Sight<'_>) -> Vec<f32> {
    use Category::{Checkbox, Choice, Email, Honeypot, Terms, UsernameOrEmail};

    let mut start = vec![0.0; Category::ALL.len()];
    let by_type = match sight.widget.as_str() {
        "tel" => Some(Category::Phone),
        "url" => Some(Category::Url),
        "email" => Some(Email),
        "file" => Some(Category::File),
        "number" | "range" => Some(Category::Number),
        "date" | "datetime-local" | "time" | "month" | "week" => Some(Category::Date),
        _ => None,
    };
    if let Some(category) = by_type {
        start[category as usize] += 2.0 * HUNCH;
    }
    for text in [&sight.label, &sight.name, &sight.prompt] {
        let named = match text.cues.iter().find_map(|cue| cue.category) {
            Some(category @ (Honeypot | UsernameOrEmail)) => Some((category, 4.0)),
            // A box that mentions e-mail does not ask for an address.
            Some(category) if sight.family == "checkbox" && category != Terms => None,
            named => named.map(|category| (category, 1.0)),
        };
        if let Some((category, strength)) = named {
            start[category as usize] += strength * HUNCH;
        }
    }
    if sight.options.sample.has("yes or no") {
        start[Checkbox as usize] += HUNCH;
    } else if sight.options.sample.has("sexes") {
        start[Category::Gender as usize] += 2.0 * HUNCH;
    } else if sight.family == "radio" {
        start[Choice as usize] += HUNCH;
    }
    start
}
