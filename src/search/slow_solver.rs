//! A slow, simple solver that checks the search's proofs. It plays out every legal defence. It
//! relies on [`Position`] only for fives and bans, which are tested against the referee.
//!
//! It takes the attacker's moves as hints from the engine. That is sound because every hint is
//! played out: a bad hint can make a true claim fail, but can never confirm a false one.

use std::collections::HashMap;

use super::{Engine, Request, SearchLimits, Unobserved};
use crate::eval::{Evaluator, Score};
use crate::game::{Board, Cell};
use crate::position::{Position, Threats};

const MOST_NODES_FOR_A_HINT: u64 = 3_000_000;

/// Checks claims about one board.
pub struct SlowSolver<'a> {
    board: Board,
    position: Position<'a>,
    /// The engine that suggests the attacker's moves.
    adviser: &'a mut Engine,
    /// The fewest plies in which each position is known to be won.
    won: HashMap<u64, usize>,
    /// The move that last won at each ply. It is tried early, since most defences do not affect it.
    killers: HashMap<usize, Cell>,
}

/// Where the solver may get the attacker's moves from.
#[derive(Clone, Copy, PartialEq)]
enum Hints {
    /// Only quick wins and killer moves, which need no search.
    Cheap,
    /// Searches by the engine as well.
    All,
}

impl<'a> SlowSolver<'a> {
    pub fn new(board: &Board, evaluator: &'a Evaluator, adviser: &'a mut Engine) -> Self {
        let (won, killers) = Default::default();
        Self { board: board.clone(), position: evaluator.position(board), adviser, won, killers }
    }

    /// Whether a move wins, or loses, within the plies that a proved score claims.
    pub fn confirms_move(&mut self, cell: Cell, score: Score) -> bool {
        let plies = score.plies_to_end().expect("an estimate claims nothing");
        match score.is_win() {
            true => self.move_wins(cell, plies, Hints::All),
            false => self.move_loses(cell, plies, Hints::All),
        }
    }

    /// Whether the side to move loses within `plies`, whatever it plays.
    pub fn confirms_loss(&mut self, plies: usize) -> bool {
        self.loses(plies, Hints::All)
    }

    fn wins(&mut self, plies: usize, hints: Hints) -> bool {
        if self.position.threats(self.board.to_move).has(Threats::FIVE) {
            return plies >= 1;
        }
        let key = self.position.key();
        if self.won.get(&key).is_some_and(|&known| known <= plies) {
            return true;
        }
        let Some(cell) = self.winning_move(plies, hints) else { return false };
        self.killers.insert(self.position.ply(), cell);
        self.won.insert(key, plies);
        true
    }

    fn winning_move(&mut self, plies: usize, hints: Hints) -> Option<Cell> {
        if plies < 3 || self.board.is_full() {
            return None;
        }
        let quick = self.position.quick_win().filter(|win| win.plies() <= plies);
        let quick = quick.and_then(|win| self.position.first_moves(win).iter().next());
        let is_four =
            |&cell: &Cell| self.position.threats_at(cell, self.board.to_move).has(Threats::FOUR);
        let killer = self.killers.get(&self.position.ply()).copied().filter(is_four);
        let cheap = quick.or(killer).filter(|&cell| self.move_wins(cell, plies, Hints::Cheap));
        if cheap.is_some() || hints == Hints::Cheap {
            return cheap;
        }
        let goal = Score::win_in(plies);
        let request = Request {
            goal: Some(goal),
            ..Request::analysis(SearchLimits::nodes(MOST_NODES_FOR_A_HINT))
        };
        let hint = self.adviser.search(&self.board, &request, &mut Unobserved).best().clone();
        let cell = hint.first_move();
        (hint.score >= goal && self.move_wins(cell, plies, hints)).then_some(cell)
    }

    fn move_wins(&mut self, cell: Cell, plies: usize, hints: Hints) -> bool {
        self.makes_five(cell)
            || (!self.position.is_banned(cell)
                && self.after(cell, |solver| solver.loses(plies - 1, hints)))
    }

    fn loses(&mut self, plies: usize, hints: Hints) -> bool {
        let defender = self.board.to_move;
        if plies < 2 || self.board.is_full() || self.position.threats(defender).has(Threats::FIVE) {
            return false;
        }
        // Only a stone in line with every threatened five can be a defence.
        let fives: Vec<Cell> = self.position.cells_with(!defender, Threats::FIVE).iter().collect();
        let may_defend = |cell: &Cell| fives.iter().all(|&five| are_in_line(*cell, five));
        let mut defences = self.position.free_cells().iter().filter(may_defend);
        defences.all(|cell| self.move_loses(cell, plies, hints))
    }

    fn move_loses(&mut self, cell: Cell, plies: usize, hints: Hints) -> bool {
        !self.makes_five(cell)
            && (self.position.is_banned(cell)
                || self.after(cell, |solver| solver.wins(plies - 1, hints)))
    }

    fn makes_five(&self, cell: Cell) -> bool {
        self.position.threats_at(cell, self.board.to_move).has(Threats::FIVE)
    }

    fn after(&mut self, cell: Cell, question: impl FnOnce(&mut Self) -> bool) -> bool {
        self.board.play(cell);
        self.position.play(cell);
        let answer = question(self);
        self.board.undo();
        self.position.undo();
        answer
    }
}

fn are_in_line(first: Cell, second: Cell) -> bool {
    let (long, short) = first.gaps(second);
    long <= 5 && (short == 0 || short == long)
}
