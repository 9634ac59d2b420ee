//! One field of a form.

use awgt_dom::{Control, ControlKind, NodeId, NodeRef, Outline, words};

use crate::vocabulary::{HINTS, Hint, REMARKS, Remark};

/// How far up the wrapper that marks a field as required may be.
const WRAPPER_REACH: usize = 5;

/// Something in a form that takes a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The element, or the first of a group of radio buttons.
    pub node: NodeId,
    /// What kind of value its markup asks for.
    pub kind: FieldKind,
    /// Whether its markup or its label says that it needs a value.
    pub required: bool,
    /// What tells it from the form's other fields, whatever row it is in.
    pub key: String,
    /// The buttons of a radio group. Empty for other kinds.
    pub choices: Vec<NodeId>,
    pub(crate) hint: Option<Hint>,
    /// Its label, name, id and placeholder, as words.
    wording: String,
}

/// The kind of a field, by its tag and type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "most are the input types of the same name")]
pub enum FieldKind {
    Text,
    /// A `textarea` or an editable region.
    Multiline,
    Search,
    Email,
    Url,
    Phone,
    Password,
    Number,
    Range,
    Date,
    Time,
    DateTime,
    Month,
    Week,
    Color,
    /// A checkbox or a switch.
    Checkbox,
    /// A group of radio buttons.
    Radio,
    Select,
    /// No step fills one.
    File,
}

impl FieldKind {
    /// Whether it is one line that is typed into, so that Enter in it submits its form.
    pub fn is_line(self) -> bool {
        use FieldKind::{Email, Number, Password, Phone, Search, Text, Url};
        matches!(self, Text | Search | Email | Url | Phone | Password | Number)
    }

    fn of_text_field(node: NodeRef<'_>) -> Self {
        match node.attr("type").to_ascii_lowercase().as_str() {
            _ if node.tag() != "input" => Self::Multiline,
            "search" => Self::Search,
            "email" => Self::Email,
            "url" => Self::Url,
            "tel" => Self::Phone,
            "password" => Self::Password,
            "number" => Self::Number,
            "range" => Self::Range,
            "date" => Self::Date,
            "time" => Self::Time,
            "datetime-local" => Self::DateTime,
            "month" => Self::Month,
            "week" => Self::Week,
            "color" => Self::Color,
            _ => Self::Text,
        }
    }
}

impl Field {
    /// The field that a control is. A trap for robots is none.
    pub fn of(page: &Outline, control: &Control) -> Option<Self> {
        let node = page.node(control.node)?;
        let kind = match control.kind {
            ControlKind::TextField => FieldKind::of_text_field(node),
            ControlKind::Toggle if node.role() == Some("radio") => FieldKind::Radio,
            ControlKind::Toggle => FieldKind::Checkbox,
            ControlKind::Select => FieldKind::Select,
            ControlKind::File => FieldKind::File,
            _ => return None,
        };
        let label = if control.name.is_empty() { text_before(node) } else { control.name.clone() };
        let sources = [&label, node.attr("name"), node.attr("id"), node.attr("placeholder")];
        let mut field = Self {
            node: control.node,
            kind,
            required: is_required(node, &label),
            key: node.field_key(),
            choices: if kind == FieldKind::Radio { vec![control.node] } else { Vec::new() },
            hint: hint(node, kind, sources),
            wording: words(&sources.join(" ")),
        };
        field.required |= kind == FieldKind::Checkbox && field.says(Remark::Terms);
        let is_shunned = node.attr("tabindex") == "-1" && node.attr("autocomplete") == "off";
        let is_trap = field.says(Remark::Trap)
            || (control.kind == ControlKind::TextField
                && (is_shunned || node.attr("aria-hidden") == "true"));
        (!is_trap).then_some(field)
    }

    pub(crate) fn says(&self, remark: Remark) -> bool {
        REMARKS.find(&self.wording).any(|term| term.meaning == remark)
    }
}

/// The short text before a field, which many pages use as its label without saying so.
fn text_before(field: NodeRef<'_>) -> String {
    let wrappers = field.ancestors().take(WRAPPER_REACH);
    let mut own = wrappers.take_while(|wrapper| {
        wrapper.size() < 40 && wrapper.subtree().filter(|part| part.is_field()).count() == 1
    });
    let run = own.find_map(|wrapper| {
        wrapper.subtree().take_while(|part| *part != field).filter(|part| part.is_text()).last()
    });
    run.filter(|run| run.text.len() < 80).map(|run| run.text.to_string()).unwrap_or_default()
}

fn is_required(node: NodeRef<'_>, label: &str) -> bool {
    let is_marked = |part: NodeRef<'_>| {
        let class = part.attr("class");
        class.split(' ').any(|class| class.ends_with("required") && !class.contains("not"))
    };
    let wrappers = node.ancestors().take(WRAPPER_REACH).take_while(|part| part.tag() != "form");
    node.has_attr("required")
        || node.attr("aria-required") == "true"
        || label.starts_with('*')
        || label.trim_end_matches([':', ' ']).ends_with('*')
        || wrappers.chain([node]).any(is_marked)
}

fn hint(node: NodeRef<'_>, kind: FieldKind, sources: [&str; 4]) -> Option<Hint> {
    let by_wording = || {
        // The last word is the noun, so a "price date" is a date. "Search by email" is a search.
        let of = |source| {
            let hints: Vec<Hint> = HINTS.find(&words(source)).map(|term| term.meaning).collect();
            hints.iter().copied().find(|hint| *hint == Hint::Search).or(hints.last().copied())
        };
        let sources = [node.attr("autocomplete")].into_iter().chain(sources);
        sources
            .chain(node.attr("class").contains("picker").then(|| node.attr("class")))
            .find_map(of)
    };
    match (kind, node.attr("inputmode")) {
        (FieldKind::Search, _) | (FieldKind::Text, "search") => Some(Hint::Search),
        (FieldKind::Email, _) | (FieldKind::Text, "email") => Some(Hint::Email),
        (FieldKind::Url, _) | (FieldKind::Text, "url") => Some(Hint::Url),
        (FieldKind::Phone, _) | (FieldKind::Text, "tel") => Some(Hint::Phone),
        (FieldKind::Password, _) => Some(Hint::Password),
        (FieldKind::Text, "decimal") => Some(Hint::Amount),
        (FieldKind::Text, "numeric") => by_wording()
            .filter(|hint| matches!(hint, Hint::PostalCode | Hint::Year | Hint::Date | Hint::Phone))
            .or(Some(Hint::Count)),
        (FieldKind::Text | FieldKind::Number, _) => by_wording(),
        _ => None,
    }
}
