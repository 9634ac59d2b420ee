//! Graphviz's language.

use std::fmt;

use super::{Drawing, Line, Shape};

pub(super) struct Dot<'a>(pub &'a Drawing);

impl fmt::Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph pages {{\n  rankdir=LR;\n  node [shape=box, style=rounded];")?;
        for (id, (shape, label)) in self.0.nodes.iter().enumerate() {
            let style = match shape {
                Shape::Page => "",
                Shape::Redirect => ", shape=plaintext",
                Shape::Shared => ", shape=component, style=filled",
            };
            writeln!(f, "  n{id} [label={}{style}];", quoted(label))?;
        }
        for (from, to, line, label) in self.0.arrows() {
            let style = match line {
                Line::Action => "",
                Line::Automatic => ", style=dashed",
                Line::Includes => ", style=dotted, arrowhead=none",
            };
            writeln!(f, "  n{from} -> n{to} [label={}{style}];", quoted(&label))?;
        }
        writeln!(f, "}}")
    }
}

/// In a label, Graphviz reads both backslash escapes and HTML entities.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;"))
}
