//! A second opinion, for where the rules are unsure.

#[cfg(feature = "llm")]
mod llm;

use std::error::Error;

use async_trait::async_trait;
use serde::Serialize;

/// Answers what the rules cannot. `Ok(None)` is no opinion, which leaves the rules' guess standing.
///
/// With the `llm` feature, `awgt_llm::Client` is one. No doubt holds a password that was entered, or
/// a value that the user has fixed.
#[async_trait]
pub trait Advisor: Send + Sync {
    /// The position of the button that sends the form.
    async fn submit_button(&self, doubt: &ButtonDoubt) -> Result<Option<usize>, AdviceError>;

    /// Whether the change means that the form was accepted.
    async fn is_accepted(&self, change: &PageChange) -> Result<Option<bool>, AdviceError>;

    /// A value that the app would take.
    async fn value(&self, field: &RefusedField) -> Result<Option<String>, AdviceError>;
}

/// A form with several buttons, of which none is declared or clearly best.
#[derive(Clone, Debug, Serialize)]
pub struct ButtonDoubt {
    /// The labels of its fields.
    pub fields: Vec<String>,
    /// The names of its buttons, in document order.
    pub buttons: Vec<String>,
}

/// All that changed in a page's texts when its form was sent.
#[derive(Clone, Debug, Serialize)]
pub struct PageChange {
    /// The texts that are new.
    pub appeared: Vec<String>,
    /// The texts that have gone.
    pub disappeared: Vec<String>,
}

/// A field for which the rules have found no value that the app takes.
#[derive(Clone, Debug, Serialize)]
pub struct RefusedField {
    /// What a person knows it by.
    pub label: String,
    /// Its `name` attribute.
    pub name: String,
    /// What was tried, the oldest first.
    pub refusals: Vec<Refusal>,
}

/// One value that an app would not take.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    /// What was typed.
    pub value: String,
    /// What the app said of it.
    pub message: String,
}

/// An [`Advisor`] is out of order, so that later questions would fail too.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct AdviceError(#[from] Box<dyn Error + Send + Sync>);
