//! The search for a VCF, a victory by continuous fours. With a narrow scope it is the quiescence
//! search. The root widens the scope until it covers every VCF.
//!
//! It only decides whether the fours win. A chain of fours that does not win gets no score, because
//! scoring its last position would reward wasting threats.

use super::control::SearchControl;
use crate::game::{Cell, Colour};
use crate::position::{CellSet, Duty, Position, Threats, Trial, TrialMove};

/// A position that has a VCF, with the four that starts it.
#[derive(Clone, Copy, Debug)]
pub struct Win {
    pub key: u64,
    pub four: Cell,
    /// The plies from that position to the five.
    pub plies: usize,
}

/// The limits of one VCF search.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The most stones to place.
    pub nodes: u64,
    /// The most leaps that a chain may contain. A leap is a four that is far from the previous one,
    /// or that builds nothing on another line. Such fours can be played in any order, and there are
    /// too many orders to try them all.
    pub leaps: u8,
}

impl Scope {
    pub const ANY_LEAPS: u8 = u8::MAX;
    /// The leap limits to try in turn. Narrow scopes come first, because they are much quicker when
    /// they suffice.
    pub const WIDENING_LEAPS: [u8; 5] = [0, 1, 2, 3, Self::ANY_LEAPS];
}

/// The buffers and the failure cache that one thread's VCF searches reuse.
#[derive(Default)]
pub struct Vcf {
    /// Every cell on which the attacker may have a four. Some of them may no longer make one.
    fours: Vec<Cell>,
    /// The attacker's positions along the latest VCF found, last first, without the final open
    /// four. In caro a four can have two blocks, so the list may cover several branches.
    wins: Vec<Win>,
    /// A hash set of positions that have no VCF. Each key is XORed with the leaps that were
    /// allowed.
    failures: Vec<u64>,
    was_cut_short: bool,
}

/// One running VCF search.
struct Attack<'s, 'a> {
    memory: &'s mut Vcf,
    trial: Trial<'s, 'a>,
    control: &'s mut SearchControl<'a>,
    attacker: Colour,
    /// Whether one of the defender's blocks might be banned. If so, even a four that builds nothing
    /// could win.
    may_trap: bool,
    /// The thread's node count at which to give up.
    node_limit: u64,
}

impl Vcf {
    /// Creates a `Vcf` whose failure cache is large enough for a search of several seconds.
    pub fn for_solving() -> Self {
        Self { failures: vec![0; 1 << 21], ..Self::default() }
    }

    /// Looks for a VCF. The side to move must have no quick win and face no four.
    pub fn find_win<'a>(
        &mut self,
        position: &mut Position<'a>,
        control: &mut SearchControl<'a>,
        scope: Scope,
    ) -> Option<Win> {
        let is_wide = may_trap(position) || scope.leaps > 0;
        let openers = if is_wide { Threats::FOUR } else { Threats::FOUR_PLUS };
        if !position.threats(position.to_move()).has(openers) {
            self.was_cut_short = false;
            return None;
        }
        let key = position.key();
        let (four, plies) =
            self.attack(position, control, scope.nodes).choose_four(None, scope.leaps)?;
        Some(Win { key, four, plies })
    }

    /// The plies to the five, if `cell` is a four that starts a VCF. The caller must ensure that
    /// the opponent cannot make five after this move.
    pub fn win_beginning_with<'a>(
        &mut self,
        cell: Cell,
        position: &mut Position<'a>,
        control: &mut SearchControl<'a>,
        leaps: u8,
    ) -> Option<usize> {
        let mut attack = self.attack(position, control, u64::MAX);
        attack.try_four(attack.trial.examine(cell, attack.attacker), leaps)
    }

    /// Like `Position::duty`, but also narrows the moves if the opponent threatens a VCF. The side
    /// to move must be unable to make five.
    pub fn duty<'a>(
        &mut self,
        position: &mut Position<'a>,
        control: &mut SearchControl<'a>,
        scope: Scope,
    ) -> Duty {
        let duty = position.duty();
        if duty != Duty::Free {
            return duty;
        }
        position.pass();
        let threat = self.threat(position, control, scope);
        position.pass();
        let Some((mut moves, plies)) = threat else { return Duty::Free };
        moves |= position.cells_with(position.to_move(), Threats::FOUR);
        Duty::Defend { moves, or_lose_in: plies + 1 }
    }

    /// If the side to move has a quick win or a VCF, returns the cells on which the opponent might
    /// stop it, and the plies that it takes.
    fn threat<'a>(
        &mut self,
        position: &mut Position<'a>,
        control: &mut SearchControl<'a>,
        scope: Scope,
    ) -> Option<(CellSet, usize)> {
        if let Some(win) = position.quick_win() {
            return Some((position.stops_fours(&[])?, win.plies()));
        }
        let win = self.find_win(position, control, scope)?;
        let fours: Vec<Cell> = self.wins.iter().rev().map(|win| win.four).collect();
        Some((position.stops_fours(&fours)?, win.plies))
    }

    /// Starts a search that may place `nodes` stones.
    fn attack<'s, 'a>(
        &'s mut self,
        position: &'s mut Position<'a>,
        control: &'s mut SearchControl<'a>,
        nodes: u64,
    ) -> Attack<'s, 'a> {
        let (attacker, may_trap) = (position.to_move(), may_trap(position));
        self.was_cut_short = false;
        self.wins.clear();
        self.fours.clear();
        // Cells that look banned are included, because a block may later lift a double four's ban.
        self.fours.extend(position.cells_with(attacker, Threats::FOUR | Threats::SUSPECT).iter());
        let (trial, node_limit) = (Trial::new(position), control.own_nodes().saturating_add(nodes));
        Attack { memory: self, trial, control, attacker, may_trap, node_limit }
    }

    /// The attacker's positions along the latest VCF found, last first.
    pub fn latest_wins(&self) -> &[Win] {
        &self.wins
    }

    /// Whether the latest search ran out of nodes before it had looked at its whole scope.
    pub fn was_cut_short(&self) -> bool {
        self.was_cut_short
    }

    fn failure_slot(&mut self, key: u64) -> &mut u64 {
        const USUAL_SLOTS: usize = 1 << 14;
        let slots = self.failures.len().max(USUAL_SLOTS);
        self.failures.resize(slots, 0);
        &mut self.failures[key as usize & (slots - 1)]
    }
}

/// Whether the opponent has a cell that looks banned, so that it may be unable to block a four.
fn may_trap(position: &Position) -> bool {
    position.threats(!position.to_move()).has(Threats::SUSPECT)
}

impl Attack<'_, '_> {
    /// Finds a four that wins, and the plies to the five. `last` is the attacker's previous four.
    /// Neither side may have a five to make.
    fn choose_four(&mut self, last: Option<Cell>, leaps: u8) -> Option<(Cell, usize)> {
        let key = self.trial.key() ^ u64::from(leaps);
        if leaps > 0 && *self.memory.failure_slot(key) == key {
            return None;
        }
        let win = self.try_fours(last, true, leaps).or_else(|| match leaps {
            0 => None,
            Scope::ANY_LEAPS => self.try_fours(last, false, leaps),
            _ => self.try_fours(last, false, leaps - 1),
        });
        if win.is_none() && leaps > 0 && !self.memory.was_cut_short {
            *self.memory.failure_slot(key) = key;
        }
        win
    }

    /// With `lead_on`, tries the fours that are not leaps, and otherwise only the leaps. The fours
    /// that arose most recently are tried first.
    fn try_fours(&mut self, last: Option<Cell>, lead_on: bool, leaps: u8) -> Option<(Cell, usize)> {
        let promising = if self.may_trap { Threats::FOUR } else { Threats::FOUR_PLUS };
        for index in (0..self.memory.fours.len()).rev() {
            let cell = self.memory.fours[index];
            let is_related = last.is_none_or(|last| are_related(cell, last));
            if (lead_on && !is_related) || !self.trial.is_free(cell) {
                continue;
            }
            let four = self.trial.examine(cell, self.attacker);
            if (is_related && four.threats.has(promising)) == lead_on
                && let Some(plies) = self.try_four(four, leaps)
            {
                return Some((cell, plies));
            }
        }
        None
    }

    /// The plies to the five, if this move is a four that wins.
    fn try_four(&mut self, four: TrialMove, leaps: u8) -> Option<usize> {
        if !four.threats.has(Threats::FOUR) || self.trial.is_banned(four) {
            return None;
        }
        if four.is_unstoppable() {
            return Some(3);
        }
        let (known_fours, known_wins) = (self.memory.fours.len(), self.memory.wins.len());
        let mut blocks = self.trial.blocks(four);
        self.trial.add_next_fours(four, &mut self.memory.fours);
        let plies = self.with_stone(four, |attack| {
            blocks.try_fold(3, |slowest, block| {
                Some(attack.beat_block(four.cell, block, leaps)?.max(slowest))
            })
        });
        self.memory.fours.truncate(known_fours);
        match plies {
            Some(plies) => {
                self.memory.wins.push(Win { key: self.trial.key(), four: four.cell, plies })
            }
            // In caro the four may have beaten one block, but not the other.
            None => self.memory.wins.truncate(known_wins),
        }
        plies
    }

    /// The plies from before `four` to the five, if the attack still wins after the block on
    /// `cell`.
    fn beat_block(&mut self, four: Cell, cell: Cell, leaps: u8) -> Option<usize> {
        let block = self.trial.examine(cell, !self.attacker);
        if self.trial.is_banned(block) {
            return Some(3);
        }
        if !block.threats.has(Threats::FOUR) {
            return self
                .with_stone(block, |attack| Some(2 + attack.choose_four(Some(four), leaps)?.1));
        }
        if block.is_unstoppable() {
            return None;
        }
        // The block makes a four. The attack goes on only if blocking that four makes a four too.
        let mut counters = self.trial.blocks(block);
        self.with_stone(block, |attack| {
            counters.find_map(|cell| {
                Some(2 + attack.try_four(attack.trial.examine(cell, attack.attacker), leaps)?)
            })
        })
    }

    /// Runs `look` with a trial stone on the board. Returns `None` if a limit has been reached.
    fn with_stone(
        &mut self,
        stone: TrialMove,
        look: impl FnOnce(&mut Self) -> Option<usize>,
    ) -> Option<usize> {
        if self.control.own_nodes() >= self.node_limit || self.control.is_stopped() {
            self.memory.was_cut_short = true;
            return None;
        }
        self.control.count_node();
        self.trial.toggle(stone.cell, stone.colour);
        let seen = look(self);
        self.trial.toggle(stone.cell, stone.colour);
        seen
    }
}

/// Whether two cells can be part of one five, or lie close together.
fn are_related(first: Cell, second: Cell) -> bool {
    let (long, short) = first.gaps(second);
    long <= 2 || (long <= 4 && (short == 0 || short == long))
}
