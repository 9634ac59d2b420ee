//! Which origins belong to the app.

use url::{Host, Origin, Url};

#[derive(Debug)]
pub(crate) struct Scope {
    /// Where the tab may go, and where credentials are sent. The start URL's comes first.
    origins: Vec<Origin>,
    /// Loopback origins that a loopback app called as it loaded. They take writes.
    backends: Vec<Origin>,
    /// The start URL, as far as it has been redirected.
    start: Url,
    /// Whether a page has loaded, after which no redirect moves the scope.
    settled: bool,
}

impl Scope {
    pub(crate) fn new(start: &Url, others: &[Url]) -> Self {
        let origins = [start].into_iter().chain(others).map(origin_of).collect();
        Self { origins, backends: Vec::new(), start: start.clone(), settled: false }
    }

    pub(crate) fn start(&self) -> &Url {
        &self.start
    }

    pub(crate) fn contains(&self, url: &Url) -> bool {
        if url.scheme() == "file" {
            return self.start.scheme() == "file";
        }
        self.origins.contains(&origin_of(url))
    }

    pub(crate) fn takes_writes(&self, url: &Url) -> bool {
        self.contains(url) || self.backends.contains(&origin_of(url))
    }

    /// Whether the app answers for what happens at this address.
    pub(crate) fn owns(&self, url: &Url) -> bool {
        self.contains(url) || (is_loopback(&self.start) && is_loopback(url))
    }

    pub(crate) fn note_called_on_load(&mut self, url: &Url) {
        if self.owns(url) && !self.takes_writes(url) {
            self.backends.push(origin_of(url));
        }
    }

    /// Moves the scope along if the start URL redirects to its https or `www` twin.
    pub(crate) fn follow_start(&mut self, url: &Url) {
        let site =
            |url: &Url| url.host_str().map(|host| host.trim_start_matches("www.").to_owned());
        let upgraded = self.start.scheme() == "http" && url.scheme() == "https";
        let same_port = self.start.scheme() == url.scheme() && self.start.port() == url.port();
        if !self.settled
            && !self.contains(url)
            && site(url) == site(&self.start)
            && (upgraded || same_port)
        {
            self.origins.push(origin_of(url));
            self.start = url.clone();
        }
    }

    pub(crate) fn settle(&mut self) {
        self.settled = true;
    }
}

/// A WebSocket has the origin of the server that it shares.
fn origin_of(url: &Url) -> Origin {
    match url.origin() {
        Origin::Tuple(scheme, host, port) => {
            Origin::Tuple(scheme.replace("ws", "http"), host, port)
        }
        opaque @ Origin::Opaque(_) => opaque,
    }
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
