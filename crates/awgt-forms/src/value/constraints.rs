//! `minlength`, `maxlength` and `pattern`.

use awgt_dom::NodeRef;
use rand::{Rng, RngExt};
use regex::{Regex, RegexBuilder};

use super::MARKER;

/// No value is padded beyond this, whatever a page asks.
const LONGEST: usize = 2000;
/// How many texts are drawn from a pattern in search of one with the right length.
const DRAWS: usize = 40;

pub(super) struct Constraints {
    shortest: usize,
    longest: usize,
    /// The pattern in this engine's syntax, and what tests for it.
    pattern: Option<(String, Regex)>,
}

impl Constraints {
    pub(super) fn of(node: NodeRef<'_>) -> Self {
        let length = |name| node.attr(name).trim().parse::<usize>().ok();
        let longest = length("maxlength").unwrap_or(LONGEST).min(LONGEST);
        let pattern = node.attribute("pattern").filter(|source| !source.is_empty());
        let pattern = pattern.map(translate).and_then(|source| {
            let whole = RegexBuilder::new(&format!("^(?:{source})$")).size_limit(1 << 20).build();
            Some((source, whole.ok()?))
        });
        Self { shortest: length("minlength").unwrap_or(0).min(longest), longest, pattern }
    }

    /// The text or a variant of it that meets the constraints, else a text drawn from the pattern.
    pub(super) fn fit(&self, text: &str, rng: &mut impl Rng) -> String {
        let fitted = self.resize(text, 0);
        let Some((source, whole)) = &self.pattern else { return fitted };
        let spelt = text.chars().map(|letter| match letter {
            '0'..='9' => char::from(letter as u8 - b'0' + b'a'),
            other => other,
        });
        let spelt: String = spelt.collect();
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        // A phone number may be wanted without its country code.
        let national = digits.get(1..).unwrap_or_default();
        let variants =
            [text, &spelt, &text.to_uppercase(), &spelt.to_uppercase(), &digits, national];
        let mut variants = variants.into_iter().map(|variant| self.resize(variant, 0));
        let found = variants.find(|variant| !variant.is_empty() && whole.is_match(variant));
        found.or_else(|| self.draw(source, whole, rng)).unwrap_or(fitted)
    }

    /// An address whose middle alone is cut or padded, so that its domain stays a reserved one.
    pub(super) fn fit_around(&self, before: &str, middle: &str, after: &str) -> String {
        let middle = self.resize(middle, before.len() + after.len());
        format!("{before}{}{after}", if middle.is_empty() { "a" } else { &middle })
    }

    /// Cuts or pads the text, leaving room for `others` more letters.
    fn resize(&self, text: &str, others: usize) -> String {
        let [shortest, longest] = [self.shortest, self.longest].map(|n| n.saturating_sub(others));
        let count = text.chars().count();
        // The end of a marked name is what keeps it unique.
        let skip = if text.starts_with(MARKER) && longest <= MARKER.len() + 1 {
            count.saturating_sub(longest)
        } else {
            0
        };
        let padding = if text.bytes().all(|byte| byte.is_ascii_digit()) { '0' } else { 'x' };
        let padded = text.chars().skip(skip).chain(std::iter::repeat(padding));
        padded.take(count.clamp(shortest, longest)).collect()
    }

    fn draw(&self, source: &str, whole: &Regex, rng: &mut impl Rng) -> Option<String> {
        let repeats = u32::try_from(self.shortest.clamp(6, 64)).ok()?;
        let generator = rand_regex::Regex::compile(source, repeats).ok()?;
        // Nested repeats multiply.
        if generator.capacity() > 64 * LONGEST {
            return None;
        }
        let mut drawn = (0..DRAWS).map(|_| rng.sample::<String, _>(&generator));
        drawn.find_map(|text| {
            // `.` and `[^x]` draw from all of Unicode.
            let tame = text.replace(|letter: char| !matches!(letter, ' '..='~'), "a");
            let text = [tame, text].into_iter().find(|text| whole.is_match(text))?;
            let is_address = text.contains('@') || text.contains("://");
            let fits = (self.shortest.max(1)..=self.longest).contains(&text.chars().count());
            (fits && !is_address).then_some(text)
        })
    }
}

/// JavaScript's `\d` and `\w` are ASCII only, and the generator takes no anchors.
fn translate(pattern: &str) -> String {
    let pattern = pattern.strip_prefix('^').unwrap_or(pattern);
    let pattern = pattern.strip_suffix('$').filter(|rest| !rest.ends_with('\\')).unwrap_or(pattern);
    let escapes = [(r"\d", "[0-9]"), (r"\w", "[0-9A-Za-z_]"), (r"\s", "[ ]"), ("$|^", "|")];
    escapes.into_iter().fold(pattern.to_owned(), |text, (from, to)| text.replace(from, to))
}
