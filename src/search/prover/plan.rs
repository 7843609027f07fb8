//! Plans: winning strategies, with the attacker's answer to every defence.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::game::Cell;

/// A winning move, and how the attack goes on. A position with the defender to move is described by
/// the attack that leads to it. Plans share their parts, so a clone is cheap.
#[derive(Clone, Debug)]
pub struct Attack {
    pub cell: Cell,
    /// `None` if the move makes five, or makes a four that no legal move can stop.
    pub then: Option<Arc<Defences>>,
}

/// The attacker's answers to everything that the defender can do in one position.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Defences {
    /// The win after a pass, which also beats the defences that are not listed. Any other unlisted
    /// defence allows a five, is a foul, or mirrors a listed one.
    pub pass: Option<Attack>,
    /// Each defence with its answer. The longest defence is first.
    pub listed: Box<[(Cell, Attack)]>,
    size: u32,
    plies: u16,
    order: u8,
}

impl Attack {
    /// The plan of a line of fours and blocks that ends with a five.
    pub fn of_fours(line: &[Cell]) -> Option<Self> {
        let then = match line {
            [_, block, rest @ ..] if rest.len() > 1 => {
                Some(Arc::new(Defences::new(None, vec![(*block, Self::of_fours(rest)?)])))
            }
            _ => None,
        };
        Some(Self { cell: *line.first()?, then })
    }

    /// The number of moves in the plan, with shared parts counted wherever they occur.
    pub fn size(&self) -> u32 {
        self.then.as_ref().map_or(3, |then| then.size.saturating_add(1))
    }

    /// The most plies from before this move to the five. A move that makes five counts as three,
    /// like an open four.
    pub fn plies(&self) -> usize {
        self.then.as_ref().map_or(3, |then| then.plies() + 1)
    }

    /// The most passes in any one line: 0 for a VCF, 1 if the plan needs threes or other threats of
    /// a VCF, and 2 or more if it needs quiet moves.
    pub fn order(&self) -> u8 {
        self.then.as_ref().map_or(0, |then| then.order)
    }

    /// The same continuation, after another move.
    pub fn on(self, cell: Cell) -> Self {
        Self { cell, ..self }
    }

    pub fn pass(&self) -> Option<&Self> {
        self.then.as_ref()?.pass.as_ref()
    }

    pub fn listed(&self) -> &[(Cell, Self)] {
        self.then.as_ref().map_or(&[], |then| &then.listed)
    }

    pub fn answer_to(&self, defence: Cell) -> Option<&Self> {
        self.listed().iter().find(|(cell, _)| *cell == defence).map(|(_, answer)| answer)
    }

    /// What tells a plan from others. Equal continuations are stored once, so their addresses do.
    pub fn identity(&self) -> (Cell, usize) {
        (self.cell, self.then.as_ref().map_or(0, |then| Arc::as_ptr(then).addr()))
    }
}

impl PartialEq for Attack {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Attack {}

impl Hash for Attack {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl Defences {
    pub fn new(pass: Option<Attack>, mut listed: Vec<(Cell, Attack)>) -> Self {
        listed.sort_by_key(|(cell, answer)| (std::cmp::Reverse(answer.plies()), *cell));
        let answers = || pass.iter().chain(listed.iter().map(|(_, answer)| answer));
        let sizes = answers().map(|answer| answer.size().saturating_add(1));
        let after_pass = pass.as_ref().map(|pass| pass.order().saturating_add(1));
        Self {
            size: sizes.fold(0, u32::saturating_add),
            plies: (answers().map(Attack::plies).max().unwrap_or(1) as u16).saturating_add(1),
            order: answers().map(Attack::order).chain(after_pass).max().unwrap_or(0),
            pass,
            listed: listed.into(),
        }
    }

    /// The most plies from before the defence to the five.
    pub fn plies(&self) -> usize {
        self.plies.into()
    }
}
