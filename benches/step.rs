//! The time of one of awgt's steps, beside the least that a browser needs for one.
//!
//! Both sides click the same button again and again, in turns. The floor is a click, one frame and a
//! walk of the DOM that reads each element's box and style and returns a number. awgt's step is its
//! whole loop, from one decision to the next: locate, aim, click, settle, snapshot, analyse, judge
//! and journal.

#![expect(clippy::print_stdout, reason = "the table is the result")]

use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use awgt_browser::{Browser, Launch, Rules, find_browser};
use awgt_explore::{Decision, Explorer, Options, Strategy, Turn};
use awgt_replay::Session;
use awgt_run::{Recorder, Settings};
use axum::Router;
use axum::extract::Path;
use axum::response::Html;
use axum::routing::get;
use chromiumoxide::cdp::browser_protocol::input::{
    DispatchMouseEventParams, DispatchMouseEventType, MouseButton,
};
use chromiumoxide::handler::viewport::Viewport;
use chromiumoxide::{BrowserConfig, Page};
use futures::StreamExt;
use url::Url;

/// Each row of the page is ten elements.
const ROWS: [usize; 3] = [20, 200, 2000];
const TURNS: usize = 3;
const STEPS_IN_A_TURN: usize = 30;
const BUTTON: (f64, f64) = (30.0, 20.0);

const FRAME_AND_WALK: &str = "new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(() => {
  let shown = 0;
  for (const element of document.querySelectorAll('*')) {
    const style = getComputedStyle(element);
    if (style.display !== 'none' && style.visibility === 'visible' && element.getBoundingClientRect().width) shown++;
  }
  return shown;
})";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let site_url = Url::parse(&format!("http://{}/", listener.local_addr()?))?;
    let site = Router::new().route("/{rows}", get(async |Path(rows)| Html(table(rows))));
    tokio::spawn(axum::serve(listener, site).into_future());

    let profile = tempfile::tempdir()?;
    let config = BrowserConfig::builder()
        .chrome_executable(find_browser()?)
        .user_data_dir(profile.path())
        .viewport(Viewport { width: 1280, height: 800, ..Viewport::default() })
        // It opens nothing but this file's own page, and must start as root too.
        .no_sandbox();
    let (mut bare, mut handler) =
        chromiumoxide::Browser::launch(config.build().map_err(|error| anyhow!(error))?).await?;
    tokio::spawn(async move { while handler.next().await.is_some() {} });
    let browser = Browser::launch(Launch::default()).await?;

    println!("| Elements | Floor, ms | awgt's step, ms | Ratio |\n|---:|---:|---:|---:|");
    for rows in ROWS {
        let url = site_url.join(&rows.to_string())?;
        let page = bare.new_page(url.as_str()).await?;
        let (mut floor, mut step) = (Vec::new(), Vec::new());
        for _ in 0..TURNS {
            for _ in 0..STEPS_IN_A_TURN {
                floor.push(bare_step(&page).await?);
            }
            step.extend(awgt_steps(&browser, &url).await?);
        }
        page.close().await?;
        let (floor, step) = (median_ms(floor)?, median_ms(step)?);
        println!("| {} | {floor:.1} | {step:.1} | {:.2} |", rows * 10, step / floor);
    }
    browser.close().await;
    bare.close().await?;
    Ok(())
}

fn table(rows: usize) -> String {
    let row = |row| {
        format!(
            "<tr class=row><td><a href=/items/{row}>Item {row}</a><td><span class=tag>In stock</span>\
             <td>{row}.50<td><button class=btn><i class=icon></i>Edit</button><td>2024-05-06"
        )
    };
    format!(
        "<!doctype html><title>Stock</title>\
         <button style='width:90px;height:30px' onclick='count.value++'>Count</button>\
         <output id=count style='position:absolute'>0</output><table>{}</table>",
        (0..rows).map(row).collect::<String>()
    )
}

async fn bare_step(page: &Page) -> Result<Duration> {
    let began = Instant::now();
    for kind in [DispatchMouseEventType::MousePressed, DispatchMouseEventType::MouseReleased] {
        page.execute(DispatchMouseEventParams {
            button: Some(MouseButton::Left),
            click_count: Some(1),
            ..DispatchMouseEventParams::new(kind, BUTTON.0, BUTTON.1)
        })
        .await?;
    }
    page.evaluate_expression(FRAME_AND_WALK).await?;
    Ok(began.elapsed())
}

async fn awgt_steps(browser: &Browser, url: &Url) -> Result<Vec<Duration>> {
    let mut tab = browser.open_tab(Rules::new(url.clone())).await?;
    let (session, first) = Session::open(&mut tab, url.clone(), None, false).await?;
    let folder = tempfile::tempdir()?;
    let mut recorder = Recorder::create(folder.path().join("run"), Settings::new(url.clone()))?;
    let (clock, decisions) = mpsc::channel();
    let options = Options { max_actions: Some(STEPS_IN_A_TURN as u64 + 2), ..Options::default() };
    let explorer = Explorer::new(options).strategy(Box::new(ClickCount(clock)));
    explorer.run(&mut tab, session, first, &mut recorder).await?;
    let decisions: Vec<_> = decisions.try_iter().collect();
    Ok(decisions.windows(2).map(|pair| pair[1] - pair[0]).collect())
}

/// Clicks the page's "Count" button, and tells when it decides to.
struct ClickCount(mpsc::Sender<Instant>);

impl Strategy for ClickCount {
    fn name(&self) -> &'static str {
        "bench"
    }

    fn next(&mut self, Turn { page, last, .. }: Turn<'_>) -> Decision {
        let is_count = |node| page.outline().name(node) == "Count";
        match page.choices().iter().find(|choice| choice.node.is_some_and(is_count)) {
            Some(button) if !last.missed && self.0.send(Instant::now()).is_ok() => {
                Decision::Take(button.clone())
            }
            _ => Decision::Finish,
        }
    }
}

fn median_ms(mut times: Vec<Duration>) -> Result<f64> {
    times.sort();
    Ok(times.get(times.len() / 2).context("no step was taken")?.as_secs_f64() * 1000.0)
}
