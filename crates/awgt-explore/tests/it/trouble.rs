//! How a run goes on, or ends, when its app, its browser or its session goes away.

use std::num::NonZeroUsize;
use std::sync::Arc;

use awgt_dom::DriverError;
use awgt_explore::{Decision, Explorer, Options, Strategy, Turn};
use awgt_run::Ending;
use awgt_testkit::SimulatedApp;

use crate::support::{
    alice, behind_sign_in, explore, explore_as_alice, links, reading, try_run, writing,
};

#[test]
fn a_root_that_leads_to_a_home_that_is_gone_is_not_opened_for_ever() {
    let run = explore(writing(), |turn| {
        if turn.clicked("delete") {
            turn.data.insert("gone".into(), String::new());
            turn.go("/");
        } else if turn.url.path() == "/" {
            turn.go("/board");
        } else if turn.data.contains_key("gone") {
            turn.status = 404;
            return "<h1>Not found</h1>".into();
        }
        "<h1>Board</h1><button id=delete>Delete</button>".into()
    });
    assert!(!run.seen("delete").is_empty());
    assert_eq!(run.ending, Ending::Exhausted);
}

#[test]
fn an_outage_during_a_check_of_the_session_is_outlived() {
    let faults: [fn() -> DriverError; 2] = [
        || DriverError::Restarted,
        || DriverError::Unreachable { url: SimulatedApp::url("/").into(), reason: "down".into() },
    ];
    for fault in faults {
        let run = explore_as_alice(move |turn| {
            if turn.clicked("door") {
                turn.fetch("GET", "/api/door", 401);
                turn.data.insert("away".into(), String::new());
            } else if turn.data.remove("away").is_some() {
                turn.fault = Some(fault());
            }
            "<h1>Home</h1><button id=door>Door</button><button id=details>Details</button>".into()
        });
        assert!(run.first("door") < run.first("details"));
    }
}

#[test]
fn a_flaky_failure_stays_flaky_if_its_second_replay_is_cut_off() {
    let options = reading();
    let stop = options.stop.clone();
    let run = explore(options, move |turn| {
        let is_first_time = turn.data.insert(turn.target.clone(), String::new()).is_none();
        if is_first_time && (turn.clicked("first") || turn.clicked("second")) {
            turn.throw("TypeError: now and then");
        }
        if turn.clicked("second") {
            stop.cancel();
        }
        "<button id=first>First</button><button id=second>Second</button>".into()
    });
    assert_eq!(run.ending, Ending::Interrupted);
    assert_eq!((run.summary.failures.len(), run.summary.flaky.len()), (0, 1));
}

/// Leaves its paths to a fork, and opens the home page once that has stopped.
struct Relay {
    paths: Vec<&'static str>,
    members: Arc<()>,
}

impl Strategy for Relay {
    fn name(&self) -> &'static str {
        "relay"
    }

    fn next(&mut self, turn: Turn<'_>) -> Decision {
        match self.paths.pop() {
            Some(path) => Decision::Open(SimulatedApp::url(path)),
            None if Arc::strong_count(&self.members) == 1 => Decision::Open(turn.home.clone()),
            None => Decision::Finish,
        }
    }

    fn fork(&mut self) -> Option<Box<dyn Strategy>> {
        let paths = std::mem::take(&mut self.paths);
        Some(Box::new(Self { paths, members: Arc::clone(&self.members) }))
    }
}

#[test]
fn a_worker_at_rest_learns_that_another_was_locked_out() {
    // The first worker is asleep at every other turn of the second.
    for paths in [vec!["/", "/lock"], vec!["/", "/lock", "/"]] {
        let workers = NonZeroUsize::new(2).expect("more than none");
        let explorer = Explorer::new(Options { workers, ..writing() })
            .strategy(Box::new(Relay { paths, members: Arc::default() }));
        let app = behind_sign_in(|turn| {
            if turn.url.path() == "/lock" {
                turn.data.insert("locked".into(), String::new());
            }
            links(&["lock"])
        });
        let ending = try_run(explorer, Some(alice()), app).ending;
        assert!(matches!(&ending, Ending::Error(cause) if cause.contains("alice")), "{ending:?}");
    }
}
