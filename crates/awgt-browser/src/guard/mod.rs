//! Decides which requests leave the browser.

mod reads;
mod scope;

use std::hash::BuildHasher;

use awgt_dom::{BlockReason, Intent, Purpose, Request};
use rustc_hash::{FxBuildHasher, FxHashSet};

pub(crate) use self::scope::{Scope, is_loopback};
use crate::Rules;

/// One tab's gate. It is open from the loading of an address until the first input.
#[derive(Debug, Default)]
pub(crate) struct Guard {
    touched: bool,
    pub(crate) signing_in: bool,
    sent_on_load: FxHashSet<u64>,
}

impl Guard {
    /// A page that was opened by its address has replaced the last one.
    pub(crate) fn open(&mut self) {
        self.touched = false;
        self.sent_on_load.clear();
    }

    pub(crate) fn touch(&mut self) {
        self.touched = true;
    }

    pub(crate) fn is_touched(&self) -> bool {
        self.touched
    }

    /// Why the request must be held back, if it must.
    pub(crate) fn objection(
        &mut self,
        rules: &Rules,
        scope: &mut Scope,
        request: &Request,
        body: Option<&[u8]>,
    ) -> Option<BlockReason> {
        let Request { method, url, purpose, own } = request;
        if rules.is_cut_off(url) {
            return Some(BlockReason::Scope);
        }
        let navigates = *purpose == Purpose::Page;
        if navigates {
            scope.follow_start(url);
            if !scope.contains(url) {
                return Some(BlockReason::Scope);
            }
        }
        if rules.allow_requests.iter().any(|allowed| allowed.matches(method, url, *own)) {
            return None;
        }

        // A body that cannot be seen, such as a file's, equals no other.
        let fingerprint = body.map(|body| FxBuildHasher.hash_one((method, url, body)));
        if !self.touched && !navigates {
            scope.note_called_on_load(url);
            self.sent_on_load.extend(fingerprint);
            return None;
        }
        if fingerprint.is_some_and(|fingerprint| self.sent_on_load.contains(&fingerprint)) {
            return None;
        }

        let may_write = rules.allow_writes || self.signing_in;
        let is_resource = matches!(purpose, Purpose::Script | Purpose::Style | Purpose::Media);
        if *own && !is_resource && !self.signing_in && url != scope.start() {
            match Intent::of_url(url) {
                Intent::SignOut => return Some(BlockReason::SignOut),
                Intent::Destroy if !may_write => return Some(BlockReason::Write),
                _ => {}
            }
            if method == "DELETE" && names_own_session(url.path()) {
                return Some(BlockReason::SignOut);
            }
        }

        let reads = match (method.as_str(), body) {
            ("GET" | "HEAD" | "OPTIONS", _) => true,
            ("POST", Some(body)) => {
                reads::is_graphql_query(body) || reads::is_token_refresh(url, body)
            }
            _ => false,
        };
        // A development server's overlay asks for source positions by POST.
        if reads || url.path().starts_with("/__nextjs_original-stack-frame") {
            None
        } else if !scope.takes_writes(url) {
            Some(BlockReason::Scope)
        } else if may_write {
            None
        } else {
            Some(BlockReason::Write)
        }
    }
}

/// REST APIs sign out by deleting the session.
fn names_own_session(path: &str) -> bool {
    let path = path.trim_end_matches('/').trim_end_matches("/current");
    matches!(path.rsplit('/').next(), Some("session" | "sessions" | "auth" | "login" | "me"))
}
