//! What kind of thing an element is.

use crate::{NodeRef, Traits, classes};

impl<'a> NodeRef<'a> {
    /// The ARIA role, given or implied by the tag.
    pub fn role(self) -> Option<&'a str> {
        let given = self.attr("role").split_ascii_whitespace().next();
        given.filter(|role| !matches!(*role, "none" | "presentation")).or_else(|| implied(self))
    }

    /// Whether it holds a value that a person enters or chooses.
    pub fn is_field(self) -> bool {
        match self.tag() {
            "input" => !self.is_input(&["button", "submit", "reset", "image", "hidden"]),
            "select" | "textarea" => true,
            _ => self.has(Traits::EDITABLE),
        }
    }

    /// Whether it is a dialog, by its markup or by being a fixed layer that is called one.
    pub fn is_dialog(self) -> bool {
        self.tag() == "dialog"
            || matches!(self.attr("role"), "dialog" | "alertdialog")
            || self.attr("aria-modal") == "true"
            || (self.has(Traits::FIXED)
                && self.size() > 1
                && classes::names_a(self, &["modal", "dialog", "popup", "overlay", "backdrop"]))
    }

    /// Whether a click on it submits the `form` that it is in, if it is in one.
    pub fn is_submit(self) -> bool {
        match (self.tag(), self.attribute("type")) {
            ("button", None) => !self.opens_something(),
            ("button", Some(kind)) => kind.eq_ignore_ascii_case("submit"),
            _ => self.is_input(&["submit", "image"]),
        }
    }

    /// Whether its markup says that a click shows a menu, a dialog or a panel.
    pub fn opens_something(self) -> bool {
        self.attributes.iter().any(|(name, value)| match name.as_str() {
            "aria-haspopup" => value != "false",
            "data-toggle" | "data-bs-toggle" => value != "tooltip",
            "aria-expanded" | "popovertarget" | "commandfor" => true,
            _ => false,
        })
    }

    /// Whether it is so small or so hidden that no pointer can reach it.
    pub fn is_out_of_reach(self) -> bool {
        let (width, height) = (self.bounds.width, self.bounds.height);
        // An inline box around floated or positioned children has no size of its own.
        let wraps = || self.subtree().skip(1).take(8).any(|part| part.bounds.height > 1);
        self.has(Traits::UNTOUCHABLE) || ((width <= 1 || height <= 1) && !wraps())
    }

    pub(crate) fn is_heading(self) -> bool {
        matches!(self.tag(), "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "legend")
            || self.attr("role") == "heading"
    }
}

fn implied(node: NodeRef<'_>) -> Option<&'static str> {
    Some(match node.tag() {
        "a" | "area" if node.has_attr("href") => "link",
        "button" => "button",
        "input" => return of_input(node),
        "select" if node.has_attr("multiple") => "listbox",
        "select" => "combobox",
        "textarea" => "textbox",
        "option" => "option",
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => "heading",
        "img" => "img",
        "ul" | "ol" | "menu" => "list",
        "li" => "listitem",
        "table" => "table",
        "tr" => "row",
        "td" => "cell",
        "th" if node.attr("scope") == "row" => "rowheader",
        "th" => "columnheader",
        "nav" => "navigation",
        "main" => "main",
        "aside" => "complementary",
        "header" => "banner",
        "footer" => "contentinfo",
        "article" => "article",
        "form" => "form",
        "search" => "search",
        "dialog" => "dialog",
        "fieldset" | "details" => "group",
        "output" => "status",
        _ => return None,
    })
}

fn of_input(node: NodeRef<'_>) -> Option<&'static str> {
    Some(match node.attr("type").to_ascii_lowercase().as_str() {
        "button" | "submit" | "reset" | "image" => "button",
        "checkbox" => "checkbox",
        "radio" => "radio",
        "range" => "slider",
        "number" => "spinbutton",
        "password" | "file" | "color" | "hidden" | "date" | "datetime-local" | "month" | "week"
        | "time" => return None,
        _ if node.has_attr("list") => "combobox",
        "search" => "searchbox",
        _ => "textbox",
    })
}
