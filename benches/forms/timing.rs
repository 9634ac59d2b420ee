//! The time from an open ten-field form to the verdict on it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use awgt_browser::{Browser, Rules};
use awgt_dom::{Action, Driver, Outline};
use awgt_forms::{Move, Plan, Submission, Values, Verdict, find_forms};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::generate::Form;
use crate::server::Server;

pub(crate) const RUNS: usize = 21;

/// The median. It includes the server's answer and the loading of the page that follows.
pub(crate) async fn ten_fields(browser: &Browser) -> Result<Duration> {
    let server = Server::start([Form::of_ten_fields()]).await?;
    let rules = Rules { allow_writes: true, ..Rules::new(server.origin.clone()) };
    let mut tab = browser.open_tab(rules).await?;
    let (mut values, mut rng) = (Values::new(BTreeMap::new()), StdRng::seed_from_u64(0));
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let opened = tab.perform(&[Action::Open { url: server.url(0)? }.into()]).await?;
        let start = Instant::now();
        let mut page = Outline::new(opened.snapshot);
        let form = find_forms(&page).pop().context("the ten-field form was not found")?;
        let plan = Plan { thorough: true, ..Plan::new(&form) };
        let (mut submission, mut seen) = (Submission::new(&page, &form, plan), None);
        let verdict = loop {
            match submission.next(seen.as_ref(), &page, &mut values, &mut rng) {
                Move::Do(steps) => {
                    let answer = seen.insert(tab.perform(&steps).await?);
                    page = Outline::new(Arc::clone(&answer.snapshot));
                }
                Move::Done(report) => break report.verdict,
            }
        };
        times.push(start.elapsed());
        ensure!(verdict == Verdict::Accepted, "the ten-field form came to {verdict:?}");
    }
    times.sort();
    Ok(times[RUNS / 2])
}
