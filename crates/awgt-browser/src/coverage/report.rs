//! V8's report of what has run, and its nested ranges as plain blocks.

use std::ops::Range;

use awgt_dom::FunctionRun;
use compact_str::CompactString;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Report {
    pub(super) result: Vec<ScriptReport>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ScriptReport {
    pub(super) script_id: String,
    pub(super) url: String,
    /// In the order of the text, the outer before the inner.
    functions: Vec<FunctionReport>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FunctionReport {
    function_name: CompactString,
    /// The whole function, then each part whose count differs from that of the range around it.
    ranges: Vec<CountedRange>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
struct CountedRange {
    start_offset: u32,
    end_offset: u32,
    count: u32,
}

impl ScriptReport {
    /// The script's own code. It is reported when it has just run, so on each load.
    pub(super) fn top_level(&self) -> Option<&FunctionReport> {
        let first = self.functions.first()?;
        (first.function_name.is_empty() && first.span().start == 0).then_some(first)
    }

    /// Whether it has neither a function nor a branch that was passed by.
    pub(super) fn is_straight(&self) -> bool {
        matches!(&self.functions[..], [only] if only.ranges.len() == 1)
    }

    /// The functions that stand directly in the top level.
    pub(super) fn outer_functions(&self) -> impl Iterator<Item = Range<u32>> {
        let mut end = 0;
        self.functions.iter().skip(1).map(FunctionReport::span).filter(move |span| {
            let is_outer = span.start >= end;
            end = end.max(span.end);
            is_outer
        })
    }

    pub(super) fn functions(&self) -> Vec<FunctionRun> {
        let top_levels = usize::from(self.top_level().is_some());
        let run = |(index, function): (usize, &FunctionReport)| {
            let Range { start, end } = function.span();
            let start = start.saturating_add((index >= top_levels).into());
            FunctionRun { span: start..end, ran: function.blocks_that_ran(start) }
        };
        self.functions.iter().enumerate().map(run).collect()
    }
}

impl FunctionReport {
    pub(super) fn span(&self) -> Range<u32> {
        self.ranges.first().map_or(0..0, |whole| whole.start_offset..whole.end_offset)
    }

    /// The innermost range at each offset says whether it ran.
    fn blocks_that_ran(&self, mut offset: u32) -> Vec<Range<u32>> {
        let mut blocks = Vec::new();
        let mut advance = |to: u32, within: &CountedRange| {
            if within.count > 0 && offset < to {
                blocks.push(offset..to);
            }
            offset = offset.max(to);
        };
        let Some((whole, parts)) = self.ranges.split_first() else { return Vec::new() };
        let mut open: Vec<&CountedRange> = Vec::new();
        for part in parts {
            while let Some(ended) = open.pop_if(|last| last.end_offset <= part.start_offset) {
                advance(ended.end_offset, ended);
            }
            advance(part.start_offset, open.last().copied().unwrap_or(whole));
            open.push(part);
        }
        for ended in open.into_iter().rev().chain([whole]) {
            advance(ended.end_offset, ended);
        }
        blocks
    }
}
