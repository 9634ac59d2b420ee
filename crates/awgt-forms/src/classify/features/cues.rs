//! Texts as plain words, with what `cues.txt` knows of them.
//!
//! The model learns a weight for each section of the list, so a language that the training data
//! lacks is understood as far as the list covers it.

use std::sync::LazyLock;

use awgt_dom::{Lexicon, words};

use crate::Category;

/// The head start of a class that the wording names. It carries the classes with few examples.
pub(super) const HUNCH: f32 = 1.0;

/// A section of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cue {
    pub(super) name: &'static str,
    /// The category of the same name.
    pub(super) category: Option<Category>,
}

static CUES: LazyLock<Lexicon<Cue>> = LazyLock::new(|| {
    const LIST: &str = include_str!("cues.txt");
    let names = LIST.lines().filter_map(|line| line.trim().strip_prefix('[')?.strip_suffix(']'));
    let section = |name| {
        let category = Category::ALL.iter().copied().find(|category| category.as_str() == name);
        (name, Cue { name, category })
    };
    let sections: Vec<_> = names.map(section).collect();
    Lexicon::new(&LIST.chars().map(unaccented).collect::<String>(), &sections)
});

/// A text as the model reads it.
#[derive(Clone, Debug, Default)]
pub(super) struct Text {
    /// Lower-case words without accents. Numbers stand apart.
    pub(super) plain: String,
    pub(super) cues: Vec<Cue>,
}

impl Text {
    /// Reads the first `letters` of the text.
    pub(super) fn new(text: &str, letters: usize) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        let mut plain = String::new();
        let mut previous = ' ';
        for letter in words(&text[..text.floor_char_boundary(2 * letters)]).chars().take(letters) {
            let is_inside = letter != ' ' && previous != ' ';
            if is_inside && letter.is_ascii_digit() != previous.is_ascii_digit() {
                plain.push(' ');
            }
            plain.push(unaccented(letter));
            previous = letter;
        }
        let cues = CUES.find(&plain).map(|term| term.meaning).collect();
        Self { plain, cues }
    }

    /// Reads several texts as one.
    pub(super) fn join<'a>(texts: impl IntoIterator<Item = &'a str>, letters: usize) -> Self {
        let mut joined = String::new();
        for text in texts.into_iter().filter(|text| !text.is_empty()) {
            joined.push_str(text);
            joined.push(' ');
            if joined.len() > 2 * letters {
                break;
            }
        }
        Self::new(&joined, letters)
    }

    /// For a field's own wording: where words together mean what none does alone, only that.
    pub(super) fn into_request(mut self) -> Self {
        let names_account =
            ["sign in", "name", "full_name", "record"].iter().any(|one| self.has(one));
        let category = if self.has("honeypot") {
            Category::Honeypot
        } else if self.has("email") && (self.has("username") || names_account && self.has("or")) {
            Category::UsernameOrEmail
        } else {
            return self;
        };
        self.cues = vec![Cue { name: category.as_str(), category: Some(category) }];
        self
    }

    /// Whether it has a word from this section of the list.
    pub(super) fn has(&self, section: &str) -> bool {
        self.cues.iter().any(|cue| cue.name == section)
    }

    pub(super) fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.plain.split_ascii_whitespace()
    }
}

/// Names and capitals often drop a word's accents.
fn unaccented(letter: char) -> char {
    match letter {
        'à'..='å' | 'ă' | 'ą' => 'a',
        'ç' | 'ć' | 'č' => 'c',
        'è'..='ë' | 'ę' | 'ě' | 'ė' => 'e',
        'ì'..='ï' => 'i',
        'ł' | 'ľ' => 'l',
        'ñ' | 'ń' | 'ň' => 'n',
        'ò'..='ö' | 'ø' | 'ő' => 'o',
        'ř' => 'r',
        'ś' | 'š' | 'ş' | 'ș' => 's',
        'ţ' | 'ț' | 'ť' => 't',
        'ù'..='ü' | 'ű' | 'ů' => 'u',
        'ý' => 'y',
        'ź' | 'ż' | 'ž' => 'z',
        'ά' => 'α',
        'έ' => 'ε',
        'ή' => 'η',
        'ί' | 'ϊ' => 'ι',
        'ό' => 'ο',
        'ύ' => 'υ',
        'ώ' => 'ω',
        'ς' => 'σ',
        'أ' | 'إ' => 'ا',
        _ => letter,
    }
}
