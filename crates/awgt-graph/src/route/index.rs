//! A tree of the routes' leading segments, so that a path is tried against few of them.

use rustc_hash::FxHashMap;

use super::pattern::is_name_character;
use super::{UNKNOWN, readable};

/// Deeper segments are left to the pattern, which bounds the recursion here.
const DEEPEST: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// The routes whose simple segments end here.
    routes: Vec<usize>,
    by_text: FxHashMap<String, Index>,
    by_param: Option<Box<Index>>,
}

impl Index {
    pub(super) fn insert(&mut self, pattern: &str, route: usize) {
        let mut node = self;
        for segment in segments(&readable(pattern)).into_iter().take(DEEPEST) {
            let name = segment.strip_prefix(':').unwrap_or_default();
            node = if !name.is_empty() && name.chars().all(is_name_character) {
                node.by_param.get_or_insert_default()
            } else if segment.is_empty() || segment.contains([':', '*', '(', '\\']) {
                break;
            } else {
                node.by_text.entry(segment.to_lowercase()).or_default()
            };
        }
        node.routes.push(route);
    }

    /// The routes that may match the path, in ascending order.
    pub(super) fn candidates(&self, path: &str) -> Vec<usize> {
        let mut found = Vec::new();
        self.walk(&mut segments(path), 0, false, &mut |routes, _| found.extend(routes));
        found.sort_unstable();
        found
    }

    /// The routes that may match if the path's unknown text is their own, in ascending order, each
    /// with the path as it would then be.
    pub(super) fn guesses(&self, path: &str) -> Vec<(usize, String)> {
        let mut found = Vec::new();
        self.walk(&mut segments(path), 0, true, &mut |routes, segments| {
            found.extend(routes.iter().map(|&route| (route, format!("/{}", segments.join("/")))));
        });
        found.sort_unstable();
        found
    }

    fn walk<'a>(
        &'a self,
        segments: &mut [&'a str],
        depth: usize,
        guessing: bool,
        visit: &mut impl FnMut(&[usize], &[&str]),
    ) {
        visit(&self.routes, segments);
        let Some(&segment) = segments.get(depth) else { return };
        let lowercase = segment.to_lowercase();
        if guessing && segment.contains(UNKNOWN) {
            for (text, child) in self.by_text.iter().filter(|(text, _)| could_be(&lowercase, text))
            {
                segments[depth] = text;
                child.walk(segments, depth + 1, guessing, visit);
            }
            segments[depth] = segment;
        } else if let Some(child) = self.by_text.get(&lowercase) {
            child.walk(segments, depth + 1, guessing, visit);
        }
        if let Some(child) = &self.by_param {
            child.walk(segments, depth + 1, guessing, visit);
        }
    }
}

fn segments(path: &str) -> Vec<&str> {
    path.strip_prefix('/').map(|path| path.split('/').collect()).unwrap_or_default()
}

/// Whether a segment that has unknown parts could turn out to be `text`.
fn could_be(segment: &str, text: &str) -> bool {
    let mut known = segment.split(UNKNOWN);
    let (first, last) = (known.next().unwrap_or_default(), known.next_back().unwrap_or_default());
    let middle = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.and_then(|rest| known.try_fold(rest, |rest, it| Some(rest.split_once(it)?.1))).is_some()
}
