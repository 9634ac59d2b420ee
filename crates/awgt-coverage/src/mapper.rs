//! From the blocks that ran to the units that they hold.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};
use std::ops::Range;

use awgt_dom::{CodeUnit, Counters, FunctionRun, Script, ScriptRun};
use rustc_hash::FxHashMap;

use crate::units::{self, Located};

/// What has been learnt of the app's files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gain {
    /// The time that was given with the code that ran.
    pub at_ms: u64,
    /// What there is to cover in a script that has been read, by file.
    pub found: BTreeMap<String, Vec<CodeUnit>>,
    /// What ran, by file. A unit that is in two scripts may be told twice.
    pub ran: BTreeMap<String, Vec<CodeUnit>>,
}

#[derive(Default)]
pub(crate) struct Mapper {
    scripts: FxHashMap<u64, MappedScript>,
    /// What has run of scripts whose text has not come yet.
    waiting: FxHashMap<u64, Vec<(u64, ScriptRun)>>,
    /// By file. A counter's unit is taken out when it has run.
    counters: FxHashMap<String, Vec<Option<Located>>>,
}

struct MappedScript {
    /// By the offset that shows whether the unit has run.
    units: Vec<(u32, Located)>,
    /// Each function's start and end, the outer before the inner.
    functions: BTreeSet<(u32, Reverse<u32>)>,
}

impl Mapper {
    pub(crate) fn add_script(&mut self, script: &Script) -> Vec<Gain> {
        if self.scripts.contains_key(&script.key) {
            return Vec::new();
        }
        let units = units::of_script(script);
        let found = by_file(units.iter().map(|(_, unit)| unit));
        self.scripts.insert(script.key, MappedScript { units, functions: BTreeSet::new() });
        let earlier = self.waiting.remove(&script.key).unwrap_or_default();
        let ran = earlier.into_iter().map(|(at_ms, run)| self.add_run(at_ms, run));
        [Gain { found, ..Gain::default() }].into_iter().chain(ran).collect()
    }

    pub(crate) fn add_run(&mut self, at_ms: u64, run: ScriptRun) -> Gain {
        let Some(script) = self.scripts.get_mut(&run.script) else {
            self.waiting.entry(run.script).or_default().push((at_ms, run));
            return Gain::default();
        };
        let spans = run.functions.iter().map(|it| (it.span.start, Reverse(it.span.end)));
        script.functions.extend(spans);
        let script = &*script;
        let own_text = run.functions.iter().flat_map(|FunctionRun { span, ran }| {
            ran.iter().flat_map(|block| script.outside_inner_functions(span, block))
        });
        Gain { at_ms, ran: by_file(own_text.flat_map(|it| script.units_in(it))), ..Gain::default() }
    }

    pub(crate) fn add_counters(&mut self, at_ms: u64, counters: &Counters) -> Gain {
        let mut found = BTreeMap::new();
        if !counters.units.is_empty() && !self.counters.contains_key(&counters.file) {
            let units = units::of_counters(counters);
            found = by_file(units.iter().flatten());
            self.counters.insert(counters.file.clone(), units);
        }
        let Some(units) = self.counters.get_mut(&counters.file) else { return Gain::default() };
        let hit: Vec<_> = counters.hit.iter().filter_map(|at| units.get_mut(*at)?.take()).collect();
        Gain { at_ms, found, ran: by_file(hit.iter()) }
    }
}

impl MappedScript {
    fn outside_inner_functions(
        &self,
        function: &Range<u32>,
        block: &Range<u32>,
    ) -> Vec<Range<u32>> {
        let first = (function.start, Reverse(function.end)).max((block.start, Reverse(u32::MAX)));
        let inner = self.functions.range((Excluded(first), Unbounded));
        let (mut stretches, mut offset) = (Vec::new(), block.start);
        for (start, Reverse(end)) in inner.take_while(|(start, _)| *start < block.end) {
            stretches.push(offset..*start);
            offset = offset.max(*end);
        }
        stretches.push(offset..block.end);
        stretches.retain(|stretch| !stretch.is_empty());
        stretches
    }

    fn units_in(&self, stretch: Range<u32>) -> impl Iterator<Item = &Located> {
        let first = self.units.partition_point(|(witness, _)| *witness < stretch.start);
        let within = self.units[first..].iter().take_while(move |(at, _)| *at < stretch.end);
        within.map(|(_, unit)| unit)
    }
}

fn by_file<'a>(units: impl Iterator<Item = &'a Located>) -> BTreeMap<String, Vec<CodeUnit>> {
    let mut files = BTreeMap::<&str, BTreeSet<CodeUnit>>::new();
    for (file, unit) in units {
        files.entry(file).or_default().insert(*unit);
    }
    files.into_iter().map(|(file, units)| (file.to_owned(), Vec::from_iter(units))).collect()
}
