//! What development tools add to a page.

use crate::NodeRef;

/// Whether this is the root of a framework's toolbar or error overlay.
///
/// These are no part of the app, and their buttons act on the developer's machine: they open an
/// editor, start a debugger or save settings.
pub(crate) fn is_tool(node: NodeRef<'_>) -> bool {
    match node.tag() {
        "nextjs-portal" | "vite-error-overlay" | "astro-dev-toolbar" => true,
        "div" | "iframe" => {
            matches!(
                node.attr("id"),
                "webpack-dev-server-client-overlay"
                    | "react-refresh-overlay"
                    | "__vue-devtools-container__"
                    | "nuxt-devtools-container"
                    | "djDebug"
                    | "flDebug"
            ) || node.attr("class").split_ascii_whitespace().any(|class| {
                matches!(class, "tsqd-parent-container" | "sf-toolbar" | "phpdebugbar")
            })
        }
        _ => false,
    }
}
