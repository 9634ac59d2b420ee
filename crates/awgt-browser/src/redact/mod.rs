//! Replaces secrets in everything that leaves the driver, and puts them back in what comes in.

mod learn;

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use awgt_dom::{Action, Event, REDACTED, Request, ScriptError, Snapshot, Step, Traits};
use regex::{Captures, Regex};
use rustc_hash::FxHashSet;
use url::Url;

pub(crate) use self::learn::names_secret;

/// Compiles a regular expression that is written in this crate.
pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a constant that the tests compile")
}

const SMALLEST_SEARCHER: usize = 128;

#[derive(Default)]
pub(crate) struct Redactor {
    /// Each spelling has a placeholder of its own, so that it can be put back as it was.
    secrets: Vec<String>,
    known: FxHashSet<String>,
    /// Each finds a run of the secrets, from the given index on. A cookie may rotate with every
    /// answer, so new secrets get a searcher of their own, and searchers of a size are merged.
    searchers: Vec<(usize, AhoCorasick)>,
}

impl Redactor {
    fn index_new_secrets(&mut self) {
        let mut start =
            self.searchers.last().map_or(0, |(start, searcher)| start + searcher.patterns_len());
        if start == self.secrets.len() {
            return;
        }
        let is_small = |start: usize, (_, searcher): &(usize, AhoCorasick)| {
            searcher.patterns_len() <= (self.secrets.len() - start).max(SMALLEST_SEARCHER)
        };
        while let Some((earlier, _)) = self.searchers.pop_if(|last| is_small(start, last)) {
            start = earlier;
        }
        let searcher = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(&self.secrets[start..]);
        self.searchers.extend(searcher.ok().map(|searcher| (start, searcher)));
    }

    fn holds_secret(&mut self, text: &str) -> bool {
        self.index_new_secrets();
        self.searchers.iter().any(|(_, searcher)| searcher.is_match(text))
    }

    /// The text with its secrets replaced, if it holds any that are known.
    fn replaced(&mut self, text: &str) -> Option<String> {
        self.holds_secret(text).then(|| {
            self.searchers.iter().fold(text.to_owned(), |text, (start, searcher)| {
                let mut clean = String::new();
                searcher.replace_all_with(&text, &mut clean, |found, _, clean| {
                    clean.extend([
                        REDACTED,
                        &(start + found.pattern().as_usize()).to_string(),
                        "_",
                    ]);
                    true
                });
                clean
            })
        })
    }

    pub(crate) fn text(&mut self, text: &mut String) {
        self.learn_from_look(text);
        if let Some(clean) = self.replaced(text) {
            *text = clean;
        }
    }

    pub(crate) fn url(&mut self, url: &mut Url) {
        if !url.username().is_empty() || url.password().is_some() {
            let _ = (url.set_username(""), url.set_password(None));
        }
        self.learn_from_look(url.as_str());
        // From the path on: a placeholder in the host or port would make no address.
        let (origin, rest) = url.as_str().split_at(url[..url::Position::BeforePath].len());
        if let Some(Ok(clean)) =
            self.replaced(rest).map(|rest| Url::parse(&format!("{origin}{rest}")))
        {
            *url = clean;
        }
    }

    /// `source` is the JSON that the snapshot was read from. One search of it is far quicker than one
    /// of each string, and most pages hold no secret.
    pub(crate) fn snapshot(&mut self, snapshot: &mut Snapshot, source: &str) {
        self.url(&mut snapshot.url);
        self.learn_from_look(source);
        self.learn_from_fields(snapshot);
        if !self.holds_secret(source) {
            return;
        }
        self.text(&mut snapshot.title);
        for link in &mut snapshot.hidden_links {
            self.replace_in(link);
        }
        for node in &mut snapshot.nodes {
            node.traits.set(Traits::REDACTED, self.replace_in(&mut node.text));
            self.replace_in(&mut node.label);
            for (_, value) in &mut node.attributes {
                self.replace_in(value);
            }
        }
    }

    fn replace_in(&mut self, text: &mut compact_str::CompactString) -> bool {
        self.replaced(text).map(|clean| *text = clean.into()).is_some()
    }

    pub(crate) fn event(&mut self, event: &mut Event) {
        match event {
            Event::Exception(error) | Event::Rejection(error) | Event::ConsoleError(error) => {
                let ScriptError { message, stack } = error;
                self.text(message);
                for frame in stack {
                    self.text(&mut frame.file);
                }
            }
            Event::Response(response) => {
                self.url(&mut response.request.url);
                self.text(&mut response.reason);
                self.text(&mut response.excerpt);
            }
            Event::Blocked(blocked) => self.url(&mut blocked.request.url),
            Event::RequestFailed { request: Request { url, .. }, .. }
            | Event::Popup { url }
            | Event::Download { url } => self.url(url),
            Event::Hang | Event::Crash => {}
        }
    }

    pub(crate) fn step(&mut self, step: &mut Step) {
        match &mut step.action {
            Action::Open { url } | Action::Visit { url } => self.url(url),
            Action::Fill { text, .. } => self.text(text),
            _ => {}
        }
        for dialog in &mut step.dialogs {
            self.text(&mut dialog.message);
            dialog.text.iter_mut().for_each(|text| self.text(text));
        }
    }

    /// The text with the secrets back in place of their placeholders.
    pub(crate) fn restore(&self, text: &str) -> String {
        static PLACEHOLDER: LazyLock<Regex> =
            LazyLock::new(|| pattern(&format!(r"{REDACTED}(\d+)_")));
        let secret = |found: &Captures| {
            let known = found[1].parse().ok().and_then(|index: usize| self.secrets.get(index));
            known.map_or(&found[0], String::as_str).to_owned()
        };
        PLACEHOLDER.replace_all(text, secret).into_owned()
    }
}
