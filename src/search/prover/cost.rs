//! Costs, which play the part of proof numbers: estimates of the nodes that a proof still needs.
//!
//! The constants were fitted for the fewest nodes and the smallest proofs, on won positions from
//! games and on won openings. The arithmetic uses only operations that give the same result on every
//! processor.

use super::plan::Attack;
use crate::eval::Score;

pub type Cost = f32;

/// The cost of the easiest position that is not won on the spot.
pub const LEAST: Cost = 8.0;
pub const MOST: Cost = 1e18;
/// Each move of the attacker multiplies the cost of what follows, so that short proofs come first.
pub const FACTOR_OF_AN_ATTACK: f32 = 1.21;
/// After a quiet move, the defences that are not listed yet cost this many times the win after a
/// pass.
pub const UNLISTED_DEFENCES: f32 = 32.0;
/// The cost of the win after a pass, as a share of the position's.
pub const SHARE_OF_A_PASS: f32 = 0.05;
/// The weight of a move that won in a similar position.
pub const WEIGHT_OF_A_HINT: f32 = 0.8;

/// The cost of a position that has not been searched, from the attacker's static score.
pub fn of_score(score: Score) -> Cost {
    const POINTS_TO_HALVE: f32 = 294.0;
    LEAST + two_to((12.0 - score.points() as f32 / POINTS_TO_HALVE).min(19.0))
}

/// The cost of following a plan that won in a similar position.
pub fn of_hint(hint: &Attack) -> Cost {
    0.28 * hint.size() as f32
}

/// The cost of an attack that has not been searched. `gap` is how far its policy score lies below
/// the best one.
pub fn of_attack(position: Cost, gap: u8) -> Cost {
    position * two_to(0.08 * f32::from(gap))
}

/// The factor by which an attack keeps counting as dearer, for its low policy score.
pub fn weight_of_attack(gap: u8) -> f32 {
    two_to(0.13 * f32::from(gap))
}

/// The cost of a defence that has not been searched. An unlikely defence is easier to beat.
pub fn of_defence(position: Cost, gap: u8) -> Cost {
    LEAST + (position - LEAST) * two_to(-0.055 * f32::from(gap))
}

/// What an attack's cost is raised by for the nodes that it has had, so that one which always looks
/// nearly proved cannot take them all.
pub fn toll(work: f32) -> Cost {
    0.32 * work / (1.0 + work / 5000.0).sqrt()
}

/// The search stays with an attack until it costs this many times the second cheapest. The more work
/// is in it, the dearer it is to change.
pub fn patience(work: f32) -> f32 {
    1.5 + 1.5 * work / (work + 20_000.0) + 10.0 * (work / 1e6).sqrt()
}

/// Two to a power, exact at whole numbers and linear between them.
fn two_to(power: f32) -> f32 {
    f32::from_bits(((127.0 + power.clamp(-60.0, 60.0)) * (1 << 23) as f32) as u32)
}
