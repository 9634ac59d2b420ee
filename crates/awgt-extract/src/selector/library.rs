//! UI libraries, and which of them a tag belongs to.

use serde_json::Value;

use super::table::{LIBRARIES, VUE};

#[derive(Debug)]
pub(super) struct Library {
    /// A dependency whose name holds one of these brings it. With none, the prefix is proof enough.
    pub packages: &'static [&'static str],
    /// How its tags start. An empty one stands for bare names such as `<Button>`.
    pub prefixes: &'static [&'static str],
    pub icons: Icons,
    pub widgets: &'static [Widget],
}

/// Tags without their prefix, separated by spaces; the compound that they render; their kind.
pub(super) type Widget = (&'static str, &'static str, Kind);

/// What the name of an icon becomes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Icons {
    /// A class, after this prefix.
    Class(&'static str),
    /// Text, which a font draws.
    Ligature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The compound is the component's root, and so has its classes and attributes.
    Root,
    /// A root that is an `<a>` when it has a target.
    Link,
    /// The compound is inside the root, and shows the component's text.
    Part,
    /// The compound is inside the root, and shows none of the component's text: a row, an arrow.
    Fixture,
    /// A root with an `<input>` in it.
    Field,
    /// A root with a label and a field in it.
    FormItem,
    Form,
    /// The content is drawn once in each compound, a row.
    Column,
    /// The compound is a tab or a heading, and a click on it shows the component's content.
    Section,
    /// The compound is the root, then perhaps the control in it that shows a menu.
    Dropdown,
    /// The content floats over the page, opened by the element around the component.
    Popup,
    /// The content floats over the page in the compound, opened by code.
    Layer,
    /// The compound is the button that agrees, shown by a click on the component's content.
    Confirm,
    /// Renders only its content.
    Wrapper,
}

/// The UI libraries that an app depends on.
#[derive(Clone, Debug)]
pub(crate) struct Libraries(Vec<&'static Library>);

impl Default for Libraries {
    fn default() -> Self {
        Self::of(&Value::Null)
    }
}

impl Libraries {
    /// Those that a `package.json` names.
    pub(crate) fn of(package: &Value) -> Self {
        let names: Vec<&String> = ["dependencies", "devDependencies", "peerDependencies"]
            .iter()
            .filter_map(|section| package.get(section)?.as_object())
            .flat_map(|section| section.keys())
            .collect();
        let is_named = |package: &&str| names.iter().any(|name| name.contains(package));
        let is_used = |library: &&Library| {
            library.packages.is_empty() || library.packages.iter().any(is_named)
        };
        Self(std::iter::once(&VUE).chain(LIBRARIES.iter().filter(is_used)).collect())
    }

    /// The first library that has a component with this name in kebab case.
    pub(super) fn find(&self, tag: &str) -> Option<(&'static Library, Widget)> {
        self.0.iter().find_map(|library| {
            let mut names = library.prefixes.iter().filter_map(|prefix| tag.strip_prefix(prefix));
            let widget = names.find_map(|name| {
                library.widgets.iter().find(|(tags, ..)| tags.split(' ').any(|tag| tag == name))
            })?;
            Some((*library, *widget))
        })
    }
}
