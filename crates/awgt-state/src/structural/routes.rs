//! Which parts of an address name a record, where no digits tell.

use awgt_dom::{ControlKind, Outline, page_pattern};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::search::digest;

/// What servers add to a page's name, often only in some of its links.
const PAGE_EXTENSIONS: [&str; 6] = ["html", "htm", "php", "jsp", "aspx", "do"];

/// Learns slugs from lists: where one row links to `/users/ann/edit` and the next one to
/// `/users/bob/edit`, `ann` and `bob` are slugs after `/users`.
#[derive(Clone, Debug, Default)]
pub(super) struct Routes {
    /// A digest of the segments up to and with each slug.
    slugs: FxHashSet<u64>,
    /// Most of a page's links were there a step ago, and a pattern costs more than a digest.
    compared: FxHashSet<u64>,
}

impl Routes {
    pub(super) fn learn(&mut self, page: &Outline) {
        let mut in_row_above = FxHashMap::default();
        for control in page.controls() {
            let ControlKind::Link(url) = &control.kind else { continue };
            let Some(row) = control.item.filter(|item| item.is_record) else { continue };
            if let Some((row_above, above)) =
                in_row_above.insert((control.shape, control.label), (row.node, url))
                && row_above != row.node
                && self.compared.insert(digest((above, url)))
            {
                self.compare(&segments(&page_pattern(above)), &segments(&page_pattern(url)));
            }
        }
    }

    /// A digest of the pattern, with its slugs masked.
    pub(super) fn of(&self, pattern: &str) -> u64 {
        let segments = segments(pattern);
        let unless_slug = |(at, segment): (usize, &&'_ str)| {
            let is_slug = *segment == ":id"
                || ends_in_number(segment)
                || self.slugs.contains(&digest(&segments[..=at]));
            (!is_slug).then(|| digest(segment))
        };
        digest(segments.iter().enumerate().map(unless_slug).collect::<Vec<_>>())
    }

    fn compare(&mut self, a: &[&str], b: &[&str]) {
        if a.len() == b.len() {
            let differing = (0..a.len()).filter(|at| a[*at] != b[*at]);
            self.slugs.extend(differing.flat_map(|at| [digest(&a[..=at]), digest(&b[..=at])]));
        }
    }
}

fn segments(pattern: &str) -> Vec<&str> {
    let segments = pattern.split('/').filter(|segment| !segment.is_empty());
    segments
        .map(|segment| match segment.rsplit_once('.') {
            Some((name, extension)) if PAGE_EXTENSIONS.contains(&extension) => name,
            _ => segment,
        })
        .collect()
}

/// As `bread_3` does. So does `step-2`, but a wizard's steps differ in their fields.
fn ends_in_number(segment: &str) -> bool {
    segment.rsplit_once(['-', '_']).is_some_and(|(_, last)| last.parse::<u64>().is_ok())
}
