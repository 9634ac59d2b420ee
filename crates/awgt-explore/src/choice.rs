//! The things that a strategy may do on a page.

use std::hash::{BuildHasher, Hash};

use awgt_dom::{Control, ControlKind, Intent, NodeId, mask_numbers, page_pattern};
use awgt_forms::{Fill, Form, FormKind, is_made_up};
use rustc_hash::FxBuildHasher;
use url::Url;

use crate::{Keys, Lead};

/// How many unusual values a form gets in a round.
const EDGE_CASES: u8 = 5;

/// A hash that stands for a choice, or for a group of them, from one page to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    /// Every way to switch the app's language is one choice.
    pub(crate) const LANGUAGE: Self = Self(1);

    pub(crate) fn of(parts: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one(parts))
    }
}

/// One thing to do: a click, say, or all the steps that fill and submit a form.
///
/// Its three keys are ever wider circles of likeness. Every row's "Edit" on one page has the same
/// `key`. That button on all pages has the same `twin`. With "Copy" beside it, it shares a `family`.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// What is done.
    pub kind: ChoiceKind,
    /// What it probably does to the app.
    pub intent: Intent,
    /// Whether it may well do nothing.
    pub guessed: bool,
    /// Whether it is in the navigation or another part that pages have in common.
    pub shared: bool,
    /// The element, or the form's submit button.
    pub node: Option<NodeId>,
    /// Equal for this choice and its repeats on this page.
    pub key: Key,
    /// Equal for this choice on any page.
    pub twin: Key,
    /// Equal for choices of this kind in this kind of place, whatever they are called.
    pub family: Key,
    /// The route that it is expected to lead to, if the app's routes are known.
    pub lead: Option<Lead>,
    /// What makes it news to see one. A link's address and a dialog's heading are often data, and
    /// are left out.
    pub(crate) sort: Key,
    /// The [`path_key`] of its address, if it has one.
    pub(crate) path: Option<Key>,
    /// The index of its control in the outline, or of its form in the page.
    pub(crate) index: usize,
}

/// What a [`Choice`] does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ChoiceKind {
    /// Use one control. A field gets a made-up value.
    Use(ControlKind),
    /// Open the address of a link that is not shown, as in a closed menu.
    HiddenLink(Url),
    /// Open an address that was made from one of the app's routes.
    Route(Url),
    /// Fill a form and submit it.
    Submit {
        /// What the form is for.
        form: FormKind,
        /// Which fields get a value.
        fill: Fill,
        /// Whether it is by the form's main button.
        main: bool,
        /// Which of its fields gets an unusual value, if one does.
        edge_case: Option<u8>,
    },
    /// Press Escape, to close what lies over the page.
    Escape,
    /// Press some keys where a script listens for them.
    Keys(Keys),
    /// Make the window as narrow as a tablet's and a phone's, and wide again.
    Resize,
}

impl Choice {
    /// Where it leads, if it is a link.
    pub fn address(&self) -> Option<&Url> {
        match &self.kind {
            ChoiceKind::Use(ControlKind::Link(url))
            | ChoiceKind::HiddenLink(url)
            | ChoiceKind::Route(url) => Some(url),
            _ => None,
        }
    }

    pub(crate) fn of_control(index: usize, control: &Control, page: Key) -> Self {
        let (key, twin, path) = if let ControlKind::Link(url) = &control.kind {
            let LinkKeys { key, twin, path } = LinkKeys::of(url);
            (key, twin, Some(path))
        } else {
            let twin = Key::of((control.shape, control.label, control.context));
            // A row that is built differently, with a badge or without a field, may act differently.
            let row = control.item.filter(|item| item.is_record).map(|item| item.structure);
            (Key::of((twin, page, row)), twin, None)
        };
        Self {
            kind: ChoiceKind::Use(control.kind.clone()),
            intent: control.intent,
            guessed: control.guessed,
            shared: control.shared,
            node: Some(control.node),
            lead: None,
            key,
            twin,
            path,
            family: Key::of(control.shape),
            sort: match control.kind {
                ControlKind::Link(_) => Key::of(control.shape),
                _ => Key::of((control.shape, control.label)),
            },
            index,
        }
    }

    pub(crate) fn of_hidden_link(url: Url) -> Self {
        let LinkKeys { key, twin, path } = LinkKeys::of(&url);
        let folder = page_pattern(&url)
            .trim_end_matches('/')
            .rsplit_once('/')
            .map(|(folder, _)| Key::of(folder));
        Self {
            intent: Intent::of_url(&url),
            key,
            twin,
            path: Some(path),
            family: Key::of(folder),
            sort: Key::of(folder),
            ..Self::plain(ChoiceKind::HiddenLink(url), key)
        }
    }

    pub(crate) fn of_route(url: Url) -> Self {
        let key = Key::of(("route", url.as_str()));
        Self {
            intent: Intent::of_url(&url),
            path: Some(path_key(&url)),
            ..Self::plain(ChoiceKind::Route(url), key)
        }
    }

    pub(crate) fn of_form(
        index: usize,
        form: &Form,
        button: Option<&Control>,
        fill: Fill,
        page: Key,
    ) -> Self {
        let main = form.submits.first().copied() == button.map(|button| button.node);
        let twin = Key::of((form.signature, button.map(|button| button.label), fill as u8));
        let intent = match (form.kind, button) {
            (_, Some(button)) if matches!(button.intent, Intent::Destroy | Intent::SignOut) => {
                button.intent
            }
            (FormKind::Search, _) => Intent::Look,
            _ => Intent::Change,
        };
        Self {
            intent,
            shared: button.is_some_and(|button| button.shared),
            node: button.map(|button| button.node),
            twin,
            // Not by its fields, which change with each row that is added.
            family: Key::of((page, button.map(|button| button.label))),
            sort: twin,
            index,
            ..Self::plain(
                ChoiceKind::Submit { form: form.kind, fill, main, edge_case: None },
                Key::of((twin, page)),
            )
        }
    }

    /// If this is the plain submission of a form, the same with one unusual value each.
    pub(crate) fn edge_cases(&self) -> impl Iterator<Item = Self> {
        let is_plain = matches!(
            self.kind,
            ChoiceKind::Submit {
                form: FormKind::Other,
                fill: Fill::All,
                main: true,
                edge_case: None
            }
        ) && self.intent != Intent::Destroy;
        (0..if is_plain { EDGE_CASES } else { 0 }).map(|number| Self {
            kind: ChoiceKind::Submit {
                form: FormKind::Other,
                fill: Fill::All,
                main: true,
                edge_case: Some(number),
            },
            key: Key::of((self.key, number)),
            twin: Key::of((self.twin, number)),
            lead: None,
            ..self.clone()
        })
    }

    pub(crate) fn escape(focus: NodeId, page: Key) -> Self {
        Self {
            intent: Intent::Dismiss,
            node: Some(focus),
            ..Self::plain(ChoiceKind::Escape, Key::of(("escape", page)))
        }
    }

    /// Keys are pressed once for each `shape` of control, whatever its name and its page.
    pub(crate) fn of_keys(keys: Keys, node: NodeId, shape: u64) -> Self {
        Self {
            node: Some(node),
            family: Key::of(keys),
            ..Self::plain(ChoiceKind::Keys(keys), Key::of((keys, shape)))
        }
    }

    pub(crate) fn resize(page: Key) -> Self {
        Self {
            family: Key::of("resize"),
            ..Self::plain(ChoiceKind::Resize, Key::of(("resize", page)))
        }
    }

    /// Makes it the one choice that switches the language. That is left to the end like a deletion,
    /// since a server may remember it, and then no control has the name that it was known by.
    pub(crate) fn switch_language(&mut self) {
        (self.key, self.twin, self.intent) = (Key::LANGUAGE, Key::LANGUAGE, Intent::Destroy);
    }

    fn plain(kind: ChoiceKind, key: Key) -> Self {
        Self {
            kind,
            intent: Intent::Look,
            guessed: false,
            shared: false,
            node: None,
            lead: None,
            key,
            twin: key,
            family: key,
            sort: Key::of(()),
            path: None,
            index: 0,
        }
    }
}

/// Links are alike by where they lead. Twins differ only in the values of their query.
struct LinkKeys {
    key: Key,
    twin: Key,
    path: Key,
}

impl LinkKeys {
    fn of(url: &Url) -> Self {
        let mut parameters: Vec<_> = parameters(url).collect();
        parameters.sort();
        let names: Vec<_> = parameters.iter().map(|(name, _)| name).collect();
        let path = path_key(url);
        let twin = Key::of((path, names));
        Self { key: Key::of((twin, parameters)), twin, path }
    }
}

/// The same for all addresses of a page, whatever their query.
pub(crate) fn path_key(url: &Url) -> Key {
    let pattern = page_pattern(url);
    let segments = pattern.split('/').map(|part| if is_made_up(part) { ":id" } else { part });
    Key::of((url.host_str(), segments.collect::<Vec<_>>()))
}

/// The twin of any link to this address.
pub(crate) fn link_twin(url: &Url) -> Key {
    LinkKeys::of(url).twin
}

/// What tells one page from another: its pattern, and the words in its query, since many apps
/// route by `?page=settings`.
pub(crate) fn page_key(url: &Url) -> Key {
    LinkKeys::of(url).key
}

/// The query, a hash route's included. Numbers are masked, and so is an address to return to.
fn parameters(url: &Url) -> impl Iterator<Item = (String, String)> {
    let in_route =
        url.fragment().and_then(|route| route.split_once('?')).map_or("", |(_, query)| query);
    url.query_pairs().chain(url::form_urlencoded::parse(in_route.as_bytes())).map(
        |(name, value)| {
            let returns = ["next", "return", "redirect", "back", "from"]
                .iter()
                .any(|word| name.contains(word));
            let is_data = returns || value.len() > 32 || is_made_up(&value);
            (mask_numbers(&name), if is_data { String::new() } else { mask_numbers(&value) })
        },
    )
}
