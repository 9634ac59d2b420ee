//! A template's element, joined with what its tag renders.

use super::library::{Icons, Kind, Libraries};
use super::{ElementView, css};

const TEST_IDS: [&str; 5] = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

/// Props whose value a component shows.
const LABELS: [&str; 5] = ["label", "title", "tab", "text", "header"];

pub(super) struct Element<'a> {
    view: &'a ElementView<'a>,
    /// What it renders. Empty for a component that no table has.
    pub base: &'a str,
    pub kind: Kind,
    /// Whether it is HTML, and no component.
    pub is_native: bool,
    icons: Icons,
}

impl<'a> Element<'a> {
    pub(super) fn new(view: &'a ElementView<'a>, libraries: &Libraries) -> Self {
        let tag = view.tag;
        let looks_native = tag.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
        // iView's `<Button>` is a component, and `<button>` beside it is not.
        let known = libraries.find(&css::kebab_case(tag));
        let known = known.filter(|(_, (_, base, _))| !looks_native || base.is_empty());
        let (base, kind, icons) = match known {
            Some((library, (_, base, kind))) => (base, kind, library.icons),
            None if looks_native => (tag, native_kind(view), Icons::Class("")),
            None => ("", Kind::Root, Icons::Class("")),
        };
        let mut element = Self { view, base, kind, is_native: looks_native, icons };
        // Vue Router 3 lets a link be any element, and Vue Router 4 lets it be none.
        if (base, kind) == ("a", Kind::Link) && !looks_native {
            if let Some(tag) = element.attribute("tag").filter(|tag| *tag != "a") {
                (element.base, element.kind, element.is_native) = (tag, Kind::Root, true);
            } else if element.has_attribute("custom") {
                (element.base, element.kind) = ("", Kind::Wrapper);
            }
        }
        element
    }

    /// The value, unless it is empty.
    pub(super) fn attribute(&self, name: &str) -> Option<&'a str> {
        let (_, value) = self.view.attributes.iter().find(|(key, _)| key == name)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    pub(super) fn has_attribute(&self, name: &str) -> bool {
        self.view.attributes.iter().any(|(key, _)| key == name)
    }

    /// The first of these attributes that it has, as a selector.
    pub(super) fn by_attribute(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| Some(css::attribute(name, "=", self.attribute(name)?)))
    }

    /// A test id or an id, as a selector.
    pub(super) fn identity(&self) -> Option<String> {
        self.by_attribute(&TEST_IDS).or_else(|| self.attribute("id").map(css::id))
    }

    /// The first class that names it, as a selector.
    pub(super) fn class(&self) -> Option<String> {
        self.classes().filter(|class| !css::is_styling(class)).find_map(css::class)
    }

    /// Every class, as one selector.
    pub(super) fn all_classes(&self) -> String {
        self.classes().filter_map(css::class).collect()
    }

    /// The class that a component's root has by convention: `.stat-card` for `<StatCard>`.
    pub(super) fn conventional_class(&self) -> Option<String> {
        css::class(&css::kebab_case(self.view.tag))
    }

    /// The known runs of its text.
    pub(super) fn runs(&self) -> impl Iterator<Item = String> {
        self.view.text.iter().map(|run| css::collapsed(run)).filter(|run| !run.is_empty())
    }

    /// The words that a user would know it by.
    pub(super) fn label(&self) -> Option<String> {
        let prop = self.label_prop();
        let written = self.runs().find(|run| run.chars().any(char::is_alphanumeric));
        // A section's text is its content, unless a slot gives the heading.
        if self.kind == Kind::Section { prop.or(written) } else { written.or(prop) }
    }

    pub(super) fn label_prop(&self) -> Option<String> {
        // On HTML and on most buttons, `title` is a tooltip.
        let is_button = self.base.ends_with("button") || self.base.ends_with("btn");
        let shown =
            LABELS.iter().filter(|prop| !(self.is_native || is_button && **prop == "title"));
        let mut values = shown.filter_map(|prop| self.attribute(prop));
        // A bare `text` is a style of button.
        values.find(|value| !["true", "false"].contains(value)).map(css::collapsed)
    }

    /// Its icon, as a pseudo-class.
    pub(super) fn icon(&self) -> Option<String> {
        let written = self.attribute("icon").or(self.view.icon.as_deref())?;
        let name = written.split_whitespace().rfind(|name| !["fa-fw", "fa-lg"].contains(name))?;
        let class = match self.icons {
            Icons::Ligature if !name.contains('-') => return Some(css::has_text(name)),
            Icons::Class(prefix) if !prefix.is_empty() => {
                let name = css::kebab_case(name);
                let themes = ["-outlined", "-filled", "-two-tone"];
                let plain = themes.iter().find_map(|theme| name.strip_suffix(theme));
                format!("{prefix}{}", plain.unwrap_or(&name).trim_start_matches(prefix))
            }
            _ if name.contains('-') => name.to_owned(),
            // An icon that is a component draws a picture with no name.
            _ => return Some(":has(svg)".to_owned()),
        };
        if self.classes().any(|own| own == class) {
            return css::class(&class);
        }
        Some(format!(":has({})", css::class(&class)?))
    }

    fn classes(&self) -> impl Iterator<Item = &'a str> {
        self.attribute("class").unwrap_or_default().split_whitespace()
    }
}

fn native_kind(view: &ElementView) -> Kind {
    let is_button = |(name, value): &(String, String)| {
        name == "type" && ["button", "submit", "image", "radio", "checkbox"].contains(&&**value)
    };
    match view.tag {
        "a" => Kind::Link,
        "form" => Kind::Form,
        "input" | "textarea" if !view.attributes.iter().any(is_button) => Kind::Field,
        _ => Kind::Root,
    }
}
