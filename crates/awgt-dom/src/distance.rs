//! The exact edit distance between two trees of tags.
//!
//! This is Zhang and Shasha's algorithm, which gives the same number as RTED. Like RTED it takes
//! the trees apart in the cheaper way, though it chooses once, between left and right. It fills only
//! the band of its tables that a script within the limit can pass through, so like trees are quick.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::{NodeRef, hash};

/// Stands for any distance past the limit. Two of them can still be added.
const FAR: u32 = u32::MAX / 4;

/// The tags of an element and of all elements below it, without text or attributes.
///
/// ```
/// use awgt_dom::TagTree;
///
/// let tree = |html| awgt_testkit::outline("https://example.com", html).root().map(TagTree::new);
/// let list = tree("<ul><li>A<li>B</ul>").unwrap_or_default();
/// let longer = tree("<ol><li>A<li>B<li>C</ol>").unwrap_or_default();
/// assert_eq!(list.distance(&longer), 2);
/// assert_eq!(list.distance_within(&longer, 1), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TagTree {
    /// In document order.
    elements: Vec<Element>,
    /// Each tag and how often it occurs, sorted.
    counts: Vec<(u64, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Element {
    tag: u64,
    /// Of its subtree, itself included.
    size: usize,
}

impl TagTree {
    /// The tree below this node. That of a text node is empty.
    pub fn new(root: NodeRef<'_>) -> Self {
        let mut elements_before = vec![0];
        elements_before.extend(root.subtree().scan(0, |count, node| {
            *count += usize::from(!node.is_text());
            Some(*count)
        }));
        let elements = root.subtree().enumerate().filter(|(_, node)| !node.is_text());
        let elements: Vec<_> = elements
            .map(|(at, node)| Element {
                tag: hash::of_text(node.tag()),
                size: elements_before[at + node.size()] - elements_before[at],
            })
            .collect();
        let mut tags: Vec<_> = elements.iter().map(|element| element.tag).collect();
        tags.sort_unstable();
        let counts = tags.chunk_by(u64::eq).map(|run| (run[0], run.len())).collect();
        Self { elements, counts }
    }

    /// How many elements it has.
    pub fn size(&self) -> usize {
        self.elements.len()
    }

    /// A hash of each element's tag, in document order.
    pub fn tags(&self) -> impl Iterator<Item = u64> {
        self.elements.iter().map(|element| element.tag)
    }

    /// How many elements can be paired with one of the same tag in the other tree, wherever it is.
    pub fn shared_tags(&self, other: &Self) -> usize {
        let (mut ours, mut theirs, mut shared) = (&self.counts[..], &other.counts[..], 0);
        while let ([(tag, count), our_rest @ ..], [(other_tag, other_count), their_rest @ ..]) =
            (ours, theirs)
        {
            match tag.cmp(other_tag) {
                Ordering::Less => ours = our_rest,
                Ordering::Greater => theirs = their_rest,
                Ordering::Equal => {
                    shared += count.min(other_count);
                    (ours, theirs) = (our_rest, their_rest);
                }
            }
        }
        shared
    }

    /// A lower bound of the [`distance`](Self::distance), whose cost does not grow with the trees.
    pub fn least_distance(&self, other: &Self) -> usize {
        self.size().max(other.size()) - self.shared_tags(other)
    }

    /// The fewest elements to insert, delete or rename that turn this tree into the other.
    ///
    /// Its memory grows with the size times the result. For whole pages that may be unlike, prefer
    /// [`distance_within`](Self::distance_within).
    pub fn distance(&self, other: &Self) -> usize {
        let most = self.size() + other.size();
        self.distance_within(other, most).unwrap_or(most)
    }

    /// The [`distance`](Self::distance), unless it is above `limit`.
    pub fn distance_within(&self, other: &Self, limit: usize) -> Option<usize> {
        let least = self.least_distance(other);
        if least > limit {
            return None;
        }
        if self.size() == 0 || other.size() == 0 || self == other {
            return Some(least);
        }
        let [left, right] = [Postorder::from_left, Postorder::from_right]
            .map(|order| (order(&self.elements), order(&other.elements)));
        let work = |(a, b): &(Postorder, Postorder)| a.work().saturating_mul(b.work());
        let (a, b) = if work(&left) <= work(&right) { left } else { right };

        // A narrow band is cheap, and enough if the distance turns out to fit in it.
        let mut tried = (least + 8).min(limit);
        loop {
            let found = Tables::new(&a, &b, tried).distance();
            if found <= tried {
                return Some(found);
            }
            if tried == limit {
                return None;
            }
            tried = tried.saturating_mul(2).min(limit);
        }
    }
}

/// A tree with children before their parents. The forest of its first `n` nodes is "prefix `n`".
struct Postorder {
    nodes: Vec<Element>,
    /// For each leaf, the end of the largest subtree that starts with it. For other nodes, 0.
    path_ends: Vec<usize>,
}

impl Postorder {
    fn from_left(preorder: &[Element]) -> Self {
        let mut nodes = Vec::with_capacity(preorder.len());
        let mut open: Vec<(usize, Element)> = Vec::new();
        for (at, element) in preorder.iter().enumerate() {
            open.push((at + element.size, *element));
            while let Some((_, closed)) = open.pop_if(|(end, _)| *end == at + 1) {
                nodes.push(closed);
            }
        }
        Self::new(nodes)
    }

    /// The mirror image. Two mirrored trees have the distance of the originals.
    fn from_right(preorder: &[Element]) -> Self {
        Self::new(preorder.iter().rev().copied().collect())
    }

    fn new(nodes: Vec<Element>) -> Self {
        let mut path_ends = vec![0; nodes.len()];
        for (end, node) in (1..).zip(&nodes) {
            path_ends[end - node.size] = end;
        }
        Self { nodes, path_ends }
    }

    /// The start and end of each subtree that Zhang and Shasha call a key root's, inner ones first.
    fn key_subtrees(&self, starts: RangeInclusive<usize>) -> impl Iterator<Item = (usize, usize)> {
        starts.rev().filter_map(|start| {
            self.path_ends.get(start).filter(|end| **end > 0).map(|end| (start, *end))
        })
    }

    fn work(&self) -> usize {
        self.key_subtrees(0..=self.nodes.len()).map(|(start, end)| end - start).sum()
    }
}

/// Distances between parts of `a` that end at `i` and parts of `b` that end at `j`.
///
/// An edit script keeps the nodes' order, so it pairs prefix `i` with prefix `j` only after
/// `|i - j|` edits, and needs more to end at the trees' sizes. That leaves a band of `j` for each `i`.
struct Tables<'a> {
    a: &'a Postorder,
    b: &'a Postorder,
    /// How far `j` may be below `i`, and above it.
    below: usize,
    above: usize,
    trees: Vec<u32>,
    forests: Vec<u32>,
}

impl<'a> Tables<'a> {
    fn new(a: &'a Postorder, b: &'a Postorder, limit: usize) -> Self {
        let (rows, columns) = (a.nodes.len(), b.nodes.len());
        let slack = (limit - rows.abs_diff(columns)) / 2;
        let below = rows.saturating_sub(columns) + slack;
        let above = columns.saturating_sub(rows) + slack;
        let trees = vec![FAR; (rows + 1) * (below + above + 1)];
        Self { a, b, below, above, forests: trees.clone(), trees }
    }

    /// Exact if it is within the limit, and else too large.
    fn distance(mut self) -> usize {
        let (a, b) = (self.a, self.b);
        for ours in a.key_subtrees(0..=a.nodes.len()) {
            for theirs in b.key_subtrees(self.band(ours.0)) {
                self.compare(ours, theirs);
            }
        }
        self.trees[self.cell(a.nodes.len(), b.nodes.len())] as usize
    }

    fn compare(&mut self, (a_start, a_end): (usize, usize), (b_start, b_end): (usize, usize)) {
        for i in a_start..=a_end.min(b_end + self.below) {
            let band = self.band(i);
            for j in b_start.max(*band.start())..=b_end.min(*band.end()) {
                let here = self.cell(i, j);
                if i == a_start || j == b_start {
                    self.forests[here] = u32::try_from(i - a_start + j - b_start).unwrap_or(FAR);
                    continue;
                }
                let (ours, theirs) = (self.a.nodes[i - 1], self.b.nodes[j - 1]);
                let before = (i - ours.size, j - theirs.size);
                let unpaired = self.forest(i - 1, j).min(self.forest(i, j - 1)) + 1;
                self.forests[here] = if before == (a_start, b_start) {
                    let paired = self.forest(i - 1, j - 1) + u32::from(ours.tag != theirs.tag);
                    self.trees[here] = unpaired.min(paired);
                    self.trees[here]
                } else {
                    unpaired.min(self.forest(before.0, before.1) + self.trees[here])
                };
            }
        }
    }

    fn forest(&self, i: usize, j: usize) -> u32 {
        let is_in_band = i <= j + self.below && j <= i + self.above;
        if is_in_band { self.forests[self.cell(i, j)] } else { FAR }
    }

    fn band(&self, i: usize) -> RangeInclusive<usize> {
        i.saturating_sub(self.below)..=i + self.above
    }

    fn cell(&self, i: usize, j: usize) -> usize {
        i * (self.below + self.above + 1) + j + self.below - i
    }
}
