//! Simple and dynamic forms, drawn from the pool by weight.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::pool::{self, Input, POOL};
use crate::rule::VOICES;

/// Controls that reveal a sub-form, in the pool's notation. No two share a name.
const SWITCHES: [&str; 9] = [
    "more_details | I want to add more details | checkbox",
    "for_other | This is for somebody else | checkbox",
    "needs_invoice | I need an invoice | checkbox",
    "account_type | Account type | select Personal, Business, Charity",
    "request_type | Type of request | select Question, Complaint, Return, Something else",
    "plan | Plan | select Free, Team, Enterprise",
    "is_customer | Are you already a customer? | radio Yes, No",
    "delivery | Delivery | radio Pick up, Post, Courier",
    "applicant | Applying as | radio Individual, Organisation",
];
const BUTTONS: [&str; 3] = ["Show more options", "Advanced settings", "Add further details"];
const TITLES: [&str; 5] = ["Registration", "Your details", "New entry", "Application", "Booking"];
const SUBMITS: [&str; 6] = ["Submit", "Save", "Send", "Register", "Create", "Apply"];

#[derive(Debug)]
pub(crate) struct Form {
    pub title: &'static str,
    pub submit: &'static str,
    /// The sub-forms. The first one shows at the start.
    pub parts: Vec<Part>,
    pub style: Style,
}

#[derive(Debug)]
pub(crate) struct Part {
    pub shown: Shown,
    pub fields: Vec<Field>,
}

/// What makes a sub-form appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shown {
    Always,
    /// A field of an earlier sub-form has this value.
    When {
        name: &'static str,
        value: &'static str,
    },
    /// A button with this text has been pressed.
    ByButton(&'static str),
    /// It is the next step of a wizard.
    AsStep,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub input: Input,
    pub is_required: bool,
}

/// How a site writes its forms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// Whether `required` is an attribute, or else an asterisk in a `span`.
    pub states_required: bool,
    pub voice: usize,
    pub errors: Errors,
    pub reply: Reply,
}

/// Where a refusal's messages go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Errors {
    ListBefore,
    TextAfter,
    Described,
    Summary,
}

/// How a form is sent, and what says that it was accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Redirect,
    /// The same form again, empty, under a notice.
    Notice,
    /// A script sends it, and puts the answer in the page.
    Script,
}

impl Form {
    pub(crate) fn simple(seed: u64) -> Self {
        let mut draw = Draw::new(seed);
        let count = draw.rng.random_range(3..=12);
        let fields = draw.fields(count);
        draw.form(vec![Part { shown: Shown::Always, fields }])
    }

    pub(crate) fn dynamic(seed: u64) -> Self {
        let mut draw = Draw::new(seed);
        let is_wizard = draw.rng.random_bool(0.25);
        let mut parts: Vec<Part> = Vec::new();
        for _ in 0..draw.rng.random_range(2..=4) {
            let shown = match &mut parts[..] {
                [] => Shown::Always,
                _ if is_wizard => Shown::AsStep,
                earlier => draw.condition(earlier),
            };
            let count = draw.rng.random_range(2..=5);
            parts.push(Part { shown, fields: draw.fields(count) });
        }
        draw.form(parts)
    }

    /// Ten of the commonest inputs, with nothing that the server would refuse.
    pub(crate) fn of_ten_fields() -> Self {
        let field = |input: &Input| Field {
            input: Input { rules: Vec::new(), ..input.clone() },
            is_required: true,
        };
        let fields = POOL.iter().take(10).map(field).collect();
        let mut form = Draw::new(0).form(vec![Part { shown: Shown::Always, fields }]);
        (form.style.reply, form.style.states_required) = (Reply::Redirect, true);
        form
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.parts.iter().flat_map(|part| &part.fields)
    }
}

/// Draws one form's inputs, none of them twice.
struct Draw {
    rng: StdRng,
    used: Vec<&'static str>,
}

impl Draw {
    fn new(seed: u64) -> Self {
        Self { rng: StdRng::seed_from_u64(seed), used: Vec::new() }
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.random_range(..items.len())]
    }

    fn form(&mut self, parts: Vec<Part>) -> Form {
        use Errors::{Described, ListBefore, Summary, TextAfter};
        let errors = self.one_of(&[ListBefore, TextAfter, Described, Summary]);
        // The first voice names no field, so it would make no sense in a summary.
        let voice = self.rng.random_range(usize::from(errors == Summary)..VOICES);
        let reply = self.one_of(&[Reply::Redirect, Reply::Notice, Reply::Script]);
        let style = Style { states_required: self.rng.random(), voice, errors, reply };
        Form { title: self.one_of(&TITLES), submit: self.one_of(&SUBMITS), parts, style }
    }

    /// At least this many fields. One that depends on another comes with it.
    fn fields(&mut self, count: usize) -> Vec<Field> {
        let mut fields = Vec::new();
        while fields.len() < count {
            let input = POOL.choose_weighted(&mut self.rng, |input| input.weight);
            let input = input.expect("the pool has weights");
            let inputs: Vec<_> = input.partner().into_iter().chain([input]).collect();
            if inputs.iter().any(|input| self.used.contains(&input.name)) {
                continue;
            }
            let is_required = match input.control {
                "checkbox" => !input.rules.is_empty(),
                "range" | "color" => false,
                _ => self.rng.random_bool(0.6),
            };
            self.used.extend(inputs.iter().map(|input| input.name));
            fields.extend(inputs.into_iter().map(|it| Field { input: it.clone(), is_required }));
        }
        fields
    }

    /// What reveals the next sub-form. A new control goes into one of the earlier ones.
    fn condition(&mut self, earlier: &mut [Part]) -> Shown {
        if self.rng.random_bool(0.2) {
            return Shown::ByButton(BUTTONS[earlier.len() - 1]);
        }
        let input = pool::input(self.one_of(&SWITCHES), 0).expect("a switch is well formed");
        let value = input.options.choose(&mut self.rng).copied().unwrap_or("on");
        let name = input.name;
        // Drawn a second time, one control chooses between two sub-forms or reveals both.
        if !self.used.contains(&name) {
            self.used.push(name);
            let is_required = input.control != "checkbox";
            let host = &mut earlier[self.rng.random_range(..earlier.len())];
            host.fields.push(Field { input, is_required });
        }
        Shown::When { name, value }
    }
}
