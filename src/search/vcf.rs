//! VCF, victory by continuous fours, which serves as the quiescence search.
//!
//! The only question is whether the fours win. A chain that does not is worth nothing: scoring its
//! end would reward spending threats.

use super::control::SearchControl;
use crate::eval::Score;
use crate::game::Cell;
use crate::position::{CellSet, Duty, Position, Threats};

/// One search by fours.
pub struct Vcf<'s, 'a> {
    position: &'s mut Position<'a>,
    control: &'s mut SearchControl<'a>,
    /// The thread's node count at which to give up.
    node_limit: u64,
    /// The fours of the win, in order, as far as each had only one block.
    winning_fours: Vec<Cell>,
}

impl<'s, 'a> Vcf<'s, 'a> {
    pub fn new(
        position: &'s mut Position<'a>,
        control: &'s mut SearchControl<'a>,
        nodes: u64,
    ) -> Self {
        Self {
            position,
            node_limit: control.own_nodes() + nodes,
            control,
            winning_fours: Vec::new(),
        }
    }

    /// The first move and the score of a win, for a side that has no quick win and faces no four.
    pub fn find_win(&mut self) -> Option<(Cell, Score)> {
        let fours = self.promising_fours()?;
        self.attack(fours.iter())
    }

    /// The duty of a side that cannot make five, counting the threat of a VCF as well.
    pub fn duty(&mut self) -> Duty {
        let duty = self.position.duty();
        if duty != Duty::Free {
            return duty;
        }
        self.position.pass();
        let threat = self.threat();
        self.position.pass();
        let Some((mut moves, plies)) = threat else { return Duty::Free };
        moves |= self.position.cells_with(self.position.to_move(), Threats::FOUR);
        Duty::Defend { moves, or_lose_in: plies + 1 }
    }

    /// The cells that may stop a win of the side to move, and the plies that the win takes.
    fn threat(&mut self) -> Option<(CellSet, usize)> {
        if let Some(win) = self.position.quick_win() {
            return Some((self.position.stops_fours(&[])?, win.plies()));
        }
        let plies = self.find_win()?.1.plies_to_end()? - self.position.ply();
        Some((self.position.stops_fours(&self.winning_fours)?, plies))
    }

    fn play(&mut self, cell: Cell) {
        self.position.play(cell);
        self.control.count_node();
    }

    /// Fours that also build on another line. A bare four only leads on if its block may be banned.
    fn promising_fours(&self) -> Option<CellSet> {
        let (position, attacker) = (&self.position, self.position.to_move());
        let may_trap = position.threats(!attacker).has(Threats::SUSPECT);
        let wanted = if may_trap { Threats::FOUR } else { Threats::FOUR_PLUS };
        position.threats(attacker).has(wanted).then(|| position.cells_with(attacker, wanted))
    }

    fn attack(&mut self, fours: impl Iterator<Item = Cell>) -> Option<(Cell, Score)> {
        for four in fours {
            if self.control.own_nodes() >= self.node_limit || self.control.is_stopped() {
                break;
            }
            if self.position.is_banned(four) {
                continue;
            }
            self.play(four);
            let win = self.beat_every_block(four);
            self.position.undo();
            if let Some(win) = win {
                self.winning_fours.insert(0, four);
                return Some((four, win));
            }
            // In caro the four may have beaten one block, but not the other.
            self.winning_fours.clear();
        }
        None
    }

    /// The attacker's score if the defender, who is to move, loses whichever way it blocks.
    fn beat_every_block(&mut self, four: Cell) -> Option<Score> {
        let mut slowest = Score::win_in(self.position.ply() + 2);
        for block in self.position.blocks() {
            if self.control.is_stopped() {
                return None;
            }
            if !self.position.is_banned(block) {
                self.play(block);
                let win = self.continue_attack(four);
                self.position.undo();
                slowest = slowest.min(win?);
            }
        }
        Some(slowest)
    }

    fn continue_attack(&mut self, last_four: Cell) -> Option<Score> {
        if let Some(win) = self.position.quick_win() {
            return Some(Score::win_in(self.position.ply() + win.plies()));
        }
        let attacker = self.position.to_move();
        let win = if self.position.faces_four() {
            // The block made a four. The attack goes on only if stopping it makes one too.
            let is_four =
                |&cell: &Cell| self.position.threats_at(cell, attacker).has(Threats::FOUR);
            let counter = self.position.blocks().find(is_four);
            self.attack(counter.into_iter())
        } else {
            // Unrelated fours could come in any order, and trying every order would explode.
            let related =
                self.promising_fours()?.iter().filter(|&four| are_related(four, last_four));
            self.attack(related)
        };
        win.map(|(_, score)| score)
    }
}

/// Whether two cells can be part of one five, or lie close together.
fn are_related(first: Cell, second: Cell) -> bool {
    let (long, short) = first.gaps(second);
    long <= 2 || (long <= 4 && (short == 0 || short == long))
}
