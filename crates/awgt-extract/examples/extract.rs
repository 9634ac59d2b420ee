//! Prints an app's raw graph as JSON: `cargo run -p awgt-extract --example extract -- FOLDER`.
#![expect(clippy::print_stdout, clippy::print_stderr, reason = "an example shows its result")]

use std::path::PathBuf;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("give the app's folder")?);
    let start = Instant::now();
    let graph = awgt_extract::extract(&folder).map_err(|error| error.to_string())?;
    eprintln!(
        "{} pages and {} edges in {:.0?}",
        graph.pages.len(),
        graph.edges.len(),
        start.elapsed()
    );
    println!("{}", graph.to_json());
    Ok(())
}
