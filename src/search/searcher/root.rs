//! The root position: which moves it may play, what it falls back on if the search stops early, and
//! how its lines are completed.

use super::Searcher;
use crate::eval::Score;
use crate::game::Cell;
use crate::position::{CellSet, Duty, Pattern, QuickWin, Threats};
use crate::search::selectivity::NodeInfo;
use crate::search::{Pv, Request};

/// The moves that the root chooses among for one line.
pub enum RootMoves {
    /// The result is known without a search.
    Settled(Pv),
    /// These moves need a search. Any other candidate loses within `or_lose_in` plies.
    Among { moves: CellSet, or_lose_in: usize },
}

impl RootMoves {
    /// Whether the move to play is known without a search.
    pub(super) fn is_obvious(&self) -> bool {
        match self {
            Self::Settled(_) => true,
            Self::Among { moves, .. } => moves.iter().count() == 1,
        }
    }
}

impl Searcher<'_> {
    /// The moves that the root may play. Exclusions are ignored if they leave no move, and so are
    /// bans if every free cell is banned.
    pub(super) fn allowed_moves(&mut self, request: &Request) -> Vec<Cell> {
        let board = self.board;
        let free: Vec<Cell> = board.free_cells().collect();
        let legal = narrowed(free, |cell| !self.position.is_banned(cell));
        let allowed = narrowed(legal, |cell| !request.excluded.contains(&cell));
        // On an empty board the search has nothing to go by, so a search for one line plays the
        // centre.
        let is_opening = board.moves().is_empty() && request.lines == 1;
        narrowed(allowed, |cell| !is_opening || cell == board.size().centre())
    }

    /// The percentage of the root's nodes that went to one move. The best move's share is high when
    /// the other moves are easily refuted.
    pub(super) fn node_share(&self, cell: Cell) -> u32 {
        (100 * self.root_nodes[cell.index()] / self.root_nodes.iter().sum::<u64>().max(1)) as u32
    }

    pub(super) fn root_info(&mut self) -> NodeInfo {
        let value = self.accumulators.value(&self.position);
        self.node_info(value, None)
    }

    /// The line to report if the search is stopped before it has scored a single move.
    pub(super) fn first_guess(&mut self, root_moves: RootMoves) -> Pv {
        match root_moves {
            RootMoves::Settled(line) => line,
            RootMoves::Among { moves, .. } => {
                let score = self.accumulators.value(&self.position);
                self.line_of_likeliest(moves.iter(), score)
            }
        }
    }

    /// The depth and the line at which a saved search of this position stopped, if this search can go
    /// on from there. Repeating the shallow iterations would overwrite the saved results. A proof is
    /// never resumed, because the transposition table gives it back at once.
    pub(super) fn resumed_line(
        &self,
        request: &Request,
        root_moves: &RootMoves,
    ) -> Option<(u32, Pv)> {
        let saved = request.saved.first().filter(|saved| saved.key == self.position.key())?;
        let (root, depth, best) = (saved.entry, saved.plies(), saved.entry.best?);
        let may_resume = request.lines == 1
            && root.score.is_estimate()
            && request.limits.depth.is_none_or(|limit| limit > depth)
            && matches!(root_moves, RootMoves::Among { moves, .. } if moves.contains(best));
        may_resume.then(|| (depth, Pv { score: root.score, moves: vec![best] }))
    }

    /// A first guess for every candidate, best first. A move that needs a search gets the static
    /// score of the position after it.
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

    /// Replaces the best move if an unfinished iteration has refuted it without finding another.
    /// Any move that is not yet refuted is better. If that move has no line of its own, it inherits
    /// the refuted move's score.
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

    /// A line of one move: the one of `cells` with the highest classical policy score.
    fn line_of_likeliest(&self, cells: impl Iterator<Item = Cell>, score: Score) -> Pv {
        let likeliest =
            cells.max_by_key(|&cell| self.accumulators.evaluator.score_move(&self.position, cell));
        Pv { score, moves: vec![likeliest.expect("the root has a candidate")] }
    }

    /// Narrows the candidates to those that need a search, or settles the result without one.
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
        // The mover has a five that is excluded here. It can still play that five next turn, so
        // only a four threatens it.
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

    /// The line of a quick win, if one of the candidates starts it.
    fn winning_line(&self, win: QuickWin, candidates: &[Cell]) -> Option<Pv> {
        let first_moves =
            self.position.first_moves(win).iter().filter(|cell| candidates.contains(cell));
        // One host treats a five as a foul if the move also makes an overline, so a plain five is
        // safer.
        let is_plain = |cell: Cell| {
            self.position.shape(cell, self.position.to_move()).best() != Pattern::Banned
        };
        let cells = narrowed(first_moves.collect(), is_plain);
        (!cells.is_empty())
            .then(|| self.line_of_likeliest(cells.into_iter(), Score::win_in(win.plies())))
    }

    /// Extends a line that a cut-off or a stored result has left short, with the expected moves.
    pub(super) fn lengthen(&mut self, line: &mut Pv) {
        const LONGEST: usize = 60;
        let is_decided = line.score.plies_to_end().is_some();
        // The transposition table may lead to a slower win than the proved one, so the line is
        // capped.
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

    /// The next move of a line: a quick win, the block of a four, or the transposition table's
    /// move. In a decided game any defence will do, since all of them lose.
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
