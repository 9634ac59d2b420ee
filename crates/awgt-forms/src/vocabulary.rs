//! The meanings of the words in `vocabulary.txt`.

use std::sync::LazyLock;

use awgt_dom::Lexicon;

const LIST: &str = include_str!("vocabulary.txt");

/// What a text field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    Search,
    Email,
    Url,
    Phone,
    Password,
    Username,
    Amount,
    Count,
    Year,
    Date,
    Time,
    Color,
    PostalCode,
    PersonName,
    Identifier,
    /// Free text, whatever other words there are: "Price description".
    Prose,
}

pub(crate) static HINTS: LazyLock<Lexicon<Hint>> = LazyLock::new(|| {
    let sections = [
        ("search", Hint::Search),
        ("email", Hint::Email),
        ("url", Hint::Url),
        ("phone", Hint::Phone),
        ("password", Hint::Password),
        ("username", Hint::Username),
        ("amount", Hint::Amount),
        ("count", Hint::Count),
        ("year", Hint::Year),
        ("date", Hint::Date),
        ("time", Hint::Time),
        ("color", Hint::Color),
        ("postal code", Hint::PostalCode),
        ("person name", Hint::PersonName),
        ("identifier", Hint::Identifier),
        ("prose", Hint::Prose),
    ];
    Lexicon::new(LIST, &sections)
});

/// What else a field's wording can say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Remark {
    Pin,
    Repeats,
    Future,
    Birth,
    Terms,
    Deletes,
    Trap,
    Required,
    Optional,
}

pub(crate) static REMARKS: LazyLock<Lexicon<Remark>> = LazyLock::new(|| {
    let sections = [
        ("pin", Remark::Pin),
        ("repeats", Remark::Repeats),
        ("future", Remark::Future),
        ("birth", Remark::Birth),
        ("terms", Remark::Terms),
        ("deletes", Remark::Deletes),
        ("trap", Remark::Trap),
        ("required", Remark::Required),
        ("optional", Remark::Optional),
    ];
    Lexicon::new(LIST, &sections)
});

/// What a button or a heading says of its form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Errand {
    SignIn,
    Search,
    Advance,
    Save,
    /// Something with an account other than signing in.
    Enrol,
    /// The button is beside the form's point.
    Aside,
}

pub(crate) static ERRANDS: LazyLock<Lexicon<Errand>> = LazyLock::new(|| {
    let sections = [
        ("sign in", Errand::SignIn),
        ("search", Errand::Search),
        ("advance", Errand::Advance),
        ("save", Errand::Save),
        ("enrol", Errand::Enrol),
        ("aside", Errand::Aside),
    ];
    Lexicon::new(LIST, &sections)
});
