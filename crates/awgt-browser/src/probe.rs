//! The scripts that run inside the page, and the form in which they answer.

use std::sync::LazyLock;

use awgt_dom::{Node, NodeId, Rect, Snapshot, Traits};
use compact_str::CompactString;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use url::Url;

/// The name under which the probe's own frames show in a stack.
pub(crate) const SOURCE_NAME: &str = "awgt-probe";

/// The expression that gives the probe's methods.
pub(crate) const HANDLE: &str = "window[Symbol.for('awgt')]";

/// Runs in every frame before the page's scripts. The files share one scope.
pub(crate) static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let files = [
        include_str!("probe/natives.js"),
        include_str!("probe/traits.js"),
        include_str!("probe/listeners.js"),
        include_str!("probe/hover.js"),
        include_str!("probe/activity.js"),
        include_str!("probe/cover.js"),
        include_str!("probe/record.js"),
        include_str!("probe/walk.js"),
        include_str!("probe/settle.js"),
        include_str!("probe/aim.js"),
        include_str!("probe/upload.js"),
        include_str!("probe/router.js"),
        include_str!("probe/main.js"),
    ];
    format!("(() => {{'use strict';\n{}}})();\n//# sourceURL={SOURCE_NAME}", files.concat())
});

pub(crate) const SOCKET_GUARD: &str = include_str!("probe/sockets.js");
/// The function that the socket guard reports through.
pub(crate) const SOCKET_BINDING: &str = "awgtHeldBack";
/// Tells the socket guard that input has begun.
pub(crate) const ARM_SOCKET_GUARD: &str =
    "(globalThis[Symbol.for('awgt.sockets')] ?? {}).touched = true";

/// An expression that calls a function of `storage.js`.
pub(crate) fn storage_call(call: &str) -> String {
    format!("(() => {{{}\nreturn {call};}})()", include_str!("probe/storage.js"))
}

/// What became of an attempt to get an element ready.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Readiness {
    /// The pointer reaches it at this point of the viewport.
    At {
        x: f64,
        y: f64,
    },
    /// It has the focus and its text is selected.
    Type,
    /// Nothing more is needed.
    Done,
    /// It is no longer on the page.
    Stale,
    Unusable,
}

/// A walk of the page. Two flat lists are much quicker to build and to send than an object a node.
///
/// A text node is the numbers `parent, -1` and one string. An element is the numbers `parent,
/// attribute count, traits, x, y, width, height` and the strings `tag, value, label`, then a name and
/// a value for each attribute.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Walk {
    pub(crate) url: Url,
    title: String,
    pub(crate) stored_after_input: bool,
    pub(crate) missed_opener: bool,
    numbers: Vec<i64>,
    strings: Vec<CompactString>,
    hidden_links: Vec<CompactString>,
    /// Keys of work that was waited for in vain.
    idle: Vec<u32>,
    /// Keys of work that changed the page.
    mattered: Vec<u32>,
}

impl Walk {
    pub(crate) fn into_snapshot(self, lessons: &mut Lessons) -> Snapshot {
        lessons.learn(&self.idle, &self.mattered);
        let (mut numbers, mut strings) = (self.numbers.into_iter(), self.strings.into_iter());
        let mut nodes: Vec<Node> = Vec::new();
        while let Some(mut node) = read_node(&mut numbers, &mut strings) {
            // Text is sent without traits.
            if let Some(parent) = node.parent.and_then(|parent| nodes.get(parent.index())) {
                node.traits |= parent.traits & Traits::UNRENDERED;
            }
            nodes.push(node);
        }
        Snapshot { url: self.url, title: self.title, nodes, hidden_links: self.hidden_links }
    }
}

fn read_node(
    numbers: &mut impl Iterator<Item = i64>,
    strings: &mut impl Iterator<Item = CompactString>,
) -> Option<Node> {
    fn next<T: TryFrom<i64> + Default>(numbers: &mut impl Iterator<Item = i64>) -> Option<T> {
        Some(numbers.next()?.try_into().unwrap_or_default())
    }

    let parent = numbers.next()?.try_into().ok().map(NodeId);
    let Ok(attribute_count) = usize::try_from(numbers.next()?) else {
        return Some(Node {
            parent,
            tag: Node::TEXT.into(),
            text: strings.next()?,
            ..Node::default()
        });
    };
    Some(Node {
        parent,
        traits: Traits::from_bits_truncate(next(numbers)?),
        bounds: Rect {
            x: next(numbers)?,
            y: next(numbers)?,
            width: next(numbers)?,
            height: next(numbers)?,
        },
        tag: strings.next()?,
        text: strings.next()?,
        label: strings.next()?,
        attributes: (0..attribute_count)
            .map_while(|_| strings.next().zip(strings.next()))
            .collect(),
    })
}

/// Which of the app's timers and requests are not worth waiting for. The probe forgets with each
/// page, so this remembers for it.
#[derive(Default)]
pub(crate) struct Lessons(FxHashMap<u32, Lesson>);

#[derive(Clone, Copy, PartialEq)]
enum Lesson {
    IdleOnce,
    Idle,
    Matters,
}

impl Lessons {
    fn learn(&mut self, idle: &[u32], mattered: &[u32]) {
        self.0.extend(mattered.iter().map(|key| (*key, Lesson::Matters)));
        for key in idle {
            let again = |lesson: &mut Lesson| {
                if *lesson == Lesson::IdleOnce {
                    *lesson = Lesson::Idle;
                }
            };
            self.0.entry(*key).and_modify(again).or_insert(Lesson::IdleOnce);
        }
    }

    pub(crate) fn ignored(&self) -> Vec<u32> {
        self.0.iter().filter(|(_, lesson)| **lesson == Lesson::Idle).map(|(key, _)| *key).collect()
    }
}
