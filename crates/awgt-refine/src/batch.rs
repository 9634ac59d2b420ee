//! One question about up to 30 elements, and what is kept of its answers.

use awgt_llm::{Client, LlmError, Question};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::check::Evidence;
use crate::code::Code;
use crate::element::{Change, Element};

const INSTRUCTIONS: &str = include_str!("instructions.txt");
/// An element that leads to more pages is a menu, and its list tells the model nothing.
const MOST_DESTINATIONS: usize = 5;
const ELEMENT: &str = "Element";
const NO_ANSWER: &str = "there is no answer for it";

/// What to change about an element, or why it falls back.
pub(crate) type Verdict = Result<Change, String>;

#[derive(Deserialize, JsonSchema)]
struct Answers {
    elements: Vec<Answer>,
}

// An answer has no `from`, `to` or `event`, so whatever a model says about those is not even read.
#[derive(Deserialize, JsonSchema)]
struct Answer {
    id: usize,
    selector: String,
    condition: Option<String>,
}

/// One verdict for each of `batch`, which is a part of the file's `elements`.
pub(crate) async fn ask(
    client: &Client,
    code: &Code,
    batch: &[Element],
    elements: &[Element],
) -> Result<Vec<Verdict>, LlmError> {
    let evidence = Evidence::new(code.text());
    let mut review = Review { batch, elements, evidence, verdicts: vec![None; batch.len()] };
    let unanswered = match client.ask(&question(code, batch), |it| review.take(&it)).await {
        Err(error) if error.is_fatal() => return Err(error),
        // What `take` said is about single elements, and is in their verdicts already.
        Err(LlmError::NoValidAnswer(problem)) if problem.starts_with(ELEMENT) => {
            NO_ANSWER.to_owned()
        }
        Err(error) => error.to_string(),
        Ok(()) => NO_ANSWER.to_owned(),
    };
    Ok(review
        .verdicts
        .into_iter()
        .map(|it| it.unwrap_or_else(|| Err(unanswered.clone())))
        .collect())
}

/// The source is one JSON string, so nothing in it can pass for the prompt's own structure.
fn question(code: &Code, batch: &[Element]) -> Question {
    let lines: Vec<_> = batch.iter().map(|element| element.source.line).collect();
    let describe = |(id, element): (usize, &Element)| {
        let to: Vec<_> = element.destinations.iter().take(MOST_DESTINATIONS).collect();
        let Element { source, selector, event, .. } = element;
        json!({"id": id, "line": source.line, "event": event, "to": to, "selector": selector})
    };
    let elements: Vec<_> = (1..).zip(batch).map(describe).collect();
    let data = json!({"file": code.file, "source": code.excerpt(&lines), "elements": elements});
    Question::new(INSTRUCTIONS, data.to_string())
}

/// Keeps each element's first valid answer, so that one bad answer does not cost the other 29.
struct Review<'a> {
    batch: &'a [Element],
    elements: &'a [Element],
    evidence: Evidence,
    verdicts: Vec<Option<Verdict>>,
}

impl Review<'_> {
    /// Fails, with a line for each, while some element has no valid answer.
    fn take(&mut self, answers: &Answers) -> Result<(), String> {
        let mut problems = Vec::new();
        for (index, element) in self.batch.iter().enumerate() {
            if matches!(self.verdicts[index], Some(Ok(_))) {
                continue;
            }
            let id = index + 1;
            let Some(answer) = answers.elements.iter().find(|answer| answer.id == id) else {
                problems.push(format!("{ELEMENT} {id}: {NO_ANSWER}."));
                continue;
            };
            let verdict = self.judge(element, answer);
            problems.extend(verdict.as_ref().err().map(|it| format!("{ELEMENT} {id}: {it}.")));
            self.verdicts[index] = Some(verdict);
        }
        if problems.is_empty() { Ok(()) } else { Err(problems.join("\n")) }
    }

    fn judge(&self, element: &Element, answer: &Answer) -> Verdict {
        let selector = answer.selector.trim();
        self.evidence.check_selector(&element.selector, selector)?;
        if selector != element.selector && self.is_taken(selector, element) {
            return Err("the selector is another element's".to_owned());
        }
        let condition = answer.condition.as_deref().map(str::trim);
        let condition = condition.filter(|it| !matches!(*it, "" | "null" | "true"));
        condition.map_or(Ok(()), |condition| self.evidence.check_condition(condition))?;
        Ok(Change { selector: selector.to_owned(), condition: condition.map(str::to_owned) })
    }

    /// Two elements that had different selectors must not end up with one.
    fn is_taken(&self, selector: &str, element: &Element) -> bool {
        let mut accepted = self.batch.iter().zip(&self.verdicts);
        self.elements.iter().any(|other| other.selector == selector)
            || accepted.any(|(other, verdict)| {
                other.selector != element.selector
                    && matches!(verdict, Some(Ok(change)) if change.selector == selector)
            })
    }
}
