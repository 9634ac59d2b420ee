//! A stack in terms of the original sources.

use std::collections::HashMap;

use awgt_coverage::SourceMap;
use awgt_dom::{Driver, StackFrame};
use url::Url;

/// Maps each frame whose script has a source map, and leaves the others.
pub(crate) async fn map_to_sources(driver: &mut dyn Driver, stack: &mut [StackFrame]) {
    let mut maps = HashMap::new();
    for frame in stack {
        let Ok(script) = Url::parse(&frame.file) else { continue };
        if !maps.contains_key(&script) {
            let map =
                driver.source_map(&script).await.and_then(|json| SourceMap::parse(&json).ok());
            maps.insert(script.clone(), map.map(|map| map.served_at(script.path())));
        }
        let map = maps.get(&script).and_then(Option::as_ref);
        let Some(place) = map.and_then(|map| map.original(frame.line, frame.column)) else {
            continue;
        };
        (frame.file, frame.line, frame.column) = (place.file, place.line, place.column);
    }
}
