//! The meanings of the words in `vocabulary.txt`.

use std::sync::LazyLock;

use crate::{Lexicon, words};

const LIST: &str = include_str!("vocabulary.txt");

/// A section of the word list, which says what each is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    SignOut,
    Destroy,
    Commit,
    Add,
    Adjust,
    Edit,
    Affirm,
    Dismiss,
    Advance,
    Look,
    View,
    Commitment,
}

const COMMANDS: [(&str, Sense); 12] = [
    ("sign out", Sense::SignOut),
    ("destroy", Sense::Destroy),
    ("commit", Sense::Commit),
    ("add", Sense::Add),
    ("adjust", Sense::Adjust),
    ("edit", Sense::Edit),
    ("affirm", Sense::Affirm),
    ("dismiss", Sense::Dismiss),
    ("advance", Sense::Advance),
    ("look", Sense::Look),
    ("view", Sense::View),
    ("commitment", Sense::Commitment),
];

/// For what people read.
pub(super) static NAMES: LazyLock<Lexicon<Sense>> = LazyLock::new(|| Lexicon::new(LIST, &COMMANDS));

/// For the names of icons, where they differ from [`NAMES`].
pub(super) static ICONS: LazyLock<Lexicon<Sense>> = LazyLock::new(|| {
    let sections = [
        ("sign-out icon", Sense::SignOut),
        ("destroy icon", Sense::Destroy),
        ("commit icon", Sense::Commit),
        ("add icon", Sense::Add),
        ("dismiss icon", Sense::Dismiss),
    ];
    Lexicon::new(LIST, &sections)
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Accounts,
    Consent,
}

pub(super) static TOPICS: LazyLock<Lexicon<Topic>> = LazyLock::new(|| {
    Lexicon::new(LIST, &[("accounts", Topic::Accounts), ("consent", Topic::Consent)])
});

/// Whether the text speaks of users, accounts, passwords, sessions or permissions.
pub fn concerns_accounts(text: &str) -> bool {
    TOPICS.mentions(text, Topic::Accounts)
}

/// Whether the name is that of a wizard's "Next" or "Back".
pub(crate) fn advances(name: &str) -> bool {
    name.len() < 32 && NAMES.find(&words(name)).any(|term| term.meaning == Sense::Advance)
}

/// The verb that these words start or end with, or nothing.
pub(crate) fn command_word(words: &str) -> &str {
    let is_verb = |sense| !matches!(sense, Sense::View | Sense::Commitment);
    outer_word(words, is_verb).unwrap_or_default()
}

/// The verb of a heading such as "Edit Alice".
pub(crate) fn record_command(words: &str) -> Option<&str> {
    outer_word(words, |sense| matches!(sense, Sense::Edit | Sense::Destroy))
}

fn outer_word(words: &str, wanted: impl Fn(Sense) -> bool) -> Option<&str> {
    let mut terms = NAMES.find(words).filter(|term| wanted(term.meaning));
    let term = terms.find(|term| term.start == 0 || term.end == words.len())?;
    Some(&words[term.start..term.end])
}
