//! Replaces secrets in everything that leaves the driver, and puts them back in what comes in.
//!
//! A secret is learnt where it is certain (the password, a cookie, an `Authorization` header) or
//! from its look (a JWT, the value after `token=`). From then on it is found wherever it shows.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use awgt_dom::{Action, Event, REDACTED, Request, ScriptError, Snapshot, Step, Traits};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex::{Captures, Regex};
use rustc_hash::FxHashSet;
use serde_json::Value;
use url::Url;

use crate::{Account, StorageState};

/// Compiles a regular expression that is written in this crate.
pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a constant that the tests compile")
}

const SECRET_NAME: &str = "token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key|private[_-]?key|\
                           auth(?:orization)?|session(?:[_-]?(?:id|key))?|sid|jwt|credentials?|signature";

static NAMES_SECRET: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!("(?i-u){SECRET_NAME}|cookie|csrf|xsrf|bearer")));

static LOOKS_SECRET: LazyLock<Regex> = LazyLock::new(|| {
    let value = r"[\w.~+/%-]{8,}=*";
    pattern(&format!(
        r#"(?-u)(eyJ[\w-]{{8,}}\.[\w-]{{8,}}\.[\w-]*)|(?i:(?:{SECRET_NAME})\\?["']? ?[:=] ?\\?["']?(?:bearer |basic )?|bearer )({value})"#
    ))
});

/// A longer value is the app's data, and to read it at each change would slow every step.
const LONGEST_STORED: usize = 64 << 10;

/// What `encodeURIComponent` escapes.
const URI_COMPONENT: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');

/// Words that every app shows. Replacing one would garble the pages, and tell what the password is.
const EVERYDAY_WORDS: &[&str] =
    &["admin", "administrator", "demo", "guest", "pass", "password", "root", "test", "user"];

#[derive(Default)]
pub(crate) struct Redactor {
    /// Each spelling has a placeholder of its own, so that it can be put back as it was.
    secrets: Vec<String>,
    known: FxHashSet<String>,
    /// Built when it is next needed.
    searcher: Option<AhoCorasick>,
}

impl Redactor {
    pub(crate) fn learn_account(&mut self, Account { user, password }: &Account) {
        if password.len() >= 4 && password != user && !EVERYDAY_WORDS.contains(&password.as_str()) {
            self.learn(password);
        }
        self.learn(&BASE64_STANDARD.encode(format!("{user}:{password}")));
    }

    pub(crate) fn learn_storage(&mut self, state: &StorageState) {
        for cookie in &state.cookies {
            self.learn_cookie(&cookie.name, &cookie.value);
        }
        for origin in &state.origins {
            for entry in origin.local_storage.iter().chain(&origin.session_storage) {
                self.learn_named(&entry.name, &entry.value);
            }
            for database in &origin.indexed_db {
                self.learn_json("", database);
            }
        }
    }

    pub(crate) fn learn_header(&mut self, name: &str, value: &str) {
        let cookies: Vec<&str> = match name.to_ascii_lowercase().as_str() {
            "cookie" => value.split(';').collect(),
            "set-cookie" => value.lines().filter_map(|line| line.split(';').next()).collect(),
            ":authority" | "www-authenticate" | "access-control-allow-credentials" => return,
            _ => return self.learn_named(name, value.rsplit(' ').next().unwrap_or(value)),
        };
        for (name, value) in cookies.iter().filter_map(|cookie| cookie.split_once('=')) {
            self.learn_cookie(name.trim(), value.trim().trim_matches('"'));
        }
    }

    /// A header that the user gave is a secret whatever its name, unless it is a plain word.
    pub(crate) fn learn_given_header(&mut self, name: &str, value: &str) {
        self.learn_header(name, value);
        if value.len() >= 8
            && !value.contains(' ')
            && !value.bytes().all(|b| b.is_ascii_lowercase())
        {
            self.learn(value);
        }
    }

    /// A cookie may be a preference, such as a language or a time zone.
    fn learn_cookie(&mut self, name: &str, value: &str) {
        if looks_random(value) && value.len() >= 12 {
            self.learn(value);
        } else {
            self.learn_named(name, value);
        }
    }

    /// Learns a value if its name calls it a secret, or else the secrets inside it.
    pub(crate) fn learn_named(&mut self, name: &str, value: &str) {
        if value.len() > LONGEST_STORED {
            return;
        }
        if value.starts_with(['{', '[', '"'])
            && let Ok(json) = serde_json::from_str(value)
        {
            self.learn_json(name, &json);
        } else if value.len() >= 8 && NAMES_SECRET.is_match(name) && is_no_word(value) {
            self.learn(value);
        } else {
            self.learn_from_look(value);
        }
    }

    fn learn_json(&mut self, name: &str, json: &Value) {
        match json {
            Value::String(text) => self.learn_named(name, text),
            Value::Array(items) => items.iter().for_each(|item| self.learn_json(name, item)),
            Value::Object(fields) => {
                // Playwright writes a field as `{k, v}`, and a record as `{key, value}`.
                let own_name = ["k", "key", "keyEncoded"].iter().find_map(|key| json[key].as_str());
                for (key, value) in fields {
                    match (key.as_str(), own_name) {
                        ("k" | "key" | "keyEncoded", Some(_)) => {}
                        ("v" | "value" | "valueEncoded", Some(name)) => {
                            self.learn_json(name, value)
                        }
                        ("value", None) => self.learn_json(name, value),
                        _ => self.learn_json(key, value),
                    }
                }
            }
            _ => {}
        }
    }

    fn learn_from_look(&mut self, text: &str) {
        for found in LOOKS_SECRET.captures_iter(text) {
            let value = found.get(1).or(found.get(2)).map_or("", |value| value.as_str());
            let value = value.trim_end_matches('.');
            if looks_random(value) && !value.starts_with(['/', '.']) && !value.contains(REDACTED) {
                self.learn(value);
            }
        }
    }

    /// Learns a secret with the spellings that it takes in addresses, JSON and HTML.
    fn learn(&mut self, secret: &str) {
        if self.known.contains(secret) {
            return;
        }
        let quoted = Value::from(secret).to_string();
        let spellings = [
            secret.to_owned(),
            percent_decode_str(secret).decode_utf8_lossy().into_owned(),
            utf8_percent_encode(secret, URI_COMPONENT).to_string(),
            url::form_urlencoded::byte_serialize(secret.as_bytes()).collect(),
            quoted[1..quoted.len() - 1].to_owned(),
            secret
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace('"', "&quot;"),
        ];
        for spelling in spellings {
            if self.known.insert(spelling.clone()) {
                self.secrets.push(spelling);
                self.searcher = None;
            }
        }
    }

    fn searcher(&mut self) -> Option<&AhoCorasick> {
        if self.searcher.is_none() && !self.secrets.is_empty() {
            let mut builder = AhoCorasick::builder();
            self.searcher =
                builder.match_kind(MatchKind::LeftmostLongest).build(&self.secrets).ok();
        }
        self.searcher.as_ref()
    }

    /// The text with its secrets replaced, if it holds any that are known.
    fn replaced(&mut self, text: &str) -> Option<String> {
        let searcher = self.searcher().filter(|searcher| searcher.is_match(text))?;
        let mut clean = String::new();
        searcher.replace_all_with(text, &mut clean, |found, _, clean| {
            clean.extend([REDACTED, &found.pattern().as_usize().to_string(), "_"]);
            true
        });
        Some(clean)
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
        for node in &snapshot.nodes {
            if node.tag == "input" && node.text.len() >= 16 && looks_random(&node.text) {
                let name = ["name", "id"].iter().find_map(|name| node.attribute(name));
                self.learn_named(
                    &format!("{} {}", name.unwrap_or_default(), node.label),
                    &node.text,
                );
            }
        }
        if !self.searcher().is_some_and(|searcher| searcher.is_match(source)) {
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

fn looks_random(value: &str) -> bool {
    let has = |test: fn(&u8) -> bool| value.as_bytes().iter().any(test);
    let mixed_case = has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase);
    !value.contains(' ')
        && ((has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic))
            || (mixed_case && value.len() >= 24))
}

/// What is stored under a name such as `session` may also be a plain setting, a path or a time.
fn is_no_word(value: &str) -> bool {
    let is_setting = value.len() < 16 && value.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_time = value.bytes().all(|byte| byte.is_ascii_digit() || b"-:.TZ".contains(&byte));
    let is_address = value.starts_with('/') || value.contains("://") || value.contains('@');
    !is_setting && !is_time && !is_address && !value.contains(' ')
}
