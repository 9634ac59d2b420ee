//! Controls that switch the app's language.

use std::sync::LazyLock;

use awgt_dom::{ControlKind, NodeId, Outline};
use rustc_hash::FxHashSet;
use url::Url;

use crate::{Choice, ChoiceKind};

/// What languages call themselves, since that is how a switch lists them. English is left out: it
/// is as often the name of the menu.
const NAMES: &str = "deutsch español français italiano nederlands polski português svenska türkçe \
    čeština dansk suomi norsk magyar română català русский українська български ελληνικά עברית \
    العربية فارسی हिन्दी हिंदी ไทย 中文 简体中文 繁體中文 日本語 한국어 tiếng bahasa kiswahili \
    hrvatski srpski slovenčina slovenščina lietuvių latviešu eesti cymraeg esperanto euskara galego";

pub(crate) fn is_switch(outline: &Outline, choice: &Choice) -> bool {
    if choice.address().is_some_and(sets_language) {
        return true;
    }
    match (&choice.kind, choice.node) {
        (ChoiceKind::Use(ControlKind::Select), Some(node)) => is_picker(outline, node),
        (ChoiceKind::Use(ControlKind::Link(_) | ControlKind::Button | ControlKind::Toggle), _) => {
            outline.controls().get(choice.index).is_some_and(|control| is_language(&control.name))
        }
        _ => false,
    }
}

/// Whether a field chooses the language.
pub(crate) fn is_picker(outline: &Outline, field: NodeId) -> bool {
    outline.node(field).is_some_and(|field| match field.tag() {
        "select" => field.subtree().filter(|part| is_language(&part.text)).nth(1).is_some(),
        _ => field.is_input(&["radio"]) && is_language(&field.label),
    })
}

fn is_language(name: &str) -> bool {
    static LANGUAGES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| NAMES.split(' ').collect());
    let first = name.split([' ', '(', '-']).next().filter(|_| name.len() < 40).unwrap_or_default();
    // As in "Suomi (fi)" and "Simplified Chinese (zh-CN)".
    let code =
        name.strip_suffix(')').and_then(|name| name.rsplit_once(" (")).map_or("", |(_, code)| code);
    let has_code = code.len() == 2
        && code != "en"
        && code.bytes().all(|letter| letter.is_ascii_lowercase())
        && first.len() + 5 == name.len();
    let has_region = code.split_once('-').is_some_and(|(language, region)| {
        language.len() == 2
            && language != "en"
            && language.bytes().all(|letter| letter.is_ascii_lowercase())
            && region.len() == 2
            && region.bytes().all(|letter| letter.is_ascii_uppercase())
    });
    has_code || has_region || LANGUAGES.contains(first.to_lowercase().as_str())
}

/// As `/lang/de` and `/?locale=pt-BR` do.
fn sets_language(url: &Url) -> bool {
    let is_setting = |name: &str| {
        let name = name.trim_start_matches("set").trim_start_matches(['_', '-']);
        matches!(name, "lang" | "language" | "locale")
    };
    let is_code = |value: &str| matches!(value.split(['_', '-']).next().map(str::len), Some(2));
    let mut segments = url.path().trim_end_matches('/').rsplit('/');
    // Elsewhere, or among other parameters, it is more likely one that every link carries along.
    let only_parameter =
        url.query_pairs().next().filter(|_| url.query_pairs().count() == 1 && url.path() == "/");
    (segments.next().is_some_and(is_code) && segments.next().is_some_and(is_setting))
        || only_parameter.is_some_and(|(name, value)| is_setting(&name) && is_code(&value))
}
