//! Pictures of a graph. This file decides what is drawn, and one file for each language spells it.

mod dot;
mod mermaid;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Edge, EdgeKind, Graph};

/// An element that is on this many pages is drawn once, from a node for its file.
const SHARED_FROM: usize = 4;
const LONGEST_LABEL: usize = 40;

impl Graph {
    /// The graph in Graphviz's language. A menu that many pages share is drawn once.
    pub fn to_dot(&self) -> String {
        dot::Dot(&Drawing::of(self)).to_string()
    }

    /// The graph as a Mermaid flowchart. A menu that many pages share is drawn once.
    pub fn to_mermaid(&self) -> String {
        mermaid::Mermaid(&Drawing::of(self)).to_string()
    }
}

/// Nodes are known by their positions, so an app's text is only ever in a label.
#[derive(Default)]
struct Drawing {
    nodes: Vec<(Shape, String)>,
    arrows: BTreeMap<(usize, usize, Line), BTreeSet<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shape {
    Page,
    /// A pattern that only redirects.
    Redirect,
    /// A file whose edges start on many pages.
    Shared,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Action,
    /// A redirect, a guard or a step back.
    Automatic,
    /// From a page to a shared file that is part of it.
    Includes,
}

impl Drawing {
    fn of(graph: &Graph) -> Self {
        let edges = || graph.edges.iter().filter(|it| it.from != it.to && !it.is_structural());
        let mut starts: FxHashMap<_, FxHashSet<&str>> = FxHashMap::default();
        for edge in edges() {
            starts.entry((&edge.source, &edge.to)).or_default().insert(&edge.from);
        }

        let mut drawing = Self::default();
        let mut positions = FxHashMap::default();
        let mut node = |drawing: &mut Self, shape, name| {
            *positions.entry((shape == Shape::Shared, name)).or_insert_with(|| {
                drawing.nodes.push((shape, visible(name)));
                drawing.nodes.len() - 1
            })
        };
        for page in &graph.pages {
            node(&mut drawing, Shape::Page, page.path.as_str());
        }
        let mut hosts: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for edge in edges() {
            let mut from = node(&mut drawing, Shape::Redirect, &edge.from);
            let to = node(&mut drawing, Shape::Redirect, &edge.to);
            let is_shared = starts[&(&edge.source, &edge.to)].len() >= SHARED_FROM;
            if is_shared && edge.kind != EdgeKind::Redirect {
                let file = node(&mut drawing, Shape::Shared, &edge.source.file);
                hosts.entry(file).or_default().insert(from);
                from = file;
            }
            let line = if edge.kind == EdgeKind::Action { Line::Action } else { Line::Automatic };
            drawing.arrows.entry((from, to, line)).or_default().insert(caption(edge));
        }
        for (file, pages) in hosts {
            drawing.attach(file, &pages, graph.pages.len());
        }
        drawing
    }

    /// Says where a shared file is. Lines from most of the pages would tell nothing.
    fn attach(&mut self, file: usize, pages: &BTreeSet<usize>, page_count: usize) {
        let label = &mut self.nodes[file].1;
        *label = format!("{label} (on {} of {page_count} pages)", pages.len());
        if pages.len() * 2 <= page_count {
            let lines = pages.iter().map(|&page| ((page, file, Line::Includes), BTreeSet::new()));
            self.arrows.extend(lines);
        }
    }

    fn arrows(&self) -> impl Iterator<Item = (usize, usize, Line, String)> {
        self.arrows.iter().map(|(&(from, to, line), captions)| {
            let first = captions.first().cloned().unwrap_or_default();
            let more = captions.len().saturating_sub(1);
            (from, to, line, if more == 0 { first } else { format!("{first} (+{more})") })
        })
    }
}

/// The element's text if its selector ends in one, or else the selector.
fn caption(edge: &Edge) -> String {
    let text = match edge.kind {
        EdgeKind::Action => quoted_text(&edge.selector).unwrap_or_else(|| edge.selector.clone()),
        EdgeKind::Redirect => "redirect".to_owned(),
        EdgeKind::Guard => "guard".to_owned(),
        EdgeKind::Back => "back".to_owned(),
    };
    let mut caption = visible(&text);
    if let Some((end, _)) = caption.char_indices().nth(LONGEST_LABEL) {
        caption.replace_range(end.., "…");
    }
    caption
}

fn quoted_text(selector: &str) -> Option<String> {
    let after = |opening: &str| Some(selector.rfind(opening)? + opening.len());
    let start = after(":has-text(").max(after(":text-is("))?;
    serde_json::Deserializer::from_str(&selector[start..]).into_iter().next()?.ok()
}

/// The text without control characters, line separators, or marks that reorder text.
fn visible(text: &str) -> String {
    let steers = |it: char| {
        it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(steers, " ")
}
