//! The things on a page that a person can use.

mod context;
mod detect;
mod identity;
mod markup;
mod place;

use url::Url;

use self::context::Contexts;
use self::identity::Labels;
pub(crate) use self::place::Place;
use crate::repeats::Repeats;
use crate::structure::Structure;
use crate::{Intent, Item, NodeId, NodeRef, icon, intent};

/// One way to use one element.
///
/// Controls with the same `shape`, `label` and `context` most likely do the same thing, so one of
/// them can stand for the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    /// The element.
    pub node: NodeId,
    /// How it is used.
    pub kind: ControlKind,
    /// Its accessible name, which may be empty.
    pub name: String,
    /// What using it probably does.
    pub intent: Intent,
    /// Whether the evidence is weak, as for a plain element under a listener that delegates.
    pub guessed: bool,
    /// A hash of the kind of control and the kind of place. It is equal for all repeats, on every
    /// page, and blind to names and to state classes.
    pub shape: u64,
    /// A hash of what tells it from others of its shape. It is blind to numbers and to a record's
    /// data, but not to the names in a menu.
    pub label: u64,
    /// The innermost record that holds it, or else the innermost repeated part.
    pub item: Option<Item>,
    /// A hash of the dialog, form or wizard step around it, or 0.
    pub context: u64,
    /// Whether it is in the navigation, header, footer or sidebar that pages have in common.
    pub shared: bool,
}

/// How a control is used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ControlKind {
    /// A click leads to another page or hash route.
    Link(Url),
    /// A click does something else. Links to `#`, `#anchor` and `javascript:` are buttons.
    Button,
    /// A checkbox, radio button or switch.
    Toggle,
    /// A field that takes text, a number, a date or the like.
    TextField,
    /// A `<select>`.
    Select,
    /// A field that takes a file.
    File,
    /// Resting the pointer on it may show more.
    Hover,
    /// It takes a double click.
    DoubleClick,
    /// It takes a right click.
    RightClick,
    /// It has more content below. On the root, the page has.
    Scroll,
}

/// What is known of a control before it is judged.
pub(crate) struct Candidate<'a> {
    pub(crate) node: NodeRef<'a>,
    pub(crate) kind: ControlKind,
    pub(crate) name: String,
    pub(crate) icon: Option<&'a str>,
    pub(crate) item: Option<Item>,
    pub(crate) place: Place<'a>,
}

/// A page's controls, each list in document order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {
    pub(crate) usable: Vec<Control>,
    pub(crate) disabled: Vec<Control>,
}

pub(crate) fn find(
    root: NodeRef<'_>,
    url: &Url,
    structure: &Structure,
    repeats: &Repeats,
) -> Controls {
    let places = Place::of_each(root);
    let mut labels = Labels::default();
    let mut contexts = Contexts::default();
    let mut controls = Controls::default();
    for detect::Found { node, kind, guessed, disabled } in detect::controls(root, url, repeats) {
        // What scrolls is not named by its content, which is anything.
        let scrolls = kind == ControlKind::Scroll;
        let candidate = Candidate {
            node,
            kind,
            name: if scrolls { String::new() } else { node.name() },
            icon: if scrolls || repeats.pieces(node) > 2 { None } else { icon::of(node) },
            item: repeats.around(node),
            place: places[node.index()],
        };
        let shape = identity::shape(&candidate, structure);
        let list = if disabled { &mut controls.disabled } else { &mut controls.usable };
        list.push(Control {
            node: node.id(),
            intent: intent::of_control(&candidate),
            guessed,
            shape,
            label: labels.of(&candidate, shape),
            item: candidate.item,
            context: contexts.of(&candidate),
            shared: candidate.place.shared,
            kind: candidate.kind,
            name: candidate.name,
        });
    }
    controls
}
