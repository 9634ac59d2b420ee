//! Vue's template syntax. Unlike HTML it keeps letter case, lets any tag close itself, and allows
//! `<` inside `{{ }}`, so an HTML tokenizer only serves to decode character references.

use std::ops::Range;

use super::{Lines, MAX_NESTING};

const VOID_TAGS: [&str; 13] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];

/// A template's tree, with its expressions still text.
#[derive(Debug)]
pub(super) enum Markup {
    Tag(Tag),
    Text(String, u32),
}

#[derive(Debug, Default)]
pub(super) struct Tag {
    pub name: String,
    pub line: u32,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Markup>,
}

impl Tag {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// A top-level block of a single-file component.
pub(super) struct Block {
    pub tag: Tag,
    pub content: Range<usize>,
    pub is_closed: bool,
}

pub(super) fn blocks(text: &str) -> Vec<Block> {
    let mut scanner = Scanner::new(text);
    let mut blocks = Vec::new();
    while let Some(token) = scanner.next() {
        let Token::Open(tag, is_empty) = token else { continue };
        let start = scanner.position;
        let end = if is_empty {
            Some(start)
        } else if tag.name == "template" && matches!(tag.attribute("lang"), None | Some("html")) {
            scanner.end_of_template()
        } else {
            text[start..].find(&format!("</{}", tag.name)).map(|length| start + length)
        };
        scanner.position = end.unwrap_or(text.len());
        blocks.push(Block { tag, content: start..scanner.position, is_closed: end.is_some() });
    }
    blocks
}

pub(super) fn parse(text: &str, first_line: u32) -> Vec<Markup> {
    let lines = Lines::starting_at(first_line, text);
    let mut scanner = Scanner::new(text);
    let mut tree = Tree::default();
    loop {
        let line = lines.at(scanner.position);
        match scanner.next() {
            None => return tree.finish(),
            Some(Token::Text(text)) => tree.add(Markup::Text(decode(text), line)),
            Some(Token::Comment) => {}
            Some(Token::Open(tag, is_empty)) => {
                let is_empty = is_empty || VOID_TAGS.contains(&tag.name.as_str());
                let depth = tree.open.len();
                tree.open(Tag { line, ..tag });
                if is_empty {
                    tree.close_to(depth);
                }
            }
            Some(Token::Close(name)) => {
                let matching = |tag: &Tag| tag.name.eq_ignore_ascii_case(name);
                if let Some(depth) = tree.open.iter().rposition(matching) {
                    tree.close_to(depth);
                }
            }
        }
    }
}

/// A tree under construction.
#[derive(Default)]
pub(super) struct Tree {
    pub open: Vec<Tag>,
    roots: Vec<Markup>,
}

impl Tree {
    pub(super) fn add(&mut self, node: Markup) {
        self.open.last_mut().map_or(&mut self.roots, |parent| &mut parent.children).push(node);
    }

    pub(super) fn open(&mut self, tag: Tag) {
        self.close_to(MAX_NESTING);
        self.open.push(tag);
    }

    pub(super) fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(tag) = self.open.pop()
        {
            self.add(Markup::Tag(tag));
        }
    }

    pub(super) fn finish(mut self) -> Vec<Markup> {
        self.close_to(0);
        self.roots
    }
}

/// Replaces character references such as `&amp;`.
pub(super) fn decode(text: &str) -> String {
    if !text.contains('&') {
        return text.to_owned();
    }
    let escaped = text.replace('<', "&lt;");
    let runs = html5gum::Tokenizer::new(&escaped).flatten().filter_map(|token| match token {
        html5gum::Token::String(run) => Some(String::from_utf8_lossy(&run).into_owned()),
        _ => None,
    });
    runs.collect()
}

pub(super) enum Token<'a> {
    /// With whether it closes itself.
    Open(Tag, bool),
    Close(&'a str),
    Text(&'a str),
    Comment,
}

impl Token<'_> {
    pub(super) fn into_tag(self) -> Option<Tag> {
        if let Self::Open(tag, _) = self { Some(tag) } else { None }
    }
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    position: usize,
    /// No interpolation starts after this, which saves searching for its end.
    last_braces: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, position: 0, last_braces: text.rfind("}}").unwrap_or(0) }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.position += if found { prefix.len() } else { 0 };
        found
    }

    fn take_until(&mut self, stop: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(stop).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    fn take_through(&mut self, end: &str) -> &'a str {
        let rest = self.rest();
        let (taken, after) = rest.split_once(end).unwrap_or((rest, ""));
        self.position = self.text.len() - after.len();
        taken
    }

    fn skip_space(&mut self) {
        self.take_until(|letter| !letter.is_whitespace());
    }

    fn end_of_template(&mut self) -> Option<usize> {
        let mut depth = 0_usize;
        let mut last_close = None;
        loop {
            let start = self.position;
            match self.next() {
                Some(Token::Open(tag, false)) if tag.name == "template" => depth += 1,
                Some(Token::Close("template")) if depth == 0 => return Some(start),
                Some(Token::Close("template")) => {
                    depth -= 1;
                    last_close = Some(start);
                }
                Some(_) => {}
                None => return last_close,
            }
        }
    }

    fn tag(&mut self) -> Token<'a> {
        let ends_name = |letter: char| letter.is_whitespace() || matches!(letter, '>' | '/');
        let mut tag = Tag { name: self.take_until(ends_name).to_owned(), ..Tag::default() };
        loop {
            self.skip_space();
            if self.eat("/>") {
                return Token::Open(tag, true);
            } else if self.eat(">") || self.rest().is_empty() {
                return Token::Open(tag, false);
            } else if self.eat("/") {
                continue;
            }
            let name = self.take_until(|letter| ends_name(letter) || letter == '=');
            self.skip_space();
            let value = if self.eat("=") { self.attribute_value() } else { "" };
            tag.attributes.push((name.to_owned(), decode(value)));
        }
    }

    fn attribute_value(&mut self) -> &'a str {
        self.skip_space();
        match ["\"", "'"].into_iter().find(|quote| self.eat(quote)) {
            Some(quote) => self.take_through(quote),
            None => self.take_until(|letter| letter.is_whitespace() || letter == '>'),
        }
    }

    fn at_tag(&self) -> bool {
        let starts_tag = |next: char| next.is_ascii_alphabetic() || matches!(next, '/' | '!');
        self.rest().strip_prefix('<').is_some_and(|rest| rest.starts_with(starts_tag))
    }

    fn text_run(&mut self) -> &'a str {
        let start = self.position;
        loop {
            self.take_until(|letter| matches!(letter, '<' | '{'));
            if self.rest().is_empty() || self.at_tag() {
                return &self.text[start..self.position];
            } else if self.position < self.last_braces && self.eat("{{") {
                self.take_through("}}");
            } else {
                self.position += 1;
            }
        }
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if self.rest().is_empty() {
            return None;
        }
        Some(if !self.at_tag() {
            Token::Text(self.text_run())
        } else if self.eat("<!--") {
            self.take_through("-->");
            Token::Comment
        } else if self.eat("</") {
            Token::Close(self.take_through(">").trim())
        } else {
            self.eat("<");
            self.tag()
        })
    }
}
