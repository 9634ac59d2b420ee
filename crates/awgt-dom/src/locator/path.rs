//! The way down to an element, as in `main/ul/li[3]/button`. Only rendered siblings are counted.

use crate::NodeRef;

/// Steps further up say little, and would fill the journal.
const MOST_STEPS: usize = 8;

pub(super) fn of(node: NodeRef<'_>) -> String {
    let step = |node: NodeRef<'_>| {
        let siblings = node.parent().into_iter().flat_map(NodeRef::children);
        let before = siblings.take_while(|other| *other != node);
        match before.filter(|other| other.tag == node.tag).count() {
            0 => node.tag.to_string(),
            count => format!("{}[{}]", node.tag, count + 1),
        }
    };
    let mut steps: Vec<String> = upwards(node).map(step).collect();
    steps.reverse();
    steps.join("/")
}

/// Whether the element's path has the same tags, wherever they stand among their siblings.
pub(super) fn is_like(node: NodeRef<'_>, path: &str) -> bool {
    let tags = path.rsplit('/').filter_map(|step| step.split('[').next());
    upwards(node).map(NodeRef::tag).eq(tags)
}

fn upwards(node: NodeRef<'_>) -> impl Iterator<Item = NodeRef<'_>> {
    std::iter::once(node).chain(node.ancestors()).take(MOST_STEPS)
}
