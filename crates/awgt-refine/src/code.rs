//! The part of a source file that a model gets to see.

use std::io;
use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A graph can come from a file, and must not be able to name `.env`.
const EXTENSIONS: [&str; 8] = ["vue", "html", "pug", "js", "mjs", "jsx", "ts", "tsx"];
const LARGEST_FILE: u64 = 2 << 20;
/// About 8,000 tokens.
const LONGEST_EXCERPT: usize = 24_000;
/// Longer lines are inline images or minified code.
const LONGEST_LINE: usize = 1000;

static STYLE: LazyLock<Regex> = LazyLock::new(|| block("style"));
static SCRIPT: LazyLock<Regex> = LazyLock::new(|| block("script"));

fn block(tag: &str) -> Regex {
    Regex::new(&format!(r"(?s)<{tag}[\s>].*?</{tag}\s*>")).expect("a valid pattern")
}

/// A file without its styles. Every line keeps its number.
pub(crate) struct Code {
    pub file: String,
    text: String,
}

impl Code {
    /// `root` is canonical.
    pub(crate) fn read(root: &Path, file: &str) -> io::Result<Self> {
        let path = root.join(file).canonicalize()?;
        if !path.starts_with(root) {
            return Err(io::Error::other("it is outside the project"));
        }
        let metadata = path.metadata()?;
        let is_source = path.extension().is_some_and(|own| EXTENSIONS.iter().any(|it| own == *it));
        if !is_source || !metadata.is_file() || metadata.len() > LARGEST_FILE {
            return Err(io::Error::other("it is no template or script of at most 2 MiB"));
        }
        let bytes = std::fs::read(path)?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(Self { file: file.to_owned(), text: blank(text.trim_start_matches('\u{feff}'), &STYLE) })
    }

    pub(crate) fn without_script(self) -> Self {
        Self { text: blank(&self.text, &SCRIPT), ..self }
    }

    /// Numbered lines: all of them, or as many as fit of those nearest to the lines `around`.
    pub(crate) fn excerpt(&self, around: &[u32]) -> String {
        let lines = (1_u32..).zip(self.text.lines().map(str::trim));
        let mut lines: Vec<_> = lines
            .filter(|(_, line)| !line.is_empty())
            .map(|(number, line)| (number, &line[..line.floor_char_boundary(LONGEST_LINE)]))
            .map(|(number, line)| (number, format!("{number}| {line}\n")))
            .collect();
        lines.sort_by_cached_key(|(number, _)| around.iter().map(|it| it.abs_diff(*number)).min());
        let mut length = 0;
        lines.retain(|(_, line)| {
            length += line.len();
            length <= LONGEST_EXCERPT
        });
        lines.sort_unstable();
        lines.into_iter().map(|(_, line)| line).collect()
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

fn blank(text: &str, block: &Regex) -> String {
    block.replace_all(text, |found: &Captures| found[0].matches('\n').collect::<String>()).into()
}
