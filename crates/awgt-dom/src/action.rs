//! What can be done to a page.

use std::fmt;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::Locator;

/// One thing that a person can do in a browser.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    /// Load an address afresh, whatever the tab shows.
    Open {
        /// Where to go.
        url: Url,
    },
    /// Move to another route of the loaded app without loading it again: by the address's fragment,
    /// or by the app's router. Where neither will do, it is carried out as [`Action::Open`].
    Visit {
        /// Where to go.
        url: Url,
    },
    /// Press and release the main button.
    Click {
        /// On what.
        target: Locator,
    },
    /// Click twice.
    DoubleClick {
        /// On what.
        target: Locator,
    },
    /// Press and release the other button.
    RightClick {
        /// On what.
        target: Locator,
    },
    /// Rest the pointer on an element.
    Hover {
        /// On what.
        target: Locator,
    },
    /// Replace a field's value. Dates, times, colours and ranges take the form of their `value`.
    Fill {
        /// The field.
        target: Locator,
        /// The new value.
        text: String,
    },
    /// Choose from a `<select>`.
    Select {
        /// The list.
        target: Locator,
        /// The option's text.
        option: String,
    },
    /// Give a file to a file input, or to the button or drop zone that stands for one.
    Upload {
        /// What takes the file.
        target: Locator,
        /// The file's name. The driver makes a small valid file of its extension's type.
        file: String,
    },
    /// Focus an element and press a key.
    Press {
        /// What gets the key.
        target: Locator,
        /// The key's name, as in `KeyboardEvent.key`, or `Space`. Modifiers come before it, as
        /// Playwright writes them: `ControlOrMeta+Shift+z`.
        key: String,
    },
    /// Scroll to the end of an element, or of the page.
    Scroll {
        /// `None` for the page.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Locator>,
    },
    /// Give the window another width, until the next [`Action::Open`].
    Resize {
        /// In CSS pixels. `None` is the usual width.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        width: Option<u16>,
    },
}

impl Action {
    /// The element that this acts on, if any.
    pub fn target(&self) -> Option<&Locator> {
        match self {
            Self::Open { .. } | Self::Visit { .. } | Self::Resize { .. } => None,
            Self::Scroll { target } => target.as_ref(),
            Self::Click { target }
            | Self::DoubleClick { target }
            | Self::RightClick { target }
            | Self::Hover { target }
            | Self::Fill { target, .. }
            | Self::Select { target, .. }
            | Self::Upload { target, .. }
            | Self::Press { target, .. } => Some(target),
        }
    }

    /// The address that this goes to, if it goes by address.
    pub fn url(&self) -> Option<&Url> {
        match self {
            Self::Open { url } | Self::Visit { url } => Some(url),
            _ => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open { url } => write!(f, "open {url}"),
            Self::Visit { url } => write!(f, "go to {url}"),
            Self::Click { target } => write!(f, "click {target}"),
            Self::DoubleClick { target } => write!(f, "double-click {target}"),
            Self::RightClick { target } => write!(f, "right-click {target}"),
            Self::Hover { target } => write!(f, "hover over {target}"),
            Self::Fill { target, text } => write!(f, "fill {target} with {text:?}"),
            Self::Select { target, option } => write!(f, "select {option:?} in {target}"),
            Self::Upload { target, file } => write!(f, "upload {file:?} to {target}"),
            Self::Press { target, key } => write!(f, "press {key} in {target}"),
            Self::Scroll { target: Some(target) } => write!(f, "scroll to the end of {target}"),
            Self::Scroll { target: None } => f.write_str("scroll to the end of the page"),
            Self::Resize { width: Some(width) } => write!(f, "make the window {width} px wide"),
            Self::Resize { width: None } => f.write_str("restore the window's width"),
        }
    }
}

/// An action, with the answers to the dialogs that it raised.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Step {
    /// What is done.
    #[serde(flatten)]
    pub action: Action,
    /// A driver gives these answers, in order, and its own once they run out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dialogs: Vec<Dialog>,
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { action, dialogs: Vec::new() }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.action.fmt(f)?;
        self.dialogs.iter().try_for_each(|Dialog { message, accepted, text }| match text {
            Some(text) if *accepted => write!(f, ", answer {message:?} with {text:?}"),
            _ if *accepted => write!(f, ", accept {message:?}"),
            _ => write!(f, ", dismiss {message:?}"),
        })
    }
}

/// A `confirm()` or `prompt()`, and its answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dialog {
    /// What the page asked.
    pub message: String,
    /// Whether the answer was OK.
    pub accepted: bool,
    /// What was typed into a prompt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}
