//! Answers a defence that a proof does not list, with the line after a pass.

use super::checker::Checker;
use super::transpositions::Place;
use crate::game::{Board, Cell, Colour, referee};
use crate::record::tree::Tree;

/// The most ways of reading a line that are followed at once.
const MOST_READINGS: usize = 16;

/// One way to read a position as the tree's, plus some stones of the defender.
#[derive(Clone)]
struct Reading {
    /// The position in the tree.
    board: Board,
    extras: Vec<Cell>,
}

/// How a proof goes on in a position that it does not list.
pub struct MovesByPass {
    pub winner: Colour,
    /// The winner's move, or the defences that the proof answers with lines of their own.
    pub moves: Vec<Cell>,
}

/// Continues a proof after defences that it leaves to a pass. The answer is checked on the board as
/// it is, so it holds even if the rest of the tree does not.
pub fn moves_by_pass(tree: &Tree, board: &Board) -> Option<MovesByPass> {
    let mut checker = Checker::new(tree);
    [board.to_move, !board.to_move].into_iter().find_map(|winner| {
        let readings = readings_of(&checker, board, winner);
        let moves = readings.iter().find_map(|it| continuation(&mut checker, board, it, winner))?;
        Some(MovesByPass { winner, moves })
    })
}

/// Follows a board's moves through the tree. Each of the defender's may count as a pass.
fn readings_of(checker: &Checker, board: &Board, winner: Colour) -> Vec<Reading> {
    let is_in_tree = |board: &Board| !checker.transpositions.homes(board).is_empty();
    let (mut so_far, mut readings) = (Board::new(board.size(), board.rule), Vec::<Reading>::new());
    for &cell in board.moves() {
        let owner = |cell: Cell| if board.holds(cell, winner) { winner } else { !winner };
        so_far.to_move = owner(cell);
        readings.retain(|reading| reading.board.to_move == so_far.to_move);
        readings.extend(
            is_in_tree(&so_far).then(|| Reading { board: so_far.clone(), extras: Vec::new() }),
        );
        let mut next = Vec::new();
        for Reading { mut board, mut extras } in readings {
            if !extras.is_empty() && is_in_tree(&board.after(cell)) {
                next.push(Reading { board: board.after(cell), extras: extras.clone() });
            }
            if owner(cell) != winner {
                board.to_move = winner;
                extras.push(cell);
                next.push(Reading { board, extras });
            }
        }
        next.truncate(MOST_READINGS);
        readings = next;
        so_far.play(cell);
    }
    readings.retain(|reading| reading.board.to_move == board.to_move);
    readings
}

fn continuation(
    checker: &mut Checker,
    board: &Board,
    reading: &Reading,
    winner: Colour,
) -> Option<Vec<Cell>> {
    referee::standing_five(board).is_none().then_some(())?;
    checker.start_at(board, &reading.extras, winner);
    if board.to_move == winner {
        return checker.five_cell().map(|five| vec![five]).or_else(|| {
            let moves = checker.transpositions.moves(&reading.board);
            let wins = |&(cell, next): &(Cell, Place)| checker.move_wins(cell, next).is_some();
            Some(vec![moves.into_iter().find(wins)?.0])
        });
    }
    let homes = checker.transpositions.homes(&reading.board);
    let place = homes.into_iter().find(|&home| checker.wins(home).is_some())?;
    Some(place.moves(checker.tree).map(|it| it.0).filter(|&cell| board.is_free(cell)).collect())
}
