//! What stage II did, for the user.

use std::fmt;

use awgt_graph::Source;
use serde::Serialize;

use crate::element::Element;

/// Counts of edges. It displays as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// Edges that have an element, which are all that a model could improve.
    pub asked: usize,
    /// Edges with a new selector or condition.
    pub changed: usize,
    /// Edges that stay as they were for want of a valid answer.
    pub fell_back: usize,
    /// The elements of the edges that fell back.
    pub fallbacks: Vec<Fallback>,
}

/// An element that got no valid answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fallback {
    /// Where the element is.
    pub source: Source,
    /// Why. It may quote the model or the source.
    pub reason: String,
}

impl Outcome {
    pub(crate) fn fall_back(&mut self, element: &Element, reason: String) {
        self.fell_back += element.edges.len();
        self.fallbacks.push(Fallback { source: element.source.clone(), reason });
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { asked, changed, fell_back, fallbacks } = self;
        let plural = if *asked == 1 { "" } else { "s" };
        write!(f, "the model changed {changed} of {asked} edge{plural}; {fell_back} fell back")?;
        match fallbacks.first() {
            Some(Fallback { source, reason }) => write!(f, " (the first at {source}: {reason})"),
            None => Ok(()),
        }
    }
}
