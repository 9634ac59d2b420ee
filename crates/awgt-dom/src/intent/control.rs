//! The intent of a control, from its name, its markup and what is around it.

use url::Url;

use super::Intent;
use super::vocabulary::{ICONS, NAMES, Sense, TOPICS, Topic};
use crate::control::Candidate;
use crate::words::{is_spaced, unquoted};
use crate::{ControlKind, NodeRef, Term, classes, words};

/// A longer name is a title or a sentence, in which only the first word can be a command.
const COMMAND_WORDS: usize = 5;

pub(crate) fn of_control(control: &Candidate<'_>) -> Intent {
    let node = control.node;
    let by_request = match &control.kind {
        ControlKind::Link(url) => Intent::of_url(url),
        ControlKind::Button => of_request(control),
        ControlKind::Toggle => return of_toggle(control),
        ControlKind::File => return Intent::Change,
        _ => return Intent::Look,
    };
    if matches!(node.role(), Some("tab" | "columnheader" | "row")) || node.tag() == "summary" {
        return by_request;
    }
    let by_wording = of_wording(control, &control.name)
        .or_else(|| of_wording(control, node.attribute("title")?))
        .or_else(|| of_wording(control, &node.has_attr("aria-label").then(|| node.content())?))
        .or_else(|| of_identifiers(control))
        .unwrap_or(Intent::Look);
    // A form's "Cancel" and a cookie banner's "Accept" may well be submit buttons.
    if by_wording == Intent::Dismiss && control.kind == ControlKind::Button && node.is_submit() {
        return Intent::Dismiss;
    }
    by_request.max(by_wording)
}

/// What the request that a button's markup describes would do.
fn of_request(control: &Candidate<'_>) -> Intent {
    let node = control.node;
    let form = control.place.form.filter(|_| node.is_submit());
    let method = node.written_method().or_else(|| form?.node().attribute("method"));
    let by_method = match method.map(str::to_ascii_lowercase).as_deref() {
        None | Some("" | "get" | "dialog") => Intent::Look,
        Some("delete") => Intent::Destroy,
        Some(_) => Intent::Change,
    };
    let own = ["formaction", "href", "data-href", "data-url", "hx-get", "hx-post", "hx-delete"];
    let own = own.into_iter().map(|name| node.attr(name));
    // A link to an anchor has the address of the page that it is on.
    let addresses = own.chain(form.map(|form| form.attr("action")));
    let addresses = addresses.filter(|address| !address.is_empty() && !address.contains('#'));
    let parse = |address| Url::parse("http://localhost/").and_then(|base| base.join(address)).ok();
    addresses.filter_map(parse).map(|url| Intent::of_url(&url)).fold(by_method, Intent::max)
}

/// `None` if the text has no known command.
fn of_wording(control: &Candidate<'_>, text: &str) -> Option<Intent> {
    let words = words(&unquoted(text));
    let is_link = matches!(control.kind, ControlKind::Link(_));
    if words == "x" && !is_link {
        return Some(of_cross(control));
    }
    let terms: Vec<Term<Sense>> = NAMES.find(&words).collect();
    let first = *terms.first()?;
    if first.start == 0 && first.meaning == Sense::Look && !words.contains(" and ") {
        return Some(Intent::Look);
    }
    let unspaced = words.chars().filter(|letter| letter.is_alphabetic() && !is_spaced(*letter));
    let is_short = words.split(' ').count() + unspaced.count() / 2 <= COMMAND_WORDS;
    let is_button = !is_link && control.node.role() == Some("button");
    let is_command = |term: &&Term<Sense>| {
        // German, Turkish and Japanese put the verb last.
        term.start == 0 || is_button || (is_short && (!is_link || term.end == words.len()))
    };
    let has = |sense| terms.iter().any(|term| term.meaning == sense);
    let opens = control.node.opens_something() || text.ends_with('…') || text.ends_with("...");
    let submits = control.place.form.is_some() && control.node.is_submit();
    let judge = |term: &Term<Sense>| match term.meaning {
        Sense::SignOut => Some(Intent::SignOut),
        Sense::Destroy => Some(Intent::Destroy),
        Sense::Commit | Sense::Affirm | Sense::Adjust if is_about_consent(control) => {
            Some(Intent::Dismiss)
        }
        Sense::Affirm if is_link => Some(Intent::Look),
        Sense::Affirm => Some(of_question(control)),
        Sense::Add | Sense::Adjust if is_link || opens || has(Sense::View) => Some(Intent::Look),
        Sense::Commit | Sense::Add | Sense::Adjust => Some(Intent::Change),
        Sense::Edit if submits => Some(Intent::Change),
        Sense::Dismiss if has(Sense::Commitment) => Some(Intent::Destroy),
        Sense::Dismiss if words.chars().count() == 1 => Some(of_cross(control)),
        Sense::Dismiss => Some(Intent::Dismiss),
        Sense::Edit | Sense::Advance | Sense::Look => Some(Intent::Look),
        Sense::View | Sense::Commitment => None,
    };
    terms.iter().filter(is_command).filter_map(judge).max()
}

/// What its icon, classes and ids say.
fn of_identifiers(control: &Candidate<'_>) -> Option<Intent> {
    const ATTRIBUTES: [&str; 6] =
        ["id", "class", "name", "data-testid", "data-action", "data-tooltip"];
    let node = control.node;
    if node.has_attr("data-dismiss") || node.has_attr("data-bs-dismiss") {
        return Some(Intent::Dismiss);
    }
    let is_link = matches!(control.kind, ControlKind::Link(_));
    // Beside a name, a star or a lock is decoration, while a bin is still a warning.
    let is_bare = !control.name.chars().any(char::is_alphabetic);
    let own = node.attributes.iter().filter(|(name, _)| ATTRIBUTES.contains(&name.as_str()));
    // `deleteUser(3)` says what it does, while `banner.remove()` is about the page.
    let handler = node.attr("onclick").split('(').next().filter(|name| !name.contains('.'));
    let own = own.map(|(_, value)| value.as_str()).chain(control.icon).chain(handler);
    let words = words(&own.collect::<Vec<_>>().join(" "));
    let intents = ICONS.find(&words).chain(NAMES.find(&words)).map(|term| match term.meaning {
        Sense::SignOut => Some(Intent::SignOut),
        Sense::Destroy => Some(Intent::Destroy),
        _ if !is_bare || is_link || node.opens_something() => None,
        Sense::Commit => Some(Intent::Change),
        Sense::Add if words.contains("plus") || words.contains("add") => Some(Intent::Change),
        Sense::Dismiss => Some(of_cross(control)),
        _ => None,
    });
    intents.max().flatten()
}

/// A switch acts at once, while a box in a form waits for its submission.
fn of_toggle(control: &Candidate<'_>) -> Intent {
    let node = control.node;
    let wording = words(&format!("{} {} {}", control.name, node.attr("name"), node.attr("id")));
    let is_about_view = NAMES.find(&wording).any(|term| match term.meaning {
        // "Toggle" alone does not say what.
        Sense::Look => &wording[term.start..term.end] != "toggle",
        sense => sense == Sense::View,
    });
    // A bare box in a table's first column selects its row.
    let selects_row = node.role() == Some("checkbox")
        && control.name.is_empty()
        && control.place.cell.is_some_and(|(_, column)| column == 1);
    let is_choice = matches!(node.role(), Some("radio" | "menuitemradio"));
    let waits = control.place.form.is_some() && node.role() != Some("switch");
    if is_about_view || selects_row || is_choice || waits { Intent::Look } else { Intent::Change }
}

/// A cross closes a dialog or a notice, but removes a record.
fn of_cross(control: &Candidate<'_>) -> Intent {
    let in_record = control.item.is_some_and(|item| {
        item.is_record && control.place.dialog.is_none_or(|dialog| dialog.id() < item.node)
    });
    let says_so = classes::names_a(control.node, &["delete", "remove", "destroy"]);
    if in_record || says_so { Intent::Destroy } else { Intent::Dismiss }
}

/// "OK" and "Yes" do what their dialog asks.
fn of_question(control: &Candidate<'_>) -> Intent {
    let Some(dialog) = control.place.dialog else { return Intent::Change };
    let question = words(&dialog.text_within(12, 200));
    let asked = NAMES.find(&question).map(|term| match term.meaning {
        Sense::SignOut => Intent::SignOut,
        Sense::Destroy => Intent::Destroy,
        _ => Intent::Change,
    });
    let is_choice = |part: NodeRef<'_>| part.role() == Some("button") || part.is_field();
    // A notice has one button, which can only close it.
    if dialog.subtree().take(200).filter(|part| is_choice(*part)).count() == 1 {
        asked.max().filter(|intent| *intent > Intent::Change).unwrap_or(Intent::Dismiss)
    } else {
        asked.max().unwrap_or(Intent::Change)
    }
}

/// Whether it answers a cookie banner.
fn is_about_consent(control: &Candidate<'_>) -> bool {
    let is_banner = |node: NodeRef<'_>| {
        let is_layer = node.has(crate::Traits::FIXED) || node.is_dialog();
        let mentions = |text: &str| TOPICS.mentions(text, Topic::Consent);
        mentions(node.attr("id"))
            || mentions(node.attr("class"))
            || (is_layer && mentions(&node.text_within(12, 400)))
    };
    // A shop may sell cookies.
    let in_record = control.item.is_some_and(|item| item.is_record);
    let around = control.node.ancestors().take(6).take_while(|node| !node.is_page());
    !in_record
        && (TOPICS.mentions(&control.name, Topic::Consent)
            || around.chain(control.place.dialog).any(is_banner))
}
