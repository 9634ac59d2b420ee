//! Which picture an element shows.

use crate::{NodeRef, address, classes};

/// How many nodes of a control are searched for its icon.
const REACH: usize = 10;

/// The name of the first icon in the element, as its icon set calls it.
pub(crate) fn of(node: NodeRef<'_>) -> Option<&str> {
    node.subtree().take(REACH).filter(|part| !part.is_text()).find_map(named)
}

fn named(part: NodeRef<'_>) -> Option<&str> {
    let tag = part.tag();
    let name = match tag {
        "use" => part.node().attribute("href").unwrap_or(part.attr("xlink:href")),
        // A large picture is content, such as an avatar, and differs from row to row.
        "img" if part.bounds.width <= 32 && !part.attr("src").starts_with("data:") => {
            let path = part.attr("src").split('?').next().unwrap_or_default();
            let (path, _) = address::split_extension(path);
            return path.rsplit('/').next().filter(|name| !address::is_id(name));
        }
        "svg" if part.has_attr("data-testid") => part.attr("data-testid"),
        // Custom elements, such as `<sl-icon name>` and `<mat-icon>name</mat-icon>`.
        _ if tag.ends_with("-icon") && part.has_attr("name") => part.attr("name"),
        _ if tag.ends_with("-icon") || part.attr("class").contains("material-") => {
            let ligature = part.children().find(|child| child.is_text());
            ligature.map_or("", |run| run.node().text.as_str())
        }
        _ => part.attr("data-icon"),
    };
    let name = name.rsplit('#').next().filter(|name| !name.is_empty());
    name.or_else(|| part.attr("class").split_ascii_whitespace().find(|class| is_icon_class(class)))
}

#[rustfmt::skip]
fn is_icon_class(class: &str) -> bool {
    let Some((set, rest)) = class.split_once(['-', '_']) else { return false };
    let in_a_set = matches!(
        set,
        "fa" | "bi" | "mdi" | "pi" | "ti" | "ri" | "ph" | "bx" | "la" | "oi" | "ion" | "i"
            | "lucide" | "feather"
    ) || set.ends_with("icon") || rest.starts_with("icon-");
    let is_style = |word| matches!(
        word,
        "solid" | "regular" | "light" | "brands" | "fw" | "xs" | "sm" | "md" | "lg" | "xl" | "spin"
            | "icon" | "button" | "btn" | "only" | "wrapper" | "container" | "small" | "large"
    );
    in_a_set && !class.contains("--") && !classes::parts(rest).all(is_style)
}
