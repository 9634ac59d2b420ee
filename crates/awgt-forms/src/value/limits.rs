//! Everything that is asked of one value, from its markup, its help text and the app's messages.

use awgt_dom::NodeRef;

use super::moment::{DAY, Moment};
use super::pattern::Pattern;
use crate::rules::{Class, Rule};

/// No value is padded beyond this, whatever a page asks.
pub(super) const LONGEST: usize = 2000;
/// How far inside a strict bound the nearest allowed number lies.
const MARGIN: f64 = 1e-6;

/// Two optional ends, both included. An end that contradicts the other replaces it.
#[derive(Clone, Copy)]
pub(super) struct Span<T> {
    pub(super) low: Option<T>,
    pub(super) high: Option<T>,
}

impl<T> Default for Span<T> {
    fn default() -> Self {
        Self { low: None, high: None }
    }
}

impl<T: Copy + PartialOrd> Span<T> {
    pub(super) fn raise(&mut self, low: T) {
        self.low = self.low.filter(|old| *old > low).or(Some(low));
        self.high = self.high.filter(|high| *high >= low);
    }

    pub(super) fn lower(&mut self, high: T) {
        self.high = self.high.filter(|old| *old < high).or(Some(high));
        self.low = self.low.filter(|low| *low <= high);
    }

    pub(super) fn clamp(&self, value: T) -> T {
        let value = self.low.filter(|low| *low > value).unwrap_or(value);
        self.high.filter(|high| *high < value).unwrap_or(value)
    }

    pub(super) fn contains(&self, value: T) -> bool {
        self.clamp(value) == value
    }
}

#[derive(Default)]
pub(super) struct Limits {
    pub(super) length: Span<usize>,
    pub(super) words: usize,
    pub(super) number: Span<f64>,
    /// A step, and the number that steps count from.
    pub(super) grid: Option<(f64, f64)>,
    pub(super) decimals: Option<usize>,
    pub(super) moment: Span<Moment>,
    /// Whether a date should be one to come or one gone by, where that is known.
    pub(super) is_ahead: Option<bool>,
    /// How many days from today a date may be.
    pub(super) days: Span<i64>,
    pub(super) on_weekday: bool,
    pub(super) layout: Option<String>,
    pub(super) mask: Option<String>,
    pub(super) pattern: Option<Pattern>,
    pub(super) needed: Vec<(Class, usize)>,
    banned: Vec<Class>,
    allowed: Vec<Class>,
    pub(super) prefix: String,
    pub(super) suffix: String,
    pub(super) options: Vec<String>,
}

impl Limits {
    /// Adds a rule. Where it contradicts an earlier one, it wins.
    pub(super) fn add(&mut self, rule: &Rule) {
        let days = |count: &usize| i64::try_from(*count.min(&100_000)).unwrap_or_default();
        match rule {
            Rule::MinLength(count) => self.length.raise(LONGEST.min(*count)),
            Rule::MaxLength(count) => self.length.lower(*count),
            Rule::MinWords(count) => self.words = (LONGEST / 8).min(*count),
            Rule::Min(number) => self.number.raise(*number),
            Rule::Max(number) => self.number.lower(*number),
            Rule::Above(number) => self.number.raise(number + MARGIN),
            Rule::Below(number) => self.number.lower(number - MARGIN),
            Rule::MultipleOf(step) if *step > 0.0 => self.grid = Some((*step, 0.0)),
            Rule::Odd => self.grid = Some((2.0, 1.0)),
            Rule::Decimals(count) => self.decimals = Some(*count.min(&6)),
            Rule::After(text) => self.read(text).into_iter().for_each(|it| self.after(it)),
            Rule::Before(text) => self.read(text).into_iter().for_each(|it| self.before(it)),
            Rule::Future | Rule::Past => self.is_ahead = Some(*rule == Rule::Future),
            Rule::MinAge(years) => {
                self.number.raise(f64::from(u8::try_from(*years).unwrap_or(u8::MAX)));
                self.before(Moment::GONE_BY.plus(-366 * DAY * days(years.min(&120))));
            }
            Rule::MinDays(count) => self.days.raise(days(count)),
            Rule::MaxDays(count) => self.days.lower(days(count)),
            Rule::Weekday => self.on_weekday = true,
            Rule::Layout(layout) => self.layout = Some(layout.clone()),
            Rule::Like(mask) => self.mask = Some(mask.clone()),
            Rule::Pattern(source) => self.pattern = Pattern::new(source).or(self.pattern.take()),
            Rule::Contains(class, count) => {
                self.banned.retain(|banned| banned != class);
                if !self.allowed.is_empty() {
                    self.allowed.push(*class);
                }
                self.needed.push((*class, *count.min(&20)));
            }
            Rule::Without(class) => {
                self.needed.retain(|(needed, _)| needed != class);
                self.banned.push(*class);
            }
            Rule::Only(classes) => self.allowed.clone_from(classes),
            Rule::StartsWith(text) => self.prefix.clone_from(text),
            Rule::EndsWith(text) => self.suffix.clone_from(text),
            Rule::OneOf(options) => self.options.clone_from(options),
            _ => {}
        }
    }

    /// Adds what the browser enforces, which therefore comes last.
    pub(super) fn add_markup(&mut self, node: NodeRef<'_>) {
        let length = |name| node.attr(name).trim().parse::<usize>().ok();
        let number = |name| node.attr(name).trim().parse::<f64>().ok().filter(|it| it.is_finite());
        let is_range = node.is_input(&["range"]);
        let min = number("min").or_else(|| number("aria-valuemin")).or(is_range.then_some(0.0));
        let max = number("max").or_else(|| number("aria-valuemax")).or(is_range.then_some(100.0));
        let pattern = node.attribute("pattern").filter(|source| !source.is_empty());
        let rules = [
            length("minlength").map(Rule::MinLength),
            length("maxlength").map(Rule::MaxLength),
            max.map(Rule::Max),
            min.map(Rule::Min),
            pattern.map(|source| Rule::Pattern(source.to_owned())),
        ];
        rules.iter().flatten().for_each(|rule| self.add(rule));
        if node.is_input(&["number", "range"]) && node.attr("step") != "any" {
            // Steps count from `min`, or else from the initial value.
            let base = number("min").or_else(|| number("value")).unwrap_or(0.0);
            let step = number("step").filter(|step| *step > 0.0).unwrap_or(1.0);
            self.grid = self.grid.filter(|(learnt, _)| *learnt > step).or(Some((step, base)));
        }
        if let Some(latest) = self.read(node.attr("max")) {
            self.moment.lower(latest);
        }
        if let Some(earliest) = self.read(node.attr("min")) {
            self.moment.raise(earliest);
        }
    }

    /// A date or time, with its day and month in the order of the field's layout.
    pub(super) fn read(&self, text: &str) -> Option<Moment> {
        Moment::read(text, self.layout.as_deref().is_some_and(|it| !it.starts_with('m')))
    }

    pub(super) fn after(&mut self, moment: Moment) {
        self.moment.raise(moment.plus(moment.unit()));
    }

    pub(super) fn before(&mut self, moment: Moment) {
        self.moment.lower(moment.plus(-moment.unit()));
    }

    pub(super) fn allows(&self, letter: char) -> bool {
        let is_in = |classes: &[Class]| classes.iter().any(|class| class.has(letter));
        // An app that speaks of letters mostly means A to Z.
        !is_in(&self.banned)
            && (self.allowed.is_empty() || (letter.is_ascii() && is_in(&self.allowed)))
    }

    /// Whether the text meets every limit on its characters.
    pub(super) fn accepts(&self, text: &str) -> bool {
        let count = |class: Class| text.chars().filter(|letter| class.has(*letter)).count();
        let inner = text.strip_prefix(&self.prefix).and_then(|it| it.strip_suffix(&self.suffix));
        !text.is_empty()
            && self.length.contains(text.chars().count())
            && inner.is_some_and(|inner| inner.chars().all(|letter| self.allows(letter)))
            && self.needed.iter().all(|(class, least)| count(*class) >= *least)
            && self.pattern.as_ref().is_none_or(|pattern| pattern.matches(text))
    }
}
