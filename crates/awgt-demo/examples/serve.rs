//! Serves the demo until Ctrl-C: `cargo run -p awgt-demo --example serve [-- --healthy]`.

use std::error::Error;

use awgt_demo::{Demo, PASSWORD, USER};

#[tokio::main]
#[expect(clippy::print_stdout, reason = "the address is what this program is run for")]
async fn main() -> Result<(), Box<dyn Error>> {
    let demo = match std::env::args().nth(1).as_deref() {
        None => Demo::start().await?,
        Some("--healthy") => Demo::start_healthy().await?,
        Some(_) => return Err("the only option is --healthy".into()),
    };
    println!("{}\nSign in as {USER} with the password {PASSWORD}", demo.url());
    Ok(tokio::signal::ctrl_c().await?)
}
