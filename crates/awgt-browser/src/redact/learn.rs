//! Telling what is a secret.
//!
//! One is learnt where it is certain (the password, a cookie, an `Authorization` header) or from its
//! look (a JWT, the value after `token=`).

use std::sync::LazyLock;

use awgt_dom::{REDACTED, Snapshot};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex::Regex;
use serde_json::Value;

use super::{Redactor, pattern};
use crate::{Account, StorageState};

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
        let last_word = value.rsplit(' ').next().unwrap_or(value);
        if last_word.len() >= 8 && !last_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            self.learn(last_word);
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
                            self.learn_json(name, value);
                        }
                        ("value", None) => self.learn_json(name, value),
                        _ => self.learn_json(key, value),
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn learn_from_look(&mut self, text: &str) {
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
            }
        }
    }

    /// Learns the keys that a page shows in fields.
    pub(super) fn learn_from_fields(&mut self, snapshot: &Snapshot) {
        for node in &snapshot.nodes {
            if node.tag == "input" && node.text.len() >= 16 && looks_random(&node.text) {
                let name = ["name", "id"].iter().find_map(|name| node.attribute(name));
                self.learn_named(
                    &format!("{} {}", name.unwrap_or_default(), node.label),
                    &node.text,
                );
            }
        }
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

pub(crate) fn names_secret(name: &str) -> bool {
    NAMES_SECRET.is_match(name)
}
