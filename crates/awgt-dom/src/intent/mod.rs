//! What using a control or opening an address probably does.

mod address;
mod control;
mod vocabulary;

use serde::{Deserialize, Serialize};
use url::Url;

pub(crate) use self::control::of_control;
pub use self::vocabulary::concerns_accounts;
pub(crate) use self::vocabulary::{advances, command_word, record_command};

/// What something probably does, from the most harmless to the least.
///
/// It is a guess from words and markup. The driver's guard on the network is what makes a
/// read-only run safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// It shows something: a page, a menu, a form.
    Look,
    /// It closes or cancels something, or answers a cookie banner.
    Dismiss,
    /// It saves, adds, publishes or switches something that lasts.
    Change,
    /// It deletes something.
    Destroy,
    /// It ends the session.
    SignOut,
}

impl Intent {
    /// What a request for this address probably does.
    ///
    /// ```
    /// use awgt_dom::Intent;
    ///
    /// let of = |path| format!("https://example.com{path}").parse().map(|url| Intent::of_url(&url));
    /// assert_eq!(of("/items/3/delete")?, Intent::Destroy);
    /// assert_eq!(of("/items/3/edit")?, Intent::Look);
    /// assert_eq!(of("/blog/how-to-delete-files")?, Intent::Look);
    /// # Ok::<(), url::ParseError>(())
    /// ```
    pub fn of_url(url: &Url) -> Self {
        address::intent(url)
    }
}
