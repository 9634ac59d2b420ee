//! What a run learns of each field, and the next value that follows from it.

use std::collections::BTreeMap;

use awgt_dom::{Outline, words};
use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

use super::ladder::{self, Rung};
use super::limits::Limits;
use super::locale::Locale;
use super::{Entered, MARKER, Recipe, agreement, edge, file, help, is_made_up, reserved, text};
use crate::rules::{Format, Rule};
use crate::{Category, Field, FieldKind, Form};

/// How often one field of one form may be refused in a row.
const MOST_REFUSALS: usize = 20;

/// A run's maker and memory of values.
#[derive(Clone, Debug, Default)]
pub struct Values {
    /// The user's own values, by the words of a label or name.
    fixed: BTreeMap<String, String>,
    lessons: FxHashMap<FieldId, Lesson>,
}

/// A field wherever it is met: its kind, name and label.
type FieldId = (FieldKind, String, String);

fn id(field: &Field) -> FieldId {
    (field.kind, field.name.clone(), words(&field.label))
}

/// What the app has taught of one field.
#[derive(Clone, Debug, Default)]
struct Lesson {
    /// The oldest first.
    rules: Vec<Rule>,
    /// How far along its ladder the field is.
    rung: usize,
    /// The rung that the app last accepted.
    proven: usize,
    /// The path of the page and the signature of the form where it was last filled.
    place: (String, u64),
    /// What the latest value was made as.
    latest: Option<Rung>,
    /// The refusals since a value was last accepted, by the form's signature.
    refusals: FxHashMap<u64, usize>,
    /// A value to use as it is: a model's, or one that was accepted after refusals.
    ready: Option<String>,
    /// What the latest refusal of a file said.
    complaint: String,
}

impl Values {
    /// A memory that holds the user's own values alone, each by a label or a name in any case.
    pub fn new(fixed: BTreeMap<String, String>) -> Self {
        let fixed = fixed.into_iter().map(|(key, value)| (words(&key.to_lowercase()), value));
        Self { fixed: fixed.collect(), lessons: FxHashMap::default() }
    }

    /// The value that the user has fixed for this field, whatever its kind.
    pub fn fixed(&self, field: &Field) -> Option<&str> {
        let keys = [&field.name, &field.label].map(|key| words(&key.to_lowercase()));
        let mut keys = keys.iter().filter(|key| !key.is_empty());
        keys.find_map(|key| self.fixed.get(key)).map(String::as_str)
    }

    /// A text for the field, which meets its markup and what has been learnt of it, and agrees with
    /// what has been entered. It is empty for a CAPTCHA, and for a honeypot that no message asks for.
    pub fn text(
        &mut self,
        page: &Outline,
        form: &Form,
        field: &Field,
        entered: &Entered,
        rng: &mut impl Rng,
    ) -> String {
        if let Some(fixed) = self.fixed(field) {
            return fixed.to_owned();
        }
        let lesson = self.lessons.entry(id(field)).or_default();
        let is_trap = field.category == Category::Honeypot && lesson.refusals.is_empty();
        if is_trap || field.category == Category::Captcha {
            return String::new();
        }
        if let Some(text) = agreement::repeated(form, field, &lesson.rules, entered) {
            return text.clone();
        }
        let place = (page.snapshot().url.path().to_owned(), form.signature);
        // Guesses that failed in one form must not spoil a field of the same name in another.
        if place.0 != lesson.place.0 && place.1 != lesson.place.1 {
            lesson.rung = lesson.proven;
        }
        lesson.place = place;
        let Some(recipe) = lesson.recipe(page, field, Some((form, entered))) else {
            return String::new();
        };
        lesson.latest = Some((recipe.format, recipe.variant));
        let limits = &recipe.limits;
        let still_fits = |text: &String| {
            limits.length.contains(text.chars().count())
                && text.parse().ok().is_none_or(|number| limits.number.contains(number))
                && limits.read(text).is_none_or(|moment| limits.moment.contains(moment))
        };
        lesson.ready.clone().filter(still_fits).unwrap_or_else(|| text::make(&recipe, rng))
    }

    /// Learns from the app's refusal of a value. With no new rule in the message, the next value is
    /// of another kind. False when there is nothing more to try.
    ///
    /// A confirmation's refusal counts for its [original](Form::original_of), so fill both again.
    pub fn refuse(&mut self, form: &Form, field: &Field, value: &str, message: &str) -> bool {
        let length = value.chars().count();
        let rules = Rule::read(message).into_iter().map(|rule| match rule {
            Rule::TooShort => Rule::MinLength(length * 2 + 1),
            Rule::TooLong => Rule::MaxLength((length * 2 / 3).max(1)),
            other => other,
        });
        let original = std::iter::successors(Some(field), |it| form.original_of(it)).last();
        let field = original.filter(|_| !value.is_empty()).unwrap_or(field);
        if self.fixed(field).is_some_and(|fixed| fixed == value) {
            return false;
        }
        let lesson = self.lessons.entry(id(field)).or_default();
        let refusals = lesson.refusals.entry(form.signature).or_default();
        *refusals += 1;
        let refusals = *refusals;
        let was_ready = lesson.ready.take().is_some_and(|ready| ready == value);
        message.clone_into(&mut lesson.complaint);
        let is_news = lesson.learn(field, rules, refusals);
        if !(is_news || was_ready || value.is_empty()) {
            lesson.rung += 1;
        }
        let has_more = lesson.rung < ladder::of(field, &lesson.rules).len();
        if !has_more {
            (lesson.rung, lesson.proven) = (0, 0);
            lesson.refusals.insert(form.signature, MOST_REFUSALS);
        }
        has_more && refusals < MOST_REFUSALS && field.category != Category::Captcha
    }

    /// Notes that the app took these values, so that the same fields get such values elsewhere.
    pub fn accept(&mut self, form: &Form, entered: &Entered) {
        for field in &form.fields {
            let Some(lesson) = self.lessons.get_mut(&id(field)) else { continue };
            let Some(value) = entered.get(&field.key) else { continue };
            let was_refused = !std::mem::take(&mut lesson.refusals).is_empty();
            lesson.proven = lesson.rung;
            // A name is made anew each time, since the app may want each only once.
            if is_made_up(value) || lesson.rules.contains(&Rule::Unique) {
                lesson.ready = None;
            } else if was_refused && lesson.rung > 0 {
                lesson.ready = Some(value.clone());
            }
        }
    }

    /// Has the field's next value be this one, unless it is an address or a number that may be
    /// someone's.
    pub fn suggest(&mut self, form: &Form, field: &Field, value: String) {
        let lesson = self.lessons.entry(id(field)).or_default();
        let is_number =
            matches!(ladder::of(field, &lesson.rules)[0].0, Format::Phone | Format::Card);
        if reserved::reaches_nobody(&value) && (!is_number || reserved::is_test_number(&value)) {
            lesson.ready = Some(value);
            lesson
                .refusals
                .entry(form.signature)
                .and_modify(|it| *it = (*it).min(MOST_REFUSALS - 1));
        }
    }

    /// The name of a file of a type that the field accepts. After a refusal it is of another type.
    pub fn file(&mut self, page: &Outline, field: &Field, rng: &mut impl Rng) -> String {
        let lesson = self.lessons.entry(id(field)).or_default();
        let accept = page.node(field.node).map_or("", |node| node.attr("accept"));
        let text = format!("{} {} {}", field.label, field.name, lesson.complaint);
        let extensions = file::extensions(accept, &text);
        // The first refusal may have named the types, which then come first.
        let nth = lesson.rung.saturating_sub(usize::from(extensions[0] != "png"));
        let extension = &extensions[nth % extensions.len()];
        format!("{MARKER}{}.{extension}", rng.random_range(10_000..100_000))
    }

    /// Values at the edge of what the field allows: nothing if it is optional, the least and the
    /// greatest numbers and dates, long and non-Latin text.
    pub fn edge_cases(&self, page: &Outline, field: &Field) -> Vec<String> {
        use FieldKind::{Checkbox, File, Password, Picker, Radio, Select};
        if self.fixed(field).is_some()
            || matches!(field.kind, Checkbox | File | Password | Picker | Radio | Select)
            || matches!(field.category, Category::Captcha | Category::Honeypot)
        {
            return Vec::new();
        }
        let lesson = self.lessons.get(&id(field)).cloned().unwrap_or_default();
        let mut cases =
            lesson.recipe(page, field, None).map(|it| edge::cases(&it)).unwrap_or_default();
        cases.retain(|case| !case.is_empty() || !lesson.rules.contains(&Rule::Required));
        cases
    }
}

/// A text for a field by itself, with nothing learnt.
pub(crate) fn first_guess(page: &Outline, field: &Field, rng: &mut impl Rng) -> Option<String> {
    Lesson::default().recipe(page, field, None).map(|recipe| text::make(&recipe, rng))
}

impl Lesson {
    /// Takes in a message's rules, and tells whether they alone make the next value a better one.
    fn learn(&mut self, field: &Field, rules: impl Iterator<Item = Rule>, refusals: usize) -> bool {
        let format = |rules: &[Rule]| ladder::of(field, rules)[0].0;
        let before = format(&self.rules);
        let mut is_news = false;
        for rule in rules {
            let is_known = self.rules.contains(&rule);
            is_news |= match rule {
                Rule::Unknown => continue,
                Rule::Required | Rule::Format(_) => false,
                // These depend on other values, so a fresh one may do.
                Rule::Unique | Rule::Matches | Rule::Greater | Rule::Less => {
                    !is_known || refusals < 3
                }
                _ => !is_known,
            };
            self.rules.retain(|known| *known != rule);
            self.rules.push(rule);
        }
        let after = format(&self.rules);
        if after != before {
            let is_same = self.latest.is_some_and(|(latest, _)| latest == after);
            self.rung = self.latest.filter(|_| is_same).map_or(0, |(_, variant)| variant);
            is_news |= !is_same;
        }
        is_news
    }

    fn recipe<'a>(
        &self,
        page: &'a Outline,
        field: &'a Field,
        context: Option<(&Form, &Entered)>,
    ) -> Option<Recipe<'a>> {
        let node = page.node(field.node)?;
        // Help that has led to two refusals was misread.
        let mut rules = if self.rung < 2 { help::rules(node, field) } else { Vec::new() };
        // A number in the help of a name is not a bound on it, but a layout does tell the format.
        let layouts = rules.iter().filter(|rule| matches!(rule, Rule::Layout(_)));
        let telling: Vec<Rule> = layouts.chain(&self.rules).cloned().collect();
        let rungs = ladder::of(field, &telling);
        let (format, variant) = rungs[self.rung % rungs.len()];
        rules.extend(self.rules.iter().cloned());

        let mut limits = Limits::default();
        for rule in &rules {
            limits.add(rule);
        }
        let is_tied = context.is_some_and(|(form, entered)| {
            agreement::tie(form, field, &rules, entered, &mut limits)
        });
        limits.add_markup(node);
        let fields = context.map_or(std::slice::from_ref(field), |(form, _)| &form.fields);
        let (locale, is_unique) = (Locale::of(page, fields), rules.contains(&Rule::Unique));
        Some(Recipe { page, node, field, locale, format, variant, limits, is_unique, is_tied })
    }
}
