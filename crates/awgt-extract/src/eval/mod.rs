//! An abstract interpreter for an app's scripts.
//!
//! It computes with what the source fixes, and treats the rest as unknown. Where a test is
//! undecided it takes both ways, and a callback handed to unknown code is called. Every run has
//! a limit on its steps and its depth, so it ends on any input.

mod arrays;
mod builtins;
mod call;
mod component;
mod expression;
mod heap;
mod modules;
mod property;
mod router;
mod statement;
mod stores;
mod strings;
mod value;
mod vue;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub(crate) use self::component::{Definition, Listening, Wiring};
pub(crate) use self::heap::{Assumption, Assumptions, FrameId, Kind, ObjectId};
use self::heap::{Heap, Journal, Region};
pub(crate) use self::router::{CurrentPage, Move, Routing, Target};
pub(crate) use self::value::{Code, Derived, Native, Value, known_start};
use crate::sources::{FileId, Site, Sources};
use crate::syntax::ir::{Function, Name};

/// Steps for one handler, condition or hook, and for one module or the app's start.
pub(crate) const SHORT_RUN: usize = 30_000;
pub(crate) const LONG_RUN: usize = 5_000_000;
/// A value may take longer in a larger app: a menu is computed from all of its routes.
const STEPS_PER_ROUTE: usize = 150;
const MAX_DEPTH: usize = 400;
/// Until the app has taken this many steps in all, no work is skipped on a guess.
const THOROUGH_STEPS: usize = 1_000_000;

pub(crate) struct Machine<'p> {
    pub sources: &'p Sources<'p>,
    pub heap: Heap<'p>,
    pub routing: Routing<'p>,
    pub app: vue::App<'p>,
    /// The page on which the code runs. Without one, the current route is unknown.
    pub page: Option<CurrentPage<'p>>,
    /// Set when code reads something that differs from page to page.
    pub read_page: bool,
    /// Steps so far, of all runs.
    pub steps: usize,
    /// The files in which work was skipped on the guess that it leads nowhere.
    pub skipped: BTreeSet<FileId>,
    /// What handlers store for the pages that they open: for each slot, values with those pages.
    carried: FxHashMap<ObjectId, Vec<(Name, Value<'p>, Vec<usize>)>>,
    run: Run<'p>,
    depth: usize,
    regions: Region,
    /// Changes with each write to state, which makes computed values stale.
    epoch: usize,
    modules: modules::Modules<'p>,
    stores: stores::Stores<'p>,
    computed: property::Computed<'p>,
    instances: FxHashMap<ObjectId, component::Wiring<'p>>,
    /// The steps that each function has spent on long calls that told nothing.
    waste: FxHashMap<*const Function, usize>,
    regexes: FxHashMap<&'p str, Option<regex::Regex>>,
}

/// The state of one run: of a module, a handler or a condition.
#[derive(Default)]
struct Run<'p> {
    fuel: usize,
    region: Region,
    site: Site,
    assumptions: Assumptions<'p>,
    /// The closures that are running, with the frames that they were made in.
    calls: Vec<(Value<'p>, FrameId)>,
    journal: Option<Journal<'p>>,
    moves: Vec<Move<'p>>,
    /// The component that is being set up.
    instance: Option<ObjectId>,
    /// The guard that is being run.
    guard: Option<Value<'p>>,
    is_loading: bool,
    in_interceptor: bool,
    /// Moves, and long calls that have been blamed on a function.
    findings: usize,
}

/// What a handler did.
pub(crate) struct Outcome<'p> {
    pub moves: Vec<Move<'p>>,
    /// Its writes to stores.
    pub writes: Vec<(ObjectId, Name, Value<'p>)>,
}

impl<'p> Machine<'p> {
    pub(crate) fn new(sources: &'p Sources<'p>) -> Self {
        let mut machine = Self {
            sources,
            heap: Heap::default(),
            routing: Routing::default(),
            app: vue::App::default(),
            page: None,
            read_page: false,
            steps: 0,
            skipped: BTreeSet::new(),
            carried: FxHashMap::default(),
            run: Run::default(),
            depth: 0,
            regions: 0,
            epoch: 0,
            modules: modules::Modules::default(),
            stores: stores::Stores::default(),
            computed: property::Computed::default(),
            instances: FxHashMap::default(),
            waste: FxHashMap::default(),
            regexes: FxHashMap::default(),
        };
        machine.app.globals = machine.allocate(Kind::Plain);
        machine.prepare_vuex();
        machine
    }

    /// Runs code apart from whatever is running, with fuel of its own, and gives its moves too.
    pub(crate) fn run<T>(
        &mut self,
        fuel: usize,
        code: impl FnOnce(&mut Self) -> T,
    ) -> (T, Vec<Move<'p>>) {
        self.regions += 1;
        let inner = Run { fuel, region: self.regions, site: self.run.site, ..Run::default() };
        let outer = std::mem::replace(&mut self.run, inner);
        let result = code(self);
        (result, std::mem::replace(&mut self.run, outer).moves)
    }

    /// Runs code for its value.
    pub(crate) fn compute<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> T {
        self.run(SHORT_RUN + STEPS_PER_ROUTE * self.routing.record_count, code).0
    }

    /// Runs a handler, and takes its writes back, so that it does not disturb the next.
    pub(crate) fn try_out(&mut self, code: impl FnOnce(&mut Self)) -> Outcome<'p> {
        let (first_new, epoch) = (self.heap.next_object(), self.epoch);
        let (journal, moves) = self.run(SHORT_RUN, |machine| {
            machine.run.journal = Some(Journal {
                first_new,
                first_frame: machine.heap.frame_count(),
                region: machine.run.region,
                undo: Vec::new(),
                shared_writes: Vec::new(),
            });
            code(machine);
            machine.run.journal.take()
        });
        let (undo, writes) = journal.map(|it| (it.undo, it.shared_writes)).unwrap_or_default();
        self.roll_back(undo);
        self.epoch = epoch;
        Outcome { moves, writes }
    }

    /// Makes known what a handler stores, with the pages that it opens.
    pub(crate) fn carry(
        &mut self,
        object: ObjectId,
        key: Name,
        value: Value<'p>,
        pages: Vec<usize>,
    ) {
        self.carried.entry(object).or_default().push((key, value, pages));
        self.regions += 1;
        self.epoch = self.regions;
    }

    /// Also tells whether the code read something that differs from page to page.
    pub(crate) fn watching_page<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = std::mem::take(&mut self.read_page);
        let result = code(self);
        (result, std::mem::replace(&mut self.read_page, before))
    }

    /// Runs code that makes something which outlives the page: a module or a store.
    fn load<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> T {
        let page = self.page.take();
        let ((result, moves), _) = self.watching_page(|machine| {
            machine.run(LONG_RUN, |machine| {
                machine.run.is_loading = true;
                code(machine)
            })
        });
        self.page = page;
        self.routing.intercepted.extend(moves.into_iter().filter(|it| it.is_intercepted));
        result
    }

    /// Runs code that may or may not run.
    pub(crate) fn maybe<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> T {
        self.regions += 1;
        let region = std::mem::replace(&mut self.run.region, self.regions);
        let assumptions = self.run.assumptions.clone();
        let result = code(self);
        (self.run.region, self.run.assumptions) = (region, assumptions);
        result
    }

    fn maybe_if<T>(&mut self, is_uncertain: bool, code: impl FnOnce(&mut Self) -> T) -> T {
        if is_uncertain { self.maybe(code) } else { code(self) }
    }

    /// Whether to skip work that has led nowhere so far. With other arguments it still might,
    /// so only a large app does, and its file is noted for a diagnostic.
    pub(crate) fn skips_idle_work(&mut self, frame: FrameId) -> bool {
        let skips = self.steps > THOROUGH_STEPS;
        if skips {
            self.skipped.insert(self.file_of(frame).id);
        }
        skips
    }

    fn spend(&mut self, steps: usize) {
        self.steps += steps;
        self.run.fuel = self.run.fuel.saturating_sub(steps);
    }

    /// Takes one step one level deeper, unless a limit is reached.
    fn step<T: Default>(&mut self, code: impl FnOnce(&mut Self) -> T) -> T {
        if self.run.fuel == 0 || self.depth > MAX_DEPTH {
            return T::default();
        }
        self.spend(1);
        self.depth += 1;
        let result = code(self);
        self.depth -= 1;
        result
    }

    /// Applies an operation to each alternative of a value.
    fn for_any(
        &mut self,
        value: &Value<'p>,
        mut operation: impl FnMut(&mut Self, &Value<'p>) -> Value<'p>,
    ) -> Value<'p> {
        let Value::Union(alternatives) = value else { return operation(self, value) };
        self.spend(alternatives.len() + alternatives.len().pow(2) / 16);
        Value::any(alternatives.iter().map(|it| self.maybe(|machine| operation(machine, it))))
    }
}

/// An argument, which is `undefined` if it is missing.
fn argument<'a, 'p>(arguments: &'a [Value<'p>], position: usize) -> &'a Value<'p> {
    arguments.get(position).unwrap_or(&Value::Nullish)
}
