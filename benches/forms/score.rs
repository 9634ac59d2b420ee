//! The measures, and running many forms in a few tabs.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use anyhow::Result;
use awgt_browser::{Browser, Rules, Tab};
use awgt_forms::{FormSurvey, SurveyOptions};
use futures::future::try_join_all;
use parking_lot::Mutex;

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Share {
    part: f64,
    whole: f64,
}

impl Share {
    #[expect(clippy::cast_precision_loss, reason = "counts are far below 2^52")]
    pub(crate) fn add(&mut self, part: usize, whole: usize) {
        self.part += part as f64;
        self.whole += whole as f64;
    }

    pub(crate) fn count(&mut self, holds: bool) {
        self.add(holds.into(), 1);
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.part / self.whole;
        f.pad(&if percent.is_nan() { "-".to_owned() } else { format!("{percent:.1}%") })
    }
}

/// One row of the table.
#[derive(Debug, Default)]
pub(crate) struct Score {
    pub forms: usize,
    pub micro: Share,
    pub macro_average: Share,
    pub coverage: Share,
    pub accepted: Share,
    /// Whether each sub-form was in an accepted submission.
    pub whole: Share,
    /// Whether the filler and the server count the same number of accepted submissions.
    pub judged: Share,
    pub field_accuracy: Share,
    pub kind_accuracy: Share,
}

impl Score {
    /// Counts one page's interactions. With something to fill, making none is one that failed.
    pub(crate) fn add_page(&mut self, surveys: &[FormSurvey], is_fillable: bool) {
        let mut own = Share::default();
        for FormSurvey { interactions, .. } in surveys {
            own.part += f64::from(interactions.succeeded);
            own.whole += f64::from(interactions.tried);
        }
        own.whole = own.whole.max(is_fillable.into());
        self.forms += 1;
        self.micro.part += own.part;
        self.micro.whole += own.whole;
        if own.whole > 0.0 {
            self.macro_average.part += own.part / own.whole;
            self.macro_average.whole += 1.0;
        }
    }
}

/// A line for each form where an interaction failed.
pub(crate) fn failed_interactions(surveys: &[FormSurvey]) -> Vec<String> {
    let counts = surveys.iter().map(|survey| &survey.interactions);
    let failing = counts.filter(|it| it.succeeded < it.tried);
    failing.map(|it| format!("{} of {} interactions succeeded", it.succeeded, it.tried)).collect()
}

/// A browser, and how many of its tabs work at once.
pub(crate) struct Tabs<'a> {
    pub browser: &'a Browser,
    pub count: usize,
}

impl Tabs<'_> {
    /// Does the work once for each index, in whichever tab is free.
    pub(crate) async fn share(
        &self,
        rules: &Rules,
        indices: Range<usize>,
        work: impl AsyncFn(&mut Tab, usize) -> Result<()>,
    ) -> Result<()> {
        let indices = Mutex::new(indices);
        let next = || indices.lock().next();
        let worker = async |_| {
            let mut tab = self.browser.open_tab(rules.clone()).await?;
            while let Some(index) = next() {
                work(&mut tab, index).await?;
            }
            anyhow::Ok(())
        };
        try_join_all((0..self.count).map(worker)).await.map(drop)
    }
}

/// What `awgt forms --seed INDEX` would use. Nothing is remembered from one form to the next.
pub(crate) fn options(index: usize, submit: bool) -> SurveyOptions {
    SurveyOptions { submit, seed: index as u64, ..SurveyOptions::default() }
}
