//! A page as a strategy sees it.

use std::collections::BTreeSet;

use awgt_dom::{Action, ControlKind, Intent, NodeId, Outline, Step, Traits};
use awgt_forms::{Field, Fill, Form, FormKind, field_step, find_forms};
use awgt_state::StateId;
use rand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use crate::caution::{Caution, Fields};
use crate::choice::page_key;
use crate::guide::{Guide, Position};
use crate::{Choice, ChoiceKind, Key, Keys, RouteId, language};

/// A tablet's, a phone's and the usual one.
const WIDTHS: [Option<u16>; 3] = [Some(760), Some(380), None];

/// What the tab shows, and what may be done there.
pub struct Page {
    outline: Outline,
    state: StateId,
    route: Option<RouteId>,
    choices: Vec<Choice>,
    forms: Vec<(Form, Fields)>,
}

impl Page {
    pub(crate) fn without_choices(outline: Outline, state: StateId) -> Self {
        Self { outline, state, route: None, choices: Vec::new(), forms: Vec::new() }
    }

    pub(crate) fn new(
        outline: Outline,
        state: StateId,
        caution: &Caution,
        guide: &mut Guide,
        position: &Position,
        in_scope: &dyn Fn(&Url) -> bool,
    ) -> Self {
        if !in_scope(&outline.snapshot().url) {
            return Self::without_choices(outline, state);
        }
        let here = caution.on(&outline);
        let forms: Vec<_> = find_forms(&outline)
            .into_iter()
            .map(|form| {
                let fields = here.fields_of(&form);
                (form, fields)
            })
            .collect();
        let mut choices = gather(&outline, &forms);
        choices.extend_from_slice(guide.direct_choices(&outline.snapshot().url));
        choices
            .iter_mut()
            .filter(|choice| language::is_switch(&outline, choice))
            .for_each(Choice::switch_language);
        choices
            .retain(|choice| choice.address().is_none_or(in_scope) && here.allows(choice, &forms));
        guide.annotate(position, &outline, &mut choices);
        Self { outline, state, route: position.route, choices, forms }
    }

    /// The page's address.
    pub fn url(&self) -> &Url {
        &self.outline.snapshot().url
    }

    /// The page's content.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// The state that the run's abstraction gives it.
    pub fn state(&self) -> StateId {
        self.state
    }

    /// The app's route that it is on, if the routes are known.
    pub fn route(&self) -> Option<RouteId> {
        self.route
    }

    /// All that is safe to do here, repeats included.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// Whether a dialog or a backdrop lies over the page.
    pub fn is_covered(&self) -> bool {
        self.outline.is_covered()
    }

    /// Whether the choice is in a row or card that shows data which this run made.
    pub fn is_on_own_data(&self, choice: &Choice) -> bool {
        crate::caution::record_text(&self.outline, choice)
            .is_some_and(|text| awgt_forms::is_made_up(&text))
    }

    pub(crate) fn forms(&self) -> impl Iterator<Item = &Form> {
        self.forms.iter().map(|(form, _)| form)
    }

    /// The form that a [`ChoiceKind::Submit`] sends.
    pub(crate) fn form_of(&self, choice: &Choice) -> Option<&Form> {
        self.forms().nth(choice.index)
    }

    /// The keys of the fields that would switch the language.
    pub(crate) fn fields_to_leave(&self) -> BTreeSet<String> {
        let fields = self.forms().flat_map(|form| &form.fields);
        fields
            .filter(|field| language::is_picker(&self.outline, field.node))
            .map(|field| field.key.clone())
            .collect()
    }

    /// Adds the edge cases of the forms with these signatures.
    pub(crate) fn offer_edge_cases(&mut self, accepted: &FxHashSet<u64>) {
        let is_accepted = |choice: &&Choice| {
            self.form_of(choice).is_some_and(|form| accepted.contains(&form.signature))
        };
        let cases: Vec<_> =
            self.choices.iter().filter(is_accepted).flat_map(Choice::edge_cases).collect();
        self.choices.extend(cases);
    }

    /// The steps that carry out one of this page's choices. A form takes looks between its steps,
    /// and has none here.
    pub(crate) fn steps(&self, choice: &Choice, rng: &mut impl Rng) -> Vec<Step> {
        match (&choice.kind, choice.node) {
            (ChoiceKind::Keys(keys), Some(node)) => {
                let target = self.outline.locator(node);
                let press =
                    |key: &str| Action::Press { target: target.clone(), key: key.to_owned() };
                keys.draw(rng).into_iter().map(press).map(Step::from).collect()
            }
            (ChoiceKind::Resize, _) => WIDTHS.map(|width| Action::Resize { width }.into()).into(),
            _ => self.step(choice, rng).into_iter().collect(),
        }
    }

    fn step(&self, choice: &Choice, rng: &mut impl Rng) -> Option<Step> {
        let outline = &self.outline;
        match &choice.kind {
            ChoiceKind::HiddenLink(url) | ChoiceKind::Route(url) => {
                Some(Action::Visit { url: url.clone() }.into())
            }
            ChoiceKind::Escape => Some(
                Action::Press { target: outline.locator(choice.node?), key: "Escape".to_owned() }
                    .into(),
            ),
            ChoiceKind::Submit { .. } | ChoiceKind::Keys(_) | ChoiceKind::Resize => None,
            ChoiceKind::Use(_) => {
                let control = outline.controls().get(choice.index)?;
                let entry = || field_step(outline, &Field::of(outline, control)?, rng);
                outline.action(control).map(Step::from).or_else(entry)
            }
        }
    }
}

fn gather(outline: &Outline, forms: &[(Form, Fields)]) -> Vec<Choice> {
    let snapshot = outline.snapshot();
    let page = page_key(&snapshot.url);
    let mut choices = Vec::new();

    let mut form_of_button: FxHashMap<NodeId, usize> = FxHashMap::default();
    let mut form_of_field: FxHashMap<NodeId, &Form> = FxHashMap::default();
    for (index, (form, _)) in forms.iter().enumerate() {
        form_of_button.extend(form.submits.iter().map(|button| (*button, index)));
        form_of_field.extend(form.fields.iter().map(|field| (field.node, form)));
        // A lone field's button may only happen to stand beside it.
        let is_declared = |button: &NodeId| {
            outline.node(*button).is_some_and(|button| button.attr("type") == "submit")
        };
        let is_lone = form.fields.len() == 1 && !form.submits.iter().any(is_declared);
        let line = form.fields.iter().rfind(|field| field.kind.is_line());
        if let Some(line) = line.filter(|_| form.submits.is_empty() || is_lone) {
            choices.push(Choice {
                node: Some(line.node),
                ..Choice::of_form(index, form, None, Fill::All, page)
            });
        }
    }

    for (index, control) in outline.controls().iter().enumerate() {
        let submitted =
            form_of_button.get(&control.node).filter(|_| control.kind == ControlKind::Button);
        if let Some(&index) = submitted {
            let form = &forms[index].0;
            let fills = fills(form, form.submits.first() == Some(&control.node));
            choices
                .extend(fills.map(|fill| Choice::of_form(index, form, Some(control), fill, page)));
            continue;
        }
        let is_worth_using = match control.kind {
            // Submitting its form fills it anyway, unless it answers to typing.
            ControlKind::TextField => form_of_field.get(&control.node).is_none_or(|form| {
                form.kind == FormKind::Search || outline.role(control.node) == Some("combobox")
            }),
            ControlKind::File => !form_of_field.contains_key(&control.node),
            _ => true,
        };
        if is_worth_using {
            choices.push(Choice::of_control(index, control, page));
        }
    }

    choices.extend(key_choices(outline));
    let adapts = outline.root().is_some_and(|root| root.has(Traits::ON_RESIZE));
    choices.extend(adapts.then(|| Choice::resize(page)));

    let hidden = snapshot.hidden_links.iter().filter_map(|address| Url::parse(address).ok());
    let elsewhere = |url: &Url| page_key(url) != page;
    choices.extend(hidden.filter(elsewhere).map(Choice::of_hidden_link));
    if let Some(first) =
        outline.controls().iter().find(|control| control.kind != ControlKind::Scroll)
        && outline.is_covered()
    {
        choices.push(Choice::escape(first.node, Key::of((page, first.context))));
    }
    choices
}

fn key_choices(outline: &Outline) -> impl Iterator<Item = Choice> {
    // A key may do what a click does.
    let harmless = outline.controls().iter().filter(|it| it.intent == Intent::Look && !it.guessed);
    let in_controls = harmless.filter_map(|control| {
        let keys = Keys::of(control, outline.node(control.node)?)?;
        Some(Choice::of_keys(keys, control.node, control.shape))
    });
    let page = outline.root().filter(|root| root.has(Traits::ON_KEY) && !outline.is_covered());
    in_controls.chain(page.map(|root| Choice::of_keys(Keys::Shortcuts, root.id(), 0)))
}

/// The ways of filling a form that give different submissions.
fn fills(form: &Form, by_main_button: bool) -> impl Iterator<Item = Fill> {
    let required = form.fields.iter().filter(|field| field.required).count();
    let varies = by_main_button && form.kind == FormKind::Other && !form.fields.is_empty();
    [
        (Fill::All, true),
        (Fill::Required, varies && (1..form.fields.len()).contains(&required)),
        (Fill::Nothing, varies),
    ]
    .into_iter()
    .filter_map(|(fill, differs)| differs.then_some(fill))
}
