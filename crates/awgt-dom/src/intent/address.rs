//! The intent of an address.

use percent_encoding::percent_decode_str;
use url::{Url, form_urlencoded};

use super::Intent;
use super::vocabulary::{NAMES, Sense};
use crate::address::{hash_route, is_id, split_extension};
use crate::words;

/// Extensions behind which a program answers. `logout.svg` and `Delete.vue` are only files.
const PROGRAMS: [&str; 11] =
    ["php", "asp", "aspx", "jsp", "do", "action", "cgi", "pl", "html", "htm", "json"];
/// Query keys whose value is a command.
const COMMAND_KEYS: [&str; 10] =
    ["action", "act", "do", "op", "cmd", "command", "task", "mode", "method", "_method"];

pub(super) fn intent(url: &Url) -> Intent {
    let own = of_path(url.path()).max(of_query(url.query().unwrap_or_default()));
    hash_route(url).map_or(own, |(path, query)| own.max(of_path(path)).max(of_query(query)))
}

fn of_path(path: &str) -> Intent {
    let path = percent_decode_str(path).decode_utf8_lossy();
    let (path, extension) = split_extension(&path);
    if extension.is_some_and(|name| !PROGRAMS.contains(&name)) {
        return Intent::Look;
    }
    let mut names = path.rsplit('/').filter(|segment| !segment.is_empty() && !is_id(segment));
    let last = names.next().unwrap_or_default();
    let before = names.next().unwrap_or_default();
    if last == "add" && matches!(before, "cart" | "basket") {
        return Intent::Change;
    }
    // `/delete/a-slug` deletes, while `/publish/settings` is a page about publishing.
    of_command(last).max(of_whole(before))
}

fn of_query(query: &str) -> Intent {
    let intents = form_urlencoded::parse(query.as_bytes()).map(|(key, value)| match &*key {
        key if COMMAND_KEYS.contains(&key) => of_command(&value),
        "add-to-cart" | "add_to_cart" => Intent::Change,
        key => of_whole(key),
    });
    intents.max().unwrap_or(Intent::Look)
}

/// The intent of a verb with at most one more word: `delete`, `delete_item`, `userLogout`.
fn of_command(name: &str) -> Intent {
    let words = words(name);
    let intents = NAMES.find(&words).map(|term| {
        let rest = [&words[..term.start], &words[term.end..]];
        let others = rest.iter().flat_map(|text| text.split_whitespace()).count();
        match term.meaning {
            _ if others > 1 => Intent::Look,
            Sense::SignOut => Intent::SignOut,
            Sense::Destroy => Intent::Destroy,
            Sense::Commit => Intent::Change,
            _ => Intent::Look,
        }
    });
    let switches = matches!(words.as_str(), "toggle" | "cancel" | "reset" | "clear");
    intents.max().unwrap_or(Intent::Look).max(if switches { Intent::Change } else { Intent::Look })
}

/// The intent of a name that is nothing but a verb that ends or destroys.
fn of_whole(name: &str) -> Intent {
    let words = words(name);
    let whole = NAMES.find(&words).next().filter(|term| term.end - term.start == words.len());
    match whole.map(|term| term.meaning) {
        Some(Sense::SignOut) => Intent::SignOut,
        Some(Sense::Destroy) => Intent::Destroy,
        _ => Intent::Look,
    }
}
