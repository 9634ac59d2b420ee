//! Why a run could not go on.

use awgt_dom::DriverError;
use awgt_forms::AdviceError;
use awgt_replay::{ReplayError, ResetError, SessionError};
use awgt_run::RunError;

use crate::StrategyError;

/// Why a run ended early. What it had found by then is in the journal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExploreError {
    /// The browser failed, or the app stayed unreachable.
    #[error(transparent)]
    Driver(#[from] DriverError),
    /// The run was signed out and could not sign in again.
    #[error(transparent)]
    Session(#[from] SessionError),
    /// A failure could not be replayed.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The app's data could not be restored.
    #[error(transparent)]
    Reset(#[from] ResetError),
    /// The run folder could not be written.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The advisor on forms is out of order.
    #[error(transparent)]
    Advice(#[from] AdviceError),
    /// The strategy can decide no more.
    #[error(transparent)]
    Strategy(#[from] StrategyError),
    /// The thread that reads scripts could not be started.
    #[error("cannot start a thread for code coverage ({0}); pass --no-coverage to do without")]
    Thread(std::io::Error),
    /// The browser died again and again.
    #[error("the browser died {0} times; check the machine's free memory")]
    BrowserKeepsDying(u32),
}
