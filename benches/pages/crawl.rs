//! A sample of an app's pages that no abstraction had a say in.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use awgt_browser::{Browser, Rules, StorageState};
use awgt_dom::{
    Action, ControlKind, Driver, Event, Intent, Observation, Outline, Purpose, is_hash_route,
};
use awgt_replay::{Credentials, Session};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use url::Url;

use crate::recording::Recording;

/// Without some second visits, methods that need equal addresses could match no pair at all.
const SHARE_OF_REVISITS: f64 = 0.15;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Where to start
    url: Url,
    /// How many pages to record
    #[arg(long, value_name = "N", default_value_t = 100)]
    pages: usize,
    /// Seeds the choice of links
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Sign in with this name
    #[arg(long, value_name = "NAME", requires = "password_env")]
    user: Option<String>,
    /// The environment variable that holds the password
    #[arg(long, value_name = "VAR", requires = "user")]
    password_env: Option<String>,
    /// Start with the cookies and storage of this Playwright file
    #[arg(long, value_name = "FILE")]
    storage_state: Option<PathBuf>,
}

/// Again and again, takes one of the recorded pages at random and follows a new link of its.
pub(crate) async fn record(browser: &Browser, flags: Flags, out: &mut Recording) -> Result<()> {
    let password = |name| std::env::var(&name).with_context(|| format!("set {name}"));
    let password = flags.password_env.map(password).transpose()?;
    let account = flags.user.zip(password).map(|(user, password)| Credentials { user, password });
    let mut rules = Rules::new(flags.url.clone());
    rules.storage_state = flags.storage_state.as_deref().map(StorageState::read).transpose()?;
    // A local app's fonts and avatars may come from elsewhere, and would make runs differ.
    rules.offline = !Rules { offline: true, ..rules.clone() }.is_cut_off(&flags.url);
    let mut tab = browser.open_tab(rules).await?;
    let (_, mut seen) = Session::open(&mut tab, flags.url, account, false).await?;

    let mut rng = StdRng::seed_from_u64(flags.seed);
    let mut links = Links::default();
    loop {
        let page = Outline::new(seen.snapshot.clone());
        if tab.in_scope(&seen.snapshot.url) && !page.is_blank() && is_served(&seen) {
            out.add(&seen.snapshot, &tab.screenshot().await?)?;
            links.note(&page, &|url| tab.in_scope(url), &mut rng);
        }
        let Some(url) = links.draw(&mut rng).filter(|_| out.count() < flags.pages) else {
            return Ok(());
        };
        seen = tab.perform(&[Action::Open { url }.into()]).await?;
    }
}

#[derive(Default)]
struct Links {
    recorded: Vec<Url>,
    followed: HashSet<Url>,
    /// Each recorded page's links, shuffled.
    by_page: Vec<Vec<Url>>,
}

impl Links {
    fn note(&mut self, page: &Outline, in_scope: &dyn Fn(&Url) -> bool, rng: &mut StdRng) {
        let snapshot = page.snapshot();
        self.followed.insert(snapshot.url.clone());
        self.recorded.push(snapshot.url.clone());
        let shown = page.controls().iter().filter_map(|control| match &control.kind {
            ControlKind::Link(url) if control.intent != Intent::SignOut => Some(url.clone()),
            _ => None,
        });
        let hidden = snapshot.hidden_links.iter().filter_map(|link| snapshot.url.join(link).ok());
        let mut links: Vec<_> = shown
            .chain(hidden)
            .filter(|url| in_scope(url) && Intent::of_url(url) == Intent::Look)
            .filter(|url| url.fragment().is_none() || is_hash_route(url))
            .collect();
        links.shuffle(rng);
        self.by_page.push(links);
    }

    fn draw(&mut self, rng: &mut StdRng) -> Option<Url> {
        if rng.random_bool(SHARE_OF_REVISITS) {
            return self.recorded.choose(rng).cloned();
        }
        while !self.by_page.is_empty() {
            let page = rng.random_range(..self.by_page.len());
            match self.by_page[page].pop() {
                Some(url) if self.followed.insert(url.clone()) => return Some(url),
                Some(_) => {}
                None => drop(self.by_page.swap_remove(page)),
            }
        }
        None
    }
}

fn is_served(seen: &Observation) -> bool {
    seen.events.iter().all(|event| match event {
        Event::Response(answer) => answer.request.purpose != Purpose::Page || answer.status < 400,
        Event::Download { .. } => false,
        _ => true,
    })
}
