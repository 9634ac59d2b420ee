//! What marks a monkey.

use awgt_run::Ending;

use crate::support::{explore_by, table};

#[test]
fn every_row_is_as_likely_as_any_button_however_often_it_was_used() {
    let run = explore_by("random", 1, 400, |_| {
        format!("{}<button id=help>Help</button>", table(["Ash", "Elm", "Oak"], "View"))
    });
    for id in ["View-Ash", "View-Elm", "View-Oak", "help"] {
        assert!((75..125).contains(&run.seen(id).len()), "{id}: {}", run.seen(id).len());
    }
    assert_eq!(run.seen("/").len(), 4, "one load for every hundred decisions");
}

#[test]
fn no_baseline_goes_round_in_circles_on_an_app_with_nothing_to_use() {
    for strategy in ["random", "dfs", "curiosity"] {
        let run = explore_by(strategy, 1, 50, |_| "<h1>Closed</h1>".into());
        assert_eq!((run.ending, run.log.len()), (Ending::Exhausted, 1), "{strategy}");
    }
}
