//! Fields that one action gives a value.

use awgt_dom::{Action, NodeRef, Outline, Traits};

use super::Wish;
use crate::{Field, FieldKind};

/// `None` if the field is as wished, or cannot be.
pub(super) fn action(page: &Outline, field: &Field, wish: Wish) -> Option<Action> {
    let node = page.node(field.node)?;
    let target = || page.locator(field.node);
    match (field.kind, wish) {
        (FieldKind::Checkbox, wish) => {
            let is_wanted = wish != Wish::Checked(false);
            (is_wanted != is_checked(node)).then(|| Action::Click { target: target() })
        }
        (FieldKind::Radio, wish) => {
            let radios: Vec<_> = field.choices.iter().filter_map(|id| page.node(*id)).collect();
            let radio = wish.among(&radios).filter(|radio| !is_checked(*radio))?;
            Some(Action::Click { target: page.locator(radio.id()) })
        }
        (FieldKind::Select, wish) => {
            let options: Vec<_> = node.subtree().filter(|part| is_real_option(*part)).collect();
            let option = wish.among(&options).filter(|option| !is_checked(*option))?;
            Some(Action::Select { target: target(), option: option.shown_text() })
        }
        (FieldKind::File, Wish::File(file) | Wish::Text(file)) => {
            Some(Action::Upload { target: target(), file })
        }
        (_, Wish::Text(text)) => Some(Action::Fill { target: target(), text }),
        _ => None,
    }
}

impl Wish {
    /// The option that is wished for, unless there are none.
    pub(super) fn among<'a>(&self, options: &[NodeRef<'a>]) -> Option<NodeRef<'a>> {
        let wished = match self {
            Self::Option(nth) => options.get(nth.checked_rem(options.len())?).copied(),
            Self::Text(text) => with_text(options, text),
            Self::Checked(_) | Self::File(_) => None,
        };
        wished.or(options.first().copied())
    }
}

/// The option that says the text, or has it as its value, or else starts with it, in any case.
pub(super) fn with_text<'a>(options: &[NodeRef<'a>], text: &str) -> Option<NodeRef<'a>> {
    let text = text.to_lowercase();
    let named = || options.iter().map(|option| (*option, option.name().to_lowercase()));
    let same = named().find(|(option, name)| {
        *name == text || (!text.is_empty() && option.attr("value").to_lowercase() == text)
    });
    let longer = || named().find(|(_, name)| !text.is_empty() && name.starts_with(&text));
    same.or_else(longer).map(|(option, _)| option)
}

/// Whether it is an `option` that can be chosen, and no prompt such as "Select…" or "-----".
pub(super) fn is_real_option(node: NodeRef<'_>) -> bool {
    node.tag() == "option"
        && !node.has(Traits::DISABLED)
        && node.attribute("value") != Some("")
        && !node.shown_text().trim_matches('-').is_empty()
}

fn is_checked(node: NodeRef<'_>) -> bool {
    node.has(Traits::CHECKED) || node.attr("aria-checked") == "true"
}
