//! Finds the defences that a plan does not beat, by playing the plan through.
//!
//! Playing it through after each of 200 defences would be slow. So it is first played after a pass,
//! which yields its *relevance zone*: the cells on which one more stone of the defender could
//! matter. Only the defences in the zone are then tried.

use super::plan::Attack;
use crate::game::Cell;
use crate::position::{CellSet, Pattern, Position, Threats};
use crate::search::control::SearchControl;
use crate::util::FastSet;

/// Smaller plans are quicker to play again than to look up.
const SMALLEST_REMEMBERED: u32 = 24;

/// The relevance zone that is being collected for one pass.
struct Zone {
    cells: CellSet,
    /// Tells this zone from all others of the same replay.
    number: u64,
}

pub struct Replay<'r, 'a> {
    position: &'r mut Position<'a>,
    control: &'r mut SearchControl<'a>,
    /// One zone for each pass in the current line, the latest last.
    zones: Vec<Zone>,
    zones_begun: u64,
    /// The plans that have held, with the position and the zone that they were played for. The
    /// defender's fours can come in any order, so one position can recur very often.
    held: FastSet<(u64, usize, u64)>,
}

impl<'r, 'a> Replay<'r, 'a> {
    pub fn new(position: &'r mut Position<'a>, control: &'r mut SearchControl<'a>) -> Self {
        Self { position, control, zones: Vec::new(), zones_begun: 0, held: FastSet::default() }
    }

    /// The legal moves of the defender that `pass`, the win after a pass, does not beat. The result
    /// means nothing if the search has been stopped.
    pub fn defences_against(&mut self, pass: &Attack) -> CellSet {
        let zone = self.zone_of(pass).unwrap_or_else(|| self.position.free_cells());
        let defends = |&cell: &Cell| {
            self.held.clear();
            !self.position.is_banned(cell) && !self.wins_after(cell, Some(pass))
        };
        zone.iter().filter(defends).collect()
    }

    /// Plays a plan after a pass, and returns its zone if it holds.
    fn zone_of(&mut self, pass: &Attack) -> Option<CellSet> {
        self.zones_begun += 1;
        self.zones.push(Zone { cells: CellSet::EMPTY, number: self.zones_begun });
        self.position.pass();
        let holds = self.attack_wins(Some(pass));
        self.position.pass();
        let mut zone = self.zones.pop()?.cells;
        zone &= self.position.free_cells();
        holds.then_some(zone)
    }

    fn wins_after(&mut self, defence: Cell, answer: Option<&Attack>) -> bool {
        self.position.play(defence);
        self.control.count_node();
        let wins = self.attack_wins(answer);
        self.position.undo();
        wins
    }

    /// Whether the attacker, who is to move, has a five to make or else wins by the plan.
    fn attack_wins(&mut self, attack: Option<&Attack>) -> bool {
        if self.position.threats(self.position.to_move()).has(Threats::FIVE) {
            self.note_five(0);
            return true;
        }
        let Some(attack @ &Attack { cell, .. }) = attack else { return false };
        if self.control.is_stopped() || !self.position.is_free(cell) || self.is_banned(cell) {
            return false;
        }
        self.note(CellSet::single(cell));
        self.position.play(cell);
        self.control.count_node();
        let wins = match attack.size() >= SMALLEST_REMEMBERED {
            true => self.defences_lose_again(attack),
            false => self.defences_lose(attack),
        };
        self.position.undo();
        wins
    }

    fn defences_lose_again(&mut self, attack: &Attack) -> bool {
        let zone = self.zones.last().map_or(0, |zone| zone.number);
        let key = (self.position.key(), attack.identity().1, zone);
        self.held.contains(&key) || (self.defences_lose(attack) && self.held.insert(key))
    }

    /// Whether every legal move of the defender loses, now that `attack` has been played.
    fn defences_lose(&mut self, attack: &Attack) -> bool {
        if self.position.threats(self.position.to_move()).has(Threats::FIVE) {
            return false;
        }
        let pass = attack.pass();
        let mut moves: CellSet = if self.position.faces_four() {
            self.note_five(1);
            self.position.blocks().collect()
        } else {
            match pass.map(|pass| self.zone_of(pass)) {
                Some(Some(zone)) => zone,
                Some(None) => return false,
                None if self.position.is_full() => return false,
                None => self.position.free_cells(),
            }
        };
        moves &= self.position.free_cells();
        // A defence without an answer of its own is the likeliest to hold, so those go first.
        let answer = |cell: Cell| attack.answer_to(cell);
        let unlisted = moves.iter().filter(|&cell| answer(cell).is_none()).map(|it| (it, pass));
        let listed = moves.iter().filter_map(|cell| Some((cell, Some(answer(cell)?))));
        unlisted.chain(listed).all(|(cell, it)| self.is_banned(cell) || self.wins_after(cell, it))
    }

    /// Whether the side to move may not play a cell. A distant stone can make or lift a ban, so the
    /// cells that decide it join the zones.
    fn is_banned(&mut self, cell: Cell) -> bool {
        let looks_banned =
            self.position.threats_at(cell, self.position.to_move()).has(Threats::SUSPECT);
        if looks_banned && !self.zones.is_empty() {
            let deciding = self.position.cells_deciding_ban(cell);
            self.note(deciding);
        }
        looks_banned && self.position.is_banned(cell)
    }

    /// Adds to the zones what the attacker's five depends on. The defender still has `turns` moves
    /// before it, which are 0 or 1.
    fn note_five(&mut self, turns: usize) {
        if self.zones.is_empty() {
            return;
        }
        let mover = self.position.to_move();
        let attacker = if turns == 0 { mover } else { !mover };
        self.note(self.position.cells_needed_for_five(attacker));
        // Each pass between a zone's own and this five may stand for another stone. So the earlier
        // a zone's pass, the shorter the defender's lines that could become a five in time.
        let weakest = [Pattern::Five, Pattern::Four, Pattern::ClosedThree, Pattern::ClosedTwo];
        for (later_passes, zone) in self.zones.iter_mut().rev().enumerate() {
            let pattern = weakest.get(later_passes + turns).copied().unwrap_or(Pattern::Dead);
            zone.cells |= self.position.cells_making(!attacker, pattern);
        }
    }

    fn note(&mut self, cells: CellSet) {
        self.zones.iter_mut().for_each(|zone| zone.cells |= cells);
    }
}
