//! One run on the Vue test app, signed in as the administrator and with writes allowed.

use std::time::Duration;

use anyhow::Result;
use awgt_browser::{Browser, Rules};
use awgt_dom::Driver;
use awgt_explore::{Explorer, Options};
use awgt_graph::Graph;
use awgt_replay::{Credentials, Session};
use awgt_run::{Recorder, Run, Settings};
use awgt_testkit::{VueAccount, vue_app_source};
use url::Url;

pub(crate) fn graph() -> Result<Graph> {
    let graph = awgt_extract::extract(&vue_app_source())?;
    Ok(awgt_normalize::normalize(graph, awgt_normalize::Options::default()))
}

pub(crate) fn options(seed: u64, actions: u32) -> Options {
    Options {
        seed,
        repeatable: true,
        time: Duration::MAX,
        allow_writes: true,
        max_actions: Some(actions.into()),
        ..Options::default()
    }
}

pub(crate) async fn explore(
    browser: &Browser,
    url: Url,
    explorer: Explorer,
    with_coverage: bool,
) -> Result<Run> {
    let VueAccount { user, password } = VueAccount::ADMIN;
    let credentials = Credentials { user: user.to_owned(), password: password.to_owned() };
    let mut tab = browser.open_tab(Rules { allow_writes: true, ..Rules::new(url.clone()) }).await?;
    if with_coverage {
        tab.start_coverage();
    }
    let (session, first) = Session::open(&mut tab, url.clone(), Some(credentials), false).await?;
    let folder = tempfile::tempdir()?;
    let mut recorder = Recorder::create(folder.path(), Settings::new(url))?;
    let ending = explorer.run(&mut tab, session, first, &mut recorder).await?;
    recorder.finish(ending)?;
    Ok(Run::open(folder.path())?)
}
