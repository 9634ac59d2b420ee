//! Refines a saved graph with a server that needs no key, and prints what changed.
//!
//! `cargo run -p awgt-refine --example refine -- GRAPH.json SOURCE MODEL URL ANSWER_TOKENS`

#![expect(clippy::print_stdout, reason = "an example shows its result")]

use std::error::Error;
use std::path::Path;

use awgt_graph::Graph;
use awgt_llm::{Client, Config};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [graph, source, model, url, answer_tokens] = arguments.as_slice() else {
        return Err("give GRAPH.json SOURCE MODEL URL ANSWER_TOKENS".into());
    };
    let graph = Graph::from_json(&fs_err::read_to_string(graph)?)?;
    let answer_tokens = answer_tokens.parse()?;
    let client = Client::new(Config { answer_tokens, ..Config::new(model, url.parse()?) })?;
    let refined = awgt_refine::refine(graph.clone(), Path::new(source), &client).await?;

    for (old, new) in graph.edges.iter().zip(&refined.graph.edges).filter(|(old, new)| old != new) {
        println!("{:?} became {:?}, if {:?}", old.selector, new.selector, new.condition);
    }
    println!("{:#?}\n{}", refined.outcome, client.usage());
    Ok(())
}
