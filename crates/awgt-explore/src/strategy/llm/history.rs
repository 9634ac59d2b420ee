//! What the planner is told of earlier steps.

use std::collections::VecDeque;

use awgt_llm::LlmError;
use awgt_state::StateId;
use serde::Serialize;
use serde_json::{Value, json};
use url::Url;

use super::questions::{Function, Questions, Status};
use super::view::address;
use crate::Page;

/// The four kinds of history that the paper compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    /// The planner sees the present page alone.
    None,
    /// Each step's action, element and value.
    Action,
    /// Also each step's address, the action that led to its state, and the model's description of
    /// its page.
    State,
    /// As `State`, but in place of descriptions, a list of the app's functions that the model has
    /// named so far, each with its visits and its status. This is GPTDroid's.
    Functionality,
}

/// The paper's triplet.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Act {
    pub action: &'static str,
    pub element: String,
    pub value: String,
}

impl Act {
    pub(super) fn plain(action: &'static str) -> Self {
        Self { action, element: String::new(), value: String::new() }
    }
}

#[derive(Serialize)]
struct Step {
    url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reached_by: Option<Act>,
    #[serde(flatten)]
    act: Act,
}

#[derive(Serialize)]
struct Tested {
    name: String,
    visits: u32,
    status: Status,
}

pub(super) struct Memory {
    history: History,
    length: usize,
    /// The latest, the oldest first.
    steps: VecDeque<Step>,
    functions: Vec<Tested>,
    /// The last action, and the state in which it was taken.
    last: Option<(StateId, Act)>,
    /// The action that led to the present state.
    reached_by: Option<Act>,
    /// The model's words for the present page.
    description: Option<String>,
    /// The addresses at which something was used, to go back to.
    trail: Vec<Url>,
}

impl Memory {
    pub(super) fn new(history: History, length: usize) -> Self {
        Self {
            history,
            length,
            steps: VecDeque::new(),
            functions: Vec::new(),
            last: None,
            reached_by: None,
            description: None,
            trail: Vec::new(),
        }
    }

    pub(super) fn arrive(&mut self, page: &Page) {
        if let Some((_, act)) = self.last.as_ref().filter(|(state, _)| *state != page.state()) {
            self.reached_by = Some(act.clone());
        }
    }

    /// Asks for what this kind of history keeps in the model's words. A plan can do without them.
    pub(super) async fn summarize(&mut self, ask: &Questions<'_>) -> Result<(), LlmError> {
        let asked = match (self.history, &self.last) {
            (History::State, _) => ask.describe().await.map(|it| self.description = Some(it)),
            (History::Functionality, Some((_, act))) => {
                let known = self.functions.iter().map(|it| it.name.as_str()).collect();
                ask.function(act, known).await.map(|function| self.count(function))
            }
            _ => Ok(()),
        };
        asked.or_else(|error| if error.is_fatal() { Err(error) } else { Ok(()) })
    }

    fn count(&mut self, Function { name, status }: Function) {
        let is_same = |known: &&mut Tested| known.name.to_lowercase() == name.to_lowercase();
        match self.functions.iter_mut().find(is_same) {
            Some(known) => (known.visits, known.status) = (known.visits + 1, status),
            None => self.functions.push(Tested { name, visits: 1, status }),
        }
    }

    pub(super) fn leave(&mut self, page: &Page, act: Act, uses_the_page: bool) {
        if uses_the_page && self.trail.last() != Some(page.url()) {
            self.trail.push(page.url().clone());
        }
        self.last = Some((page.state(), act.clone()));
        let (description, reached_by) = (self.description.take(), self.reached_by.clone());
        self.steps.push_back(Step { url: address(page.url()), description, reached_by, act });
        if self.steps.len() > self.length {
            self.steps.pop_front();
        }
    }

    /// The address before this page's, which is then forgotten.
    pub(super) fn go_back(&mut self, page: &Page) -> Option<Url> {
        self.trail.pop_if(|last| last == page.url());
        self.trail.pop()
    }

    pub(super) fn recall(&self) -> Option<Value> {
        Some(match self.history {
            History::None => return None,
            History::Action => {
                json!({"steps": self.steps.iter().map(|step| &step.act).collect::<Vec<_>>()})
            }
            History::State => json!({"steps": self.steps}),
            History::Functionality => json!({"functions": self.functions, "steps": self.steps}),
        })
    }
}
