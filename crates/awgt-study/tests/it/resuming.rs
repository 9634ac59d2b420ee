//! Taking up a study again, under the same plan or another.

use awgt_study::{CellStatus, Redo, Study, StudyError};

use crate::support::{Lab, plan_with};

const REPLACE: Redo = Redo { changed: true, spoiled: false };

fn lab_that_is_interrupted_at(seed: u64) -> Lab {
    let mut lab = Lab::new();
    lab.hook = Box::new(move |job, stop| {
        if job.seed == seed {
            stop.cancel();
        }
        Ok(())
    });
    lab
}

#[tokio::test]
async fn an_interrupted_study_reports_what_it_has_and_goes_on_to_the_same_end() {
    let plan = plan_with("seeds = 3\nmax-actions = 10");
    let mut lab = lab_that_is_interrupted_at(2);
    let partial = lab.study(&plan).await;
    assert_eq!((partial.count(CellStatus::Done), partial.count(CellStatus::Pending)), (2, 4));
    assert!(lab.read("out/report.html").contains("not finished"));

    lab.hook = Box::new(|_, _| Ok(()));
    let resumed = lab.study(&plan).await;
    assert_eq!(lab.runs(), ["narrow 2", "wide 2", "wide 3", "narrow 3"]);
    assert_eq!(resumed.apps, Lab::new().study(&plan).await.apps);
}

#[tokio::test]
async fn more_seeds_run_only_the_new_cells_and_fewer_leave_the_rest_out() {
    let lab = Lab::new();
    lab.study(&plan_with("seeds = 1\ntime = 60")).await;
    lab.study(&plan_with("# A comment.\ntime = '1m'\nseeds = 2")).await;
    assert_eq!(lab.runs(), ["narrow 2", "wide 2"]);

    assert_eq!(lab.study(&plan_with("seeds = [2]\ntime = 60")).await.cells.len(), 2);
    assert!(lab.runs().is_empty());
}

#[tokio::test]
async fn changed_settings_are_refused_until_their_cells_are_replaced() {
    let mut lab = Lab::new();
    lab.study(&plan_with("seeds = 2\ntime = 5")).await;
    let changed = plan_with("seeds = 2\ntime = 6") + "user = 'ann'";

    let error = lab.try_study(&changed, Redo::default()).await.unwrap_err().to_string();
    assert!(error.starts_with("the plan has changed in `time`, `user` since 4 of"), "{error}");
    assert!(lab.runs().is_empty());

    lab.hook = lab_that_is_interrupted_at(2).hook;
    let results = lab.try_study(&changed, REPLACE).await.unwrap();
    assert_eq!(results.count(CellStatus::Done), 2, "no old cell may be counted");
}

#[tokio::test]
async fn a_renewed_token_is_no_change() {
    let (lab, plan) = (Lab::new(), plan_with("seeds = 1\ntime = 5"));
    lab.study(&format!("{plan}header = 'Authorization: first'")).await;
    lab.study(&format!("{plan}header = 'Authorization: second'")).await;
    assert!(lab.runs().is_empty());
}

#[tokio::test]
async fn a_run_that_fails_or_panics_spoils_its_cell_until_it_is_retried() {
    let (mut lab, plan) = (Lab::new(), plan_with("seeds = 2\ntime = 5"));
    lab.hook = Box::new(|job, _| match (job.strategy.as_str(), job.seed) {
        ("wide", 1) => Err("sign-in failed".into()),
        ("narrow", 2) => panic!("a bug in a strategy"),
        _ => Ok(()),
    });
    let results = lab.study(&plan).await;
    let reasons: Vec<_> = results.cells.iter().map(|cell| cell.reason.as_deref()).collect();
    assert_eq!(reasons, [Some("sign-in failed"), None, None, Some("the run panicked")]);
    assert_eq!(results.apps[0].measures[0].arms[0].values, [5.0]);
    assert_eq!(results.apps[0].measures[0].comparisons, []);
    assert!(lab.read("out/report.html").contains("sign-in failed"));

    lab.hook = Box::new(|_, _| Ok(()));
    assert_eq!(lab.study(&plan).await.count(CellStatus::Spoiled), 2);
    let results = lab.try_study(&plan, Redo { spoiled: true, changed: false }).await.unwrap();
    assert_eq!(lab.runs(), ["wide 1", "narrow 2"]);
    assert_eq!(results.count(CellStatus::Done), 4);
}

#[tokio::test]
async fn a_folder_that_is_foreign_in_use_or_damaged_is_refused() {
    let (lab, text) = (Lab::new(), plan_with("seeds = 1\ntime = 5"));
    let plan = lab.plan(&text).unwrap();
    let open = |name| Study::open(&plan, &lab.path(name), REPLACE);
    lab.study(&text).await;

    assert!(matches!(open(""), Err(StudyError::Occupied(_))));
    std::fs::write(lab.path("out/cells/shop/wide.usual.1/cell.json"), "{").unwrap();
    assert!(matches!(open("out"), Err(StudyError::Damaged { .. })));
    let _running = open("other").unwrap();
    assert!(matches!(open("other"), Err(StudyError::InUse(_))));
}
