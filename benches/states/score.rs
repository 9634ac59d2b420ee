//! Precision and recall over pairs of pages.

use std::fmt;

use crate::recording::Page;

/// Counts of pairs. "The same" is the positive class.
#[derive(Default)]
pub(crate) struct Score {
    labelled_same: u32,
    judged_same: u32,
    both: u32,
}

impl Score {
    pub(crate) fn of(pages: &[Page], states: &[impl PartialEq]) -> Self {
        let mut score = Self::default();
        for (a, b) in (0..pages.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (labelled, judged) = (pages[a].label == pages[b].label, states[a] == states[b]);
            score.labelled_same += u32::from(labelled);
            score.judged_same += u32::from(judged);
            score.both += u32::from(labelled && judged);
        }
        score
    }

    pub(crate) fn f1(&self) -> f64 {
        ratio(2 * self.both, self.labelled_same + self.judged_same)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let precision = ratio(self.both, self.judged_same);
        let recall = ratio(self.both, self.labelled_same);
        write!(f, "{:.3} ({precision:.2}/{recall:.2})", self.f1())
    }
}

fn ratio(part: u32, whole: u32) -> f64 {
    f64::from(part) / f64::from(whole.max(1))
}
