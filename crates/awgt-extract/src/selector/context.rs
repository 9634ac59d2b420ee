//! What an element's ancestors say: what must be opened first, and where to look for it.

use super::element::Element;
use super::library::Kind;
use super::{css, target};

/// HTML that marks a region without a class.
const LANDMARKS: [&str; 7] = ["nav", "header", "footer", "aside", "main", "form", "table"];

/// A longer chain of scopes breaks more often than it helps.
const MOST_SCOPES: usize = 3;

/// What opens each submenu, tab and drop-down around the element, outermost first.
pub(super) fn openers(element: &Element, ancestors: &[Element]) -> Vec<String> {
    let opener = |(depth, ancestor): (usize, &Element)| {
        let (inner, outer) = (&ancestors[..depth], &ancestors[depth + 1..]);
        match ancestor.kind {
            Kind::Section => Some(ancestor.base.to_owned() + &css::has_text(&ancestor.label()?)),
            Kind::Dropdown => dropdown(ancestor, element, inner, outer),
            Kind::Popup => {
                let holder = outer.iter().find(|holder| holder.kind != Kind::Wrapper)?;
                let label = own_label(holder, ancestor, &[]).map(|label| css::has_text(&label));
                let mark = holder.identity().or(label).or_else(|| holder.icon());
                Some(holder.base.to_owned() + &mark.or_else(|| holder.class())?)
            }
            _ => None,
        }
    };
    ancestors.iter().enumerate().rev().filter_map(opener).collect()
}

fn dropdown(
    dropdown: &Element,
    element: &Element,
    inner: &[Element],
    outer: &[Element],
) -> Option<String> {
    let (base, control) =
        dropdown.base.split_at(dropdown.base.find(' ').unwrap_or(dropdown.base.len()));
    let label = own_label(dropdown, element, inner);
    if base.is_empty() {
        return label.map(|label| css::text_is(&label));
    }
    // Only a root that is named by a class is sure to carry the component's own attributes.
    let own = dropdown.identity().or_else(|| dropdown.class()).filter(|_| base.starts_with('.'));
    let root = match own.or_else(|| label.map(|label| css::has_text(&label))) {
        Some(mark) => format!("{base}{mark}"),
        None => css::inside(scopes(outer).first().map(String::as_str), base),
    };
    Some(root + control)
}

/// The text of `holder` that is not in the menu that it holds.
fn own_label(holder: &Element, item: &Element, between: &[Element]) -> Option<String> {
    let menu: Vec<String> = between.iter().chain([item]).flat_map(Element::runs).collect();
    holder.label_prop().or_else(|| holder.runs().next().filter(|first| !menu.contains(first)))
}

/// The dialog, floating menu or table row that holds the element.
pub(super) fn layer<'a>(ancestors: &[Element<'a>]) -> Option<&'a str> {
    let layer =
        ancestors.iter().find(|it| matches!(it.kind, Kind::Layer | Kind::Popup | Kind::Column))?;
    Some(layer.base).filter(|base| !base.is_empty())
}

/// Ever longer chains of the ancestors that are also around the element in the page.
pub(super) fn scopes(ancestors: &[Element]) -> Vec<String> {
    let stays = |ancestor: &&Element| {
        !matches!(ancestor.kind, Kind::Layer | Kind::Popup | Kind::Dropdown | Kind::Confirm)
    };
    let mut chains: Vec<String> = Vec::new();
    for scope in ancestors.iter().take_while(stays).filter_map(scope).take(MOST_SCOPES) {
        let chain = chains.last().map_or_else(|| scope.clone(), |last| format!("{scope} {last}"));
        chains.push(chain);
    }
    chains
}

fn scope(ancestor: &Element) -> Option<String> {
    match ancestor.kind {
        Kind::Wrapper => None,
        Kind::Column => Some(ancestor.base.to_owned()),
        Kind::Link => Some(target::control(ancestor, None).selector),
        _ => ancestor.identity().or_else(|| ancestor.class()).or_else(|| {
            let is_region = LANDMARKS.contains(&ancestor.base) || ancestor.kind == Kind::Form;
            is_region.then(|| ancestor.base.to_owned())
        }),
    }
}
