//! The saved form of a graph.

use serde::{Deserialize, Serialize};

use crate::Graph;

/// The newest format that [`Graph::from_json`] reads, and the one that [`Graph::to_json`] writes.
///
/// A new field does not raise it, because readers skip the fields that they do not know. A new
/// value of `kind`, `mode` or `flavor` does, and so does a change in a field's meaning.
pub const FORMAT: u64 = 1;

/// Why a text is not a graph.
#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    /// It is not JSON, or a field is missing or of the wrong type.
    #[error("not a saved graph ({0}); save one with `awgt graph FOLDER --format json`")]
    Malformed(#[from] serde_json::Error),
    /// A later release wrote it.
    #[error(
        "the graph is in format {0}, and this release reads up to format {FORMAT}; update awgt"
    )]
    Newer(u64),
}

#[derive(Serialize)]
struct Document<'a> {
    format: u64,
    #[serde(flatten)]
    graph: &'a Graph,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Header {
    format: std::num::NonZeroU64,
}

impl Graph {
    /// Reads a graph that this or any earlier release saved.
    pub fn from_json(text: &str) -> Result<Self, JsonError> {
        let text = text.trim_start_matches('\u{feff}');
        // The number comes first, since nothing is known about the rest of a newer format.
        match serde_json::from_str::<Header>(text)?.format.get() {
            newer if newer > FORMAT => Err(JsonError::Newer(newer)),
            _ => Ok(serde_json::from_str(text)?),
        }
    }

    /// What [`Graph::to_json`] writes, for a serializer of the caller's own.
    pub fn document(&self) -> impl Serialize {
        Document { format: FORMAT, graph: self }
    }

    /// The graph as indented JSON, with a final line break.
    #[expect(clippy::missing_panics_doc, reason = "strings, numbers and lists always serialize")]
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.document()).expect("a graph is plain data") + "\n"
    }
}
