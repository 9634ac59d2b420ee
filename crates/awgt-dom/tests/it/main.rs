//! Tests of awgt-dom, through its public interface.

mod addresses;
mod controls;
mod distance;
mod identity;
mod intent;
mod locators;
mod properties;
mod selectors;
mod structure;

use awgt_dom::{Control, Outline};

fn page(html: &str) -> Outline {
    awgt_testkit::outline("https://example.com/app", html)
}

/// The first control with this name.
fn named<'a>(page: &'a Outline, name: &str) -> &'a Control {
    let found = page.controls().iter().find(|control| control.name == name);
    found.unwrap_or_else(|| panic!("no control {name:?} in {:#?}", page.controls()))
}

/// The template once for each name, with `NAME` replaced.
fn each(names: &[&str], template: &str) -> String {
    names.iter().map(|name| template.replace("NAME", name)).collect()
}

const PEOPLE: [&str; 8] = ["Alice", "Bob", "Carol", "Dan", "Eve", "Fay", "Gus", "Hal"];
