//! Which steps are worth a trial, the likeliest and shortest first.

use std::sync::Arc;

use awgt_dom::{Action, REDACTED, Snapshot, Step, page_pattern};
use awgt_run::FailureKind;
use url::Url;

use crate::Finding;

/// The most steps that a trial takes from a trail.
const LONGEST: usize = 120;

/// A step that was done, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// What was done.
    pub step: Step,
    /// The address of the page that it was done on.
    pub on: Url,
}

/// The steps since a page was last loaded by its address.
pub(crate) fn since_opening(trail: &[Trace]) -> Vec<Step> {
    suffix(trail, trail.iter().rposition(is_opening).unwrap_or(0))
}

/// Ways to reproduce a finding that the trail's last step showed.
pub(crate) fn reproductions(finding: &Finding, trail: &[Trace], resets: bool) -> Vec<Vec<Step>> {
    let Some(last) = trail.len().checked_sub(1) else {
        return open(&finding.url).into_iter().map(|step| vec![step]).collect();
    };
    let mut openings = (0..=last).rev().filter(|at| is_opening(&trail[*at]));
    let opening = openings.next().unwrap_or(0);
    let arrival = (opening..=last).rev().find(|at| starts_page(trail, *at)).unwrap_or(opening);
    let form =
        trail[..last].iter().rposition(|trace| !is_entry(&trace.step)).map_or(0, |at| at + 1);

    // What a form holds, and the click that opened its dialog, come before the rest of the page.
    let recent = [form, form.saturating_sub(3), form.saturating_sub(12)];
    let mut starts = recent.map(|start| start.max(arrival)).to_vec();
    starts.extend([arrival, opening]);
    // Cookies and storage outlive a page, so earlier pages may matter too.
    starts.extend(openings.next());
    starts.extend(openings.nth(2));

    let mut all: Vec<_> =
        direct(finding, &trail[last]).map(|step| vec![step]).into_iter().collect();
    all.extend(starts.into_iter().map(|start| suffix(trail, start)));
    if resets {
        all.push([entries(&trail[..arrival]), suffix(trail, arrival)].concat());
    }
    all.push(suffix(trail, 0));
    all
}

/// The address that the last step led to, if loading it may be all that it takes.
fn direct(finding: &Finding, last: &Trace) -> Option<Step> {
    let wrote = finding.response.as_ref().is_some_and(|answer| answer.request.method != "GET");
    let moved = last.step.action.url().is_none() && last.on != finding.url;
    open(&finding.url).filter(|_| moved && !wrote && finding.kind != FailureKind::BrokenLink)
}

/// The latest visits to pages on which something was entered: those that likely made data.
fn entries(trail: &[Trace]) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut end = trail.len();
    for start in (0..trail.len()).rev().filter(|at| starts_page(trail, *at)) {
        let visit = &trail[start..end];
        end = start;
        if visit.iter().any(|trace| is_entry(&trace.step)) && steps.len() < LONGEST {
            steps.splice(0..0, suffix(visit, 0));
        }
    }
    steps
}

/// Versions of a reproduction that open a later page of it directly, the shortest first.
///
/// A page that the steps made, such as a new record's, is gone without them. Another of its kind,
/// which one of the `pages` links to, may do as well.
pub(crate) fn shortcuts(steps: &[Trace], pages: &[Arc<Snapshot>]) -> Vec<Vec<Step>> {
    let starts = (1..steps.len()).rev().filter(|at| starts_page(steps, *at));
    let versions = |start: usize| {
        let direct = suffix(steps, start);
        let elsewhere = direct.split_first().and_then(|(first, rest)| {
            let sibling = open(&sibling(first.action.url()?, &pages[..start.min(pages.len())])?)?;
            Some([&[sibling], rest].concat())
        });
        [Some(direct), elsewhere]
    };
    starts.flat_map(versions).flatten().collect()
}

/// The first link to another address of the same pattern.
fn sibling(url: &Url, pages: &[Arc<Snapshot>]) -> Option<Url> {
    let pattern = Some(page_pattern(url)).filter(|pattern| pattern.contains(":id"))?;
    let nodes = pages.iter().flat_map(|page| &page.nodes);
    let mut links = nodes.filter_map(|node| Url::parse(node.attribute("href")?).ok());
    links.find(|link| link != url && link.origin() == url.origin() && page_pattern(link) == pattern)
}

/// The steps from `start` on, after an `open` of the page that the first was done on.
fn suffix(trail: &[Trace], start: usize) -> Vec<Step> {
    let start = start.max(trail.len().saturating_sub(LONGEST));
    let opener = |at: usize| {
        let trace = trail.get(at)?;
        match trace.step.action.url() {
            Some(url) => {
                let step = Step { action: Action::Open { url: url.clone() }, ..trace.step.clone() };
                Some((step, at + 1))
            }
            None => Some((open(&trace.on)?, at)),
        }
    };
    let (first, rest) = (0..=start).rev().find_map(opener).unzip();
    let rest = trail.get(rest.unwrap_or(start)..).unwrap_or_default();
    first.into_iter().chain(rest.iter().map(|trace| trace.step.clone())).collect()
}

/// `None` for an address that a later replay could not open.
fn open(url: &Url) -> Option<Step> {
    let is_page = matches!(url.scheme(), "http" | "https" | "file");
    (is_page && !url.as_str().contains(REDACTED)).then(|| Action::Open { url: url.clone() }.into())
}

fn is_opening(trace: &Trace) -> bool {
    matches!(trace.step.action, Action::Open { .. })
}

/// Whether this step goes to an address, or is the first on a page that a click led to.
fn starts_page(trail: &[Trace], at: usize) -> bool {
    let by_address = |trace: &Trace| trace.step.action.url().is_some();
    match &trail[..=at] {
        [.., before, this] => by_address(this) || (!by_address(before) && before.on != this.on),
        _ => true,
    }
}

/// Whether the step puts a value into a field.
pub(crate) fn is_entry(step: &Step) -> bool {
    matches!(step.action, Action::Fill { .. } | Action::Select { .. } | Action::Upload { .. })
}
