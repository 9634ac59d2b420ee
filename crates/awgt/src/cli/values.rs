//! Durations, seeds and addresses, as people type them.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use url::{Host, Url};

/// Longer than any run, and short enough to add to an `Instant` on every platform.
const LONGEST_RUN: Duration = Duration::from_hours(24 * 365);

/// `90s`, `1h 30m`, or a bare number of seconds.
pub(crate) fn duration(text: &str) -> Result<Duration> {
    let duration = humantime::parse_duration(text)
        .ok()
        .or_else(|| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok())
        .context("write a duration such as 90s, 5m or 1h")?;
    ensure!(!duration.is_zero(), "it must be more than zero, such as 90s");
    ensure!(duration <= LONGEST_RUN, "it must be a year or less");
    Ok(duration)
}

/// The given seed, or else one that is short enough to type, and exact in any reader of JSON.
pub(crate) fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| rand::random::<u32>().into())
}

/// The address of an app. Without a scheme it is http on this machine, and https elsewhere.
///
/// An error never quotes the text, which may hold a password.
pub(crate) fn address(text: &str) -> Result<Url> {
    const EXAMPLE: &str = "give one such as http://localhost:3000";
    let text = text.trim();
    let has_scheme = text
        .split_once("://")
        .is_some_and(|(scheme, _)| scheme.chars().all(|c| c.is_ascii_alphanumeric() || c == '+'));
    ensure!(!text.starts_with(['/', '.']), "the URL is a path with no host; {EXAMPLE}");
    let parse = |scheme: &str| {
        Url::parse(&format!("{scheme}{text}"))
            .map_err(|error| anyhow::anyhow!("the URL is not valid ({error}); {EXAMPLE}"))
    };
    if has_scheme {
        let url = parse("")?;
        let scheme = url.scheme();
        ensure!(matches!(scheme, "http" | "https"), "a {scheme}: URL is no web app; {EXAMPLE}");
        return Ok(url);
    }
    let plain = parse("http://")?;
    if is_this_machine(&plain) { Ok(plain) } else { parse("https://") }
}

/// An address cut to its scheme, host and port.
pub(super) fn origin(text: &str) -> Result<Url> {
    Ok(Url::parse(&address(text)?.origin().ascii_serialization())?)
}

fn is_this_machine(url: &Url) -> bool {
    let is_local = |ip: IpAddr| ip.is_loopback() || ip.is_unspecified();
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => is_local(ip.into()),
        Some(Host::Ipv6(ip)) => is_local(ip.into()),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_scheme_is_http_only_on_this_machine() {
        for (typed, meant) in [
            ("localhost:3000", "http://localhost:3000/"),
            ("shop.localhost/a?next=http://b", "http://shop.localhost/a?next=http://b"),
            ("127.0.0.1:8000/admin", "http://127.0.0.1:8000/admin"),
            ("[::1]:8000", "http://[::1]:8000/"),
            ("0.0.0.0:8000", "http://0.0.0.0:8000/"),
            (" example.com ", "https://example.com/"),
            ("example.com:80", "https://example.com:80/"),
            ("localhost.example.com", "https://localhost.example.com/"),
            ("HTTP://example.com", "http://example.com/"),
        ] {
            assert_eq!(address(typed).unwrap().as_str(), meant);
        }
    }

    #[test]
    fn a_duration_has_a_unit_or_is_seconds() {
        assert_eq!(duration("1m 30s").unwrap(), duration("90").unwrap());
        for bad in ["", "soon", "-5", "0", "0s", "NaN", "1e30", "5 parsecs", "9000y"] {
            assert!(duration(bad).is_err(), "{bad}");
        }
    }
}
