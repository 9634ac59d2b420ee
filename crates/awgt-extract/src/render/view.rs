//! What a user sees of an element, from which its selector is made.

use awgt_graph::{Mode, UNKNOWN};

use super::actions::Action;
use super::components::{filling, slot_of};
use super::{Placed, Renderer, Scope};
use crate::eval::{Target, Value, known_start};
use crate::selector::{self, ElementView, Selection};
use crate::syntax::ir::{Element, Expr, Node};

/// The slots that hold the label of a submenu, a drop-down or a panel.
const TITLE_SLOTS: [&str; 6] =
    ["title", "button-content", "activator", "label", "header", "reference"];
/// Ancestors with one of these in their tag are opened by a click on their label.
const OPENERS: [&str; 7] =
    ["submenu", "sub-menu", "dropdown", "expansion", "collapse", "group", "pop"];
const MAX_TEXT: usize = 400;

#[derive(Clone, Default)]
pub(super) struct Appearance {
    attributes: Vec<(String, String)>,
    /// With [`UNKNOWN`] between the runs.
    text: String,
    icon: Option<String>,
}

impl Appearance {
    fn view<'a>(&self, tag: &'a str) -> ElementView<'a> {
        let runs = self
            .text
            .split(UNKNOWN)
            .map(|run| run.split_whitespace().collect::<Vec<_>>().join(" "));
        ElementView {
            tag,
            attributes: self.attributes.clone(),
            text: runs.filter(|run| !run.is_empty()).collect(),
            icon: self.icon.clone(),
        }
    }
}

impl<'p> Renderer<'_, 'p> {
    pub(super) fn select(&mut self, placed: &Placed<'p>, action: &Action<'p>) -> Selection {
        let read_page = self.machine.read_page;
        // A form is submitted with its button.
        let button =
            (action.event == "submit").then(|| submit_button(&placed.element.children)).flatten();
        let element = button.unwrap_or(placed.element);
        let mut own =
            self.appearance(element, &placed.scope, &element.children.iter().collect::<Vec<_>>());
        let is_bare_button = element.children.is_empty() && element.kind.ends_with("-button");
        let label = own.attributes.iter().find(|(name, _)| is_bare_button && name == "label");
        own.text = action.label.clone().or(label.map(|(_, it)| it.clone())).unwrap_or(own.text);
        let is_in_page =
            |it: &&Placed| !it.is_component.get() && !matches!(it.kind(), "template" | "slot");
        let ancestors = placed.lineage().skip(usize::from(button.is_none())).filter(is_in_page);
        let ancestors = ancestors
            .map(|it| {
                it.as_ancestor
                    .get_or_init(|| self.appearance(it.element, &it.scope, &label_of(it)))
                    .view(tag_of(it))
            })
            .collect();
        let (href, href_prefix) = self.href(action);
        let element = own.view(button.map_or(tag_of(placed), |it| &it.tag));
        let trigger =
            selector::Trigger { element, ancestors, event: &action.event, href, href_prefix };
        self.machine.read_page = read_page;
        selector::select(&trigger, &self.libraries)
    }

    /// The address that a link renders: whole, or else its start.
    fn href(&self, action: &Action<'p>) -> (Option<String>, Option<String>) {
        let (Some(link), [only]) = (&action.link, &action.outcome.moves[..]) else {
            return (None, None);
        };
        let address = match (&only.target, self.router.mode) {
            (Target::Address(address), _) => address.to_string(),
            (Target::Path(path), Mode::Hash) if path.starts_with('/') => format!("#{path}"),
            (Target::Path(path), Mode::History) if path.starts_with('/') => {
                format!("{}{path}", self.router.base.trim_end_matches('/'))
            }
            _ => return (None, None),
        };
        if link.as_str().is_some() {
            (Some(address), None)
        } else {
            (None, Some(known_start(&address).to_owned()))
        }
    }

    fn appearance(
        &mut self,
        element: &'p Element,
        scope: &Scope<'p>,
        content: &[&'p Node],
    ) -> Appearance {
        let mut appearance = Appearance::default();
        for (name, expr) in element.attributes.iter().filter(|(name, _)| name != "is") {
            let Some(value) = self.machine.compute(|it| it.eval(expr, scope.frame)).as_key() else {
                continue;
            };
            match appearance
                .attributes
                .iter_mut()
                .find(|(known, _)| known == "class" && name == "class")
            {
                Some((_, classes)) => *classes = format!("{classes} {value}"),
                None => appearance.attributes.push((name.to_string(), value.into())),
            }
        }
        for node in content {
            self.read(node, scope, &mut appearance);
        }
        appearance
    }

    fn read(&mut self, node: &'p Node, scope: &Scope<'p>, seen: &mut Appearance) {
        if seen.text.len() > MAX_TEXT {
            return;
        }
        match node {
            Node::Text(text) => seen.text.push_str(text),
            Node::Interpolation(expr) | Node::Dynamic(expr) => {
                let leaves = self.machine.compute(|machine| {
                    let value = machine.eval(expr, scope.frame);
                    machine.leaves(&value)
                });
                match &leaves.into_iter().filter(|it| *it != Value::Nullish).collect::<Vec<_>>()[..]
                {
                    [Value::Text(text)] => seen.text.push_str(text),
                    [Value::Markup(inner, frame)] => {
                        self.read_element(inner.0, &Scope { frame: *frame, ..scope.clone() }, seen);
                    }
                    _ => seen.text.push(UNKNOWN),
                }
            }
            Node::Element(element) => self.read_element(element, scope, seen),
        }
    }

    /// An element's edges end a run: the space around them depends on the compiler's options.
    fn read_element(&mut self, element: &'p Element, scope: &Scope<'p>, seen: &mut Appearance) {
        seen.text.push(UNKNOWN);
        let is_certain = self
            .test(element, scope.frame)
            .is_some_and(|(undecided, needs_page)| undecided.is_empty() && !needs_page);
        if let Some(icon) = icon(element) {
            seen.icon = seen.icon.take().or(icon.filter(|_| is_certain));
        } else if let Some((usage, _, given)) =
            (element.kind == "slot").then(|| filling(element, &scope.owner)).flatten()
        {
            for node in given {
                self.read(node, &usage.scope, seen);
            }
        } else if is_certain && element.repeat.is_none() {
            // A component without content, such as a menu's label, most often shows one of these.
            let props = ["title", "label", "text"].iter().filter(|_| element.children.is_empty());
            let is_component =
                element.tag.contains('-') || element.tag != element.kind || element.tag == "item";
            if let Some(expr) =
                props.filter(|_| is_component).find_map(|name| element.attribute(name))
            {
                let value = self.machine.compute(|machine| machine.eval(expr, scope.frame));
                seen.text.extend(value.strings().next().filter(|_| value.strings().count() == 1));
            }
            element.children.iter().for_each(|child| self.read(child, scope, seen));
        }
        seen.text.push(UNKNOWN);
    }
}

fn tag_of<'a>(placed: &'a Placed) -> &'a str {
    placed.resolved_tag.get().unwrap_or(&placed.element.tag)
}

/// The children that name an ancestor which has to be opened.
fn label_of<'p>(placed: &Placed<'p>) -> Vec<&'p Node> {
    if !OPENERS.iter().any(|word| placed.kind().contains(word)) {
        return Vec::new();
    }
    let children = placed.element.children.iter();
    let titles: Vec<_> = children.clone().filter(|it| TITLE_SLOTS.contains(&slot_of(it))).collect();
    let is_list = |node: &&Node| matches!(node, Node::Element(it) if it.kind.contains("menu") || it.kind.contains("item"));
    if titles.is_empty() && placed.kind().ends_with("dropdown") {
        return children.filter(|it| slot_of(it) == "default" && !is_list(it)).collect();
    }
    titles
}

/// `Some` for an icon, with its name if that is known.
#[expect(clippy::option_option, reason = "an icon without a name still has no visible text")]
fn icon(element: &Element) -> Option<Option<String>> {
    if element.kind != "i" && !element.kind.ends_with("icon") && !element.kind.starts_with("icon-")
    {
        return None;
    }
    let attribute = |name| match element.attribute(name) {
        Some(Expr::Text(text)) => Some(text.to_string()),
        _ => None,
    };
    let content = element.children.iter().find_map(|child| match child {
        Node::Element(inner) if inner.kind != "component" => Some(inner.tag.to_string()),
        Node::Text(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        _ => None,
    });
    let class =
        || attribute("class")?.split_whitespace().rfind(|it| it.contains('-')).map(str::to_owned);
    Some(attribute("name").or_else(|| attribute("icon")).or(content).or_else(class))
}

fn submit_button(nodes: &[Node]) -> Option<&Element> {
    nodes.iter().find_map(|node| {
        let Node::Element(element) = node else { return None };
        let says =
            |name: &&str| matches!(element.attribute(name), Some(Expr::Text(it)) if it == "submit");
        let submits = ["type", "native-type", "html-type", "attr-type"].iter().any(says)
            || element.tag == "button" && element.attribute("type").is_none();
        if submits { Some(&**element) } else { submit_button(&element.children) }
    })
}
