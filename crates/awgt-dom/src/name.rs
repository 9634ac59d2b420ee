//! What an element says, and what it is called. The cost of each answer is bounded.

use crate::{NodeRef, Traits, classes, mask_numbers, words};

/// The most letters that a name has before it is cut.
const NAME_LETTERS: usize = 80;
/// The most nodes that are read for a name.
const NAME_NODES: usize = 120;
const TEXT_LETTERS: usize = 2000;
const TEXT_NODES: usize = 4000;
/// What ends a text that was cut.
pub(crate) const CUT: char = '⋯';

impl<'a> NodeRef<'a> {
    /// The accessible name, cut after 80 letters. An element with no role is named by its content.
    pub fn name(self) -> String {
        let given = self.given_name();
        let name = if !given.is_empty() {
            join([given], NAME_LETTERS)
        } else if is_named_by_content(self) {
            self.content()
        } else {
            String::new()
        };
        if name.is_empty() {
            join([first_of([self.attr("title"), self.attr("placeholder")])], NAME_LETTERS)
        } else {
            name
        }
    }

    /// The text that it shows, cut after 2,000 letters. The values of fields are left out.
    pub fn shown_text(self) -> String {
        self.text_within(TEXT_NODES, TEXT_LETTERS)
    }

    /// What tells a field from the others of its form, whatever row it is in.
    pub fn field_key(self) -> String {
        let key = match self.attr("name") {
            "" => self.name(),
            name => name.to_owned(),
        };
        let key = words(&key);
        let lasting = key.split(' ').filter(|word| !crate::address::is_id(word));
        mask_numbers(&lasting.collect::<Vec<_>>().join(" "))
    }

    pub(crate) fn text_within(self, nodes: usize, letters: usize) -> String {
        join(self.runs().take(nodes).map(|run| run.node().text.as_str()), letters)
    }

    /// The runs of text that it shows.
    pub(crate) fn runs(self) -> impl Iterator<Item = Self> {
        let parts = self.walk(|part| matches!(part.tag(), "select" | "textarea" | "title"));
        parts.take(TEXT_NODES).filter(move |part| part.is_text() && !self.hides(*part))
    }

    /// Whether it is rendered and this part of it is not.
    fn hides(self, part: Self) -> bool {
        part.has(Traits::UNRENDERED) && !self.has(Traits::UNRENDERED)
    }

    /// What a screen reader would read of the parts below it.
    pub(crate) fn content(self) -> String {
        let hidden = |part: Self| part.attr("aria-hidden") == "true" || self.hides(part);
        let stand_in = |part: Self| first_of([part.attr("aria-label"), part.attr("alt")]);
        let opaque = |part: Self| {
            part != self && (hidden(part) || part.is_field() || !stand_in(part).is_empty())
        };
        let pieces = self.walk(opaque).take(NAME_NODES).map(|part| match part {
            _ if part.is_text() => part.node().text.as_str(),
            _ if part == self || hidden(part) || part.is_field() => "",
            _ => stand_in(part),
        });
        join(pieces, NAME_LETTERS)
    }

    /// The text of the most important heading in it, or nothing.
    pub(crate) fn heading(self) -> String {
        let rank = |node: Self| match node.tag() {
            _ if node.is_text() || node.has(Traits::UNTOUCHABLE) || node.size() == 1 => None,
            "h1" => Some(1),
            "h2" => Some(2),
            _ if node.is_heading() => Some(3),
            _ => classes::names_a(node, &["title", "heading"]).then_some(4),
        };
        let nodes = self.walk(|node| node != self && matches!(node.tag(), "nav" | "aside" | "svg"));
        let ranked = nodes.take(TEXT_NODES).filter_map(|node| Some((rank(node)?, node)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, node)| node.content()).unwrap_or_default()
    }

    fn given_name(self) -> &'a str {
        let label = self.node().label.as_str();
        let native = match self.tag() {
            "img" | "area" => self.attr("alt"),
            "input" if self.is_input(&["submit"]) => first_of([self.attr("value"), "Submit"]),
            "input" if self.is_input(&["reset"]) => first_of([self.attr("value"), "Reset"]),
            "input" if self.is_input(&["button", "image"]) => {
                first_of([self.attr("alt"), self.attr("value")])
            }
            _ => "",
        };
        let by_reference = if self.has_attr("aria-labelledby") { label } else { "" };
        first_of([by_reference, self.attr("aria-label"), label, native])
    }
}

#[rustfmt::skip]
fn is_named_by_content(node: NodeRef<'_>) -> bool {
    let is_container = matches!(
        node.role(),
        Some(
            "dialog" | "alertdialog" | "form" | "search" | "navigation" | "main" | "banner"
                | "contentinfo" | "complementary" | "region" | "group" | "list" | "table" | "grid"
                | "menu" | "tablist" | "tabpanel" | "tree" | "listbox" | "combobox" | "textbox"
        )
    );
    !(is_container || node.is_field() || node.is_page() || node.tag() == "iframe")
}

fn first_of<const N: usize>(texts: [&str; N]) -> &str {
    texts.into_iter().find(|text| !text.trim_start().is_empty()).unwrap_or_default()
}

/// Joins the pieces' words with single spaces.
fn join<'a>(pieces: impl IntoIterator<Item = &'a str>, mut letters: usize) -> String {
    // Icon fonts draw with the private use area, which says nothing as text.
    let is_gap = |letter: char| {
        letter.is_whitespace()
            || letter.is_control()
            || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{e000}'..='\u{f8ff}')
    };
    let mut text = String::new();
    for word in pieces.into_iter().flat_map(|piece| piece.split(is_gap)) {
        if word.is_empty() {
            continue;
        }
        if !text.is_empty() {
            text.push(' ');
        }
        if let Some((end, _)) = word.char_indices().nth(letters) {
            text.push_str(&word[..end]);
            text.push(CUT);
            break;
        }
        text.push_str(word);
        letters = letters.saturating_sub(word.chars().count() + 1);
    }
    text
}
