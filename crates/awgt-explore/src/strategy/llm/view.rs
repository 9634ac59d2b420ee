//! What the model is shown of a page, and what of its answer may go into one.

use awgt_dom::{ControlKind, NodeRef, REDACTED, Traits};
use awgt_forms::FormKind;
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};
use url::Url;

use super::history::Act;
use crate::caution::record_text;
use crate::strategy::state_graph::elements;
use crate::{Choice, ChoiceKind, Page};

const MOST_CONTROLS: usize = 120;
/// Of a form's fields, or a list's options.
const MOST_PARTS: usize = 20;
/// In characters.
const LONGEST_TEXT: usize = 80;
const LONGEST_ADDRESS: usize = 200;
/// The shortest phone numbers have seven.
const MOST_DIGITS: usize = 6;

pub(super) struct View<'a> {
    page: &'a Page,
    screenshot: Option<Vec<u8>>,
    choices: Vec<&'a Choice>,
}

#[derive(Serialize)]
pub(super) struct Control {
    number: usize,
    action: &'static str,
    name: String,
    /// The text of its row or card.
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<String>,
    /// In page pixels, since an icon may have no name.
    #[serde(skip_serializing_if = "Option::is_none")]
    x_y: Option<(i32, i32)>,
}

impl<'a> View<'a> {
    pub(super) fn new(page: &'a Page, screenshot: Option<Vec<u8>>) -> Self {
        let mut choices: Vec<_> = elements(page).into_iter().map(|(_, choice)| choice).collect();
        if choices.len() > MOST_CONTROLS {
            // A long list must not crowd out what comes after it.
            let mut keys = FxHashSet::default();
            let (firsts, repeats): (Vec<_>, Vec<_>) =
                choices.into_iter().partition(|choice| keys.insert(choice.key));
            choices = firsts.into_iter().chain(repeats).take(MOST_CONTROLS).collect();
        }
        Self { page, screenshot, choices }
    }

    pub(super) fn screenshot(&self) -> Option<&[u8]> {
        self.screenshot.as_deref()
    }

    /// By their numbers in [`controls`](Self::controls).
    pub(super) fn choices(&self) -> &[&'a Choice] {
        &self.choices
    }

    /// The address and title, and the rest in words if there is no screenshot to show it.
    pub(super) fn page(&self) -> Value {
        let outline = self.page.outline();
        let title = shorten(&outline.snapshot().title, LONGEST_TEXT);
        let mut page = json!({"url": address(self.page.url()), "title": title});
        if self.screenshot.is_none() {
            let top = outline.dialog().or(outline.root().map(NodeRef::id));
            page["text"] = json!(top.map(|node| outline.text(node)));
            page["controls"] = json!(self.controls());
        }
        page
    }

    pub(super) fn controls(&self) -> Vec<Control> {
        self.choices.iter().enumerate().map(|(number, it)| self.control(number, it)).collect()
    }

    fn control(&self, number: usize, choice: &Choice) -> Control {
        let short = |text: &str| shorten(text, LONGEST_TEXT);
        let node = node_of(self.page, choice);
        let is_submit = matches!(choice.kind, ChoiceKind::Submit { .. });
        let fields = self.page.form_of(choice).filter(|_| is_submit).map(|form| &form.fields);
        let Act { action, element, .. } = act(self.page, choice);
        let place = node.filter(|_| self.screenshot.is_some()).map(|node| node.node().bounds);
        Control {
            number,
            action,
            name: element,
            row: record_text(self.page.outline(), choice).as_deref().map(short),
            fields: fields
                .into_iter()
                .flatten()
                .take(MOST_PARTS)
                .map(|it| short(&it.label))
                .collect(),
            options: node
                .into_iter()
                .flat_map(options)
                .take(MOST_PARTS)
                .map(|it| short(&it))
                .collect(),
            x_y: place.map(|bounds| (bounds.x, bounds.y)),
        }
    }
}

/// A choice in words.
pub(super) fn act(page: &Page, choice: &Choice) -> Act {
    let action = match choice.kind {
        ChoiceKind::Escape => return Act::plain("escape"),
        ChoiceKind::Submit { form: FormKind::Search, .. } => "type and search",
        ChoiceKind::Submit { .. } => "fill and submit",
        ChoiceKind::Use(ControlKind::TextField) => "type",
        ChoiceKind::Use(ControlKind::Select) => "select",
        ChoiceKind::Use(ControlKind::Hover) => "hover",
        ChoiceKind::Use(ControlKind::DoubleClick) => "double-click",
        ChoiceKind::Use(ControlKind::RightClick) => "right-click",
        ChoiceKind::Use(ControlKind::Scroll) => "scroll",
        _ => "click",
    };
    Act {
        element: node_of(page, choice).map(NodeRef::name).unwrap_or_default(),
        ..Act::plain(action)
    }
}

/// What to enter for the value that the model wishes. `None` leaves that to awgt.
pub(super) fn value_for(page: &Page, choice: &Choice, wish: &str) -> Option<String> {
    let node = node_of(page, choice).filter(|_| !wish.is_empty())?;
    match choice.kind {
        ChoiceKind::Use(ControlKind::Select) => {
            options(node).find(|option| option.to_lowercase() == wish.to_lowercase())
        }
        ChoiceKind::Use(ControlKind::TextField)
        | ChoiceKind::Submit { form: FormKind::Search, .. } => {
            (is_harmless(wish) && !node.is_input(&["password"])).then(|| wish.to_owned())
        }
        _ => None,
    }
}

/// An address or a long number may be somebody's, and the driver turns a placeholder back into the
/// secret that it stands for.
fn is_harmless(text: &str) -> bool {
    !["@", "://", "www.", REDACTED].iter().any(|sign| text.contains(sign))
        && text.chars().filter(|letter| letter.is_numeric()).count() <= MOST_DIGITS
}

/// Without the origin, so that cached replies outlast a change of port.
pub(super) fn address(url: &Url) -> String {
    shorten(&url[url::Position::BeforePath..], LONGEST_ADDRESS)
}

fn node_of<'a>(page: &'a Page, choice: &Choice) -> Option<NodeRef<'a>> {
    page.outline().node(choice.node?)
}

fn options(node: NodeRef<'_>) -> impl Iterator<Item = String> {
    let parts = (node.tag() == "select").then(|| node.subtree()).into_iter().flatten();
    parts.filter(|it| it.tag() == "option" && !it.has(Traits::DISABLED)).map(NodeRef::shown_text)
}

fn shorten(text: &str, most: usize) -> String {
    text.chars().take(most).collect()
}
