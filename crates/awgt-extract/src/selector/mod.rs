//! From an element of a template to a selector for what the browser gets.
//!
//! A component's tag never reaches the page: `<el-tab-pane label="Fees">` is clicked as
//! `.el-tabs__item:has-text("Fees")`. [`table`] says what each library renders, [`target`] picks
//! the element out, and [`context`] reads its ancestors.

mod context;
mod css;
mod element;
mod library;
mod table;
mod target;
#[cfg(test)]
mod tests;

pub(crate) use library::Libraries;

use self::element::Element;
use self::library::Kind;

/// An element of a template, with all that is known about it before the app runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct ElementView<'a> {
    /// As written: `ElButton` or `el-button`.
    pub tag: &'a str,
    /// Static attributes, and bound ones whose value is known, by plain name. A bare one is empty.
    pub attributes: Vec<(String, String)>,
    /// The known runs of its visible text. For a submenu, that of its title slot.
    pub text: Vec<String>,
    /// An icon inside it: a class (`el-icon-edit`), or a name (`mdi-home`, `Edit`).
    pub icon: Option<String>,
}

/// An element on which an event leads to a page.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trigger<'a> {
    pub element: ElementView<'a>,
    /// Nearest first.
    pub ancestors: Vec<ElementView<'a>>,
    /// With its key, if any: `click`, `submit`, `keyup.enter`.
    pub event: &'a str,
    /// The `href` that a link would render, if all of it is known.
    pub href: Option<String>,
    /// Else its known start.
    pub href_prefix: Option<String>,
}

/// How to find a trigger in the rendered page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection {
    pub selector: String,
    /// What to click or hover first, outermost first.
    pub via: Vec<String>,
    /// Ever more specific selectors, for when two triggers on one page would share `selector`.
    pub narrower: Vec<String>,
}

pub(crate) fn select(trigger: &Trigger, libraries: &Libraries) -> Selection {
    let element = Element::new(&trigger.element, libraries);
    let ancestors: Vec<_> =
        trigger.ancestors.iter().map(|view| Element::new(view, libraries)).collect();
    let target = target::of(trigger, &element, &ancestors);
    let mut via = context::openers(&element, &ancestors);
    via.extend(target.opener);

    // Closed menus and dialogs stay in the page, and Playwright would count what they hold.
    let visible = |selector: &str| format!("{selector}:visible");
    let ancestors = if target.floats { &[] } else { &ancestors[..] };
    let scopes = context::scopes(ancestors);
    // A bare `a` or `.el-button` is on every page, also where it leads nowhere.
    let is_bare = target.selector == element.base && element.kind != Kind::Fixture;
    let scope =
        context::layer(ancestors).or(scopes.first().filter(|_| is_bare).map(String::as_str));
    let in_scope = |selector: &str| visible(&css::inside(scope, selector));
    let selector = in_scope(&target.selector);

    let tightest = target.tighter.as_ref().unwrap_or(&target.selector);
    let within = scopes.iter().map(|scope| visible(&format!("{scope} {tightest}")));
    let tighter = target.tighter.as_deref().map(in_scope);
    let narrower = tighter.into_iter().chain(within).filter(|other| *other != selector).collect();
    Selection { selector, via: via.iter().map(|opener| visible(opener)).collect(), narrower }
}
