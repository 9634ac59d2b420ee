//! How a run is set up.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use awgt_dom::{Driver, Observation, Outline};
use awgt_forms::Advisor;
use awgt_graph::Graph;
use awgt_replay::{Oracles, Reset, Session};
use awgt_run::{Ending, Progress, Recorder};
use awgt_state::{Abstraction, Structural};
use tokio_util::sync::CancellationToken;

use crate::exploration::explore;
use crate::{ExploreError, Frontier, ServerCount, Strategy};

/// Ten years, which any clock can count to.
const LONGEST_RUN: Duration = Duration::from_hours(10 * 365 * 24);

/// A run's budget and permissions.
#[derive(Clone)]
pub struct Options {
    /// How long the run may take, replays included.
    pub time: Duration,
    /// When that time began.
    pub started: Instant,
    /// The most actions to explore with. Sign-in and replays are not counted.
    pub max_actions: Option<u64>,
    /// Seeds every choice and every made-up value.
    pub seed: u64,
    /// Whether no choice may depend on the clock, so that the same seed gives the same run.
    pub repeatable: bool,
    /// How many tabs explore at once, each in a context of its own. It is one if there is a `reset`,
    /// or the strategy cannot [`fork`](Strategy::fork). Only a run with one repeats.
    pub workers: NonZeroUsize,
    /// Whether to create, edit and delete. The driver must allow that too.
    pub allow_writes: bool,
    /// Values for form fields, by label or name, in place of made-up ones.
    pub values: BTreeMap<String, String>,
    /// Restores the app's data before each replay.
    pub reset: Option<Arc<dyn Reset>>,
    /// Ends the run in good order when cancelled.
    pub stop: CancellationToken,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time: Duration::from_mins(2),
            started: Instant::now(),
            max_actions: None,
            seed: 0,
            repeatable: false,
            workers: NonZeroUsize::MIN,
            allow_writes: false,
            values: BTreeMap::new(),
            reset: None,
            stop: CancellationToken::new(),
        }
    }
}

/// Explores an app. Unless told otherwise it uses [`Frontier`], structural states and every
/// built-in oracle.
#[must_use]
pub struct Explorer {
    pub(crate) options: Options,
    pub(crate) strategy: Box<dyn Strategy>,
    pub(crate) abstraction: Box<dyn Abstraction>,
    pub(crate) graph: Option<Graph>,
    pub(crate) advisor: Option<Arc<dyn Advisor>>,
    pub(crate) server_count: Option<ServerCount>,
    pub(crate) oracles: Arc<Oracles>,
    pub(crate) on_progress: Box<dyn FnMut(Progress) + Send>,
    pub(crate) on_page: PageWatcher,
}

pub(crate) type PageWatcher = Box<dyn FnMut(&Outline, Progress) + Send>;

impl Explorer {
    /// An explorer with the default parts.
    pub fn new(mut options: Options) -> Self {
        options.time = options.time.min(LONGEST_RUN);
        Self {
            options,
            strategy: Box::new(Frontier::default()),
            abstraction: Box::new(Structural::default()),
            graph: None,
            advisor: None,
            server_count: None,
            oracles: Arc::default(),
            on_progress: Box::new(|_| {}),
            on_page: Box::new(|_, _| {}),
        }
    }

    /// Sets what chooses the next action.
    pub fn strategy(self, strategy: Box<dyn Strategy>) -> Self {
        Self { strategy, ..self }
    }

    /// Sets what tells one state from another.
    pub fn abstraction(self, abstraction: Box<dyn Abstraction>) -> Self {
        Self { abstraction, ..self }
    }

    /// Gives the app's page transition graph, to head for the pages and edges that have not been seen.
    pub fn graph(self, graph: Graph) -> Self {
        Self { graph: Some(graph), ..self }
    }

    /// Sets what is asked about a form where the rules are unsure.
    pub fn advisor(self, advisor: Arc<dyn Advisor>) -> Self {
        Self { advisor: Some(advisor), ..self }
    }

    /// Sets where the server tells how much of its own code has run.
    pub fn server_count(self, count: ServerCount) -> Self {
        Self { server_count: Some(count), ..self }
    }

    /// Sets what counts as a failure.
    pub fn oracles(self, oracles: Oracles) -> Self {
        Self { oracles: Arc::new(oracles), ..self }
    }

    /// Calls `report` after every step.
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'static) -> Self {
        Self { on_progress: Box::new(report), ..self }
    }

    /// Calls `watch` whenever exploring leaves the tab on a page of the app, with the counts so far.
    /// It sees the page itself, and so can count states in a way that the run does not.
    pub fn on_page(self, watch: impl FnMut(&Outline, Progress) + Send + 'static) -> Self {
        Self { on_page: Box::new(watch), ..self }
    }

    /// Explores until the budget is spent or nothing is left to try.
    ///
    /// `session` and `first` are what [`Session::open`] gave for this driver. Pass the result to
    /// [`Recorder::finish`]; after an error too, the recorder holds all that was found. For code
    /// coverage, call [`Driver::start_coverage`] before the session is opened.
    pub async fn run(
        self,
        driver: &mut dyn Driver,
        session: Session,
        first: Observation,
        recorder: &mut Recorder,
    ) -> Result<Ending, ExploreError> {
        Box::pin(explore(self, driver, session, first, recorder)).await
    }
}
