//! Which of an app's code has run. Offsets and columns count UTF-16 units, as JavaScript does.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What has run since a driver was last asked, whether or not it had run before.
#[derive(Clone, Debug, Default)]
pub struct CodeRun {
    /// As the browser's engine saw it.
    pub scripts: Vec<ScriptRun>,
    /// As the app counted it, if it was built with Istanbul.
    pub counters: Vec<Counters>,
}

/// What has run of one script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptRun {
    /// The same for the same script, on every page and in every tab.
    pub script: u64,
    /// Those that ran, and those that stand directly in one that was called.
    pub functions: Vec<FunctionRun>,
}

/// What has run of one function, or of a script's top level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionRun {
    /// Its text. A function's first character is left to the code that creates it.
    pub span: Range<u32>,
    /// The blocks that ran, in order. They say nothing of the functions within them.
    pub ran: Vec<Range<u32>>,
}

/// A script's text. It is not redacted, since that would move its offsets: never write it down.
#[derive(Clone, Debug)]
pub struct Script {
    /// See [`ScriptRun::script`].
    pub key: u64,
    /// The path of its address, or a made-up name if it has none.
    pub name: String,
    /// What the browser ran.
    pub text: String,
    /// Its source map.
    pub map: Option<String>,
}

/// One file of Istanbul's `window.__coverage__`.
#[derive(Clone, Debug, Deserialize)]
pub struct Counters {
    /// The file's path when it was built.
    pub file: String,
    /// What each counter stands for. It is told once in each document.
    pub units: Vec<CodeUnit>,
    /// The source map that leads on from those places.
    pub map: Option<String>,
    /// The indices of the counters that are no longer zero.
    pub hit: Vec<usize>,
}

/// Something in a file that has either run or not. Its JSON is `[kind, line, column, arm]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "UnitFields", into = "UnitFields")]
pub struct CodeUnit {
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1.
    pub column: u32,
    /// What it is.
    pub kind: UnitKind,
    /// Tells the branches at one place apart, from 0.
    pub arm: u32,
}

/// What a coverage figure counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum UnitKind {
    /// A statement.
    #[serde(rename = "s")]
    Statement,
    /// One way through an `if`, `switch`, `?:`, `&&`, `||` or `??`.
    #[serde(rename = "b")]
    Branch,
    /// A function.
    #[serde(rename = "f")]
    Function,
}

type UnitFields = (UnitKind, u32, u32, u32);

impl From<UnitFields> for CodeUnit {
    fn from((kind, line, column, arm): UnitFields) -> Self {
        Self { line, column, kind, arm }
    }
}

impl From<CodeUnit> for UnitFields {
    fn from(CodeUnit { line, column, kind, arm }: CodeUnit) -> Self {
        (kind, line, column, arm)
    }
}
