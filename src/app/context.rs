//! What the page knows and the model does not: the time, chance, and the player's settings.

use serde::Deserialize;

use crate::analysis::level::Strength;
use crate::game::Rows;

#[derive(Clone, Debug, Deserialize)]
pub struct Context {
    /// Milliseconds since 1970.
    pub now: u64,
    /// The local date, such as `2027-01-31`.
    pub today: String,
    /// A new random number for each action.
    pub seed: u64,
    /// How many searches can run at once.
    pub workers: usize,
    pub level: Strength,
    /// The edge that the player's own row numbers count from.
    pub rows: Rows,
    /// How many of the best moves to show. With 0, the engine does not analyse.
    pub lines: usize,
}

impl Context {
    /// The id of a document that is made by this action.
    pub fn new_id(&self) -> String {
        format!("{}-{}", self.now, self.seed)
    }
}
