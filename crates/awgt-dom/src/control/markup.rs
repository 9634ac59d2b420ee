//! What one element's own markup says about using it.

use url::{Position, Url};

use crate::{ControlKind, NodeRef, Traits, classes, is_hash_route};

/// How the element is used, if its tag or role makes it a control.
pub(super) fn declared_kind(node: NodeRef<'_>, page: &Url) -> Option<ControlKind> {
    match node.tag() {
        "a" | "area" if node.has_attr("href") => return of_link(node, page),
        "select" => return Some(ControlKind::Select),
        "input" if node.is_input(&["hidden"]) => return None,
        "input" if node.is_input(&["checkbox", "radio"]) => return Some(ControlKind::Toggle),
        "input" if node.is_input(&["file"]) => return Some(ControlKind::File),
        _ if node.is_field() && node.has_attr("readonly") => {
            // Date pickers and styled selects open from a field that takes no typing.
            let opens = listens(node) || node.opens_something() || node.has_attr("role");
            return opens.then_some(ControlKind::Button);
        }
        _ if node.is_field() => return Some(ControlKind::TextField),
        _ => {}
    }
    match node.role() {
        Some("checkbox" | "radio" | "switch" | "menuitemcheckbox" | "menuitemradio") => {
            Some(ControlKind::Toggle)
        }
        Some("button" | "link" | "tab" | "menuitem" | "option" | "treeitem" | "combobox") => {
            Some(ControlKind::Button)
        }
        _ => matches!(node.tag(), "button" | "summary").then_some(ControlKind::Button),
    }
}

fn of_link(node: NodeRef<'_>, page: &Url) -> Option<ControlKind> {
    let Ok(url) = Url::parse(node.attr("href")) else { return Some(ControlKind::Button) };
    match url.scheme() {
        "http" | "https" | "file" => {
            let stays = url.fragment().is_some()
                && !is_hash_route(&url)
                && url[..Position::AfterQuery] == page[..Position::AfterQuery];
            let is_button = stays || node.written_method().is_some();
            Some(if is_button { ControlKind::Button } else { ControlKind::Link(url) })
        }
        "javascript" | "blob" | "data" => Some(ControlKind::Button),
        // `mailto:` and the like start another program.
        _ => None,
    }
}

impl<'a> NodeRef<'a> {
    /// The method other than GET that Rails, Turbo or htmx would send for a click on it.
    pub(crate) fn written_method(self) -> Option<&'a str> {
        self.node().attributes.iter().find_map(|(name, value)| {
            match name.strip_prefix("data-").unwrap_or(name) {
                "method" | "turbo-method" if name.starts_with("data-") => {
                    (!value.eq_ignore_ascii_case("get")).then_some(value.as_str())
                }
                name @ ("hx-post" | "hx-put" | "hx-patch" | "hx-delete") => name.get(3..),
                _ => None,
            }
        })
    }
}

/// Whether it is a link to a place on this page, with no sign of doing more than scrolling there.
pub(super) fn only_scrolls(node: NodeRef<'_>) -> bool {
    let anchor = node.attr("href").split_once('#').map_or("", |(_, anchor)| anchor);
    anchor.len() > 1
        && !node.has(Traits::ON_CLICK)
        && !node.attributes.iter().any(|(name, _)| name == "role" || is_script_data(name))
}

/// Whether a listener, the cursor or a library's attribute says that it takes clicks.
pub(super) fn listens(node: NodeRef<'_>) -> bool {
    node.has(Traits::ON_CLICK | Traits::POINTER)
        || node.attributes.iter().any(|(name, value)| match name.as_str() {
            "data-toggle" | "data-bs-toggle" => value != "tooltip",
            "data-dismiss" | "data-bs-dismiss" | "data-href" => true,
            _ => false,
        })
}

/// Whether it has something by which a delegating listener could pick it out.
pub(super) fn is_marked(node: NodeRef<'_>) -> bool {
    let is_prose = node.is_heading() || matches!(node.tag(), "p" | "label" | "section" | "iframe");
    node.attributes.iter().any(|(name, value)| match name.as_str() {
        "id" => !is_prose,
        "tabindex" => !value.starts_with('-'),
        name => is_script_data(name),
    }) || node.tag() == "a"
        || classes::names_a(node, &["btn", "button", "link", "close", "toggle", "tab", "action"])
}

/// Whether the attribute is data for the app's scripts, and not a framework's bookkeeping.
fn is_script_data(attribute: &str) -> bool {
    const BOOKKEEPING: [&str; 9] =
        ["v-", "test", "react", "svelte", "astro", "slot", "sentry", "i18n", "label"];
    let name = attribute.strip_prefix("data-");
    name.is_some_and(|name| !BOOKKEEPING.iter().any(|prefix| name.starts_with(prefix)))
}

pub(super) fn is_disabled(node: NodeRef<'_>) -> bool {
    let is_off = |class| matches!(class, "disabled" | "is-disabled");
    // A disabled fieldset's legend and links still work, and its fields have the trait themselves.
    (node.has(Traits::DISABLED) && node.tag() != "fieldset")
        || node.attr("aria-disabled") == "true"
        || (!node.is_page() && node.attr("class").split(' ').any(is_off))
}

/// Whether it is where a page or a framework listens for everything, which says nothing of any part.
pub(super) fn is_root(node: NodeRef<'_>) -> bool {
    let all =
        Traits::ON_CLICK | Traits::ON_HOVER | Traits::ON_DOUBLE_CLICK | Traits::ON_CONTEXT_MENU;
    node.is_page() || (node.traits.contains(all) && node.parent().is_some_and(NodeRef::is_page))
}

/// Whether its tag or role is that of something that holds controls and is none.
#[rustfmt::skip]
pub(super) fn is_holder(node: NodeRef<'_>) -> bool {
    is_root(node)
        || matches!(node.tag(), "tbody" | "thead" | "iframe")
        || matches!(
            node.role(),
            Some(
                "table" | "grid" | "rowgroup" | "list" | "listbox" | "menu" | "menubar" | "tree"
                    | "tablist" | "tabpanel" | "toolbar" | "radiogroup" | "form" | "navigation"
                    | "main" | "dialog" | "alertdialog" | "application"
            )
        )
}
