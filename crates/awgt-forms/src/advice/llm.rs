//! A language model as an [`Advisor`]. It reads the doc comments of the answers' fields.

use async_trait::async_trait;
use awgt_llm::{Client, LlmError, Question};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{AdviceError, Advisor, ButtonDoubt, PageChange, RefusedField};

const LONGEST_VALUE: usize = 500;

const WHICH_BUTTON: &str = "The data has the field labels and the buttons of a web form. \
    Say which button sends the form once it is filled.";
const WAS_IT_ACCEPTED: &str = "A web form was sent, and it is still on the page. The data has the \
    texts that appeared and disappeared. Say whether they show that the app accepted the form.";
const WHICH_VALUE: &str = "The data has a field of a web form under test, the values that the app \
    refused, and its messages. Make up a value that it would accept. Use example.com for \
    addresses, and no real person's data.";

#[derive(Deserialize, JsonSchema)]
struct Button {
    /// The button's position in the list, counted from 0. Null if none sends the form.
    position: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
struct Outcome {
    /// False if the texts tell of a refusal, or of neither.
    accepted: bool,
}

#[derive(Deserialize, JsonSchema)]
struct Value {
    /// Exactly what to type.
    value: String,
}

#[async_trait]
impl Advisor for Client {
    async fn submit_button(&self, doubt: &ButtonDoubt) -> Result<Option<usize>, AdviceError> {
        let count = doubt.buttons.len();
        let check = |Button { position }| match position {
            Some(position) if position >= count => Err(format!("Give a position below {count}.")),
            _ => Ok(position),
        };
        opinion(self.ask(&question(WHICH_BUTTON, doubt), check).await).map(Option::flatten)
    }

    async fn is_accepted(&self, change: &PageChange) -> Result<Option<bool>, AdviceError> {
        let check = |Outcome { accepted }| Ok(accepted);
        opinion(self.ask(&question(WAS_IT_ACCEPTED, change), check).await)
    }

    async fn value(&self, field: &RefusedField) -> Result<Option<String>, AdviceError> {
        let check = |Value { value }| {
            let is_line = !value.trim().is_empty() && !value.contains(char::is_control);
            if !is_line || value.chars().count() > LONGEST_VALUE {
                Err(format!("Give one line of 1 to {LONGEST_VALUE} characters."))
            } else if field.refusals.iter().any(|refusal| refusal.value == value) {
                Err("The app has refused that value. Give another.".to_owned())
            } else {
                Ok(value)
            }
        };
        opinion(self.ask(&question(WHICH_VALUE, field), check).await)
    }
}

/// As JSON, an app's text cannot pass for anything but data.
fn question(instructions: &str, doubt: &impl Serialize) -> Question {
    Question::new(instructions, json!(doubt).to_string())
}

fn opinion<T>(answer: Result<T, LlmError>) -> Result<Option<T>, AdviceError> {
    match answer {
        Err(error) if error.is_fatal() => Err(AdviceError(error.into())),
        answer => Ok(answer.ok()),
    }
}
