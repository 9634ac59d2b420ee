//! Which blocks of each script have run, and so which are new.

use std::collections::hash_map::Entry;
use std::ops::Range;

use awgt_dom::{FunctionRun, ScriptRun};
use rustc_hash::FxHashMap;

/// The engine joins neighbouring blocks that ran alike, so a block has no lasting name. What is
/// kept is the text that has not run; a new block is a stretch of that which now has.
#[derive(Default)]
pub(crate) struct Blocks {
    /// By script, and by the function's span.
    not_run: FxHashMap<u64, FxHashMap<Range<u32>, Vec<Range<u32>>>>,
}

impl Blocks {
    /// Leaves in `run` only the blocks that had not run, and the functions that were not known.
    pub(crate) fn keep_new(&mut self, run: &mut ScriptRun) {
        let functions = self.not_run.entry(run.script).or_default();
        run.functions.retain_mut(|FunctionRun { span, ran }| {
            let entry = functions.entry(span.clone());
            let is_unknown = matches!(entry, Entry::Vacant(_));
            let not_run = entry.or_insert_with(|| vec![span.clone()]);
            *ran = ran.iter().flat_map(|block| remove(not_run, block)).collect();
            is_unknown || !ran.is_empty()
        });
    }
}

/// Takes `block` out of the sorted `stretches`, and returns what they had of it.
fn remove(stretches: &mut Vec<Range<u32>>, block: &Range<u32>) -> Vec<Range<u32>> {
    let first = stretches.partition_point(|stretch| stretch.end <= block.start);
    let count = stretches[first..].partition_point(|stretch| stretch.start < block.end);
    let touched = &stretches[first..first + count];
    let (Some(head), Some(tail)) = (touched.first(), touched.last()) else { return Vec::new() };
    let left = [head.start..block.start, block.end..tail.end];
    let taken =
        stretches.splice(first..first + count, left.into_iter().filter(|it| !it.is_empty()));
    taken.map(|stretch| stretch.start.max(block.start)..stretch.end.min(block.end)).collect()
}
