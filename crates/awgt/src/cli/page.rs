//! A `PAGE` argument: a URL or an HTML file.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use url::{Position, Url};

use super::address;

/// One of the pages that a command was given.
pub(crate) struct Page {
    /// What to call it in the output. An address loses its account and query, which may be secret.
    pub name: String,
    pub url: Result<Url>,
}

impl Page {
    /// Reads the argument at this position, counted from 1.
    pub(crate) fn read(text: &str, position: usize) -> Self {
        let from_url = Url::parse(text).ok().filter(|url| url.scheme() == "file");
        if let Some(path) = from_url.and_then(|url| url.to_file_path().ok()) {
            return Self { name: text.to_owned(), url: file(&path) };
        }
        if Path::new(text).exists() || !starts_with_host(text) {
            return Self { name: text.to_owned(), url: file(Path::new(text)) };
        }
        let url = address(text);
        Self { name: url.as_ref().map_or_else(|_| format!("page {position}"), public_part), url }
    }

    pub(crate) fn is_on_server(&self) -> bool {
        self.url.as_ref().is_ok_and(Url::has_host)
    }
}

fn public_part(url: &Url) -> String {
    let rest = if url.query().is_some() { "?…" } else { "" };
    format!("{}://{}{rest}", url.scheme(), &url[Position::BeforeHost..Position::AfterPath])
}

/// A mistyped file name must not be looked up as a host.
fn starts_with_host(text: &str) -> bool {
    let first = text.split(['/', '?', '#']).next().unwrap_or_default().to_ascii_lowercase();
    let is_document = [".html", ".htm", ".xhtml"].iter().any(|end| first.ends_with(end));
    let is_path = is_document || first.starts_with('.') || first.contains('\\');
    !is_path && (first == "localhost" || first.contains(['.', ':']))
}

fn file(path: &Path) -> Result<Url> {
    const ADVICE: &str = "give an HTML file, or a URL such as http://localhost:3000";
    ensure!(!path.is_dir(), "it is a folder; {ADVICE}");
    let path = std::fs::File::open(path).and_then(|_| std::path::absolute(path));
    let path = path.map_err(|error| anyhow!("cannot read the file: {error}; {ADVICE}"))?;
    Url::from_file_path(path).map_err(|()| anyhow!("a browser cannot open this path; {ADVICE}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_no_file_is_an_address_only_if_it_starts_with_a_host() {
        for address in ["localhost", "localhost:3000/a.html", "example.com/a", "http://app/"] {
            assert!(Page::read(address, 1).is_on_server(), "{address}");
        }
        for missing in ["gone.html", "saved/gone", "./gone", "/gone.php", "file:///gone.html", ""] {
            assert!(Page::read(missing, 1).url.is_err(), "{missing}");
        }
        assert_eq!(Page::read("http://a:b@localhost/c?key=d", 1).name, "http://localhost/c?…");
    }
}
