//! Experience: what earlier games have taught about a position.
//!
//! A league plays the same few openings many times. Two things carry over to the next visit. The
//! deepest search results let the search continue where it stopped. And a move after which the game
//! went badly is remembered as a setback, so that the engine looks for a better one.

use anyhow::{Context, Result, ensure};

use crate::eval::Score;
use crate::game::{Board, Cell, Size, referee};
use crate::search::SavedResult;
use crate::util::FileKind;

const FILE: FileKind = FileKind { name: "experience file", magic: b"FFEX", versions: &[1] };

/// Only this many of a game's first searches are kept, as later positions hardly ever recur.
const MOST_VISITS: usize = 12;
/// A move counts as a setback once the game has lowered its score by this many points. Smaller
/// falls are common in sound play, and avoiding such moves costs more than it gains.
const LEAST_FALL: i32 = 200;
/// Scores beyond this count as this much, because the game is decided either way.
const DECISIVE: i32 = 600;

/// All that is known of one position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Experience {
    pub results: Vec<SavedResult>,
    pub setbacks: Vec<Setback>,
}

/// A move that was played, and the lower score that the rest of its game gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setback {
    pub cell: Cell,
    pub score: Score,
}

impl Experience {
    /// The depth that the saved search reached, or zero if there is none.
    pub fn depth(&self) -> u32 {
        self.results.first().map_or(0, |root| root.plies())
    }

    /// The moves that the search should leave out, because their setbacks stand in for their scores.
    pub fn avoided(&self, board: &Board) -> Vec<Cell> {
        self.setbacks.iter().flat_map(|setback| board.twins(setback.cell)).collect()
    }

    /// The setback to play again, if even that is better than the best of the other moves.
    pub fn setback_above(&self, best_other: Score) -> Option<Setback> {
        let best = self.setbacks.iter().copied().max_by_key(|setback| setback.score);
        best.filter(|setback| setback.score > best_other)
    }

    /// `key` is the position's Zobrist key.
    pub fn to_bytes(&self, key: u64) -> Vec<u8> {
        let mut body = key.to_le_bytes().to_vec();
        body.extend((self.setbacks.len() as u16).to_le_bytes());
        for Setback { cell, score } in &self.setbacks {
            body.extend([cell.x() as u8, cell.y() as u8]);
            body.extend(score.stored().to_le_bytes());
        }
        body.extend(self.results.iter().flat_map(|result| result.to_bytes()));
        FILE.seal(1, &body)
    }

    /// Reads the experience of the position with this key. Every setback is a legal move there.
    pub fn from_bytes(bytes: &[u8], key: u64, board: &Board) -> Result<Self> {
        let (_, body) = FILE.open(bytes)?;
        let body = body.strip_prefix(&key.to_le_bytes()).context("it is of another position")?;
        let experience = Self::from_body(body, board.size()).context("it is damaged")?;
        let is_legal = |setback: &Setback| referee::is_legal(board, setback.cell);
        ensure!(experience.setbacks.iter().all(is_legal), "it names an illegal move");
        Ok(experience)
    }

    fn from_body(body: &[u8], size: Size) -> Option<Self> {
        let (count, rest) = body.split_first_chunk()?;
        let (setbacks, rest) =
            rest.split_at_checked(4 * usize::from(u16::from_le_bytes(*count)))?;
        let (results, []) = rest.as_chunks() else { return None };
        let setback = |&[x, y, score @ ..]: &[u8; 4]| {
            let score = Score::checked(i16::from_le_bytes(score))?;
            Some(Setback { cell: size.cell(x.into(), y.into())?, score })
        };
        Some(Self {
            setbacks: setbacks.as_chunks().0.iter().map(setback).collect::<Option<_>>()?,
            results: results
                .iter()
                .map(|it| SavedResult::from_bytes(it, size))
                .collect::<Option<_>>()?,
        })
    }
}

/// One of the engine's turns in the current game.
pub struct Visit {
    pub key: u64,
    pub board: Board,
    pub experience: Experience,
    pub played: Cell,
    /// The score that the move had when it was chosen.
    pub score: Score,
    /// The score of the best other move, if the search found it.
    pub runner_up: Option<Score>,
}

impl Visit {
    /// Whether a board comes later in the same game. A host may list the stones in any order.
    fn leads_to(&self, later: &Board) -> bool {
        let board = &self.board;
        (board.size(), board.rule, board.to_move) == (later.size(), later.rule, later.to_move)
            && later.holds(self.played, board.to_move)
            && board.moves().iter().all(|&cell| board.stone(cell) == later.stone(cell))
    }

    /// Records that the played move led to a position of this score. Returns whether that changed
    /// the experience.
    fn note_outcome(&mut self, outcome: Score) -> bool {
        let setbacks = &mut self.experience.setbacks;
        let is_known = |setback: &Setback| setback.cell == self.played;
        let known = setbacks.iter().position(is_known);
        // A setback's score only falls, because the opponent can always repeat its best line.
        match known {
            Some(index) if outcome < setbacks[index].score => setbacks[index].score = outcome,
            None if capped(self.score) - capped(outcome) >= LEAST_FALL => {
                setbacks.push(Setback { cell: self.played, score: outcome });
            }
            _ => return false,
        }
        true
    }

    /// The position's score, given that the played move led to `outcome`. Another move may be better
    /// than that. If none has been searched, the score falls only half of the way.
    fn revised_score(&self, outcome: Score) -> Score {
        let outcome = outcome.min(self.score);
        let halfway = Score::estimate((capped(self.score) + capped(outcome)) / 2);
        self.runner_up.unwrap_or(halfway).max(outcome).min(self.score)
    }
}

fn capped(score: Score) -> i32 {
    score.points().clamp(-DECISIVE, DECISIVE)
}

/// The engine's turns in the current game, whose experience changes as the game goes on.
#[derive(Default)]
pub struct GameExperience {
    visits: Vec<Visit>,
}

impl GameExperience {
    /// Forgets the turns that do not lead to this board, as after a take-back or in a new game.
    pub fn go_to(&mut self, board: &Board) {
        self.visits.retain(|visit| visit.leads_to(board));
    }

    /// The number of search results to keep of the next turn, which is zero late in the game. Early
    /// positions recur most often, so they get the most.
    pub fn room_for_results(&self) -> usize {
        const OF_FIRST_MOVE: usize = 4096;
        if self.visits.len() < MOST_VISITS { OF_FIRST_MOVE >> (self.visits.len() / 3) } else { 0 }
    }

    /// Adds a turn, and backs its score up through the earlier ones. Returns the turns whose
    /// experience has to be saved.
    pub fn add(&mut self, visit: Visit) -> Vec<&Visit> {
        let mut outcome = visit.score;
        let mut changed = vec![self.visits.len()];
        for (index, earlier) in self.visits.iter_mut().enumerate().rev() {
            // A proved win holds even if a later search has failed to find it again.
            outcome = if earlier.score.is_win() { earlier.score } else { outcome.delayed(2) };
            changed.extend(earlier.note_outcome(outcome).then_some(index));
            outcome = earlier.revised_score(outcome);
        }
        self.visits.push(visit);
        changed.into_iter().filter(|&it| it < MOST_VISITS).map(|it| &self.visits[it]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::samples::board_of;

    /// The setbacks of each turn after a game in which Black's moves had these scores.
    fn setbacks_after(scores: &[Score]) -> Vec<Option<Score>> {
        let (mut game, mut board) =
            (GameExperience::default(), Board::new(Size::FIFTEEN, Rule::Freestyle));
        for (x, &score) in scores.iter().enumerate() {
            let (played, experience) = (Cell::new(x, 0), Experience::default());
            game.go_to(&board);
            game.add(Visit {
                key: 0,
                board: board.clone(),
                experience,
                played,
                score,
                runner_up: None,
            });
            board.play(played);
            board.play(Cell::new(x, 9));
        }
        game.visits.iter().map(|it| it.experience.setbacks.first().map(|it| it.score)).collect()
    }

    #[test]
    fn a_loss_is_backed_up_with_half_its_weight_at_each_turn() {
        let (level, score) = (Score::DRAW, |points| Some(Score::estimate(points)));
        assert_eq!(
            setbacks_after(&[level, level, level, level, level, Score::loss_in(8)]),
            [None, None, None, score(-300), Some(Score::loss_in(10)), None]
        );
    }

    #[test]
    fn a_game_that_goes_well_or_stays_won_leaves_no_setback() {
        for points in [[0, 100, 300], [0, -150, 0], [2000, 900, 700]] {
            assert_eq!(setbacks_after(&points.map(Score::estimate)), [None; 3]);
        }
        assert_eq!(setbacks_after(&[Score::win_in(21), Score::DRAW]), [None; 2]);
    }

    #[test]
    fn version_1_is_read_and_written_as_it_was() {
        let body =
            b"\x07\0\0\0\0\0\0\0\x01\0\x02\x03\x9c\xff\x09\0\0\0\0\0\0\0\x05\0\x40\0\x03\x01\x01";
        let (file, board) = (FILE.seal(1, body), board_of("15 renju h8"));
        let experience = Experience::from_bytes(&file, 7, &board).unwrap();
        let setback = Setback { cell: Cell::new(2, 3), score: Score::estimate(-100) };
        assert_eq!((&experience.setbacks[..], experience.results.len()), (&[setback][..], 1));
        assert_eq!(experience.to_bytes(7), file);
        assert!(Experience::from_bytes(&file, 8, &board).is_err());
        assert!(Experience::from_bytes(&file, 7, &board_of("15 renju c4")).is_err());
    }
}
