//! Why a run cannot start, or cannot get back in.

use awgt_dom::DriverError;

/// Why the app could not be opened or signed in to. Quoted text is one line, without secrets.
#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    /// The browser failed, or the app cannot be reached.
    #[error(transparent)]
    Driver(#[from] DriverError),
    /// The start address answers with an error.
    #[error("{url} answers {status}; {advice}")]
    Refused {
        /// The address.
        url: String,
        /// The HTTP status.
        status: u16,
        /// What to do about it.
        advice: &'static str,
    },
    /// Starting or signing in needs an origin that is not in scope.
    #[error("the app leads to {0}, which is out of scope; pass --allow-origin {0} to go there")]
    OutOfScope(String),
    /// There are credentials, and nowhere to enter them.
    #[error("found no sign-in form at {0}; start at the sign-in page, or use --storage-state")]
    NoForm(String),
    /// The app did not accept the credentials.
    #[error(
        "signing in as {user:?} failed, and the page says {said:?}; check --user and the password"
    )]
    Rejected {
        /// The account's name.
        user: String,
        /// What appeared on the page.
        said: String,
    },
    /// The app asks for more than a password.
    #[error("signing in needs a one-time code; sign in by hand and pass --storage-state")]
    SecondFactor,
    /// The app accepted the credentials, and asks for them again on the next page load.
    #[error(
        "signing in worked, but {0} asks for it again; check that the app's cookies suit this address"
    )]
    NotKept(String),
    /// The given cookies and storage are not, or no longer, a session.
    #[error(
        "the session has ended, as {0} asks to sign in; save a new --storage-state, or use --user"
    )]
    Expired(String),
}
