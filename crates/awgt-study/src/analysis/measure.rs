//! What runs are compared by.

use serde::Serialize;

/// Something that a run reaches more or less of. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// Statements of the app's JavaScript that ran.
    Statements,
    /// Branches of it that were taken.
    Branches,
    /// Functions of it that were called.
    Functions,
    /// Blocks of any JavaScript that ran, in libraries too.
    Blocks,
    /// The count at the app's `coverage-url`.
    Server,
    /// States, by the [`Yardstick`](crate::Yardstick).
    States,
    /// Address patterns.
    Pages,
    /// Distinct failures, without the flaky ones.
    Failures,
}

impl Measure {
    pub(crate) const ALL: [Self; 8] = [
        Self::Statements,
        Self::Branches,
        Self::Functions,
        Self::Blocks,
        Self::Server,
        Self::States,
        Self::Pages,
        Self::Failures,
    ];

    /// Its name in JSON, in CSV and in the names of files.
    pub fn key(self) -> &'static str {
        self.names().0
    }

    /// Its name in a heading.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Statements => ("statements", "Statements"),
            Self::Branches => ("branches", "Branches"),
            Self::Functions => ("functions", "Functions"),
            Self::Blocks => ("blocks", "JS blocks"),
            Self::Server => ("server", "Server count"),
            Self::States => ("states", "States"),
            Self::Pages => ("pages", "Pages"),
            Self::Failures => ("failures", "Failures"),
        }
    }
}
