//! Tests of awgt-forms, through its public interface.

mod classifying;
mod finding;
mod learning;
mod sign_in;
mod values;

use awgt_dom::Outline;
use rand::SeedableRng;
use rand::rngs::StdRng;

fn page(html: &str) -> Outline {
    awgt_testkit::outline("https://example.com/app", html)
}

fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}
