//! A sighting of trouble, before replay has looked into it.

use awgt_dom::{Response, ScriptError, StackFrame, Step};
use awgt_run::{Failure, FailureKind, Status};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Trace, candidates, identity};

/// The most characters of a message that are kept.
const MESSAGE_LIMIT: usize = 2000;

/// What an [`Oracle`](crate::Oracle) saw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What sort of trouble it is.
    pub kind: FailureKind,
    /// What went wrong.
    pub message: String,
    /// The page that showed it.
    pub url: Url,
    /// Where a script failed.
    pub stack: Vec<StackFrame>,
    /// The server's answer, if that is the trouble.
    pub response: Option<Response>,
    /// What tells it from other causes with the same message, such as a function or a page
    /// pattern. It is part of the id as it stands.
    pub site: String,
}

impl Finding {
    /// A finding with no stack, response or site.
    pub fn new(kind: FailureKind, message: impl AsRef<str>, url: Url) -> Self {
        let message = message.as_ref().chars().take(MESSAGE_LIMIT).collect();
        Self { kind, message, url, stack: Vec::new(), response: None, site: String::new() }
    }

    pub(crate) fn of_script(kind: FailureKind, error: &ScriptError, url: &Url) -> Self {
        // A console error's stack is the logger's, which says nothing of the cause.
        let stack = if kind == FailureKind::ConsoleError { &[] } else { error.stack.as_slice() };
        let site = identity::culprit(&error.message, stack);
        Self { stack: error.stack.clone(), site, ..Self::new(kind, &error.message, url.clone()) }
    }

    pub(crate) fn with_response(self, response: &Response) -> Self {
        Self { response: Some(response.clone()), ..self }
    }

    /// Eight hex digits that are the same for the same cause, whatever the run, the port, the
    /// build's hashes and the data in the message.
    pub fn id(&self) -> String {
        let cause = format!("{}\n{}", self.gist(), self.site);
        format!("{:08x}", xxh3_64(cause.as_bytes()) >> 32)
    }

    pub(crate) fn gist(&self) -> String {
        identity::gist(&self.kind, &self.message, self.response.as_ref())
    }

    /// The failure to journal at once, with the steps since the page was last opened.
    pub fn unconfirmed(&self, trail: &[Trace]) -> Failure {
        self.failure(candidates::since_opening(trail), Status::Unconfirmed)
    }

    pub(crate) fn failure(&self, steps: Vec<Step>, status: Status) -> Failure {
        let Self { kind, message, url, stack, response, .. } = self.clone();
        Failure {
            id: self.id(),
            kind,
            message,
            url,
            steps,
            stack,
            response,
            screenshot: None,
            status,
        }
    }
}
