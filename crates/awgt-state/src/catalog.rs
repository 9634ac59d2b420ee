//! The abstractions, by name.

use crate::{Abstraction, Address, Gestalt, Markup, Pixels, Structural, TreeDistance};

/// A name that stands for no abstraction.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AbstractionError {
    /// No abstraction has the name.
    #[error("there is no abstraction {0:?}; choose one of: {known}", known = names().join(", "))]
    Unknown(String),
    /// The abstraction with this name has no threshold, and was given one.
    #[error("the abstraction {0} has no threshold; leave out the @ and what follows it")]
    NoThreshold(&'static str),
    /// This text is not a threshold.
    #[error("{0:?} is no threshold; give a number from 0 to 1, as in tree-distance@0.05")]
    BadThreshold(String),
}

type Boxed = Box<dyn Abstraction>;

struct Entry {
    default: fn() -> Boxed,
    with_threshold: Option<fn(f64) -> Boxed>,
}

const ENTRIES: [Entry; 6] = [
    Entry { default: boxed::<Structural>, with_threshold: None },
    Entry { default: boxed::<Address>, with_threshold: None },
    Entry { default: boxed::<Markup>, with_threshold: None },
    Entry { default: boxed::<Gestalt>, with_threshold: Some(|at| Box::new(Gestalt::new(at))) },
    Entry {
        default: boxed::<TreeDistance>,
        with_threshold: Some(|at| Box::new(TreeDistance::new(at))),
    },
    Entry { default: boxed::<Pixels>, with_threshold: Some(|at| Box::new(Pixels::new(at))) },
];

fn boxed<A: Abstraction + Default + 'static>() -> Boxed {
    Box::new(A::default())
}

/// A fresh abstraction with this name. A threshold may follow an `@`: `gestalt@0.9`.
pub fn by_name(text: &str) -> Result<Box<dyn Abstraction>, AbstractionError> {
    let (name, threshold) = text.split_once('@').map_or((text, None), |(a, b)| (a, Some(b)));
    let (entry, default) = ENTRIES
        .iter()
        .map(|entry| (entry, (entry.default)()))
        .find(|(_, default)| default.name().eq_ignore_ascii_case(name))
        .ok_or_else(|| AbstractionError::Unknown(name.to_owned()))?;
    let Some(threshold) = threshold else { return Ok(default) };
    let make = entry.with_threshold.ok_or(AbstractionError::NoThreshold(default.name()))?;
    let share = threshold.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.map(make).ok_or_else(|| AbstractionError::BadThreshold(threshold.to_owned()))
}

/// The names that [`by_name`] knows, the default first.
pub fn names() -> Vec<&'static str> {
    ENTRIES.iter().map(|entry| (entry.default)().name()).collect()
}
