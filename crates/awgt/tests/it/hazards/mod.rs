//! Pages that stop naive explorers. Each test has its page in `testdata/hazards`.

mod controls;
mod servers;
mod sessions;
mod waiting;
mod windows;
