//! The root's candidate moves, grouped into sets of twins.
//!
//! Two moves are twins if a symmetry of the position maps one onto the other, so their true scores
//! are equal. A selective search would still score them differently, because it visits their trees
//! in different orders. The root therefore searches one representative of each set.

use super::Searcher;
use crate::game::{Board, Cell, Size, Symmetry};
use crate::position::CellSet;
use crate::search::{Pv, Request};

/// The moves that the root may play, and the ones among them that it searches.
pub struct Candidates {
    all: CellSet,
    /// One move of each set of twins.
    representatives: Vec<Cell>,
    /// The symmetries that define the twins, the identity first.
    symmetries: Vec<Symmetry>,
    size: Size,
    /// Whether the request asks for every move, so that the report lists the twins too.
    lists_all: bool,
}

impl Candidates {
    pub fn representatives(&self) -> &[Cell] {
        &self.representatives
    }

    /// Makes `cell` the representative of its set, and mirrors the set's line in `lines` to match.
    /// Does nothing if `cell` is not a candidate.
    pub fn make_representative(&mut self, cell: Cell, lines: &mut [Pv]) {
        if !self.all.contains(cell) || self.representatives.contains(&cell) {
            return;
        }
        for old in &mut self.representatives {
            let Some(&symmetry) =
                self.symmetries.iter().find(|it| it.apply(self.size, *old) == cell)
            else {
                continue;
            };
            if let Some(line) = lines.iter_mut().find(|line| line.first_move() == *old) {
                *line = mirrored(line, symmetry, self.size);
            }
            *old = cell;
        }
    }

    /// The lines to report. If the request asks for every move, each representative's line is
    /// followed by its mirror images, one for each twin that is a candidate.
    pub fn listed(&self, lines: Vec<Pv>) -> Vec<Pv> {
        if !self.lists_all {
            return lines;
        }
        let (mut listed, mut seen) = (Vec::new(), CellSet::EMPTY);
        for line in &lines {
            for &symmetry in &self.symmetries {
                let twin = symmetry.apply(self.size, line.first_move());
                if self.all.contains(twin) && !seen.contains(twin) {
                    seen.insert(twin);
                    listed.push(mirrored(line, symmetry, self.size));
                }
            }
        }
        listed
    }
}

impl Searcher<'_> {
    /// Groups the allowed moves into sets of twins. The first move of a set in reading order
    /// represents it. A search for one line treats every move as a set of its own.
    pub(super) fn candidates(&mut self, request: &Request) -> Candidates {
        let (moves, size) = (self.allowed_moves(request), self.board.size());
        let symmetries: Vec<Symmetry> = match request.lines {
            0 | 1 => vec![Symmetry::IDENTITY],
            _ => Symmetry::all(size).filter(|&symmetry| self.has_symmetry(symmetry)).collect(),
        };
        let all: CellSet = moves.iter().copied().collect();
        let (mut representatives, mut covered) = (Vec::new(), CellSet::EMPTY);
        for &cell in &moves {
            if !covered.contains(cell) {
                representatives.push(cell);
                covered.extend(symmetries.iter().map(|symmetry| symmetry.apply(size, cell)));
            }
        }
        Candidates {
            all,
            representatives,
            symmetries,
            size,
            lists_all: request.lines >= moves.len(),
        }
    }

    /// Whether a symmetry maps the whole search tree onto itself: the root's stones, and every
    /// barred move below the root. A move that is excluded or barred at the root itself does not
    /// break the symmetry, because it changes the score of no other move.
    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let root = self.board;
        let image = |cell: Cell| symmetry.apply(root.size(), cell);
        let is_image_barred = |board: &Board, cell: Cell| {
            let key = self.accumulators.evaluator.position(&board.image(symmetry)).key();
            self.barred.contains_key(&(key, image(cell)))
        };
        root.moves().iter().all(|&cell| root.stone(image(cell)) == root.stone(cell))
            && (self.barred.iter())
                .filter(|(_, board)| may_follow(board, root))
                .all(|(&(_, cell), board)| is_image_barred(board, cell))
    }
}

/// Whether `later` has all the stones of `root` and more, so that a search of `root` may reach it.
fn may_follow(later: &Board, root: &Board) -> bool {
    (later.size(), later.rule) == (root.size(), root.rule)
        && later.moves().len() > root.moves().len()
        && root.moves().iter().all(|&cell| later.stone(cell) == root.stone(cell))
}

fn mirrored(line: &Pv, symmetry: Symmetry, size: Size) -> Pv {
    let moves = line.moves.iter().map(|&cell| symmetry.apply(size, cell)).collect();
    Pv { score: line.score, moves }
}
