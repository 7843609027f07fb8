//! What is on the analysis board: a study, or a game that is being looked at.

mod editor;
pub mod moved;
mod variations;

pub use editor::{Brush, Edit, SavedStudy, Study};
pub use variations::Variations;
