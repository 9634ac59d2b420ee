//! The graph as plain data. The field names are those of the JSON format, which users keep on
//! disk: a field may be added, with a default, but none may be renamed or given another meaning.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Router;

/// An app's pages, and the ways between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Graph {
    /// How the app turns addresses into pages.
    #[serde(default)]
    pub router: Router,
    /// The routes that show something, in the order that [`RouteTable::new`] expects.
    ///
    /// [`RouteTable::new`]: crate::RouteTable::new
    pub pages: Vec<Page>,
    /// The ways from page to page.
    pub edges: Vec<Edge>,
    /// The routes that only lead elsewhere.
    #[serde(default)]
    pub redirects: Vec<Redirect>,
    /// Links that match no route.
    #[serde(default)]
    pub dead_links: Vec<DeadLink>,
    /// What could not be read, and so may be missing from the graph.
    #[serde(default)]
    pub diagnostics: Vec<Diagnostic>,
}

/// A route that shows something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    /// The full pattern, with its parents' joined: `/pets/:id`. It identifies the page.
    pub path: String,
    /// The route's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Other full patterns that show this page.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// What the route's `meta` asks of a visitor, such as a role.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// Where the route is declared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

impl Page {
    /// A page of which only the path is known.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }
}

/// One way from a page to a page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edge {
    /// A page's path. An edge of kind `redirect` may start at the pattern that redirects.
    pub from: String,
    /// A page's path, with redirects followed.
    pub to: String,
    /// The element, in Playwright's CSS, or [`Edge::NO_ELEMENT`].
    pub selector: String,
    /// What happens to the element: `click`, `submit`, `keyup.enter` and so on.
    pub event: String,
    /// When the edge can be taken. It is a note for a reader, and is never evaluated.
    pub condition: Option<String>,
    /// What causes the move.
    pub kind: EdgeKind,
    /// The element in its template, or the code that moves if there is no element.
    pub source: Source,
    /// What to click or hover first, outermost first: the submenus that hold the element.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<String>,
    /// The branch of the script that builds this menu entry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<Branch>,
}

impl Edge {
    /// The selector of an edge that no element causes.
    pub const NO_ELEMENT: &str = "-";
    /// The event of an edge from a parent route to its child. Only raw graphs have these.
    pub const STRUCTURAL: &str = "route";

    /// A click on an element that is always there.
    pub fn click(from: &str, to: &str, selector: &str, source: Source) -> Self {
        Self {
            from: from.to_owned(),
            to: to.to_owned(),
            selector: selector.to_owned(),
            event: "click".to_owned(),
            source,
            ..Self::default()
        }
    }

    /// Whether it only says how routes nest.
    pub fn is_structural(&self) -> bool {
        self.event == Self::STRUCTURAL
    }

    /// Whether an action on an element leads to another page. Scores count only such edges.
    pub fn is_transition(&self) -> bool {
        self.kind == EdgeKind::Action && self.from != self.to && !self.is_structural()
    }
}

/// What causes a move.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum EdgeKind {
    /// A user acts on an element.
    #[default]
    Action,
    /// The route table.
    Redirect,
    /// Code that no element sets off: a navigation guard, an interceptor, a hook.
    Guard,
    /// A step back in the browser's history.
    Back,
}

/// One arm of an `if`/`else` chain or a `switch`. Two arms of one group in one file exclude each
/// other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Branch {
    /// Tells the chain from others in its file: the line on which it starts, for example.
    pub group: u32,
    /// Tells the arm from others in its chain.
    pub arm: u32,
}

/// A place in the project.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Source {
    /// Relative to the project's folder, with `/` on every system.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
}

impl Source {
    /// A line of a file.
    pub fn new(file: impl Into<String>, line: u32) -> Self {
        Self { file: file.into(), line }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A route that only leads elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Redirect {
    /// Its full pattern, which may be a catch-all.
    pub from: String,
    /// The pages at which it can end.
    pub to: Vec<String>,
}

/// A link that matches no route.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DeadLink {
    /// The path or route name that it asks for.
    pub target: String,
    /// Where it is.
    pub source: Source,
}

/// Something in the project that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Diagnostic {
    /// What is wrong, on one line.
    pub message: String,
    /// Where it is.
    pub source: Source,
}
