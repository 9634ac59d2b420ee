//! What a page says about a submission, and of which field.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use awgt_dom::{NodeId, NodeRef, Outline, Traits, words};

use crate::{Form, Rule};

/// How far above a text its element may say what kind of message it is.
const MARK_REACH: usize = 4;
/// How far up from a message its field is looked for.
const FIELD_REACH: usize = 5;

const MOST_MARKED: usize = 50;

/// A complaint.
#[derive(Clone, Debug)]
pub(super) struct Message {
    pub(super) text: String,
    pub(super) field: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Error,
    /// Red, which a delete button and a required mark are too.
    Alarming,
    Success,
}

pub(super) fn words_of(page: &Outline) -> BTreeSet<String> {
    texts(page).map(|run| run.text.to_string()).collect()
}

/// Only those that show: pages hold messages ready, and keep those of a wizard's other steps.
fn texts(page: &Outline) -> impl Iterator<Item = NodeRef<'_>> {
    let shows = |run: &NodeRef<'_>| !run.parent().is_some_and(|part| part.has(Traits::UNRENDERED));
    page.root().into_iter().flat_map(NodeRef::subtree).filter(|node| node.is_text()).filter(shows)
}

/// The page's complaints. `familiar` holds the words that it had before the form was sent.
/// Where the server `has_failed` it, whatever is new and about a field is one.
pub(super) fn complaints(
    page: &Outline,
    form: Option<&Form>,
    familiar: &BTreeSet<String>,
    has_failed: bool,
) -> Vec<Message> {
    let holder = form.and_then(|form| page.node(form.node));
    let is_complaint = |run: &NodeRef<'_>| {
        let is_new = !familiar.contains(run.text.as_str());
        let in_form = holder.is_some_and(|holder| holder.contains(run.id()));
        let is_caption = run
            .ancestors()
            .take(2)
            .any(|part| matches!(part.tag(), "button" | "option" | "legend"));
        let mut labels = form.iter().flat_map(|form| &form.fields).map(|field| words(&field.label));
        let mut is_label = || labels.any(|label| label == words(&run.text));
        match tone(*run) {
            Some(_) if is_label() => false,
            _ if is_caption || run.text.chars().count() < 2 => false,
            // An earlier try's message is still one, but the label in its red wrapper is not.
            Some((Tone::Error, holder)) => is_new || (in_form && !holder.subtree().any(is_input)),
            Some((Tone::Alarming, _)) => is_new,
            Some((Tone::Success, _)) => false,
            None if !is_new || !in_form => false,
            None if Rule::read(&run.text) != [Rule::Unknown] => true,
            None => {
                let is_about =
                    |form| referrer(page, form, *run).or(named(form, &run.text)).is_some();
                has_failed && !is_label() && form.is_some_and(is_about)
            }
        }
    };
    let message = |run: NodeRef<'_>| Message {
        text: run.text.to_string(),
        field: form.and_then(|form| subject(page, form, run)),
    };
    texts(page).filter(is_complaint).map(message).collect()
}

/// What the browser's own validation has against the fields.
pub(super) fn invalid_fields(page: &Outline, form: &Form) -> Vec<Message> {
    let nodes = form.fields.iter().filter_map(|field| page.node(field.node));
    let invalid =
        nodes.filter(|node| node.has(Traits::INVALID) || node.attr("aria-invalid") == "true");
    invalid
        .map(|node| Message {
            text: node.attr("validationmessage").to_owned(),
            field: Some(node.id()),
        })
        .collect()
}

/// The fields that the page marks as invalid, each with the text that describes it.
pub(super) fn marked_fields(page: &Outline) -> Vec<Message> {
    let nodes = || page.root().into_iter().flat_map(NodeRef::subtree);
    let message = |field: NodeRef<'_>| {
        let describes = |part: &NodeRef<'_>| {
            !part.attr("id").is_empty()
                && field.attr("aria-describedby").split(' ').any(|id| id == part.attr("id"))
        };
        let text =
            nodes().filter(describes).map(NodeRef::shown_text).collect::<Vec<_>>().join(". ");
        Message { text, field: Some(field.id()) }
    };
    nodes()
        .filter(|node| node.attr("aria-invalid") == "true")
        .take(MOST_MARKED)
        .map(message)
        .collect()
}

/// Whether the page has begun to say that all went well.
pub(super) fn tells_of_success(page: &Outline, familiar: &BTreeSet<String>) -> bool {
    const WORDS: [&str; 14] = [
        "success",
        "saved",
        "thank",
        "created",
        "updated",
        "erfolgreich",
        "gespeichert",
        "succès",
        "éxito",
        "sucesso",
        "успешно",
        "成功",
        "しました",
        "완료",
    ];
    // As in "This could not be saved".
    const DENIALS: [&str; 12] = [
        " not ",
        "n't ",
        "n’t ",
        "unsuccess",
        "prohibited",
        "fail",
        "error",
        " nicht ",
        " pas ",
        " no ",
        "不",
        "未",
    ];
    let mut news = texts(page).filter(|run| !familiar.contains(run.text.as_str()));
    news.any(|run| {
        if let Some((tone, _)) = tone(run) {
            return tone == Tone::Success;
        }
        let said = format!(" {} ", run.text.to_lowercase());
        let has = |words: &[&str]| words.iter().any(|word| said.contains(word));
        said.len() < 120 && has(&WORDS) && !has(&DENIALS)
    })
}

/// What the nearest marked element around a text says of it, and that element.
fn tone(run: NodeRef<'_>) -> Option<(Tone, NodeRef<'_>)> {
    run.ancestors().take(MARK_REACH).take_while(|part| part.tag() != "form").find_map(|part| {
        let marks =
            format!("{} {} {}", part.attr("class"), part.attr("id"), part.attr("data-type"))
                .to_ascii_lowercase();
        let has = |words: &[&str]| {
            marks
                .split(' ')
                .any(|mark| !mark.contains(':') && words.iter().any(|word| mark.contains(word)))
        };
        let tone = if has(&["error", "invalid", "failure"]) {
            Tone::Error
        } else if has(&["success", "positive"]) {
            Tone::Success
        } else if has(&["danger", "negative", "destructive", "critical", "text-red"]) {
            Tone::Alarming
        } else {
            return None;
        };
        Some((tone, part))
    })
}

fn is_input(node: NodeRef<'_>) -> bool {
    matches!(node.tag(), "input" | "select" | "textarea")
}

/// The field that refers to a message.
fn referrer(page: &Outline, form: &Form, run: NodeRef<'_>) -> Option<NodeId> {
    let ids: Vec<_> = run
        .ancestors()
        .take(MARK_REACH)
        .map(|part| part.attr("id"))
        .filter(|id| !id.is_empty())
        .collect();
    let refers = |node: &NodeRef<'_>| {
        ["aria-describedby", "aria-errormessage"]
            .iter()
            .flat_map(|name| node.attr(name).split(' '))
            .any(|id| ids.contains(&id))
    };
    form.fields.iter().filter_map(|field| page.node(field.node)).find(refers).map(NodeRef::id)
}

/// The field that a message names first: "End date must be after Start date" is about the end.
fn named(form: &Form, text: &str) -> Option<NodeId> {
    let said = format!(" {} ", words(text));
    let mention = |name: &str| {
        let name = Some(words(name)).filter(|name| name.len() > 2)?;
        let whole = said.find(&format!(" {name} ")).map(|space| space + 1);
        let start = whole.or_else(|| said.find(&name).filter(|_| !name.is_ascii()))?;
        Some((start, Reverse(name.len())))
    };
    let mentions = form.fields.iter().flat_map(|field| {
        [&field.label, &field.name].map(|name| Some((mention(name)?, field.node)))
    });
    mentions.flatten().min().map(|(_, field)| field)
}

/// The field that a message is about: the one that refers to it, stands with it, or that it names.
fn subject(page: &Outline, form: &Form, run: NodeRef<'_>) -> Option<NodeId> {
    let inside = |part: NodeRef<'_>| -> Vec<NodeId> {
        form.fields.iter().map(|field| field.node).filter(|node| part.contains(*node)).collect()
    };
    let neighbours = run
        .ancestors()
        .take(FIELD_REACH)
        .map(inside)
        .find(|fields| !fields.is_empty())
        .unwrap_or_default();
    let alone = (neighbours.len() == 1).then(|| neighbours[0]);
    // In a flat form, a message follows its field. One that comes before them all is the form's.
    let before = neighbours.iter().rfind(|field| **field < run.id()).copied();
    referrer(page, form, run).or(alone).or_else(|| named(form, &run.text)).or(before)
}
