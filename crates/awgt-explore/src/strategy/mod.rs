//! What to do next: the [`Strategy`] trait, with one module for each way to decide.

mod curiosity;
mod dfs;
mod frontier;
mod graph;
#[cfg(feature = "llm")]
mod llm;
mod random;
mod state_graph;

use std::error::Error;

use async_trait::async_trait;
use awgt_dom::{Driver, Event, Purpose};
use rand::rngs::StdRng;
use url::Url;

pub use self::curiosity::Curiosity;
pub use self::dfs::Dfs;
pub use self::frontier::Frontier;
pub use self::graph::GraphWalk;
#[cfg(feature = "llm")]
pub use self::llm::{History, Llm, LlmOptions};
pub use self::random::Random;
use crate::{Choice, Page};

/// Decides what a run does next.
#[async_trait]
pub trait Strategy: Send {
    /// Its name on the command line and in the summary.
    fn name(&self) -> &'static str;

    /// Called once for the first page, and once after each decision has been carried out.
    fn next(&mut self, turn: Turn<'_>) -> Decision;

    /// What the run calls, and by default just [`next`](Self::next). Override it, under
    /// `#[async_trait]`, to wait for something, to look at the screen or to end the run with an
    /// error. It is cancelled when the time is up.
    async fn deliberate(
        &mut self,
        turn: Turn<'_>,
        _screen: Screen<'_>,
    ) -> Result<Decision, StrategyError> {
        Ok(self.next(turn))
    }

    /// A strategy for another worker, which shares this one's work. By default there is none, and the
    /// run has one worker. One that answers [`Decision::Finish`] while others are at work is asked
    /// again after their turns, on the same page.
    fn fork(&mut self) -> Option<Box<dyn Strategy>> {
        None
    }
}

/// The tab, to look at and not to touch.
pub struct Screen<'a>(pub(crate) &'a mut dyn Driver);

impl Screen<'_> {
    /// A JPEG of the viewport, with secrets hidden. `None` if the page is in no state to give one.
    pub async fn capture(&mut self) -> Option<Vec<u8>> {
        self.0.screenshot().await.ok()
    }
}

/// Why a [`Strategy`] can decide no more.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct StrategyError(#[from] Box<dyn Error + Send + Sync>);

/// All that a strategy has to go by. One that takes its chances from `rng` repeats with the seed.
#[non_exhaustive]
pub struct Turn<'a> {
    /// What the tab shows now.
    pub page: &'a Page,
    /// What came of the last decision.
    pub last: &'a Outcome,
    /// Where the run started.
    pub home: &'a Url,
    /// How much of the time or of the actions is spent, from 0 to 1. A repeatable run counts
    /// actions alone.
    pub budget_used: f64,
    /// The run's seeded generator.
    pub rng: &'a mut StdRng,
}

/// What came of a decision.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "any of them may hold with any other")]
pub struct Outcome {
    /// What the page did.
    pub events: Vec<Event>,
    /// Whether it could not be carried out in full.
    pub missed: bool,
    /// Whether the run then had to open a page afresh, as after a blocked write or a sign-out.
    pub displaced: bool,
    /// Whether it ended the session or the page. No page offers that choice again, and its address
    /// should not be opened.
    pub harmful: bool,
    /// Whether it got a form accepted that had not been. The form's edge cases are offered from now on.
    pub accepted: bool,
    /// Whether it sent a form that was meant to be accepted, and was refused.
    pub refused: bool,
    /// Whether it showed a failure that the run had not seen.
    pub found_failure: bool,
    /// How much code it ran for the first time: blocks of JavaScript, plus the rise in the server's
    /// count. It stays 0 unless the driver's coverage was started or the server is asked, and in a
    /// repeatable run.
    pub new_code: u32,
}

/// A strategy's answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    /// Carry out one of the page's choices.
    Take(Choice),
    /// The same, with this text for a text field or a search form, or this option for a `select`,
    /// in place of a made-up one. Other choices ignore it.
    Enter(Choice, String),
    /// Load an address afresh.
    Open(Url),
    /// Go to an address, without loading if it is a hash route of this page.
    Visit(Url),
    /// End the run: nothing is left to try.
    Finish,
}

impl Decision {
    /// The choice that it carries out, if it is one.
    pub fn choice(&self) -> Option<&Choice> {
        match self {
            Self::Take(choice) | Self::Enter(choice, _) => Some(choice),
            Self::Open(_) | Self::Visit(_) | Self::Finish => None,
        }
    }
}

const STRATEGIES: &[fn() -> Box<dyn Strategy>] = &[
    || Box::new(Frontier::default()),
    || Box::new(Random::default()),
    || Box::new(GraphWalk::default()),
    || Box::new(Dfs::default()),
    || Box::new(Curiosity::default()),
];

/// The strategy that takes more than its name to make.
const LLM: &str = "llm";

/// Why a name gives no strategy.
#[derive(Debug, thiserror::Error)]
pub enum UnknownStrategy {
    /// No built-in strategy has it.
    #[error("there is no strategy {0:?}; choose from {known}", known = strategy_names().join(", "))]
    Name(String),
    /// It is `llm`, which `Llm::new` makes.
    #[error("the strategy `llm` asks a language model; name one with --llm")]
    NeedsModel,
}

/// The built-in strategy with this name.
pub fn strategy_by_name(name: &str) -> Result<Box<dyn Strategy>, UnknownStrategy> {
    if cfg!(feature = "llm") && name.eq_ignore_ascii_case(LLM) {
        return Err(UnknownStrategy::NeedsModel);
    }
    let mut all = STRATEGIES.iter().map(|make| make());
    all.find(|strategy| strategy.name().eq_ignore_ascii_case(name))
        .ok_or_else(|| UnknownStrategy::Name(name.to_owned()))
}

/// The names of the built-in strategies, the default first.
pub fn strategy_names() -> Vec<&'static str> {
    let names = STRATEGIES.iter().map(|make| make().name());
    names.chain(cfg!(feature = "llm").then_some(LLM)).collect()
}

/// The status of the last document that the tab loaded.
pub(crate) fn page_status(events: &[Event]) -> Option<u16> {
    events.iter().rev().find_map(|event| match event {
        Event::Response(answer) if answer.request.purpose == Purpose::Page => Some(answer.status),
        _ => None,
    })
}
