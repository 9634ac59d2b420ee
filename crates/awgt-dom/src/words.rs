//! Text and identifiers as plain words, and looking words up in several languages at once.

use aho_corasick::{AhoCorasick, MatchKind};

/// Signs that buttons use in place of a word.
const SIGNS: [char; 10] = ['×', '✕', '✖', '✗', '╳', '❌', '🗑', '💾', '➕', '⏻'];

/// The text in lower case, with one space between words and no punctuation.
///
/// ```
/// assert_eq!(awgt_dom::words("btn-signOut (now)"), "btn sign out now");
/// ```
pub fn words(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    let mut previous = ' ';
    let mut apart = false;
    for letter in text.chars() {
        if letter.is_alphanumeric() || (!letter.is_ascii() && SIGNS.contains(&letter)) {
            if !words.is_empty() && (apart || (previous.is_lowercase() && letter.is_uppercase())) {
                words.push(' ');
            }
            if letter.is_ascii() {
                words.push(letter.to_ascii_lowercase());
            } else if letter == 'ı' {
                // Its capital is the plain I, so the two must be one letter.
                words.push('i');
            } else {
                // Only the first, since Turkish İ would leave a combining dot behind.
                words.extend(letter.to_lowercase().next());
            }
            apart = false;
        } else {
            apart = true;
        }
        previous = letter;
    }
    words
}

/// The text with each number, separators included, as one `#`.
pub fn mask_numbers(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_numeric() {
            let kept = masked.trim_end_matches([',', '.', ':']);
            if kept.ends_with('#') {
                masked.truncate(kept.len());
            } else {
                masked.push('#');
            }
        } else {
            masked.push(letter);
        }
    }
    masked
}

/// The text without what it quotes, which is nearly always the user's data.
pub(crate) fn unquoted(text: &str) -> String {
    const QUOTES: [char; 12] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»', '「', '」', '`'];
    match text.split_once(QUOTES).and_then(|(head, rest)| Some((head, rest.rsplit_once(QUOTES)?.1)))
    {
        Some((head, tail)) if !(head.is_empty() && tail.is_empty()) => format!("{head} {tail}"),
        _ => text.to_owned(),
    }
}

/// Whether the letter's script puts spaces around words. Korean does, but joins endings to them.
pub(crate) fn is_spaced(letter: char) -> bool {
    letter.is_alphabetic() && matches!(letter, ..'\u{e00}' | '\u{1e00}'..='\u{1fff}')
}

/// Words and phrases, each with a meaning.
///
/// ```
/// use awgt_dom::{Lexicon, words};
///
/// let pets = Lexicon::new("[cat]\ncat, katze*, 猫\n[dog]\ndog", &[("cat", 'c'), ("dog", 'd')]);
/// let found: Vec<char> = pets.find(&words("Katzen, dogma, 小猫")).map(|t| t.meaning).collect();
/// assert_eq!(found, ['c', 'c']);
/// ```
#[derive(Debug)]
pub struct Lexicon<T> {
    automaton: AhoCorasick,
    /// For each pattern, its meaning and whether it is a stem.
    entries: Vec<(T, bool)>,
}

/// A place where a [`Lexicon`] knows the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term<T> {
    /// What they mean.
    pub meaning: T,
    /// Their first byte.
    pub start: usize,
    /// The byte after their last.
    pub end: usize,
}

impl<T: Copy> Lexicon<T> {
    /// Reads the named sections of a word list.
    ///
    /// A section starts with its `[name]`, and has terms with commas or line ends between them. A
    /// term that ends in `*` is a stem. Lines that start with `#` are comments.
    ///
    /// # Panics
    ///
    /// If the list has billions of letters.
    pub fn new(list: &str, sections: &[(&str, T)]) -> Self {
        let (mut patterns, mut entries) = (Vec::new(), Vec::new());
        let mut meaning = None;
        for line in list.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                meaning = sections.iter().find(|section| section.0 == name).map(|found| found.1);
            } else if let Some(meaning) = meaning {
                for term in line.split(',').filter(|term| !term.trim().is_empty()) {
                    patterns.push(words(term));
                    entries.push((meaning, term.ends_with('*')));
                }
            }
        }
        let automaton = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(patterns)
            .expect("a word list is far below the automaton's limits");
        Self { automaton, entries }
    }

    /// The known terms, in order, in a text that came from [`words`]. The longest term wins.
    pub fn find(&self, words: &str) -> impl Iterator<Item = Term<T>> {
        self.automaton.find_iter(words).filter_map(move |found| {
            let (meaning, is_stem) = self.entries[found.pattern()];
            let (start, end) = (found.start(), found.end());
            let splits_word =
                |at: usize| words[..at].ends_with(is_spaced) && words[at..].starts_with(is_spaced);
            let whole = !splits_word(start) && (is_stem || !splits_word(end));
            whole.then_some(Term { meaning, start, end })
        })
    }

    /// Whether any text, as it is, holds a term with this meaning.
    pub fn mentions(&self, text: &str, meaning: T) -> bool
    where
        T: PartialEq,
    {
        self.find(&words(text)).any(|term| term.meaning == meaning)
    }
}
