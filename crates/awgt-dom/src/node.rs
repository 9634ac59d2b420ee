//! One element or run of text in a snapshot.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

/// A node's position in its [`Snapshot`](crate::Snapshot). It means nothing in another snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The index into [`Snapshot::nodes`](crate::Snapshot::nodes).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An element or a run of text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// `None` for the root.
    pub parent: Option<NodeId>,
    /// The tag in lower case, or [`Node::TEXT`].
    pub tag: CompactString,
    /// A text node's words, or the current value of a field. White space is collapsed in words.
    /// A password field's value is never given: see [`Traits::FILLED`].
    pub text: CompactString,
    /// The text of the element's `<label>`s or `aria-labelledby` targets, rendered or not.
    pub label: CompactString,
    /// The attributes but `style`, with long values cut. A link's `href` and a form's `action` are
    /// absolute, unless the `href` is a bare `#`. A field that is [`Traits::INVALID`] also has
    /// `validationmessage`: the browser's own words for what is wrong.
    pub attributes: Vec<(CompactString, CompactString)>,
    /// The border box in page pixels. Text nodes have none.
    pub bounds: Rect,
    /// What the browser knows of the element beyond its markup.
    pub traits: Traits,
}

impl Node {
    /// The tag of a text node.
    pub const TEXT: &str = "#text";

    /// Whether this is a run of text and not an element.
    pub fn is_text(&self) -> bool {
        self.tag == Self::TEXT
    }

    /// The value of the attribute with this lower-case name.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// A box in CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

bitflags::bitflags! {
    /// Facts about an element that only the running page can tell.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Traits: u32 {
        /// A listener of its own, or a delegated one that selects it, takes clicks or presses.
        /// An element that only listens on behalf of its descendants has this too.
        const ON_CLICK = 1;
        /// A listener or a style rule may show more when the pointer is over it.
        const ON_HOVER = 1 << 1;
        /// A listener takes double clicks.
        const ON_DOUBLE_CLICK = 1 << 2;
        /// A listener takes right clicks.
        const ON_CONTEXT_MENU = 1 << 3;
        /// A listener takes keys.
        const ON_KEY = 1 << 4;
        /// The cursor turns into a hand here, and is none over the parent.
        const POINTER = 1 << 5;
        /// It, or a `fieldset` around it, is disabled.
        const DISABLED = 1 << 6;
        /// A checked box or radio button, or a selected `option`.
        const CHECKED = 1 << 7;
        /// A field that holds a value.
        const FILLED = 1 << 8;
        /// The root of a `contenteditable` region.
        const EDITABLE = 1 << 9;
        /// A modal layer lies over it, or it is `inert`: no input reaches it.
        const COVERED = 1 << 10;
        /// It takes up room but cannot be seen or hit: `visibility: hidden`, `pointer-events: none`,
        /// or placed outside the page.
        const UNTOUCHABLE = 1 << 11;
        /// It has `position: fixed`, or is in the top layer.
        const FIXED = 1 << 12;
        /// It has more content below than it shows. On the root, the page itself has.
        const SCROLLS = 1 << 13;
        /// A field that the browser's own validation would refuse as it stands.
        const INVALID = 1 << 14;
        /// An open shadow root draws its content.
        const SHADOW_HOST = 1 << 15;
        /// Its text, value or an attribute held a secret, which has been replaced.
        const REDACTED = 1 << 16;
        /// A part of a form that is not rendered, and so no control. A snapshot has such nodes, and
        /// their text, only if its driver was asked for them.
        const UNRENDERED = 1 << 17;
        /// On the root: a listener takes changes of the window's size.
        const ON_RESIZE = 1 << 18;
    }
}
