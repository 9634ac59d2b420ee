//! Snapshots from HTML text, with no browser.

use std::sync::Arc;

use awgt_dom::{Node, NodeId, Outline, Rect, Snapshot, Traits};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use url::Url;

const VOID: [&str; 9] = ["area", "br", "col", "hr", "img", "input", "link", "meta", "source"];
const NEVER_RENDERED: [&str; 8] =
    ["head", "title", "meta", "link", "script", "style", "template", "datalist"];

/// What the probe would make of this HTML, with made-up boxes.
///
/// Traits follow from attributes such as `disabled`, `checked`, `value` and `onclick`, and from one
/// of the form `traits="ON_CLICK|COVERED"`. `COVERED` passes down to descendants. What is `hidden`
/// is left out. Of the end tags, only those of `li`, `option`, `p`, `tr`, `td` and `th` may be
/// missing.
///
/// # Panics
///
/// If the address or a trait's name is wrong.
pub fn snapshot(url: &str, html: &str) -> Arc<Snapshot> {
    let url = Url::parse(url).expect("the page's address is absolute");
    let element = |tag: &str, parent| Node { tag: tag.into(), parent, ..Node::default() };
    let page = Snapshot {
        url,
        title: String::new(),
        nodes: vec![element("html", None), element("body", Some(NodeId(0)))],
        hidden_links: Vec::new(),
    };
    let mut builder = Builder { page, open: Vec::new() };
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => builder.start(&tag),
            Token::EndTag(tag) => builder.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => builder.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    Arc::new(complete(builder.page))
}

/// The outline of [`snapshot`]'s page.
pub fn outline(url: &str, html: &str) -> Outline {
    Outline::new(snapshot(url, html))
}

struct Builder {
    page: Snapshot,
    /// The open elements below `body`. One that is not rendered has no id.
    open: Vec<(String, Option<NodeId>)>,
}

impl Builder {
    fn parent(&self) -> Option<NodeId> {
        self.open.last().map_or(Some(NodeId(1)), |(_, id)| *id)
    }

    fn push(&mut self, node: Node) -> NodeId {
        let id = NodeId(self.page.nodes.len().try_into().expect("a test page is small"));
        self.page.nodes.push(node);
        id
    }

    fn start(&mut self, start: &StartTag<()>) {
        let tag = String::from_utf8_lossy(&start.name).into_owned();
        let mut node = self.element(&tag, start);
        if let Some(index) = ["html", "body"].iter().position(|root| *root == tag) {
            node.parent = self.page.nodes[index].parent;
            self.page.nodes[index] = node;
            return;
        }
        let ends: &[&str] = match tag.as_str() {
            "td" | "th" => &["td", "th"],
            "tr" => &["td", "th", "tr"],
            "li" | "option" | "p" => &[tag.as_str()],
            _ => &[],
        };
        while self.open.pop_if(|(open, _)| ends.contains(&open.as_str())).is_some() {}

        let in_drawing = self.open.last().is_some_and(|(open, _)| open == "svg");
        let is_hidden = (NEVER_RENDERED.contains(&tag.as_str()) && !in_drawing)
            || node.attribute("hidden").is_some()
            || node.attribute("type") == Some("hidden")
            || (tag == "dialog" && node.attribute("open").is_none());
        node.parent = self.parent().filter(|_| !is_hidden);
        let id = if let Some(parent) = node.parent {
            node.traits |= self.page.nodes[parent.index()].traits & Traits::COVERED;
            Some(self.push(node))
        } else {
            let link = node.attribute("href").filter(|_| tag == "a");
            self.page.hidden_links.extend(link.map(Into::into));
            None
        };
        if !start.self_closing && !VOID.contains(&tag.as_str()) {
            self.open.push((tag, id));
        }
    }

    fn end(&mut self, tag: &str) {
        if let Some(depth) = self.open.iter().rposition(|(open, _)| open == tag) {
            self.open.truncate(depth);
        }
    }

    fn text(&mut self, text: &str) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let inside = self.open.last().map_or("", |(tag, _)| tag.as_str());
        match self.parent() {
            _ if text.is_empty() => {}
            None if inside == "title" => self.page.title = text,
            None => {}
            Some(field) if inside == "textarea" => {
                self.page.nodes[field.index()].text = text.into();
                self.page.nodes[field.index()].traits |= Traits::FILLED;
            }
            parent => {
                let (tag, text) = (Node::TEXT.into(), text.into());
                self.push(Node { parent, tag, text, ..Node::default() });
            }
        }
    }

    fn element(&self, tag: &str, start: &StartTag<()>) -> Node {
        let mut node = Node { tag: tag.into(), ..Node::default() };
        for (name, value) in &start.attributes {
            let (name, value) = (String::from_utf8_lossy(name), String::from_utf8_lossy(value));
            node.traits |= traits_of(tag, &name, &value);
            let is_address = matches!((tag, &*name), ("a", "href") | ("form", "action"));
            let value = match self.page.url.join(&value) {
                Ok(absolute) if is_address && value != "#" => absolute.as_str().into(),
                _ => value.into(),
            };
            if !matches!(&*name, "traits" | "style") {
                node.attributes.push((name.into(), value));
            }
        }
        if node.traits.contains(Traits::FILLED) {
            if node.attribute("type") == Some("password") {
                node.attributes.retain(|(name, _)| name != "value");
            }
            node.text = node.attribute("value").unwrap_or_default().into();
        }
        node
    }
}

fn traits_of(tag: &str, attribute: &str, value: &str) -> Traits {
    match attribute {
        "traits" => (value.split('|'))
            .map(|name| Traits::from_name(name.trim()).expect("the name of a trait"))
            .collect(),
        "disabled" => Traits::DISABLED,
        "checked" | "selected" => Traits::CHECKED,
        "value" if tag == "input" && !value.is_empty() => Traits::FILLED,
        "contenteditable" => Traits::EDITABLE,
        "onclick" => Traits::ON_CLICK,
        "inert" => Traits::COVERED,
        _ => Traits::empty(),
    }
}

/// Adds what depends on the whole page: boxes, labels and the choice of each `select`.
fn complete(mut page: Snapshot) -> Snapshot {
    for (node, row) in page.nodes.iter_mut().zip(0..).filter(|(node, _)| !node.is_text()) {
        node.bounds = Rect { x: 0, y: row * 20, width: 200, height: 20 };
    }
    let read = page.clone();
    let with_id = |id: &str| read.iter().find(|(_, node)| node.attribute("id") == Some(id));
    let text_of = |id| {
        let in_select = |id| read.ancestors(id).any(|(_, node)| node.tag == "select");
        let runs = read.descendants(id).filter(|(id, node)| node.is_text() && !in_select(*id));
        runs.map(|(_, run)| run.text.as_str()).collect::<Vec<_>>().join(" ")
    };
    for (id, node) in read.iter() {
        let find = |tags: &'static [&str]| {
            read.descendants(id).filter(move |(_, node)| tags.contains(&node.tag.as_str()))
        };
        if let Some((label, _)) = node.attribute("aria-labelledby").and_then(with_id) {
            page.nodes[id.index()].label = text_of(label).into();
        } else if node.tag == "label" {
            let inner = || find(&["input", "select", "textarea"]).next();
            if let Some((field, _)) = node.attribute("for").and_then(with_id).or_else(inner) {
                page.nodes[field.index()].label = text_of(id).into();
            }
        }
        if node.tag == "select" && node.attribute("multiple").is_none() {
            let chosen = find(&["option"]).find(|(_, node)| node.traits.contains(Traits::CHECKED));
            if let Some((option, node)) = chosen.or_else(|| find(&["option"]).next()) {
                let value = node.attribute("value").map_or_else(|| text_of(option), Into::into);
                page.nodes[option.index()].traits |= Traits::CHECKED;
                page.nodes[id.index()].traits.set(Traits::FILLED, !value.is_empty());
                page.nodes[id.index()].text = value.into();
            }
        }
    }
    page
}
