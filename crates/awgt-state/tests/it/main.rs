//! Tests of awgt-state, through its public interface.

mod markup;
mod names;
mod pixels;
mod structure;

/// The states that a fresh abstraction gives these paths and pages, in order.
fn states(name: &str, visits: &[(&str, &str)]) -> Vec<u32> {
    let mut states = awgt_state::by_name(name).expect("a known name");
    let page = |path, html| awgt_testkit::outline(&format!("https://example.com{path}"), html);
    visits.iter().map(|(path, html)| states.state_of(&page(path, html)).0).collect()
}
