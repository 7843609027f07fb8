//! Spaced repetition. A card that was failed comes back, after a longer wait each time that it is
//! solved. Another failure begins the waits again.

use serde::{Deserialize, Serialize};

use super::card::Card;

const MINUTE: u64 = 60_000;
const DAY: u64 = 24 * 60 * MINUTE;
const WAITS: [u64; 7] = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 16 * DAY, 35 * DAY, 90 * DAY];

/// What the browser stores about a card that has been tried.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub id: String,
    pub card: Card,
    /// When it was last tried.
    pub time: u64,
    pub was_ever_failed: bool,
    /// How many times it has come back and been solved since it was last failed.
    successes: usize,
    /// When it comes back, if it does.
    pub due: Option<u64>,
}

impl Progress {
    /// The progress after a try at the time `now`. Solving a card before it is due changes nothing.
    pub fn after(before: Option<&Self>, card: &Card, is_solved: bool, now: u64) -> Self {
        let (successes, due) = match before {
            _ if !is_solved => (0, Some(now + WAITS[0])),
            Some(before) if before.is_due(now) => {
                let successes = before.successes.saturating_add(1);
                (successes, WAITS.get(successes).map(|wait| now + wait))
            }
            Some(before) => (before.successes, before.due),
            None => (0, None),
        };
        let was_ever_failed = !is_solved || before.is_some_and(|it| it.was_ever_failed);
        Self { id: card.id(), card: card.clone(), time: now, was_ever_failed, successes, due }
    }

    pub fn is_due(&self, now: u64) -> bool {
        self.due.is_some_and(|due| due <= now)
    }
}
