//! Mermaid's flowcharts.

use std::fmt::{self, Write};

use super::{Drawing, Line, Shape};

pub(super) struct Mermaid<'a>(pub &'a Drawing);

impl fmt::Display for Mermaid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "flowchart LR")?;
        for (id, (shape, label)) in self.0.nodes.iter().enumerate() {
            let (open, close) = match shape {
                Shape::Page => ("(", ")"),
                Shape::Redirect => (">", "]"),
                Shape::Shared => ("[[", "]]"),
            };
            writeln!(f, "  n{id}{open}{}{close}", Quoted(label))?;
        }
        for (from, to, line, label) in self.0.arrows() {
            match line {
                Line::Action => writeln!(f, "  n{from} -->|{}| n{to}", Quoted(&label))?,
                Line::Automatic => writeln!(f, "  n{from} -.->|{}| n{to}", Quoted(&label))?,
                Line::Includes => writeln!(f, "  n{from} -.- n{to}")?,
            }
        }
        Ok(())
    }
}

/// Mermaid looks for HTML, Markdown, formulas, icons and directives even inside quotes, so all
/// punctuation but the most harmless is written by its number.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        // `- a` and `1. a` would be Markdown's lists.
        let starts_as_text = self.0.starts_with(|it: char| it.is_alphabetic() || it == '/');
        let harmless = if starts_as_text { "/-.,()?" } else { "" };
        // An empty label is a syntax error.
        for character in if self.0.is_empty() { " " } else { self.0 }.chars() {
            if character.is_ascii_punctuation() && !harmless.contains(character) {
                write!(f, "#{};", u32::from(character))?;
            } else {
                f.write_char(character)?;
            }
        }
        f.write_char('"')
    }
}
