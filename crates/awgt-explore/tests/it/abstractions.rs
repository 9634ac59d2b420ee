//! Strategies and abstractions in every combination.

use std::sync::mpsc;

use awgt_dom::Outline;
use awgt_explore::{Explorer, Options, UnknownStrategy, strategy_by_name, strategy_names};
use awgt_state::{Abstraction, StateId};

use crate::support::{run, shop, writing};

fn explorer() -> Explorer {
    Explorer::new(Options { max_actions: Some(40), ..writing() })
}

#[test]
fn any_strategy_gets_about_with_any_abstraction() {
    // `graph` needs a graph.
    for name in strategy_names().into_iter().filter(|name| *name != "graph") {
        for abstraction in awgt_state::names() {
            let strategy = match strategy_by_name(name) {
                Err(UnknownStrategy::NeedsModel) => continue,
                strategy => strategy.unwrap(),
            };
            let states = awgt_state::by_name(abstraction).unwrap();
            let run = run(explorer().strategy(strategy).abstraction(states), None, shop);
            assert!(run.summary.states > 1, "{name} with {abstraction}: {:?}", run.log);
        }
    }
}

/// Passes on each page's screenshot, or that it had none.
struct Watcher(mpsc::Sender<Option<Vec<u8>>>, bool);

impl Abstraction for Watcher {
    fn name(&self) -> &'static str {
        "watcher"
    }

    fn state_of(&mut self, _: &Outline) -> StateId {
        self.0.send(None).expect("a listening test");
        StateId(0)
    }

    fn needs_screenshot(&self) -> bool {
        self.1
    }

    fn state_of_pictured(&mut self, _: &Outline, jpeg: &[u8]) -> StateId {
        self.0.send(Some(jpeg.to_vec())).expect("a listening test");
        StateId(0)
    }
}

#[test]
fn only_an_abstraction_that_asks_is_given_screenshots() {
    for asks in [true, false] {
        let (sender, given) = mpsc::channel();
        run(explorer().abstraction(Box::new(Watcher(sender, asks))), None, shop);
        let given: Vec<_> = given.try_iter().collect();
        assert!(given.len() > 3 && given.iter().all(|jpeg| jpeg.is_some() == asks), "{given:?}");
    }
}
