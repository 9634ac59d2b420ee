//! What the model is asked. It reads the doc comments of the answers' fields.

use awgt_llm::{Client, LlmError, Question};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::history::Act;
use super::view::View;
use crate::Choice;

/// In characters, as are the next two.
const LONGEST_PHRASE: usize = 120;
const LONGEST_NAME: usize = 60;
const LONGEST_DESCRIPTION: usize = 300;

const PLANNER: &str = "You test a web app by using it, and aim to exercise as many of its functions \
    as you can. The data has the present page, and may have a history of your steps, the oldest \
    first. Plan the one next action. Finish a function that you have begun, then turn to one that \
    you have not tested. Do not repeat what had no effect, or what the data lists as impossible. \
    A form is filled for you when you click its button. `back` returns to the page before, and \
    `home` to the first page.";
const ACTOR: &str = "The data has a tester's plan and the numbered controls of a web page. Say which \
    control carries out the plan. For a field of a form, that is the control that submits the form.";
const DESCRIBER: &str = "The data is a page of a web app under test. Say in one or two sentences \
    what it is for, and what state it is in.";
const SUMMARIZER: &str = "The data has a tester's last action, the page that it led to, and the \
    functions of the app that have been tested. Say which function that action exercised.";

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub(super) struct Plan {
    pub action: Verb,
    /// The element, described so that someone else can find it on the page.
    #[schemars(length(max = LONGEST_PHRASE))]
    pub element: String,
    /// The text to type or the option to select. Empty for other actions.
    #[serde(default)]
    #[schemars(length(max = LONGEST_PHRASE))]
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verb {
    Click,
    Type,
    Select,
    Hover,
    Scroll,
    Escape,
    Back,
    Home,
}

#[derive(Deserialize, JsonSchema)]
struct Found {
    /// The control's number. Null if none fits the plan.
    // Without this, serde would read any other object as "none fits".
    #[serde(deserialize_with = "Option::deserialize")]
    #[schemars(required, extend("type" = ["integer", "null"]))]
    control: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
struct Description {
    #[schemars(length(max = LONGEST_DESCRIPTION))]
    description: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Function {
    /// A verb and its object. For a function that has been tested, its name in the data.
    #[schemars(length(max = LONGEST_NAME))]
    pub name: String,
    pub status: Status,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Status {
    InProgress,
    Done,
}

/// The questions about one page.
pub(super) struct Questions<'a> {
    pub model: &'a Client,
    pub view: &'a View<'a>,
}

impl<'a> Questions<'a> {
    pub(super) async fn plan(
        &self,
        history: Option<Value>,
        impossible: &[Plan],
    ) -> Result<Plan, LlmError> {
        let mut data = json!({"page": self.view.page()});
        if let Some(history) = history {
            data["history"] = history;
        }
        if !impossible.is_empty() {
            data["impossible"] = json!(impossible);
        }
        let check = |plan: Plan| {
            let needs_element =
                matches!(plan.action, Verb::Click | Verb::Type | Verb::Select | Verb::Hover);
            let element =
                line("element", &plan.element, usize::from(needs_element), LONGEST_PHRASE)?;
            Ok(Plan { element, value: line("value", &plan.value, 0, LONGEST_PHRASE)?, ..plan })
        };
        self.model.ask(&self.question(PLANNER, &data), check).await
    }

    pub(super) async fn find(&self, plan: &Plan) -> Result<Option<&'a Choice>, LlmError> {
        let choices = self.view.choices();
        let data = json!({"plan": plan, "controls": self.view.controls()});
        let choice = |number: usize| {
            let problem = || format!("Give a number below {}, or null.", choices.len());
            choices.get(number).copied().ok_or_else(problem)
        };
        let check = |Found { control }| control.map(choice).transpose();
        self.model.ask(&self.question(ACTOR, &data), check).await
    }

    pub(super) async fn describe(&self) -> Result<String, LlmError> {
        let data = json!({"page": self.view.page()});
        let check =
            |Description { description }| line("description", &description, 1, LONGEST_DESCRIPTION);
        self.model.ask(&self.question(DESCRIBER, &data), check).await
    }

    pub(super) async fn function(&self, act: &Act, known: Vec<&str>) -> Result<Function, LlmError> {
        let data = json!({"last_action": act, "page": self.view.page(), "tested": known});
        let check =
            |it: Function| Ok(Function { name: line("name", &it.name, 1, LONGEST_NAME)?, ..it });
        self.model.ask(&self.question(SUMMARIZER, &data), check).await
    }

    /// As JSON, an app's text cannot pass for anything but data. Nor can the model's words for it.
    fn question(&self, instructions: &str, data: &Value) -> Question {
        let question = Question::new(instructions, data.to_string());
        match self.view.screenshot() {
            Some(jpeg) => question.image("image/jpeg", jpeg),
            None => question,
        }
    }
}

/// An answer's field as one line. Not every server holds a model to the schema's lengths.
fn line(field: &str, text: &str, shortest: usize, longest: usize) -> Result<String, String> {
    let text = text.replace(char::is_control, " ").trim().to_owned();
    if (shortest..=longest).contains(&text.chars().count()) {
        Ok(text)
    } else {
        Err(format!("Give `{field}` {shortest} to {longest} characters."))
    }
}
