//! All of a page's forms: their fields, their states, and whether each state is accepted.

mod states;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use awgt_dom::{Action, Driver, DriverError, Event, Intent, Locator, Observation, Outline, Step};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::Serialize;
use url::Url;

use self::states::StateGraph;
use crate::submission::{find_again, keys_of, numbered};
use crate::{
    AdviceError, Advisor, BuiltInClassifier, Category, FieldClassifier, FieldKind, Form, FormKind,
    FormPurpose, Move, Plan, Report, Submission, Values, Verdict, describe_forms, find_forms,
};

/// How a page's forms are surveyed.
#[derive(Clone)]
pub struct SurveyOptions {
    /// Whether to submit them. The driver must allow writes too.
    pub submit: bool,
    /// Seeds the values.
    pub seed: u64,
    /// Values that the user has fixed, by label or name.
    pub values: BTreeMap<String, String>,
    /// Gives each field its category.
    pub classifier: Arc<dyn FieldClassifier>,
    /// Is asked where the rules are unsure, when forms are submitted.
    pub advisor: Option<Arc<dyn Advisor>>,
}

impl Default for SurveyOptions {
    fn default() -> Self {
        Self {
            submit: false,
            seed: 0,
            values: BTreeMap::new(),
            classifier: Arc::new(BuiltInClassifier),
            advisor: None,
        }
    }
}

/// One form, as [`survey`] found it.
#[derive(Clone, Debug, Serialize)]
pub struct FormSurvey {
    /// What it is for.
    pub kind: FormPurpose,
    /// Its fields in every state.
    pub fields: Vec<FieldSurvey>,
    /// Its states, the one in which the page opens first.
    pub states: Vec<StateSurvey>,
    /// Whether every state was accepted. `None` if none was sent.
    pub accepted: Option<bool>,
    /// Why not: the app's last message, or a CAPTCHA.
    pub reason: Option<String>,
    /// The steps of filling and sending it.
    pub interactions: Interactions,
}

/// One field of a [`FormSurvey`].
#[derive(Clone, Debug, Serialize)]
pub struct FieldSurvey {
    /// Its `name` attribute.
    pub name: String,
    /// What a person knows it by.
    pub label: String,
    /// What it asks for.
    pub category: Category,
    /// Whether the page says that it needs a value.
    pub required: bool,
    /// What it was given, if it could be filled.
    pub value: Option<String>,
}

/// One state of a [`FormSurvey`].
#[derive(Clone, Debug, Serialize)]
pub struct StateSurvey {
    /// The keys of the fields that it shows.
    pub fields: Vec<String>,
    /// What leads to it from the page as it opens.
    pub steps: Vec<Step>,
    /// `None` if it was not sent.
    pub accepted: Option<bool>,
}

/// How many steps were asked for, and how many could be carried out.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Interactions {
    /// All of them.
    pub tried: u32,
    /// Those that found their element and could use it.
    pub succeeded: u32,
}

/// Why a page's forms could not be surveyed.
#[derive(Debug, thiserror::Error)]
pub enum FormsError {
    /// The page or the browser could not be reached.
    #[error(transparent)]
    Driver(#[from] DriverError),
    /// The advisor is out of order.
    #[error(transparent)]
    Advice(#[from] AdviceError),
}

/// Opens a page, explores each form's states, fills each state and, if told to, submits it.
pub async fn survey(
    driver: &mut dyn Driver,
    url: &Url,
    options: SurveyOptions,
) -> Result<Vec<FormSurvey>, FormsError> {
    let opened = driver.perform(&[Action::Open { url: url.clone() }.into()]).await?;
    let first = Outline::new(Arc::clone(&opened.snapshot));
    let mut visit = Visit {
        page: Outline::new(opened.snapshot),
        landing: first.snapshot().url.clone(),
        way: Some(Vec::new()),
        was_blocked: false,
        values: Values::new(options.values.clone()),
        rng: StdRng::seed_from_u64(options.seed),
        advisor: options.advisor.as_deref(),
        driver,
        url,
    };
    let usable = find_forms(&first);
    let mut surveys = Vec::new();
    for described in describe_forms(&first, &*options.classifier) {
        let mut survey = FormSurvey {
            kind: described.purpose,
            fields: Vec::new(),
            states: Vec::new(),
            accepted: None,
            reason: None,
            interactions: Interactions::default(),
        };
        let mut fields = Fields::default();
        fields.add(&first, &described);
        if let Some(form) = usable.iter().find(|form| form.node == described.node) {
            visit.survey_states(form, &options, &mut survey, &mut fields).await?;
        }
        surveys.push(FormSurvey {
            fields: fields.all.into_iter().map(|(_, field)| field).collect(),
            ..survey
        });
    }
    Ok(surveys)
}

/// A form's fields over all its states, each with its key.
#[derive(Default)]
struct Fields {
    all: Vec<(String, FieldSurvey)>,
}

impl Fields {
    fn add(&mut self, page: &Outline, form: &crate::FormDescription) {
        let known = self.all.len();
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for field in &form.fields {
            let key = page.node(field.node).map(awgt_dom::NodeRef::field_key).unwrap_or_default();
            let earlier = counts.entry(key.clone()).and_modify(|count| *count += 1).or_default();
            let key = numbered(&key, *earlier);
            if !self.all[..known]
                .iter()
                .any(|(_, survey)| survey.name == field.name && survey.label == field.label)
            {
                let (name, label) = (field.name.clone(), field.label.clone());
                self.all.push((
                    key,
                    FieldSurvey {
                        name,
                        label,
                        category: field.category,
                        required: field.required,
                        value: None,
                    },
                ));
            }
        }
    }

    fn note_value(&mut self, key: &str, value: &str) {
        for (_, field) in self.all.iter_mut().filter(|(other, _)| other == key) {
            field.value = Some(value.to_owned());
        }
    }
}

/// A tab on the surveyed page.
struct Visit<'a> {
    driver: &'a mut dyn Driver,
    advisor: Option<&'a dyn Advisor>,
    url: &'a Url,
    /// Where that address leads.
    landing: Url,
    page: Outline,
    /// All that has been done since the page was opened, if that is a way to a state.
    way: Option<Vec<Step>>,
    was_blocked: bool,
    values: Values,
    rng: StdRng,
}

impl Visit<'_> {
    async fn perform(&mut self, steps: &[Step]) -> Result<Observation, FormsError> {
        let seen = self.driver.perform(steps).await?;
        self.was_blocked |= seen.events.iter().any(
            |event| matches!(event, Event::Blocked(blocked) if blocked.request.method != "GET"),
        );
        self.page = Outline::new(Arc::clone(&seen.snapshot));
        self.way = None;
        Ok(seen)
    }

    async fn return_to(&mut self, way: &[Step]) -> Result<(), FormsError> {
        if self.way.as_deref() == Some(way) {
            return Ok(());
        }
        if std::mem::take(&mut self.was_blocked) {
            self.driver.reset().await?;
        }
        self.perform(&[Action::Open { url: self.url.clone() }.into()]).await?;
        for step in way {
            self.perform(std::slice::from_ref(step)).await?;
        }
        self.way = Some(way.to_vec());
        Ok(())
    }

    /// The form with these fields. A tab or a wizard's step may replace them all, and is the same
    /// form if it stands in the same place.
    fn form_at(&self, keys: &BTreeSet<String>, place: &Locator) -> Option<Form> {
        let in_place = || {
            let node = place.resolve(self.page.snapshot())?;
            find_forms(&self.page).into_iter().find(|form| form.node == node)
        };
        find_again(&self.page, keys)
            .or_else(in_place)
            .filter(|_| self.page.snapshot().url.path() == self.landing.path())
    }

    async fn survey_states(
        &mut self,
        form: &Form,
        options: &SurveyOptions,
        survey: &mut FormSurvey,
        fields: &mut Fields,
    ) -> Result<(), FormsError> {
        let states = StateGraph::explore(self, form, options.submit).await?;
        let conditions = states.conditions();
        for state in states.graph.node_weights() {
            self.return_to(&state.steps).await?;
            let verdict = self.fill(&state.fields, &conditions, options, survey, fields).await?;
            let (accepted, reason) = match verdict {
                Verdict::Accepted => (Some(true), None),
                Verdict::Refused { message } if !message.is_empty() => (Some(false), Some(message)),
                Verdict::Refused { .. } | Verdict::Advanced => (
                    Some(false),
                    Some("it was not accepted, and the page does not say why".to_owned()),
                ),
                Verdict::Captcha => (
                    options.submit.then_some(false),
                    Some("it has a CAPTCHA, which awgt never attempts".to_owned()),
                ),
                Verdict::NotSent => (
                    options.submit.then_some(false),
                    options.submit.then(|| {
                        "it could not be sent, or it deletes something or changes a password"
                            .to_owned()
                    }),
                ),
            };
            survey.reason = reason.or(survey.reason.take());
            survey.accepted = accepted.map(|accepted| accepted && survey.accepted != Some(false));
            survey.states.push(StateSurvey {
                fields: state.fields.iter().cloned().collect(),
                steps: state.steps.clone(),
                accepted,
            });
        }
        Ok(())
    }

    /// Fills the form with these fields, and any wizard steps that follow it.
    async fn fill(
        &mut self,
        keys: &BTreeSet<String>,
        conditions: &BTreeSet<String>,
        options: &SurveyOptions,
        survey: &mut FormSurvey,
        fields: &mut Fields,
    ) -> Result<Verdict, FormsError> {
        let Some(form) = find_again(&self.page, keys) else { return Ok(Verdict::NotSent) };
        let plan = Plan {
            send: options.submit && !is_drastic(&self.page, &form),
            follows_wizard: true,
            thorough: true,
            leave: conditions.clone(),
            ..Plan::new(&form)
        };
        let report = self.submit(&form, plan, options, fields).await?;
        survey.interactions.tried += report.steps;
        survey.interactions.succeeded += report.steps - report.missed;
        for (key, value) in &report.entered {
            fields.note_value(key, value);
        }
        Ok(report.verdict)
    }

    async fn submit(
        &mut self,
        form: &Form,
        mut plan: Plan,
        options: &SurveyOptions,
        fields: &mut Fields,
    ) -> Result<Report, FormsError> {
        if let Some(advisor) = self.advisor {
            plan.consult(advisor, &self.page, form, |_| true).await?;
        }
        let mut submission = Submission::new(&self.page, form, plan);
        let (place, mut seen) = (self.page.locator(form.node), None);
        let mut described = BTreeSet::new();
        loop {
            // What was chosen can be read only while the form is still there.
            if let Some(form) = self.form_at(&keys_of(form), &place) {
                if described.insert(form.signature) {
                    let all = describe_forms(&self.page, &*options.classifier);
                    all.iter()
                        .filter(|other| other.node == form.node)
                        .for_each(|form| fields.add(&self.page, form));
                }
                for (position, field) in form.fields.iter().enumerate() {
                    if let Some(value) = chosen(&self.page, field) {
                        fields.note_value(&form.slot(position), &value);
                    }
                }
            }
            if let Some(advisor) = self.advisor {
                submission.consult(advisor, seen.as_ref(), &self.page, &self.values).await?;
            }
            match submission.next(seen.as_ref(), &self.page, &mut self.values, &mut self.rng) {
                Move::Do(steps) => seen = Some(self.perform(&steps).await?),
                Move::Done(report) => return Ok(report),
            }
        }
    }
}

/// What a field that is not typed into shows as chosen.
fn chosen(page: &Outline, field: &crate::Field) -> Option<String> {
    let node = page.node(field.node)?;
    let is_checked = |node: &awgt_dom::NodeRef<'_>| {
        node.has(awgt_dom::Traits::CHECKED) || node.attr("aria-checked") == "true"
    };
    match field.kind {
        FieldKind::Checkbox => is_checked(&node).then(|| "checked".to_owned()),
        FieldKind::Radio => field
            .choices
            .iter()
            .filter_map(|radio| page.node(*radio))
            .find(is_checked)
            .map(awgt_dom::NodeRef::name),
        FieldKind::Select => {
            crate::fill::options(node).find(is_checked).map(awgt_dom::NodeRef::shown_text)
        }
        FieldKind::Picker => {
            Some(if node.text.is_empty() { node.shown_text() } else { node.text.to_string() })
                .filter(|_| !crate::fill::needs_value(page, field))
        }
        _ => None,
    }
}

/// Whether sending it deletes something, signs out, or changes the password of the account in use.
fn is_drastic(page: &Outline, form: &Form) -> bool {
    let button = page.controls().iter().find(|control| form.submits.first() == Some(&control.node));
    let passwords = form.fields.iter().filter(|field| field.kind == FieldKind::Password).count();
    let names = form
        .fields
        .iter()
        .filter(|field| field.kind != FieldKind::Password && field.kind != FieldKind::Checkbox)
        .count();
    let holds_a_name = |field: &crate::Field| {
        matches!(field.kind, FieldKind::Text | FieldKind::Email)
            && page.node(field.node).is_some_and(|node| node.has(awgt_dom::Traits::FILLED))
    };
    let edits_account =
        passwords > 0 && form.kind != FormKind::SignIn && form.fields.iter().any(holds_a_name);
    let changes_password = edits_account || (passwords >= 2 && names == 0);
    changes_password || button.is_some_and(|button| button.intent >= Intent::Destroy)
}
