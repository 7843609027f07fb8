//! The root position: which moves it may play, and the lines that it shows.

use super::Searcher;
use crate::eval::Score;
use crate::game::Cell;
use crate::position::{CellSet, Duty, Pattern, QuickWin, Threats};
use crate::search::selectivity::Outlook;
use crate::search::{Pv, Request};

/// The moves that the root chooses among for one line.
pub enum RootMoves {
    /// Needs no search.
    Settled(Pv),
    /// Any other candidate loses within so many plies.
    Among { moves: CellSet, or_lose_in: usize },
}

impl RootMoves {
    pub(super) fn is_obvious(&self) -> bool {
        match self {
            Self::Settled(_) => true,
            Self::Among { moves, .. } => moves.iter().count() == 1,
        }
    }
}

impl Searcher<'_> {
    /// The moves that may be played. Exclusions, and then bans, give way if they leave none.
    pub(super) fn allowed_moves(&mut self, request: &Request) -> Vec<Cell> {
        let board = self.board;
        let free: Vec<Cell> = board.free_cells().collect();
        let legal = narrowed(free, |cell| !self.position.is_banned(cell));
        let allowed = narrowed(legal, |cell| !request.excluded.contains(&cell));
        // An empty board gives the search nothing to go by.
        let is_opening = board.moves().is_empty() && request.lines == 1;
        narrowed(allowed, |cell| !is_opening || cell == board.size().centre())
    }

    /// The percent of the root's nodes that went to one move. The others take few if they are
    /// easily refuted.
    pub(super) fn node_share(&self, cell: Cell) -> u32 {
        (100 * self.root_nodes[cell.index()] / self.root_nodes.iter().sum::<u64>().max(1)) as u32
    }

    pub(super) fn root_outlook(&mut self) -> Outlook {
        let value = self.accumulators.value(&self.position);
        self.outlook(value, None)
    }

    /// What to play if the search is stopped before it has scored a single move.
    pub(super) fn first_guess(&mut self, root_moves: RootMoves) -> Pv {
        match root_moves {
            RootMoves::Settled(line) => line,
            RootMoves::Among { moves, .. } => {
                let score = self.accumulators.value(&self.position);
                self.line_of_likeliest(moves.iter(), score)
            }
        }
    }

    /// The same for every candidate, best first.
    pub(super) fn guess_each(&mut self, candidates: &[Cell]) -> Vec<Pv> {
        let guess = |&cell: &Cell| match self.root_moves(&[cell]) {
            RootMoves::Settled(line) => line,
            RootMoves::Among { .. } => {
                self.position.play(cell);
                let score = -self.accumulators.value(&self.position);
                self.position.undo();
                Pv { score, moves: vec![cell] }
            }
        };
        let mut lines: Vec<Pv> = candidates.iter().map(guess).collect();
        lines.sort_by_key(|line| -line.score);
        lines
    }

    /// An unfinished iteration may have refuted the best move without finding another. Any move
    /// that is still in doubt is better, and takes over the score for want of its own.
    pub(super) fn avoid_refuted_move(&mut self, lines: &mut Vec<Pv>, candidates: &[Cell]) {
        let (refuted, score) = (self.refuted, lines[0].score);
        if score.is_loss() || !refuted.contains(lines[0].first_move()) {
            return;
        }
        if lines.iter().any(|line| !refuted.contains(line.first_move()) && !line.score.is_loss()) {
            lines.retain(|line| !refuted.contains(line.first_move()) || line.score.is_loss());
        } else if let RootMoves::Among { moves, .. } = self.root_moves(candidates) {
            let in_doubt = || moves.iter().filter(|&cell| !refuted.contains(cell));
            if in_doubt().next().is_some() {
                lines[0] = self.line_of_likeliest(in_doubt(), score);
            }
        }
    }

    /// The counterpart of [`Self::avoid_refuted_move`] for a search that scores every move. A
    /// refuted move has to stay in the list, so it is scored as a likely loss.
    pub(super) fn demote_refuted_moves(&self, lines: &mut [Pv]) {
        for line in lines.iter_mut().filter(|line| self.refuted.contains(line.first_move())) {
            line.score = line.score.min(-Score::LIKELY_WIN);
        }
        lines.sort_by_key(|line| -line.score);
    }

    /// A move that is known to win, from the shapes or from the transposition table.
    pub(super) fn known_winning_move(&mut self) -> Option<Cell> {
        match self.position.quick_win() {
            Some(win) => self.position.first_moves(win).iter().next(),
            None => self.probe().0.filter(|entry| entry.is_proof() && entry.score.is_win())?.best,
        }
    }

    fn line_of_likeliest(&self, cells: impl Iterator<Item = Cell>, score: Score) -> Pv {
        let likeliest =
            cells.max_by_key(|&cell| self.accumulators.evaluator.score_move(&self.position, cell));
        Pv { score, moves: vec![likeliest.expect("the root has a candidate")] }
    }

    pub(super) fn root_moves(&mut self, candidates: &[Cell]) -> RootMoves {
        let among =
            |set: CellSet| candidates.iter().copied().filter(move |&cell| set.contains(cell));
        let win = self.position.quick_win();
        if let Some(line) = win.and_then(|win| self.winning_line(win, candidates)) {
            return RootMoves::Settled(line);
        }
        if candidates.iter().all(|&cell| self.position.is_banned(cell)) {
            return RootMoves::Settled(
                self.line_of_likeliest(candidates.iter().copied(), Score::loss_in(2)),
            );
        }
        // With a five in hand that may not be played, nothing but a four is a threat to us.
        let is_immune = win == Some(QuickWin::Five) && !self.position.faces_four();
        match self.position.duty() {
            Duty::Defend { moves, or_lose_in } if !is_immune => match among(moves).next() {
                Some(_) => RootMoves::Among { moves: among(moves).collect(), or_lose_in },
                None => {
                    let score = Score::loss_in(or_lose_in);
                    RootMoves::Settled(self.line_of_likeliest(candidates.iter().copied(), score))
                }
            },
            _ => RootMoves::Among { moves: candidates.iter().copied().collect(), or_lose_in: 2 },
        }
    }

    fn winning_line(&self, win: QuickWin, candidates: &[Cell]) -> Option<Pv> {
        let first_moves =
            self.position.first_moves(win).iter().filter(|cell| candidates.contains(cell));
        // One host takes a five that is also an overline for a foul, so a plain five is safer.
        let is_plain = |cell: Cell| {
            self.position.shape(cell, self.position.to_move()).best() != Pattern::Banned
        };
        let cells = narrowed(first_moves.collect(), is_plain);
        (!cells.is_empty())
            .then(|| self.line_of_likeliest(cells.into_iter(), Score::win_in(win.plies())))
    }

    /// Lengthens a line that a cut-off or a known result has left short.
    pub(super) fn lengthen(&mut self, line: &mut Pv) {
        const LONGEST: usize = 60;
        let is_decided = line.score.plies_to_end().is_some();
        // The table may offer a slower win than the one that was proved.
        let longest = line.score.plies_to_end().unwrap_or(LONGEST).max(1);
        line.moves.truncate(longest);
        for index in 0..longest {
            let Some(cell) =
                line.moves.get(index).copied().or_else(|| self.expected_move(is_decided))
            else {
                break;
            };
            line.moves.extend((index == line.moves.len()).then_some(cell));
            if self.position.threats_at(cell, self.position.to_move()).has(Threats::FIVE) {
                break;
            }
            self.position.play(cell);
        }
        (0..self.ply()).for_each(|_| self.position.undo());
    }

    /// In a decided game, one defence is as good as another.
    fn expected_move(&mut self, is_decided: bool) -> Option<Cell> {
        let attacker = !self.position.to_move();
        let moves = match (self.position.quick_win(), self.position.duty()) {
            (Some(win), _) => self.position.first_moves(win),
            (None, Duty::Defend { moves, .. })
                if self.position.faces_four() && moves != CellSet::EMPTY =>
            {
                moves
            }
            (None, _) if self.position.faces_four() => {
                self.position.cells_with(attacker, Threats::FIVE)
            }
            (None, duty) => match (self.probe().0.and_then(|entry| entry.best), duty) {
                (Some(best), _) => CellSet::single(best),
                (None, Duty::Defend { moves, .. }) if is_decided => moves,
                (None, _) => return None,
            },
        };
        moves.iter().find(|&cell| self.position.is_free(cell) && !self.position.is_banned(cell))
    }
}

/// The cells that pass a test, or all of them if none does.
fn narrowed(cells: Vec<Cell>, mut passes: impl FnMut(Cell) -> bool) -> Vec<Cell> {
    let passing: Vec<Cell> = cells.iter().copied().filter(|&cell| passes(cell)).collect();
    if passing.is_empty() { cells } else { passing }
}
