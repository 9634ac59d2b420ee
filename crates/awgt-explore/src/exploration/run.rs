//! A run's workers, and all that they have in common.
//!
//! They take turns on one task, so its locks are never contended, and none is held across a wait.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use awgt_dom::{Driver, Observation};
use awgt_forms::Advisor;
use awgt_replay::{Oracles, Session};
use awgt_run::{Ending, Progress, Recorder};
use awgt_state::{Abstraction, StateId};
use futures::future::join_all;
use parking_lot::Mutex;
use rustc_hash::FxHashSet;
use tokio::sync::watch;

use super::Worker;
use super::form_memory::FormMemory;
use crate::caution::Caution;
use crate::coverage::Coverage;
use crate::explorer::PageWatcher;
use crate::failures::Sightings;
use crate::guide::Guide;
use crate::{ExploreError, Explorer, Options};

pub(super) struct Run<'r> {
    pub(super) options: Options,
    pub(super) advisor: Option<Arc<dyn Advisor>>,
    pub(super) oracles: Arc<Oracles>,
    pub(super) recorder: Mutex<&'r mut Recorder>,
    pub(super) coverage: Coverage,
    pub(super) sightings: Arc<Mutex<Sightings>>,
    pub(super) known: Mutex<Knowledge>,
    /// The actions that are being carried out, and are not in the journal yet.
    pub(super) under_way: AtomicUsize,
    /// How many workers have something to do. It changes, or is touched, after every turn.
    busy: watch::Sender<usize>,
}

/// What the workers have learnt of the app.
pub(super) struct Knowledge {
    pub(super) abstraction: Box<dyn Abstraction>,
    pub(super) caution: Caution,
    pub(super) guide: Guide,
    pub(super) forms: FormMemory,
    /// The page patterns and the structures of which there is a screenshot.
    pub(super) pictured: (FxHashSet<String>, FxHashSet<u64>),
    pub(super) states_seen: FxHashSet<StateId>,
    pub(super) on_progress: Box<dyn FnMut(Progress) + Send>,
    pub(super) on_page: PageWatcher,
}

/// Explores with as many workers as the options ask for and the strategy allows.
pub(crate) async fn explore(
    explorer: Explorer,
    driver: &mut dyn Driver,
    session: Session,
    first: Observation,
    recorder: &mut Recorder,
) -> Result<Ending, ExploreError> {
    let Explorer { mut options, mut strategy, graph, .. } = explorer;
    // Restoring the data for one worker's replay would take it from under the others.
    let wanted = if options.reset.is_some() { 1 } else { options.workers.get() };
    let mut others = Vec::new();
    while others.len() + 1 < wanted
        && let Some(strategy) = strategy.fork()
    {
        let mut tab = driver.fork().await?;
        if driver.has_coverage() {
            tab.start_coverage();
        }
        others.push((strategy, tab));
    }
    options.workers = NonZeroUsize::MIN.saturating_add(others.len());
    // One worker's error stops the rest, and is none of the caller's other work.
    options.stop = options.stop.child_token();
    let known = Knowledge {
        abstraction: explorer.abstraction,
        caution: Caution::new(options.allow_writes, session.user()),
        guide: Guide::new(graph.as_ref()),
        forms: FormMemory::new(options.values.clone()),
        pictured: Default::default(),
        states_seen: FxHashSet::default(),
        on_progress: explorer.on_progress,
        on_page: explorer.on_page,
    };
    if let Some(graph) = graph {
        recorder.graph(graph)?;
    }
    let run = Run {
        advisor: explorer.advisor,
        oracles: explorer.oracles,
        recorder: Mutex::new(recorder),
        coverage: Coverage::new(&options, explorer.server_count),
        sightings: Arc::default(),
        known: Mutex::new(known),
        under_way: AtomicUsize::new(0),
        busy: watch::Sender::new(others.len() + 1),
        options,
    };

    let (strategies, mut tabs): (Vec<_>, Vec<_>) = others.into_iter().unzip();
    let mut work = vec![Worker::new(&run, 0, strategy, driver, session.clone()).work(Some(first))];
    for (number, (strategy, tab)) in (1..).zip(strategies.into_iter().zip(&mut tabs)) {
        work.push(Worker::new(&run, number, strategy, tab.as_mut(), session.clone()).work(None));
    }
    let endings = join_all(work).await.into_iter().collect::<Result<Vec<_>, _>>()?;
    let weight = |ending: &Ending| (*ending == Ending::Interrupted, *ending != Ending::Exhausted);
    Ok(endings.into_iter().max_by_key(weight).unwrap_or(Ending::Exhausted))
}

impl Run<'_> {
    pub(super) fn progress(&self) -> Progress {
        self.recorder.lock().progress()
    }

    pub(super) fn actions_left(&self) -> usize {
        let left = |most: u64| most.saturating_sub(self.progress().actions).try_into().ok();
        let left = self.options.max_actions.and_then(left).unwrap_or(usize::MAX);
        left.saturating_sub(self.under_way.load(Ordering::Relaxed))
    }

    #[expect(clippy::cast_precision_loss, reason = "a rough share is enough")]
    pub(super) fn budget_used(&self) -> f64 {
        let Options { max_actions, repeatable, started, time, .. } = &self.options;
        let actions = max_actions.map_or(0.0, |most| self.progress().actions as f64 / most as f64);
        if *repeatable { actions } else { actions.max(started.elapsed().div_duration_f64(*time)) }
    }

    /// Wakes the workers that wait for something to do.
    pub(super) fn announce_turn(&self) {
        self.busy.send_modify(|_| {});
    }

    /// Counts a worker out. The last one wakes the others, so that they end too.
    pub(super) fn rest(&self) {
        self.busy.send_if_modified(|busy| {
            *busy = busy.saturating_sub(1);
            *busy == 0
        });
    }

    /// Counts a worker out for good. Those at rest first get to see whether it has left them work.
    pub(super) async fn leave(&self) {
        self.announce_turn();
        tokio::task::yield_now().await;
        self.rest();
    }

    /// For a worker at [`rest`](Self::rest): waits for another's turn, which may have found more to
    /// do, and counts it in again. Returns false once all are at rest.
    pub(super) async fn await_work(&self) -> bool {
        let mut busy = self.busy.subscribe();
        let has_news = *busy.borrow() > 0 && busy.changed().await.is_ok() && *busy.borrow() > 0;
        self.busy.send_if_modified(|busy| {
            *busy += usize::from(has_news);
            false
        });
        has_news
    }
}
