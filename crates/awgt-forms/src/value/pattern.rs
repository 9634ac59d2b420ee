//! A field's `pattern`, tested and drawn from in time that no page can make explode.

use rand::{Rng, RngExt};
use regex::{Regex, RegexBuilder};

use super::limits::LONGEST;

/// How many texts are drawn in search of one that meets the other limits too.
const DRAWS: usize = 200;

/// A JavaScript pattern. This engine has no look-arounds, so each is tested on its own.
pub(super) struct Pattern {
    /// The pattern without its look-arounds.
    body: String,
    whole: Regex,
    /// The look-aheads at its start, and whether each must match.
    aheads: Vec<(Regex, bool)>,
}

impl Pattern {
    pub(super) fn new(source: &str) -> Option<Self> {
        let compile = |source: String| RegexBuilder::new(&source).size_limit(1 << 20).build().ok();
        let (mut body, mut aheads) = (String::new(), Vec::new());
        let source = translate(source);
        let mut rest = source.as_str();
        let openings = ["(?=", "(?!", "(?<=", "(?<!"];
        while let Some(start) = openings.iter().filter_map(|opening| rest.find(opening)).min() {
            body.push_str(&rest[..start]);
            let (group, after) = rest[start..].split_at(group_length(&rest[start..])?);
            if body.trim_matches(['^', '(']).is_empty() && !group.starts_with("(?<") {
                aheads.push((compile(format!("^(?:{}", &group[3..]))?, group.starts_with("(?=")));
            }
            rest = after;
        }
        body.push_str(rest);
        // The generator takes no anchors.
        let body = body.trim_start_matches('^').replace("$|^", "|");
        let bare = body.strip_suffix('$').filter(|rest| !rest.ends_with('\\'));
        let body = bare.unwrap_or(&body).to_owned();
        Some(Self { whole: compile(format!("^(?:{body})$"))?, body, aheads })
    }

    pub(super) fn matches(&self, text: &str) -> bool {
        self.whole.is_match(text)
            && self.aheads.iter().all(|(ahead, must)| ahead.is_match(text) == *must)
    }

    /// A text of the pattern that `suits` accepts, with repeats long enough for `shortest`.
    pub(super) fn draw(
        &self,
        shortest: usize,
        suits: impl Fn(&str) -> bool,
        rng: &mut impl Rng,
    ) -> Option<String> {
        let repeats = u32::try_from(shortest.clamp(4, 100) * 2).ok()?;
        let generator = rand_regex::Regex::compile(&self.body, repeats).ok()?;
        // Nested repeats multiply.
        if generator.capacity() > 64 * LONGEST {
            return None;
        }
        (0..DRAWS).find_map(|_| {
            let text: String = rng.sample(&generator);
            // `.` and `[^x]` draw from all of Unicode. A look-ahead may want any class there.
            let mut stand_ins = "aB3!c#D7".chars().cycle();
            let tame = text.chars().map(|letter| match letter {
                ' '..='~' => letter,
                _ => stand_ins.next().unwrap_or(letter),
            });
            [tame.collect(), text].into_iter().find(|text| suits(text))
        })
    }
}

/// The length of the group that the text starts with.
fn group_length(text: &str) -> Option<usize> {
    let (mut depth, mut in_class) = (0, false);
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '[' | ']' => in_class = letter == '[',
            '(' if !in_class => depth += 1,
            ')' if !in_class && depth == 1 => return Some(at + 1),
            ')' if !in_class => depth -= 1,
            _ => {}
        }
    }
    None
}

/// JavaScript's `\d` and `\w` are ASCII only.
fn translate(pattern: &str) -> String {
    let escapes = [(r"\d", "[0-9]"), (r"\w", "[0-9A-Za-z_]"), (r"\s", "[ ]")];
    escapes.into_iter().fold(pattern.to_owned(), |text, (from, to)| text.replace(from, to))
}
