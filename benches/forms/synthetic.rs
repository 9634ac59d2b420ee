//! Generated forms, scored by what the server received.

use anyhow::Result;
use awgt_browser::{Rules, Tab};
use awgt_forms::{FormSurvey, survey};
use parking_lot::Mutex;

use crate::generate::Form;
use crate::score::{Score, Tabs, failed_interactions, options};
use crate::server::{Served, Server};

pub(crate) async fn measure(
    tabs: &Tabs<'_>,
    title: &str,
    forms: Vec<Form>,
    verbose: bool,
) -> Result<Score> {
    let server = Server::start(forms).await?;
    let rules = Rules { allow_writes: true, ..Rules::new(server.origin.clone()) };
    let score = Mutex::new(Score::default());
    let work = async |tab: &mut Tab, index| {
        tab.set_hidden_fields(true);
        let surveys = survey(tab, &server.url(index)?, options(index, true)).await;
        let surveys = surveys.inspect_err(|error| eprintln!("{title} {index}: {error}"));
        let faults = add(&mut score.lock(), &server.forms[index], &surveys.unwrap_or_default());
        for fault in faults.iter().filter(|_| verbose) {
            eprintln!("{title} {index}: {fault}");
        }
        Ok(())
    };
    tabs.share(&rules, 0..server.forms.len(), work).await?;
    Ok(score.into_inner())
}

/// Adds a form to the score, and returns what fell short.
fn add(score: &mut Score, Served { form, ledger }: &Served, surveys: &[FormSurvey]) -> Vec<String> {
    let ledger = ledger.lock();
    let is_whole = ledger.accepted_parts.len() == form.parts.len();
    let states = surveys.iter().flat_map(|survey| &survey.states);
    let claimed = states.filter(|state| state.accepted == Some(true)).count();
    score.add_page(surveys, true);
    score.coverage.add(ledger.filled.len(), form.fields().count());
    score.accepted.count(ledger.accepted > 0);
    score.whole.count(is_whole);
    score.judged.count(claimed == ledger.accepted);

    let mut faults = failed_interactions(surveys);
    if !is_whole {
        let (count, last) = (ledger.submissions, ledger.last_refusal.join("; "));
        faults.push(format!(
            "{} of {count} submissions accepted; last refused: {last}",
            ledger.accepted
        ));
    }
    if claimed != ledger.accepted {
        faults.push(format!(
            "the filler counts {claimed} as accepted, the server {}",
            ledger.accepted
        ));
    }
    for part in &form.parts {
        let inputs = part.fields.iter().map(|field| &field.input);
        let missed = inputs.filter(|input| !ledger.filled.contains(input.name));
        let missed: Vec<_> = missed.map(|it| format!("{} ({})", it.name, it.control)).collect();
        if !missed.is_empty() {
            faults.push(format!("never sent, of {:?}: {}", part.shown, missed.join(", ")));
        }
    }
    if !faults.is_empty() {
        let reasons: Vec<_> = surveys.iter().filter_map(|survey| survey.reason.as_ref()).collect();
        let parts: Vec<_> = form.parts.iter().map(|part| part.shown).collect();
        faults.push(format!("{parts:?} in {:?}; the filler says {reasons:?}", form.style));
    }
    faults
}
