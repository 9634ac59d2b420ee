//! The part of Pug that Vue templates use: tags, attributes, text and inline tags.

use super::html::{self, Markup, Tag, Tree};
use super::{Lines, MAX_NESTING};

/// What the lines indented under a line are.
#[derive(Clone, Copy, PartialEq)]
enum Nested {
    Tags,
    Text,
    Comment,
}

pub(super) fn parse(text: &str, first_line: u32) -> Vec<Markup> {
    let lines = Lines::starting_at(first_line, text);
    let mut tree = Tree::default();
    // For each enclosing line: its indentation, the tree's depth before it, and what it holds.
    let mut levels: Vec<(usize, usize, Nested)> = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let content = rest.trim_start_matches([' ', '\t']);
        let indent = rest.len() - content.len();
        let line = lines.at(text.len() - rest.len());
        let (whole_line, next) = content.split_once('\n').unwrap_or((content, ""));
        rest = next;
        if whole_line.trim().is_empty() {
            continue;
        }
        while let Some((_, depth, _)) = levels.pop_if(|(outer, ..)| *outer >= indent) {
            tree.close_to(depth);
        }
        let depth = tree.open.len();
        match levels.last().map_or(Nested::Tags, |level| level.2) {
            Nested::Comment => {}
            Nested::Text => add_text(whole_line, line, &mut tree),
            Nested::Tags if content.starts_with("//") => {
                levels.push((indent, depth, Nested::Comment));
            }
            Nested::Tags if content.starts_with('<') => {
                for node in html::parse(whole_line, line) {
                    tree.add(node);
                }
            }
            Nested::Tags if content.starts_with('|') => add_text(&whole_line[1..], line, &mut tree),
            Nested::Tags => {
                let after = open_tags(content, line, &mut tree);
                let (inline, next) = after.split_once('\n').unwrap_or((after, ""));
                rest = next;
                if inline.trim_end() == "." {
                    levels.push((indent, depth, Nested::Text));
                } else {
                    add_text(inline, line, &mut tree);
                    levels.push((indent, depth, Nested::Tags));
                }
            }
        }
    }
    tree.finish()
}

/// Opens `li.item: a(href="/")`, and gives back what follows it.
fn open_tags<'a>(text: &'a str, line: u32, tree: &mut Tree) -> &'a str {
    let mut rest = text;
    loop {
        let (name, after) = word(rest);
        let name = if name.is_empty() { "div" } else { name };
        let mut tag = Tag { name: name.to_owned(), line, ..Tag::default() };
        rest = after;
        loop {
            if let Some(inside) = rest.strip_prefix('(') {
                let length = span(inside, |letter, _| letter == ')');
                attributes(&inside[..length], &mut tag);
                rest = inside.get(length + 1..).unwrap_or_default();
            } else if let Some((value, after)) = rest.strip_prefix(['.', '#']).map(word)
                && !value.is_empty()
            {
                let key = if rest.starts_with('.') { "class" } else { "id" };
                tag.attributes.push((key.to_owned(), value.to_owned()));
                rest = after;
            } else {
                break;
            }
        }
        tree.open(tag);
        match rest.strip_prefix(": ") {
            Some(after) => rest = after.trim_start(),
            None => return rest,
        }
    }
}

fn word(text: &str) -> (&str, &str) {
    let ends = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '-' | '_');
    text.split_at(text.find(ends).unwrap_or(text.len()))
}

/// The length of `text` up to the first `stop` outside quotes and brackets.
fn span(text: &str, stop: impl Fn(char, usize) -> bool) -> usize {
    let (mut quote, mut depth, mut escaped) = (None, 0_usize, false);
    for (offset, letter) in text.char_indices() {
        match (quote, letter) {
            (Some(open), _) if letter == open && !escaped => quote = None,
            (Some(_), _) => {}
            _ if depth == 0 && stop(letter, offset) => return offset,
            // An apostrophe after a letter is prose.
            (_, '\'') if text[..offset].ends_with(char::is_alphanumeric) => {}
            (_, '"' | '\'' | '`') => quote = Some(letter),
            (_, '(' | '[' | '{') => depth += 1,
            (_, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        escaped = letter == '\\' && !escaped;
    }
    text.len()
}

fn attributes(text: &str, tag: &mut Tag) {
    let separates = |letter: char| letter == ',' || letter.is_whitespace();
    let mut rest = text.trim_start_matches(separates);
    while !rest.is_empty() {
        let (name, after) = rest.split_at(span(rest, |c, _| c == '=' || separates(c)));
        let (value, after) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
            Some(value) => value.split_at(span(value, |letter, _| separates(letter))),
            None => ("", after),
        };
        let name = unquote(name.trim_end_matches('!'));
        tag.attributes.push((name, unquote(value)));
        rest = after.trim_start_matches(separates);
    }
}

fn unquote(text: &str) -> String {
    let inside = |quote| Some((quote, text.strip_prefix(quote)?.strip_suffix(quote)?));
    match ["\"", "'", "`"].into_iter().find_map(inside) {
        Some((quote, inner)) => inner.replace(&format!("\\{quote}"), quote).replace("\\\n", "\n"),
        None => text.to_owned(),
    }
}

/// Adds text, in which `#[b bold]` is a tag.
fn add_text(text: &str, line: u32, tree: &mut Tree) {
    let mut rest = text;
    let depth = tree.open.len();
    while depth < MAX_NESTING
        && let Some((before, inside)) = rest.split_once("#[")
    {
        tree.add(Markup::Text(html::decode(before), line));
        let length = span(inside, |letter, _| letter == ']');
        add_text(open_tags(&inside[..length], line, tree), line, tree);
        tree.close_to(depth);
        rest = inside.get(length + 1..).unwrap_or_default();
    }
    for node in html::parse(rest, line) {
        tree.add(node);
    }
}
