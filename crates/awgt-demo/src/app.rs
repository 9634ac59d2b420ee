//! The state that all requests share.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::State;

use crate::seed;
use crate::store::Store;

pub(crate) type AppState = State<Arc<App>>;

/// Whether the seeded bugs are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Health {
    Buggy,
    Healthy,
}

#[derive(Debug)]
pub(crate) struct App {
    pub(crate) health: Health,
    store: Mutex<Store>,
    sessions: Mutex<HashSet<String>>,
}

impl App {
    pub(crate) fn new(health: Health) -> Self {
        Self { health, store: Mutex::new(seed::store()), sessions: Mutex::default() }
    }

    pub(crate) fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn sessions(&self) -> MutexGuard<'_, HashSet<String>> {
        self.sessions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
