//! A graph, and the difference between two, for a person.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use awgt_graph::{Comparison, Edge, FORMAT, Graph, Score, Source};
use clap::builder::styling::Style;
use serde::Serialize;

use super::text::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, brief, counted, plain};

/// A longer path pushes its own line's counts aside, not everybody's.
const WIDEST_COLUMN: usize = 48;
/// A change to a shared menu starts on every page. Beyond this many, they are only counted.
const MOST_STARTS: usize = 3;

type Counts<'a> = BTreeMap<&'a str, usize>;

pub(crate) struct GraphReport<'a>(pub &'a Graph);

impl Display for GraphReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Graph { pages, edges, dead_links, diagnostics, .. } = self.0;
        let transitions = || edges.iter().filter(|edge| edge.is_transition());
        let pairs: BTreeSet<_> = transitions().map(|edge| (&*edge.from, &*edge.to)).collect();
        self.pages(f, &pairs)?;

        let dead = dead_links.iter().map(|link| (Some(&link.source), &link.target));
        findings(f, BAD, "Links that match no route", dead)?;
        let unreachable = self.0.unreachable_pages().into_iter();
        let unreachable = unreachable.map(|page| (page.source.as_ref(), &page.path));
        findings(f, DOUBTFUL, "Pages that nothing leads to", unreachable)?;
        let unread = diagnostics.iter().map(|it| (Some(&it.source), &it.message));
        findings(f, DOUBTFUL, "Not read, so the graph may be incomplete", unread)?;

        let elements: BTreeSet<_> = transitions().map(|it| (&it.source, &it.selector)).collect();
        writeln!(
            f,
            "\n{STRONG}{}{STRONG:#}, {}: {} joined by {}",
            counted(pages.len(), "page"),
            counted(edges.len(), "edge"),
            counted(pairs.len(), "pair"),
            counted(elements.len(), "element"),
        )
    }
}

impl GraphReport<'_> {
    /// Each page, with the number of pages that lead to it and that it leads to.
    fn pages(&self, f: &mut Formatter<'_>, pairs: &BTreeSet<(&str, &str)>) -> fmt::Result {
        let (mut inward, mut outward) = (Counts::new(), Counts::new());
        for (from, to) in pairs {
            *outward.entry(from).or_default() += 1;
            *inward.entry(to).or_default() += 1;
        }
        let mut pages: Vec<_> = self.0.pages.iter().collect();
        pages.sort_by_key(|page| &page.path);
        let widths = pages.iter().map(|page| page.path.chars().count());
        let width = widths.fold("Page".len(), usize::max).min(WIDEST_COLUMN);

        writeln!(f, "{STRONG}{:width$}    In   Out{STRONG:#}", "Page")?;
        for page in pages {
            let count = |counts: &Counts| counts.get(&*page.path).copied().unwrap_or_default();
            write!(f, "{:width$} {:5} {:5}", plain(&page.path), count(&inward), count(&outward))?;
            if let Some(condition) = &page.condition {
                write!(f, "  {FAINT}{}{FAINT:#}", brief(condition))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn findings<'a>(
    f: &mut Formatter<'_>,
    style: Style,
    title: &str,
    items: impl ExactSizeIterator<Item = (Option<&'a Source>, &'a String)>,
) -> fmt::Result {
    if items.len() > 0 {
        writeln!(f, "\n{style}{title}{style:#} ({})", items.len())?;
    }
    for (source, text) in items {
        let place = source.map(|source| format!("{FAINT}{}{FAINT:#}  ", plain(source)));
        writeln!(f, "  {}{}", place.unwrap_or_default(), brief(text))?;
    }
    Ok(())
}

/// What changed from an old graph to a new one.
#[derive(Serialize)]
pub(crate) struct ChangeReport {
    format: u64,
    #[serde(flatten)]
    changes: Comparison,
}

impl ChangeReport {
    pub(crate) fn new(new: &Graph, old: &Graph) -> Self {
        Self { format: FORMAT, changes: new.compare(old) }
    }
}

impl Display for ChangeReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let changes = &self.changes;
        let paths = |pages: &[String]| pages.iter().map(plain).collect();
        let sections = [
            ("Pages", paths(&changes.added_pages), paths(&changes.removed_pages)),
            ("Pairs", pair_lines(&changes.added_edges), pair_lines(&changes.removed_edges)),
            (
                "Triggers",
                trigger_lines(&changes.added_triggers),
                trigger_lines(&changes.removed_triggers),
            ),
        ];
        let filled = sections.iter().filter(|(_, added, removed)| added.len() + removed.len() > 0);
        if filled.clone().next().is_none() {
            writeln!(f, "No page, pair or trigger changed.\n")?;
        }
        for (title, added, removed) in filled {
            writeln!(f, "{STRONG}{title}{STRONG:#}")?;
            added.iter().try_for_each(|line| writeln!(f, "  {GOOD}+{GOOD:#} {line}"))?;
            removed.iter().try_for_each(|line| writeln!(f, "  {BAD}-{BAD:#} {line}"))?;
            writeln!(f)?;
        }

        writeln!(f, "{STRONG}          Precision  Recall     F1{STRONG:#}")?;
        let scores = [changes.pages, changes.pairs, changes.triggers];
        for ((title, ..), Score { precision, recall, f1 }) in sections.iter().zip(scores) {
            writeln!(f, "{title:8}{precision:11.3}{recall:8.3}{f1:7.3}")?;
        }
        writeln!(f, "Graph edit distance: {}", changes.edit_distance)
    }
}

/// One line for each element and the page that it leads to.
fn pair_lines(edges: &[Edge]) -> Vec<String> {
    let mut starts: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for edge in edges {
        starts.entry((&edge.to, &edge.source)).or_default().push(&edge.from);
    }
    let line = |((to, source), from): ((&String, &Source), Vec<&str>)| {
        let from =
            if from.len() > MOST_STARTS { counted(from.len(), "page") } else { from.join(", ") };
        format!("{} → {}  {FAINT}{}{FAINT:#}", plain(from), plain(to), plain(source))
    };
    starts.into_iter().map(line).collect()
}

fn trigger_lines(edges: &[Edge]) -> Vec<String> {
    let line = |Edge { source, selector, to, .. }: &Edge| {
        format!("{} → {}  {FAINT}{}{FAINT:#}", brief(selector), plain(to), plain(source))
    };
    edges.iter().map(line).collect()
}
