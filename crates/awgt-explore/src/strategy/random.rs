//! The baseline: a monkey.

use rand::seq::IteratorRandom;

use super::{Decision, Strategy, Turn};
use crate::ChoiceKind;

/// A walk that never ends may stay in one corner for ever.
const EPISODE_LENGTH: u32 = 100;

/// Takes any of the page's visible choices, each as likely as the next, and remembers nothing.
///
/// Android's Monkey sends events to any place on the screen. This is the later kind, which aims at
/// controls alone. Unlike either, it fills and submits a form in one decision, where each way to
/// fill it is a choice of its own. It has no back button, and so starts again from home at a dead
/// end and after every hundred decisions.
#[derive(Debug, Default)]
pub struct Random {
    since_home: u32,
}

impl Strategy for Random {
    fn name(&self) -> &'static str {
        "random"
    }

    fn next(&mut self, turn: Turn<'_>) -> Decision {
        let visible = turn.page.choices().iter().filter(|choice| {
            !matches!(
                choice.kind,
                ChoiceKind::HiddenLink(_)
                    | ChoiceKind::Route(_)
                    | ChoiceKind::Keys(_)
                    | ChoiceKind::Resize
            )
        });
        match visible.choose(turn.rng) {
            Some(choice) if self.since_home < EPISODE_LENGTH => {
                self.since_home += 1;
                Decision::Take(choice.clone())
            }
            None if self.since_home == 0 => Decision::Finish,
            _ => {
                self.since_home = 0;
                Decision::Open(turn.home.clone())
            }
        }
    }
}
