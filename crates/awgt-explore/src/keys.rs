//! The keys that are worth pressing, and where.

use awgt_dom::{Control, ControlKind, NodeRef, Traits};
use rand::Rng;
use rand::seq::IndexedRandom;

/// How far above a control the listener of a menu, a grid or a tab list may be.
const LISTENER_REACH: usize = 5;

/// They stay near the end of the text, and neither select all of it nor save it.
const EDITING: &str = "Enter Enter Shift+Enter Space Space Backspace Backspace Delete Tab Shift+Tab \
    Escape a e s A 1 . - * # > ( ) [ \" / @ : ArrowUp ArrowDown ArrowLeft ArrowRight Home End \
    Shift+ArrowUp Shift+ArrowDown Shift+ArrowLeft Shift+ArrowRight Shift+Home Shift+End \
    ControlOrMeta+ArrowLeft ControlOrMeta+ArrowRight ControlOrMeta+Shift+ArrowLeft \
    ControlOrMeta+Backspace ControlOrMeta+Delete Alt+ArrowUp Alt+ArrowDown ControlOrMeta+Space \
    ControlOrMeta+b ControlOrMeta+i ControlOrMeta+u ControlOrMeta+d ControlOrMeta+f ControlOrMeta+g \
    ControlOrMeta+/ ControlOrMeta+[ ControlOrMeta+] ControlOrMeta+z ControlOrMeta+z ControlOrMeta+y";
/// How many of them are pressed at a time.
const DRAWN: usize = 20;

/// Keys that are pressed one after the other. None is Enter in a line, which would send its form,
/// and none touches the clipboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keys {
    /// The arrows and their like, in a menu, a list or a grid.
    Moving,
    /// A letter and the arrows, in a line that may offer suggestions.
    Typing,
    /// Typing, selecting, formatting and undoing, in an editor.
    Editing,
    /// What many apps use for help, search and a command palette.
    Shortcuts,
}

impl Keys {
    /// The keys, by their names in [`Action::Press`](awgt_dom::Action::Press).
    pub(crate) fn draw(self, rng: &mut impl Rng) -> Vec<&'static str> {
        let (first, pool) = match self {
            Self::Moving => ("ArrowDown ArrowRight End ArrowUp ArrowLeft Home PageDown Tab", ""),
            Self::Typing => ("a ArrowDown ArrowDown ArrowUp ArrowLeft Backspace Tab", ""),
            Self::Editing => ("ControlOrMeta+End Enter a Space b", EDITING),
            Self::Shortcuts => ("ControlOrMeta+k Escape / Escape ?", ""),
        };
        let pool: Vec<_> = pool.split_whitespace().collect();
        let drawn = (0..DRAWN).filter_map(|_| pool.choose(rng).copied());
        first.split(' ').chain(drawn).collect()
    }

    /// What to press in a control, if a script listens for keys there.
    pub(crate) fn of(control: &Control, node: NodeRef<'_>) -> Option<Self> {
        // Frameworks listen for everything at their root.
        let listens = |part: NodeRef<'_>| {
            part.has(Traits::ON_KEY)
                && !matches!(part.tag(), "html" | "body")
                && !part.traits.contains(Traits::ON_CONTEXT_MENU | Traits::ON_DOUBLE_CLICK)
        };
        let is_heard =
            std::iter::once(node).chain(node.ancestors().take(LISTENER_REACH)).any(listens);
        let takes_focus = matches!(node.tag(), "a" | "button") || node.has_attr("tabindex");
        match control.kind {
            ControlKind::TextField if node.has(Traits::EDITABLE) => Some(Self::Editing),
            ControlKind::TextField if is_heard && node.tag() == "textarea" => Some(Self::Editing),
            ControlKind::TextField if is_heard && !node.is_input(&["password"]) => {
                Some(Self::Typing)
            }
            ControlKind::Button | ControlKind::Link(_) if is_heard && takes_focus => {
                Some(Self::Moving)
            }
            _ => None,
        }
    }
}
