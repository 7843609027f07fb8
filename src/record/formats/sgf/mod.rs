//! The Smart Game Format, FF[4], with the long property names of FF[3].

mod fields;
mod read;
mod syntax;
mod write;

#[cfg(any(test, target_os = "unknown"))]
pub use fields::PRESET;
pub use fields::game_info;
pub use read::{Game, Games, is_sgf};
pub use write::{SgfGame, write};
