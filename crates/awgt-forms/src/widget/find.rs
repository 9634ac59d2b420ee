//! Which elements are widgets, and which of their parts is the field.

use std::collections::BTreeMap;

use awgt_dom::{Control, ControlKind, Intent, NodeId, NodeRef, Outline, Traits, words};

use crate::caption::is_wording;
use crate::group::declared_form;
use crate::vocabulary::{HINTS, Hint};
use crate::{Field, FieldKind};

/// How many wrappers a widget may have around its input.
const DEPTH: usize = 5;

/// The page's usable fields, widgets among them, in document order.
pub(crate) fn fields(page: &Outline) -> Vec<Field> {
    let usual = page.controls().iter().filter_map(|control| plain(page, control));
    let mut fields: BTreeMap<NodeId, Field> = usual.map(|field| (field.node, field)).collect();
    let (mut popups, mut range_ends) = (Vec::new(), Vec::new());
    for handle in page.root().into_iter().flat_map(NodeRef::subtree).filter(|node| picks(*node)) {
        popups.extend(open_popup(page, handle));
        if let Some(field) = picker(page, handle) {
            fields.remove(&handle.id());
            fields.insert(field.node, field);
        }
        range_ends.extend(range_end(handle));
    }
    let is_part_of_widget = |node: NodeRef<'_>| {
        popups.iter().any(|popup| popup.contains(node.id()))
            || range_ends.contains(&node)
            || node.ancestors().any(|part| part.attr("role") == "listbox")
    };
    fields
        .into_values()
        .filter(|field| !page.node(field.node).is_some_and(is_part_of_widget))
        .collect()
}

fn plain(page: &Outline, control: &Control) -> Option<Field> {
    let editor = page.node(control.node).filter(|node| node.has(Traits::EDITABLE));
    match editor.filter(|_| control.name.is_empty()).and_then(editor_label) {
        Some(name) => Field::of(page, &Control { name, ..control.clone() }),
        None => Field::of(page, control),
    }
}

/// A rich-text editor's label is before its toolbar, and outside its frame.
fn editor_label(editor: NodeRef<'_>) -> Option<String> {
    let is_own = |part: &NodeRef<'_>| {
        let is_other =
            |other: NodeRef<'_>| other != editor && other.is_field() && !other.is_out_of_reach();
        part.tag() != "form" && part.size() < 600 && !part.subtree().any(is_other)
    };
    let wrapper = editor.ancestors().take(2 * DEPTH).take_while(is_own).last()?;
    let is_tool = |part: NodeRef<'_>| matches!(part.role(), Some("toolbar" | "menubar" | "button"));
    let mut before = wrapper.walk(is_tool).take_while(|part| part.id() < editor.id());
    before
        .find(|part| is_wording(*part))
        .filter(|run| run.text.len() < 80)
        .map(|run| run.text.to_string())
}

/// Whether it is the part of a picker that has the keyboard.
fn picks(node: NodeRef<'_>) -> bool {
    if node.is_text() || node.has(Traits::UNRENDERED) {
        return false;
    }
    if !is_line(node) {
        return opens_list(node) && !node.subtree().any(NodeRef::is_field);
    }
    if range_end(node).is_some() {
        return true;
    }
    let wrappers = || std::iter::once(node).chain(shell(node));
    if node.has_attr("readonly") {
        // A click on a key or an address only selects it.
        let is_for_copying = node.attr("onclick").contains(".select(") || node.text.len() > 30;
        let opens = |part: NodeRef<'_>| {
            opens_list(part) || part.opens_something() || part.has(Traits::POINTER)
        };
        return wrappers().any(opens)
            || (!is_for_copying && wrappers().any(|part| part.has(Traits::ON_CLICK)));
    }
    let is_search = || {
        let sources = [&node.name(), node.attr("placeholder"), node.attr("name")];
        sources.iter().any(|source| HINTS.mentions(source, Hint::Search))
            && (node.label.is_empty() || HINTS.mentions(&node.label, Hint::Search))
    };
    // A search box with suggestions, or an input that the browser suggests for, takes any text.
    !node.has_attr("list")
        && !node.attr("autocomplete").contains("username")
        && wrappers().any(|part| opens_list(part) && part.attr("aria-haspopup") != "dialog")
        && (select_behind(node).is_some() || !is_search())
}

/// The nameless second input that shares a box with this one, and gets its value from one calendar.
fn range_end(start: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let mut boxes =
        start.ancestors().take(2).filter(|part| part.size() < 30 && part.has(Traits::ON_CLICK));
    let end = boxes.find_map(|part| {
        let inputs: Vec<_> = part.subtree().filter(|input| input.is_field()).collect();
        matches!(inputs[..], [first, _] if first == start).then(|| inputs[1])
    })?;
    let is_nameless = end.label.is_empty() && end.attr("name").is_empty();
    (is_nameless && is_line(end) && reacts_to_typing(start)).then_some(end)
}

fn is_line(node: NodeRef<'_>) -> bool {
    match node.tag() {
        "input" => !node.has_attr("type") || node.is_input(&["text", "search", ""]),
        "textarea" => node.has_attr("aria-autocomplete"),
        _ => false,
    }
}

fn opens_list(node: NodeRef<'_>) -> bool {
    node.attr("role") == "combobox" || node.attr("aria-haspopup") == "listbox"
}

/// The wrappers that hold this input and no other field or label, from the inside out.
fn shell(input: NodeRef<'_>) -> impl Iterator<Item = NodeRef<'_>> {
    input.ancestors().take(DEPTH).take_while(move |wrapper| {
        let is_foreign =
            |part: NodeRef<'_>| part != input && part.is_field() && !part.is_out_of_reach();
        wrapper.size() < 60
            && !matches!(wrapper.tag(), "form" | "body" | "tr" | "td")
            && !wrapper.is_dialog()
            && !wrapper.subtree().any(is_foreign)
    })
}

/// The `select` that has been hidden for the widget which starts at this element.
fn hidden_select(widget: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let before = widget.parent()?.children().take_while(|child| *child != widget).last()?;
    (before.tag() == "select" && before.is_out_of_reach()).then_some(before)
}

/// The hidden `select` that has the widget's name, label and rules.
pub(super) fn select_behind(handle: NodeRef<'_>) -> Option<NodeRef<'_>> {
    std::iter::once(handle).chain(handle.ancestors().take(DEPTH)).find_map(hidden_select)
}

/// Whether the part lies in the box that the widget is drawn as.
pub(super) fn is_in_box(handle: NodeRef<'_>, part: NodeRef<'_>) -> bool {
    let bottom = |node: NodeRef<'_>| node.bounds.y.saturating_add_unsigned(node.bounds.height);
    // A popup in the same wrapper hangs out of it.
    shell(handle)
        .find(|wrapper| wrapper.contains(part.id()))
        .is_some_and(|wrapper| (wrapper.bounds.y..bottom(handle)).contains(&part.bounds.y))
}

fn picker(page: &Outline, handle: NodeRef<'_>) -> Option<Field> {
    let near = || std::iter::once(handle).chain(handle.ancestors().take(DEPTH));
    let is_off = |part: NodeRef<'_>| part.attr("aria-disabled") == "true";
    let is_usable = !handle.has(Traits::COVERED | Traits::DISABLED)
        && !near().any(|part| is_off(part) || part.attr("role") == "toolbar")
        && near()
            .take(if handle.is_field() { DEPTH } else { 1 })
            .any(|part| !part.is_out_of_reach())
        && !is_concealed(handle);
    if !is_usable {
        return None;
    }
    let node = select_behind(handle).unwrap_or(handle);
    let name = Some(node.name()).filter(|name| node.is_field() || *name != node.shown_text());
    let control = Control {
        node: node.id(),
        kind: ControlKind::Select,
        name: name.unwrap_or_default(),
        intent: Intent::Look,
        guessed: false,
        shape: 0,
        label: 0,
        item: None,
        context: 0,
        shared: false,
    };
    let mut field = Field::of(page, &control)?;
    field.kind = FieldKind::Picker;
    if field.name.is_empty() {
        field.key = words(&field.label);
    }
    Some(field)
}

/// Whether the whole widget cannot be seen, and not just its input.
fn is_concealed(handle: NodeRef<'_>) -> bool {
    handle.ancestors().take(DEPTH).all(|part| part.has(Traits::UNTOUCHABLE))
}

/// The part of a field's widget that takes clicks and keys.
pub(super) fn handle(field: NodeRef<'_>) -> NodeRef<'_> {
    let widget = field
        .parent()
        .filter(|_| field.tag() == "select")
        .and_then(|parent| parent.children().find(|child| hidden_select(*child) == Some(field)));
    widget.and_then(|widget| widget.subtree().find(|part| picks(*part))).unwrap_or(field)
}

/// The widget of this tag that is closest to where one was.
pub(super) fn nearest<'a>(page: &'a Outline, place: NodeId, tag: &str) -> Option<NodeRef<'a>> {
    /// A chosen value adds a few nodes before the input, and no more.
    const DRIFT: u32 = 12;
    let around = (place.0.saturating_sub(DRIFT)..=place.0.saturating_add(DRIFT)).map(NodeId);
    let alike = around.filter_map(|id| page.node(id)).filter(|node| node.tag() == tag);
    alike
        .filter(|node| node.is_field() || picks(*node))
        .min_by_key(|node| node.id().0.abs_diff(place.0))
}

/// The popup that the widget says that it has open, with the search box around its list.
pub(super) fn open_popup<'a>(page: &'a Outline, handle: NodeRef<'a>) -> Option<NodeRef<'a>> {
    let opener = expanded(handle)?;
    let ids = [opener.attr("aria-controls"), opener.attr("aria-owns")];
    let list = page
        .root()?
        .subtree()
        .find(|node| node.attribute("id").is_some_and(|id| ids.contains(&id)))?;
    let is_apart = |part: &NodeRef<'_>| {
        !part.contains(handle.id())
            && declared_form(*part).is_none_or(|form| form.contains(handle.id()))
    };
    std::iter::once(list).chain(list.ancestors().take(2)).take_while(is_apart).last()
}

/// Where the widget takes text: in itself, or in a box in its open popup.
pub(super) fn text_box<'a>(page: &'a Outline, handle: NodeRef<'a>) -> Option<NodeRef<'a>> {
    let takes_text = |part: &NodeRef<'_>| part.is_field() && !part.has_attr("readonly");
    let in_popup = || {
        let mut lines = open_popup(page, handle)?.subtree().filter(|part| is_line(*part));
        lines.find(|line| takes_text(line) && !line.is_out_of_reach())
    };
    Some(handle).filter(takes_text).or_else(in_popup).filter(|_| range_end(handle).is_none())
}

/// The part of the widget that says that its popup is open.
pub(super) fn expanded(handle: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let mut parts = std::iter::once(handle).chain(shell(handle));
    parts.find(|part| part.attr("aria-expanded") == "true")
}

/// Whether the widget already shows this option as its value.
pub(super) fn shows(handle: NodeRef<'_>, option: NodeRef<'_>) -> bool {
    let text = option.shown_text();
    let own = shell(handle).take_while(|part| !part.contains(option.id())).last().unwrap_or(handle);
    option.attr("aria-selected") == "true"
        && own.subtree().any(|part| part.is_text() && part.text == text)
}

/// Whether typing in a text field may bring up suggestions or a calendar, or make a tag.
pub(super) fn reacts_to_typing(input: NodeRef<'_>) -> bool {
    let suggests = matches!(input.attr("aria-autocomplete"), "list" | "both");
    !input.has_attr("list")
        && (suggests
            || input.opens_something()
            || opens_list(input)
            || input.attr("class").contains("picker")
            || (input.traits.contains(Traits::ON_CLICK | Traits::ON_KEY)
                && input.attr("autocomplete") == "off")
            || takes_tags(input))
}

/// Whether it is a date's input in a box that takes clicks, which is how a calendar is opened.
pub(super) fn has_calendar(input: NodeRef<'_>, field: &Field) -> bool {
    field.hint == Some(Hint::Date) && shell(input).any(|part| part.has(Traits::ON_CLICK))
}

/// Whether Enter in it turns the text into a tag, and does not send the form.
pub(super) fn takes_tags(input: NodeRef<'_>) -> bool {
    let is_for_tags = |part: NodeRef<'_>| {
        let class = words(part.attr("class"));
        class
            .split(' ')
            .any(|word| matches!(word, "tag" | "tags" | "tagsinput" | "chips" | "tokens"))
    };
    // The box that is drawn as the field is a wrapper, which passes its clicks on.
    input.has(Traits::ON_KEY) && !input.has_attr("name") && shell(input).take(3).any(is_for_tags)
}

/// Whether the button only opens the file dialog of a hidden input beside it.
pub(crate) fn stands_for_upload(button: NodeRef<'_>) -> bool {
    let wrappers = std::iter::once(button).chain(button.ancestors().take(2));
    let mut own = wrappers.take_while(|part| {
        part.size() < 20
            && part.tag() != "form"
            && part.subtree().filter(|other| other.tag() == "button").count() < 2
    });
    own.any(|part| part.subtree().any(|input| input.is_input(&["file"]) && input.is_out_of_reach()))
}
