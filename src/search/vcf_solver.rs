//! A standalone VCF solver. It tries every four in every order, and lists the first moves that win.

use std::time::Duration;

use super::Pv;
use super::control::SearchControl;
use super::vcf::{Scope, Vcf, Win};
use crate::eval::Score;
use crate::game::Cell;
use crate::position::{CellSet, Position, Threats, Trial};

/// The result of the VCF solver.
pub struct VcfReport {
    /// One line for each winning first move, played out to the five.
    pub wins: Vec<Pv>,
    /// Whether all other first moves are proved not to win by fours.
    pub is_complete: bool,
    pub nodes: u64,
    pub time: Duration,
}

/// Searches until it has found `most` winning first moves, decided all, or reached a limit.
pub fn solve<'a>(
    position: &mut Position<'a>,
    mut control: SearchControl<'a>,
    most: usize,
) -> VcfReport {
    let five = |cell: Cell| Pv { score: Score::win_in(1), moves: vec![cell] };
    let mut wins: Vec<Pv> = fives(position).iter().take(most).map(five).collect();
    let mut undecided: Vec<Cell> =
        if wins.is_empty() { openers(position).iter().collect() } else { Vec::new() };
    let mut vcf = Vcf::for_solving();
    for leaps in Scope::WIDENING_LEAPS {
        undecided.retain(|&four| {
            if wins.len() == most {
                return true;
            }
            match vcf.win_beginning_with(four, position, &mut control, leaps) {
                Some(plies) => {
                    let moves = play_out(position, four, vcf.latest_wins());
                    wins.push(Pv { score: Score::win_in(plies), moves });
                    false
                }
                None => leaps != Scope::ANY_LEAPS || vcf.was_cut_short(),
            }
        });
    }
    wins.sort_by_key(|line| -line.score);
    let (nodes, time) = (control.own_nodes(), control.elapsed());
    VcfReport { wins, is_complete: undecided.is_empty(), nodes, time }
}

fn fives(position: &Position) -> CellSet {
    position.cells_with(position.to_move(), Threats::FIVE)
}

/// The cells on which the side to move might make a four, without letting the opponent make five.
fn openers(position: &Position) -> CellSet {
    match position.faces_four() {
        true => position.blocks().collect(),
        false => position.cells_with(position.to_move(), Threats::FOUR | Threats::SUSPECT),
    }
}

/// Turns the `chain` of a VCF into a whole line, with the defender's moves and the final five.
fn play_out(position: &mut Position, first: Cell, chain: &[Win]) -> Vec<Cell> {
    let (mut line, mut next) = (Vec::new(), Some(first));
    while let Some(cell) = next {
        position.play(cell);
        line.push(cell);
        next = match line.len() % 2 {
            1 => best_defence(position),
            _ if fives(position) != CellSet::EMPTY => None,
            _ => next_four(position, chain),
        };
    }
    let five = fives(position).iter().next();
    line.iter().for_each(|_| position.undo());
    line.extend(five);
    line
}

/// The defender's reply to a four: the legal move nearest to the five. That is the block, unless
/// the block is banned.
fn best_defence(position: &mut Position) -> Option<Cell> {
    let five = position.cells_with(!position.to_move(), Threats::FIVE).iter().next()?;
    let legal = position.free_cells().iter().filter(|&cell| !position.is_banned(cell));
    legal.min_by_key(|cell| cell.gaps(five))
}

/// The attacker's next four. A chain omits its last four if that is unstoppable, so that one is
/// looked up on the board.
pub fn next_four(position: &mut Position, chain: &[Win]) -> Option<Cell> {
    let known = chain.iter().find(|win| win.key == position.key()).map(|win| win.four);
    let (attacker, cells) = (position.to_move(), openers(position));
    let mut trial = Trial::new(position);
    known.or_else(|| {
        cells.iter().find(|&cell| {
            let four = trial.examine(cell, attacker);
            four.is_unstoppable() && !trial.is_banned(four)
        })
    })
}
