//! Source maps as bundlers write them.

use awgt_coverage::{Place, SourceMap};

fn file_of(root: &str, source: &str) -> Option<String> {
    let json = format!(
        r#"{{"version":3,"sourceRoot":{root:?},"sources":[{source:?}],"names":[],"mappings":"AAAA"}}"#
    );
    Some(SourceMap::parse(&json).ok()?.original(1, 1)?.file)
}

#[test]
fn a_place_maps_through_the_segment_that_covers_it() {
    let json = r#"{"version":3,"sources":["a.ts"],"names":["total"],"mappings":";EAAA,QAIEA,K"}"#;
    let map = SourceMap::parse(json).unwrap();
    let total = Place { file: "a.ts".into(), line: 5, column: 3, name: Some("total".into()) };

    assert_eq!(map.original(2, 10).map(|place| place.line), Some(1));
    assert_eq!(map.original(2, 11), Some(total.clone()));
    assert_eq!(map.original(2, 15), Some(total));
    for (line, column) in [(0, 0), (1, 5), (2, 2), (2, 16), (9, 1)] {
        assert_eq!(map.original(line, column), None, "{line}:{column}");
    }
}

#[test]
fn paths_lose_what_the_bundler_added() {
    for (root, source, tidy) in [
        ("", "webpack://shop/./src/App.vue?4f2a", "src/App.vue"),
        ("", "webpack:///./src/a.js", "src/a.js"),
        ("", "webpack://@acme/shop/./src/a.js", "src/a.js"),
        ("", "webpack-internal:///(app-pages-browser)/./app/page.tsx", "app/page.tsx"),
        ("", "turbopack:///[project]/app/(shop)/page.tsx", "app/(shop)/page.tsx"),
        ("", "../../src/lib/../main.ts", "src/main.ts"),
        ("", "file:///home/ada/shop/a.ts", "/home/ada/shop/a.ts"),
        ("", r"src\cart.ts", "src/cart.ts"),
        ("app/", "cart.ts", "app/cart.ts"),
    ] {
        assert_eq!(file_of(root, source).as_deref(), Some(tidy));
    }
}

#[test]
fn an_indexed_map_with_a_guard_line_and_a_bom_is_read() {
    let json = "\u{feff})]}'\r\n".to_owned()
        + r#"{"version":3,"sections":[{"offset":{"line":3,"column":0},
              "map":{"version":3,"sources":["b.ts"],"names":[],"mappings":"AACA"}}]}"#;
    let place = SourceMap::parse(&json).unwrap().original(4, 1).unwrap();
    assert_eq!((place.file.as_str(), place.line), ("b.ts", 2));
}

#[test]
fn what_is_no_map_is_an_error() {
    for text in ["", "<!doctype html>", r#"{"version":3,"sources":[],"mappings":"AAAA"}"#] {
        assert!(SourceMap::parse(text).is_err(), "{text}");
    }
}
