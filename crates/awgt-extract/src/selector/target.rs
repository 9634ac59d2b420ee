//! Picks out the element that takes the event.

use super::element::Element;
use super::library::Kind;
use super::{Trigger, css};

/// HTML that nests in itself, so that its text alone would also match each one around it.
const NESTING: [&str; 6] = ["div", "span", "li", "section", "ul", "td"];

/// A `<button>` that submits, as it does by default, or an `<input>` that does.
const NATIVE_SUBMIT: &str =
    r#":not(:not(button):not([type="submit"])):not([type="button"]):not([type="reset"])"#;

#[derive(Default)]
pub(super) struct Target {
    pub selector: String,
    /// The same element, by more of what is known of it.
    pub tighter: Option<String>,
    /// What shows it, if that is the trigger's own content.
    pub opener: Option<String>,
    /// Whether it is drawn outside its ancestors.
    pub floats: bool,
}

impl From<String> for Target {
    fn from(selector: String) -> Self {
        Self { selector, ..Self::default() }
    }
}

pub(super) fn of(trigger: &Trigger, element: &Element, ancestors: &[Element]) -> Target {
    let is_key = trigger.event.starts_with("key");
    match element.kind {
        Kind::Field => field(element, ancestors).into(),
        Kind::Form | Kind::FormItem if is_key => format!("{} input", container(element)).into(),
        Kind::Form => {
            let submit = if element.is_native { NATIVE_SUBMIT } else { r#"[type="submit"]"# };
            format!("{} {submit}", container(element)).into()
        }
        Kind::Fixture => {
            css::inside(element.identity().or_else(|| element.class()).as_deref(), element.base)
                .into()
        }
        Kind::Confirm => Target {
            opener: element.runs().next().map(|text| css::text_is(&text)),
            floats: true,
            ..element.base.to_owned().into()
        },
        Kind::Part | Kind::Section => {
            let mark = element.label().map(|label| css::has_text(&label));
            let mark = mark.or_else(|| address(trigger).filter(|_| element.kind == Kind::Part));
            format!("{}{}", element.base, mark.unwrap_or_default()).into()
        }
        _ => control(element, address(trigger)),
    }
}

/// An element that is clicked. `address` is what a link to its destination would match.
pub(super) fn control(element: &Element, address: Option<String>) -> Target {
    if let Some(identity) = element.identity() {
        // One template element in a loop gives each copy the same test id.
        let tighter = element.label().map(|label| identity.clone() + &css::has_text(&label));
        return Target { tighter, ..identity.into() };
    }
    let base = element.base;
    let class = element.class().unwrap_or_default();
    // An app's own component with a `to` most likely wraps a link, but it may not.
    let is_link =
        element.kind == Kind::Link && (!element.is_native || element.has_attribute("href"));
    let link = address.clone().filter(|_| is_link).unwrap_or_default();
    let plain = format!("{base}{class}{link}");

    let selector = if let Some(label) = element.label() {
        let text = css::has_text(&label);
        if plain.is_empty() {
            css::text_is(&label)
        } else if NESTING.contains(&plain.as_str()) {
            format!("{base}{text}:not(:has({base}{text}))")
        } else {
            format!("{plain}{text}")
        }
    } else {
        let named = element.by_attribute(&["aria-label", "title"]).or_else(|| {
            element.by_attribute(&["alt", "value", "name"]).filter(|_| element.is_native)
        });
        let mark = named.or_else(|| element.icon().filter(|_| link.is_empty()));
        let selector = plain + &mark.unwrap_or_default();
        if selector.is_empty() {
            let link = address.map(|address| format!("a{address}"));
            link.or_else(|| element.conventional_class()).unwrap_or_else(|| "a".to_owned())
        } else {
            selector
        }
    };
    let more: String = element.runs().skip(1).take(1).map(|run| css::has_text(&run)).collect();
    let classes = Some(element.all_classes()).filter(|all| *all != class && !base.is_empty());
    let more = more + &classes.unwrap_or_default();
    Target { tighter: (!more.is_empty()).then(|| format!("{selector}{more}")), ..selector.into() }
}

/// Matches by the end or the middle, since a base or a `#` may come first.
fn address(trigger: &Trigger) -> Option<String> {
    let whole = trigger.href.as_deref().map(|href| ("$=", href));
    let (operator, href) = whole.or_else(|| Some(("*=", trigger.href_prefix.as_deref()?)))?;
    // A browser escapes other letters, so the attribute would not read as the source does.
    let is_plain = !href.is_empty() && href.chars().all(|letter| letter.is_ascii_graphic());
    is_plain.then(|| css::attribute("href", operator, href))
}

fn field(element: &Element, ancestors: &[Element]) -> String {
    let is_long = element.base == "textarea" || element.attribute("type") == Some("textarea");
    let tag = if is_long { "textarea" } else { "input" };
    // Libraries agree on handing these to the input itself, but not on test ids.
    let own = element.identity().filter(|_| element.is_native);
    if let Some(own) = own.or_else(|| element.by_attribute(&["placeholder", "name", "aria-label"]))
    {
        return format!("{tag}{own}");
    }
    if element.attribute("type") == Some("password") || element.has_attribute("show-password") {
        return r#"input[type="password"]"#.to_owned();
    }
    if element.is_native {
        return format!("{tag}{}", element.class().unwrap_or_default());
    }
    let item = ancestors.iter().find(|ancestor| ancestor.kind == Kind::FormItem);
    let labelled = [Some(element), item].into_iter().flatten().find_map(|around| {
        let label = around.label_prop().filter(|_| !around.base.is_empty())?;
        Some(format!("{}{}", around.base, css::has_text(&label)))
    });
    let classed = || element.class().filter(|_| !element.base.is_empty());
    css::inside(labelled.or_else(classed).as_deref(), tag)
}

fn container(element: &Element) -> String {
    let mark = element.identity().or_else(|| element.class());
    format!("{}{}", element.base, mark.unwrap_or_default())
}
