//! Which script a report is of, so that code that is loaded again is not taken for new.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use url::{Position, Url};

use super::report::ScriptReport;
use crate::guard::Scope;

pub(super) struct Identity {
    pub(super) key: u64,
    pub(super) length: u32,
    pub(super) origin: Origin,
}

/// Where a script's text is.
pub(super) enum Origin {
    File(Url),
    /// In the page, if anywhere.
    Inline,
    /// In a bundle that passes each module to `eval`, as webpack's does in development.
    Bundle,
}

/// `None` if the script is not the app's own code, or the report lacks its top level.
pub(super) fn identify(report: &ScriptReport, is_file: bool, scope: &Scope) -> Option<Identity> {
    let length = report.top_level()?.span().end;
    if report.url.starts_with("webpack") {
        return Some(Identity { key: key(&report.url, length), length, origin: Origin::Bundle });
    }
    let url = Url::parse(&report.url).ok().filter(|url| scope.owns(url))?;
    if is_file {
        // A query is often there to defeat the cache. Where it picks the script, lengths differ.
        let key = key(&url[..Position::AfterPath], length);
        return Some(Identity { key, length, origin: Origin::File(url) });
    }
    // A template puts the same script on many pages, with other tokens and ids in it. One that
    // holds nothing but such data would be new every time.
    let shape: Vec<_> = report.outer_functions().collect();
    (!report.is_straight()).then(|| Identity {
        key: key(&shape, length),
        length,
        origin: Origin::Inline,
    })
}

pub(super) fn key(name: &(impl Hash + ?Sized), length: u32) -> u64 {
    FxBuildHasher.hash_one((name, length))
}
