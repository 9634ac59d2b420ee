//! Getting a form accepted, and noting what came of it.

use std::sync::Arc;

use awgt_dom::{Event, page_pattern};
use awgt_forms::{Advisor, Fill, FormKind, Move, Plan, Submission, Verdict};
use awgt_run::FormRecord;
use rand::seq::IndexedRandom;

use super::Worker;
use crate::{Choice, ChoiceKind, ExploreError, Outcome};

const TRIES_WHEN_NEW: u32 = 6;
/// For a form that has been refused before, or accepted in another shape.
const TRIES_WHEN_KNOWN: u32 = 3;

impl Worker<'_, '_> {
    /// Carries out a [`ChoiceKind::Submit`]. A search form gets the `query`, if there is one.
    pub(super) async fn submit(
        &mut self,
        choice: &Choice,
        query: Option<String>,
    ) -> Result<Outcome, ExploreError> {
        let (ChoiceKind::Submit { fill, edge_case, .. }, Some(form)) =
            (&choice.kind, self.page.form_of(choice).cloned())
        else {
            return Ok(Outcome { missed: true, ..Outcome::default() });
        };
        let page = self.page.outline();
        let edge_case = edge_case.and_then(|number| {
            let values = &self.run.known.lock().forms.values;
            let cases = form.fields.iter().map(|field| (field, values.edge_cases(page, field)));
            let cases: Vec<_> = cases.filter(|(_, texts)| !texts.is_empty()).collect();
            let (field, texts) = cases.get(usize::from(number).checked_rem(cases.len())?)?;
            Some((field.key.clone(), texts.choose(&mut self.rng)?.clone()))
        });
        let search_box =
            form.fields.iter().find(|it| form.kind == FormKind::Search && it.kind.is_line());
        let edge_case = search_box.map(|field| field.key.clone()).zip(query).or(edge_case);
        // Only a submission that is meant to be accepted says anything of the form.
        let is_earnest =
            *fill != Fill::Nothing && edge_case.is_none() && form.kind == FormKind::Other;
        let button = choice.node.filter(|node| form.submits.contains(node));
        let (id, behind, is_new) = {
            let forms = &mut self.run.known.lock().forms;
            let id = forms.id(form.signature);
            (id, forms.accepted_before(id), is_earnest && forms.sent.insert(id))
        };
        let mut record = FormRecord {
            id: format!("{id:016x}"),
            page: page_pattern(self.page.url()),
            name: button.map_or_else(|| page.heading(), |button| page.name(button)),
            behind: behind.map(|form| format!("{form:016x}")),
            accepted: false,
            message: String::new(),
        };
        let mut plan = Plan {
            button,
            fill: *fill,
            edge_case,
            most_tries: if is_new { TRIES_WHEN_NEW } else { TRIES_WHEN_KNOWN },
            leave: self.page.fields_to_leave(),
            ..Plan::new(&form)
        };
        if let Some(advisor) = self.advisor() {
            // What caution keeps from the strategy is kept from the advisor too.
            let offered: Vec<_> = self.page.choices().iter().filter_map(|it| it.node).collect();
            plan.consult(&*advisor, page, &form, |button| offered.contains(&button)).await?;
        }

        self.submitting = Some(form.signature);
        let (mut outcome, verdict) = self.see_through(Submission::new(page, &form, plan)).await?;
        self.submitting = None;
        record.accepted = matches!(verdict, Some(Verdict::Accepted | Verdict::Advanced));
        record.message = match verdict {
            Some(Verdict::Refused { message }) if message.is_empty() => {
                "the page did not say why".to_owned()
            }
            Some(Verdict::Refused { message }) => message,
            Some(Verdict::Captcha) => "it has a CAPTCHA".to_owned(),
            Some(Verdict::NotSent) => "it could not be sent".to_owned(),
            Some(Verdict::Accepted | Verdict::Advanced) => String::new(),
            None => return Ok(outcome),
        };
        if is_earnest {
            outcome.refused = !record.accepted;
            outcome.accepted =
                record.accepted && self.run.known.lock().forms.accepted.insert(form.signature);
            self.run.recorder.lock().form(record)?;
        }
        Ok(outcome)
    }

    /// A run that may not write gets no form accepted, whatever the advice.
    fn advisor(&self) -> Option<Arc<dyn Advisor>> {
        self.run.advisor.clone().filter(|_| self.run.options.allow_writes)
    }

    /// There is no verdict if the run had to break off.
    async fn see_through(
        &mut self,
        mut submission: Submission,
    ) -> Result<(Outcome, Option<Verdict>), ExploreError> {
        let (mut all, mut seen) = (Outcome::default(), None);
        loop {
            if let Some(advisor) = self.advisor() {
                // A copy, since other workers go on while the advisor thinks.
                let values = self.run.known.lock().forms.values.clone();
                submission.consult(&*advisor, seen.as_ref(), self.page.outline(), &values).await?;
            }
            let next = {
                let values = &mut self.run.known.lock().forms.values;
                submission.next(seen.as_ref(), self.page.outline(), values, &mut self.rng)
            };
            let mut steps = match next {
                Move::Do(steps) => steps,
                Move::Done(report) => {
                    return Ok((
                        Outcome { missed: report.tries == 0, ..all },
                        Some(report.verdict),
                    ));
                }
            };
            let is_disturbed = |event: &Event| matches!(event, Event::Blocked(blocked) if blocked.request.own && blocked.disturbs_page());
            if all.displaced
                || all.found_failure
                || all.events.iter().any(is_disturbed)
                || self.run.actions_left() == 0
            {
                return Ok((all, None));
            }
            steps.truncate(self.run.actions_left());
            let (outcome, observation) = self.perform_and_see(&steps).await?;
            all.events.extend(outcome.events);
            all.displaced |= outcome.displaced;
            all.found_failure |= outcome.found_failure;
            if all.displaced {
                return Ok((all, None));
            }
            seen = Some(observation);
        }
    }
}
