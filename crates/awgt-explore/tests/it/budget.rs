//! Seeds, limits and the choice of a strategy.

use awgt_explore::{Explorer, Options, strategy_by_name};
use awgt_run::Ending;
use proptest::prelude::*;

use crate::support::{Run, explore, explore_by, links, run, shop, writing};

fn explore_shop(strategy: &str, seed: u64, actions: u64) -> Run {
    explore_by(strategy, seed, actions, shop)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_same_seed_gives_the_same_steps(seed: u64, strategy in "frontier|random|dfs|curiosity") {
        let steps = || explore_shop(&strategy, seed, 20).steps;
        prop_assert_eq!(steps(), steps());
    }
}

#[test]
fn the_action_limit_holds_even_within_a_form() {
    for limit in 1..=12 {
        let run = explore_shop("frontier", 0, limit);
        assert_eq!((run.ending, run.summary.actions), (Ending::ActionLimit, limit));
    }
}

#[test]
fn a_random_walk_goes_by_its_seed_until_the_limit() {
    let [one, other] = [1, 2].map(|seed| explore_shop("random", seed, 30));
    assert_eq!(one.ending, Ending::ActionLimit);
    assert_ne!(one.steps, other.steps);
}

#[test]
fn a_cancelled_run_takes_no_step() {
    let options = writing();
    options.stop.cancel();
    let run = explore(options, shop);
    assert_eq!(run.ending, Ending::Interrupted);
    assert_eq!(run.log, ["/"]);
}

#[test]
fn an_unknown_strategy_is_answered_with_the_known_ones() {
    let error = strategy_by_name("greedy").err().unwrap().to_string();
    assert!(error.contains("choose from frontier, random, graph, dfs, curiosity"), "{error}");
}

#[test]
fn each_baseline_gets_about_with_each_abstraction() {
    for abstraction in awgt_state::names() {
        for strategy in ["random", "dfs", "curiosity"] {
            let explorer = Explorer::new(Options { max_actions: Some(12), ..writing() })
                .strategy(strategy_by_name(strategy).unwrap())
                .abstraction(awgt_state::by_name(abstraction).unwrap());
            let run = run(explorer, None, |_| links(&["north", "south", "east"]));
            assert_eq!(run.ending, Ending::ActionLimit, "{strategy} with {abstraction}");
            assert!(run.summary.pages.len() > 1, "{strategy} with {abstraction}");
        }
    }
}
