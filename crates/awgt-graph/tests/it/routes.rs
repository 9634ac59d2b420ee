use awgt_graph::{Flavor, Params, RoutePattern, RouteTable, UNKNOWN, resolve_relative};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(serde::Deserialize)]
struct Recorded {
    flavor: Flavor,
    patterns: Vec<String>,
    answers: Vec<(String, Option<(usize, Params)>)>,
}

#[test]
fn paths_resolve_as_in_the_real_routers() {
    let mut differences = Vec::new();
    for line in include_str!("../data/routers.jsonl").lines() {
        let Recorded { flavor, patterns, answers } = serde_json::from_str(line).unwrap();
        let table = RouteTable::new(flavor, &patterns);
        for (path, real) in answers {
            let ours = table.resolve(&path).map(|found| (found.index, found.params));
            if ours != real {
                differences.push(format!("{flavor:?} {patterns:?} {path}: {ours:?}, not {real:?}"));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn unknown_text_is_a_parameter_before_it_is_a_routes_own() {
    let patterns =
        ["/:rest(.*)*", "/pets/new", r"/pets/:id(\d+)", "/pets/:name", "/vet/list", "/vet/map"];
    let table = RouteTable::new(Flavor::V4, patterns);
    let all = |path: &str| -> Vec<_> {
        let found = table.resolve_all(&path.replace('_', &UNKNOWN.to_string()));
        found.iter().map(|found| patterns[found.index]).collect()
    };
    assert_eq!(all("/pets/_"), [r"/pets/:id(\d+)", "/pets/:name"]);
    assert_eq!(all("/pets/7"), [r"/pets/:id(\d+)"]);
    assert_eq!(all("/vet/_"), ["/vet/list", "/vet/map"]);
    assert_eq!(all("/vet/map_"), ["/vet/map"]);
    assert_eq!(all("/shop/_"), ["/:rest(.*)*"]);
    assert_eq!(table.resolve(&format!("/pets/{UNKNOWN}")).unwrap().index, 2);
}

#[test]
fn a_route_is_found_however_the_address_encodes_it() {
    let table = RouteTable::new(Flavor::V4, ["/café", "/th%C3%A9", "/a/b"]);
    let index = |path| table.resolve(path).map(|found| found.index);
    assert_eq!(
        ["/caf%C3%A9", "/thé", "/a%2Fb", "/%ff%"].map(index),
        [Some(0), Some(1), None, None]
    );
}

#[test]
fn a_pattern_is_filled_only_with_values_that_suit_it() {
    let values = |pairs: &[(&str, &str)]| -> Params {
        pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect()
    };
    for flavor in [Flavor::V3, Flavor::V4] {
        let pattern = RoutePattern::parse(r"/pets/:id(\d+)/:tab?/view", flavor).unwrap();
        assert_eq!(pattern.fill(&values(&[("id", "7")])).unwrap(), "/pets/7/view");
        let awkward = values(&[("id", "7"), ("tab", "a/b?%")]);
        assert_eq!(pattern.matches(&pattern.fill(&awkward).unwrap()), Some(awkward));
        assert_eq!(pattern.fill(&values(&[("id", "rex")])), None);
        assert_eq!(pattern.fill(&values(&[])), None);
        assert_eq!(RoutePattern::parse("/:a?", flavor).unwrap().fill(&values(&[])).unwrap(), "/");
    }
}

#[test]
fn a_pattern_that_the_router_refuses_says_why_and_matches_nothing() {
    for (pattern, why) in [("*", "start with"), ("/:a(x", "never closed"), ("/:a([)", "not valid")]
    {
        assert!(RoutePattern::parse(pattern, Flavor::V4).unwrap_err().to_string().contains(why));
        assert_eq!(RouteTable::new(Flavor::V4, [pattern, "/x"]).resolve("/x").unwrap().index, 1);
    }
}

#[test]
fn relative_targets_start_beside_the_current_page() {
    for (target, resolved) in [
        ("edit", "/pets/edit"),
        ("./edit?next=../x", "/pets/edit?next=../x"),
        ("../../../top", "/top"),
        ("?page=2", "/pets/7?page=2"),
        ("/vets", "/vets"),
    ] {
        assert_eq!(resolve_relative("/pets/7?tab=a/b", target), resolved);
    }
}

#[test]
fn each_of_thousands_of_routes_is_found() {
    let patterns: Vec<_> = (0..5000).map(|n| format!("/c/:cluster/kind{n}/:id")).collect();
    let table = RouteTable::new(Flavor::V4, &patterns);
    assert!((0..5000).all(|n| table.resolve(&format!("/c/x/kind{n}/7")).unwrap().index == n));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_index_hides_no_match(
        pattern in r"/([/:()*+?.\\aé]|:a|/:b){0,6}",
        path in "/[/aAé.%]{0,5}",
        flavor in prop_oneof![Just(Flavor::V3), Just(Flavor::V4)],
    ) {
        let alone = RoutePattern::parse(&pattern, flavor).ok().and_then(|it| it.matches(&path));
        let in_table = RouteTable::new(flavor, [&pattern]).resolve(&path);
        prop_assert_eq!(in_table.map(|found| found.params), alone);
    }
}
