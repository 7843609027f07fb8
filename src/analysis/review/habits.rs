//! Sorts a game's faults into kinds that a player can train. Each rests on a proof.

use std::fmt;

use super::verdict::{ReviewedMove, Verdict};
use crate::analysis::Analyst;
use crate::analysis::solve::Proof;
use crate::game::{Board, Cell, Colour, Ending, referee};
use crate::position::Threats;
use crate::search::prover::Prover;

/// The shares of one move's limits for finding a VCF, and any other proof.
const SEARCH_FOR_FOURS: f64 = 0.5;
const SEARCH_FOR_A_PROOF: f64 = 1.5;

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Habit {
    /// There was a win by continuous fours, and the move let it go.
    MissedFours,
    /// There was a win by threes and other direct threats, and the move let it go.
    MissedThrees,
    /// The opponent had an open three, and the move lost although another held.
    WrongDefence,
    /// The move allowed a win by fours or threes, although another held.
    OverlookedAttack,
    /// Black lost by a forbidden move, or by a four whose block is forbidden.
    Foul,
}

impl Habit {
    /// Every habit.
    pub const ALL: [Self; 5] = [
        Self::MissedFours,
        Self::MissedThrees,
        Self::WrongDefence,
        Self::OverlookedAttack,
        Self::Foul,
    ];

    /// The name that the command line and JSON use, such as `missed-fours`.
    pub fn name(self) -> &'static str {
        match self {
            Self::MissedFours => "missed-fours",
            Self::MissedThrees => "missed-threes",
            Self::WrongDefence => "wrong-defence",
            Self::OverlookedAttack => "overlooked-attack",
            Self::Foul => "foul",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|habit| habit.name() == name)
    }

    /// The habit of missing a win, if it needs nothing but threats.
    pub(crate) fn of_missing(win: &Proof) -> Option<Self> {
        [Self::MissedFours, Self::MissedThrees].get(usize::from(win.plan.order())).copied()
    }
}

/// The habit in a player's words, such as `missed wins by fours`.
impl fmt::Display for Habit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::MissedFours => "missed wins by fours",
            Self::MissedThrees => "missed wins by threes",
            Self::WrongDefence => "wrong defences against a three",
            Self::OverlookedAttack => "overlooked attacks",
            Self::Foul => "losses by a foul",
        })
    }
}

/// One move's fault, with its proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lapse {
    /// The kind of fault.
    pub habit: Habit,
    /// The main line of the proof, from the position before the move: the win that was missed, or the
    /// move and the win that it allows.
    pub proof: Vec<Cell>,
}

/// Gives each move its lapse, if it has one. `board` is the position before the first of them.
pub fn find_lapses(
    analyst: &mut Analyst,
    prover: &Prover,
    mut board: Board,
    moves: &mut [ReviewedMove],
) {
    for reviewed in moves.iter_mut() {
        board.to_move = reviewed.colour;
        if !reviewed.is_preset {
            reviewed.lapse = lapse_of(analyst, prover, &board, reviewed);
        }
        board.play(reviewed.cell());
    }
}

/// Marks Black's last move, if the game was lost by a foul. `end` is the final position.
pub fn mark_foul(end: &Board, ending: &Ending, moves: &mut [ReviewedMove]) {
    let Some(index) = moves.iter().rposition(|it| it.colour == Colour::Black && !it.is_preset)
    else {
        return;
    };
    let mut before = end.clone();
    if matches!(ending, Ending::Five(_)) {
        (index..moves.len()).for_each(|_| before.undo());
    }
    let played = || moves[index..].iter().map(ReviewedMove::cell);
    let proof = match (ending, referee::banned_block(&before)) {
        (Ending::Foul(_), _) => played().collect(),
        (Ending::Five(_), Some(block)) if end.to_move == Colour::Black => vec![block],
        (Ending::Open | Ending::Illegal { .. }, Some(block)) => played().chain([block]).collect(),
        _ => return,
    };
    moves[index].lapse = Some(Lapse { habit: Habit::Foul, proof });
}

fn lapse_of(
    analyst: &mut Analyst,
    prover: &Prover,
    board: &Board,
    reviewed: &ReviewedMove,
) -> Option<Lapse> {
    if reviewed.verdict() == Verdict::MissedWin {
        let (habit, proof) = forcing_win(analyst, prover, board)?;
        return (proof[0] != reviewed.cell()).then_some(Lapse { habit, proof });
    }
    if reviewed.better.is_none() || !reviewed.played.score.is_loss() || reviewed.is_foul {
        return None;
    }
    let win = forcing_win(analyst, prover, &board.after(reviewed.cell()));
    let (habit, proof) = match (faces_three(analyst, board), win) {
        (true, None) => {
            return Some(Lapse { habit: Habit::WrongDefence, proof: reviewed.played.moves.clone() });
        }
        (true, Some((_, line))) => (Habit::WrongDefence, line),
        (false, win) => (Habit::OverlookedAttack, win?.1),
    };
    Some(Lapse { habit, proof: [vec![reviewed.cell()], proof].concat() })
}

/// Whether the opponent could make an open four, but no five.
pub fn faces_three(analyst: &mut Analyst, board: &Board) -> bool {
    let threats = analyst.engine.evaluator(board.rule).position(board).threats(!board.to_move);
    threats.has(Threats::OPEN_FOUR) && !threats.has(Threats::FIVE)
}

/// The line of a win by fours or by threes for the side to move, with the habit of missing it.
pub fn forcing_win(
    analyst: &mut Analyst,
    prover: &Prover,
    board: &Board,
) -> Option<(Habit, Vec<Cell>)> {
    if board.is_full() {
        return None;
    }
    let by_fours = analyst.engine.solve_vcf(
        board,
        analyst.bounded_share(SEARCH_FOR_FOURS),
        1,
        analyst.observer,
    );
    if let Some(line) = by_fours.wins.into_iter().next() {
        return Some((Habit::MissedFours, line.moves));
    }
    let proof = analyst.prove(prover, board, board.to_move, SEARCH_FOR_A_PROOF)?;
    Some((Habit::of_missing(&proof)?, proof.main_line().moves))
}
