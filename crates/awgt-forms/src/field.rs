//! One field of a form.

use awgt_dom::{Control, ControlKind, NodeId, NodeRef, Outline, words};

use crate::vocabulary::{HINTS, Hint, REMARKS, Remark};
use crate::{Category, caption};

/// Something in a form that takes a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The element, or the first of a group of radio buttons.
    pub node: NodeId,
    /// What kind of value its markup asks for.
    pub kind: FieldKind,
    /// What it asks for: a rule of thumb, until [`Form::classify`](crate::Form::classify) is called.
    pub category: Category,
    /// What a person would call it. It may be empty.
    pub label: String,
    /// Its `name` attribute, which may be empty.
    pub name: String,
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
    /// It chooses from a popup: a custom select, an autocomplete, a cascader or a calendar.
    Picker,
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
        let label = caption::label(node, control.name.clone());
        let sources = [&label, node.attr("name"), node.attr("id"), node.attr("placeholder")];
        let hint = hint(node, kind, sources);
        let mut field = Self {
            node: control.node,
            kind,
            category: rule_of_thumb(kind, hint),
            name: node.attr("name").to_owned(),
            required: caption::is_required(node, &label),
            key: node.field_key(),
            choices: if kind == FieldKind::Radio { vec![control.node] } else { Vec::new() },
            hint,
            wording: words(&sources.join(" ")),
            label: caption::bare(&label).to_owned(),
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

fn rule_of_thumb(kind: FieldKind, hint: Option<Hint>) -> Category {
    use FieldKind::{Date, DateTime, Month, Time, Week};
    match (kind, hint) {
        (_, Some(Hint::Search)) => Category::SearchQuery,
        (_, Some(Hint::Email)) => Category::Email,
        (_, Some(Hint::Url)) => Category::Url,
        (_, Some(Hint::Phone)) => Category::Phone,
        (_, Some(Hint::Password)) => Category::Password,
        (_, Some(Hint::Username)) => Category::Username,
        (_, Some(Hint::PostalCode)) => Category::PostalCode,
        (_, Some(Hint::Year)) => Category::Year,
        (Date | DateTime | Month | Time | Week, _) | (_, Some(Hint::Date | Hint::Time)) => {
            Category::Date
        }
        (FieldKind::Number | FieldKind::Range, _) | (_, Some(Hint::Amount | Hint::Count)) => {
            Category::Number
        }
        (FieldKind::Multiline, _) => Category::Message,
        (FieldKind::Checkbox, _) => Category::Checkbox,
        (FieldKind::File, _) => Category::File,
        (FieldKind::Text, _) => Category::Text,
        _ => Category::Choice,
    }
}
