//! GPTWeb, from "Understanding Automated Web GUI Testing: An Empirical Study Across Exploration
//! Strategies and State Abstractions".

mod history;
mod questions;
mod view;

use std::sync::Arc;

use async_trait::async_trait;
use awgt_llm::{Client, LlmError};
use rand::seq::IndexedRandom;

pub use self::history::History;
use self::history::{Act, Memory};
use self::questions::{Plan, Questions, Verb};
use self::view::View;
use super::state_graph::elements;
use super::{Decision, Screen, Strategy, StrategyError, Turn};

/// How often the planner is asked on one page, if the actor cannot find what it names.
const PLANS: usize = 2;
/// A run with more steps than this in a row that the model did not choose is not the model's.
const MOST_LAPSES: u32 = 5;

/// Lets a language model choose each action.
///
/// A planner sees the screenshot, the address and the [`History`], and says in words what to use
/// next. An actor then finds that on the page.
///
/// It departs from GPTWeb in these ways:
/// - One model is both planner and actor, and the prompts are awgt's own.
/// - The actor answers with one of the page's choices and not with a pixel, so that a model can do
///   nothing that another strategy could not. If it finds none, the planner is asked once more.
/// - Of WebArena's actions, there are no tabs, no going forward, no key but Escape and no address
///   but the start's. A form is filled and submitted as one action, with awgt's values unless it is
///   a search.
/// - A model that takes no images can be given the page's text and controls.
/// - Where the model gives no usable answer, it takes a random choice and logs a warning.
pub struct Llm {
    model: Arc<Client>,
    text_only: bool,
    memory: Memory,
    /// Steps in a row that the model did not choose.
    lapses: u32,
    /// Whether the last decision loaded the start address.
    is_at_start: bool,
}

/// What an [`Llm`] shows its model. The default is the paper's.
#[derive(Clone, Copy, Debug)]
pub struct LlmOptions {
    /// What it is told of earlier steps.
    pub history: History,
    /// Of how many. `usize::MAX` is all.
    pub history_length: usize,
    /// Whether the page's text stands in for its screenshot.
    pub text_only: bool,
}

impl Default for LlmOptions {
    fn default() -> Self {
        Self { history: History::Functionality, history_length: 5, text_only: false }
    }
}

#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error(transparent)]
    Model(LlmError),
    #[error("{0}. If the model takes no images, pass --llm-text-only")]
    MaybeTextOnly(LlmError),
    #[error(
        "the model chose none of the last {MOST_LAPSES} actions ({0}); try another model or strategy"
    )]
    Lapses(String),
}

#[async_trait]
impl Strategy for Llm {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    /// What it does without the model.
    fn next(&mut self, turn: Turn<'_>) -> Decision {
        let Some(&(_, choice)) = elements(turn.page).choose(turn.rng) else {
            return if self.is_at_start { Decision::Finish } else { self.go_home(&turn) };
        };
        let decision = Decision::Take(choice.clone());
        self.note(&turn, view::act(turn.page, choice), decision)
    }

    async fn deliberate(
        &mut self,
        turn: Turn<'_>,
        mut screen: Screen<'_>,
    ) -> Result<Decision, StrategyError> {
        self.memory.arrive(turn.page);
        if elements(turn.page).is_empty() {
            return Ok(self.next(turn));
        }
        let screenshot = if self.text_only { None } else { screen.capture().await };
        let view = View::new(turn.page, screenshot);
        let lapse = match self.consult(&turn, &view).await {
            Ok(Some(decision)) => {
                self.lapses = 0;
                return Ok(decision);
            }
            Ok(None) => "the page does not offer what it plans".to_owned(),
            Err(error @ (LlmError::NoValidAnswer(_) | LlmError::TooLong)) => error.to_string(),
            Err(error @ LlmError::Refused { status: 400 | 415 | 422 | 500 | 501, .. })
                if view.screenshot().is_some() =>
            {
                return Err(Trouble::MaybeTextOnly(error).into());
            }
            Err(error) => return Err(Trouble::Model(error).into()),
        };
        if self.lapses == MOST_LAPSES {
            return Err(Trouble::Lapses(lapse).into());
        }
        self.lapses += 1;
        tracing::warn!(reason = ?lapse, "taking a random action in place of the model's");
        Ok(self.next(turn))
    }
}

impl Llm {
    /// Its [name](Strategy::name).
    pub const NAME: &'static str = super::LLM;

    /// Asks this model, which may serve others too.
    pub fn new(model: Arc<Client>, options: LlmOptions) -> Self {
        Self {
            model,
            text_only: options.text_only,
            memory: Memory::new(options.history, options.history_length),
            lapses: 0,
            is_at_start: true,
        }
    }

    /// `None` if no plan could be carried out.
    async fn consult(
        &mut self,
        turn: &Turn<'_>,
        view: &View<'_>,
    ) -> Result<Option<Decision>, LlmError> {
        let model = Arc::clone(&self.model);
        let ask = Questions { model: &model, view };
        self.memory.summarize(&ask).await?;

        let mut impossible = Vec::new();
        for _ in 0..PLANS {
            let plan = ask.plan(self.memory.recall(), &impossible).await?;
            tracing::debug!(?plan, "the model's plan");
            if let Some(decision) = self.carry_out(&plan, &ask, turn).await? {
                return Ok(Some(decision));
            }
            impossible.push(plan);
        }
        Ok(None)
    }

    async fn carry_out(
        &mut self,
        plan: &Plan,
        ask: &Questions<'_>,
        turn: &Turn<'_>,
    ) -> Result<Option<Decision>, LlmError> {
        Ok(match plan.action {
            Verb::Home => (!self.is_at_start).then(|| self.go_home(turn)),
            Verb::Back => {
                let address = self.memory.go_back(turn.page);
                address.map(|url| self.note(turn, Act::plain("go back"), Decision::Open(url)))
            }
            _ => ask.find(plan).await?.map(|choice| {
                let value = view::value_for(turn.page, choice, &plan.value);
                let act = Act {
                    element: plan.element.clone(),
                    value: value.clone().unwrap_or_default(),
                    ..view::act(turn.page, choice)
                };
                let decision = match value {
                    Some(value) => Decision::Enter(choice.clone(), value),
                    None => Decision::Take(choice.clone()),
                };
                self.note(turn, act, decision)
            }),
        })
    }

    fn go_home(&mut self, turn: &Turn<'_>) -> Decision {
        let decision = self.note(turn, Act::plain("go home"), Decision::Open(turn.home.clone()));
        self.is_at_start = true;
        decision
    }

    fn note(&mut self, turn: &Turn<'_>, act: Act, decision: Decision) -> Decision {
        self.is_at_start = false;
        self.memory.leave(turn.page, act, decision.choice().is_some());
        decision
    }
}

impl From<Trouble> for StrategyError {
    fn from(trouble: Trouble) -> Self {
        Self(trouble.into())
    }
}
