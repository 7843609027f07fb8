//! Experience: what earlier games have taught about a position.
//!
//! A league plays the same few openings many times. Three things carry over to the next visit. The
//! deepest search results let the search continue where it stopped. A move after which the game went
//! badly is remembered as a setback, so that the engine looks for a better one. And a move that led
//! to a win is a precedent, which is played again at once.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::eval::Score;
use crate::game::{Board, Cell, Size, referee};
use crate::search::SavedResult;
use crate::util::FileKind;

const FILE: FileKind = FileKind { name: "experience file", magic: b"FFEX", versions: &[1, 2] };

/// All that is known of one position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Experience {
    pub results: Vec<SavedResult>,
    pub setbacks: Vec<Setback>,
    pub precedent: Option<Precedent>,
}

/// A move that was played, and the lower score that the rest of its game gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setback {
    pub cell: Cell,
    pub score: Score,
}

/// A move that led to a won game, and has not failed since.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precedent {
    pub cell: Cell,
    /// The score that the move had when it was chosen.
    pub score: Score,
    /// The usual time for a move under the clock of that search.
    pub time: Duration,
}

impl Precedent {
    fn to_bytes(self) -> Vec<u8> {
        let milliseconds = u32::try_from(self.time.as_millis()).unwrap_or(u32::MAX);
        [scored_move_to_bytes(self.cell, self.score), milliseconds.to_le_bytes()].concat()
    }

    /// Splits off a byte that says whether there is a precedent, and the precedent if so.
    fn split_off(bytes: &[u8], size: Size) -> Option<(Option<Self>, &[u8])> {
        let rest = match bytes {
            [0, rest @ ..] => return Some((None, rest)),
            [1, rest @ ..] => rest,
            _ => return None,
        };
        let (scored_move, rest) = rest.split_first_chunk()?;
        let (milliseconds, rest) = rest.split_first_chunk()?;
        let (cell, score) = scored_move_from_bytes(scored_move, size)?;
        let time = Duration::from_millis(u32::from_le_bytes(*milliseconds).into());
        Some((Some(Self { cell, score, time }), rest))
    }
}

fn scored_move_to_bytes(cell: Cell, score: Score) -> [u8; 4] {
    let [low, high] = score.stored().to_le_bytes();
    [cell.x() as u8, cell.y() as u8, low, high]
}

fn scored_move_from_bytes(&[x, y, score @ ..]: &[u8; 4], size: Size) -> Option<(Cell, Score)> {
    size.cell(x.into(), y.into()).zip(Score::checked(i16::from_le_bytes(score)))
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

    /// The precedent to play, given the usual `time` for a move. A much longer clock deserves a
    /// search of its own.
    pub fn precedent_for(&self, time: Duration) -> Option<Precedent> {
        self.precedent.filter(|precedent| time <= precedent.time * 3)
    }

    /// `key` is the position's Zobrist key.
    pub fn to_bytes(&self, key: u64) -> Vec<u8> {
        let mut body = key.to_le_bytes().to_vec();
        body.push(self.precedent.is_some().into());
        body.extend(self.precedent.into_iter().flat_map(Precedent::to_bytes));
        body.extend((self.setbacks.len() as u16).to_le_bytes());
        body.extend(self.setbacks.iter().flat_map(|it| scored_move_to_bytes(it.cell, it.score)));
        body.extend(self.results.iter().flat_map(|result| result.to_bytes()));
        FILE.seal(2, &body)
    }

    /// Reads the experience of the position with this key. Every move in it is legal there.
    pub fn from_bytes(bytes: &[u8], key: u64, board: &Board) -> Result<Self> {
        let (version, body) = FILE.open(bytes)?;
        let body = body.strip_prefix(&key.to_le_bytes()).context("it is of another position")?;
        let experience = Self::from_body(body, version, board.size()).context("it is damaged")?;
        let setbacks = experience.setbacks.iter().map(|setback| setback.cell);
        let mut moves = setbacks.chain(experience.precedent.map(|precedent| precedent.cell));
        ensure!(moves.all(|cell| referee::is_legal(board, cell)), "it names an illegal move");
        Ok(experience)
    }

    fn from_body(body: &[u8], version: u8, size: Size) -> Option<Self> {
        let (precedent, rest) = match version {
            1 => (None, body),
            _ => Precedent::split_off(body, size)?,
        };
        let (count, rest) = rest.split_first_chunk()?;
        let (setbacks, rest) =
            rest.split_at_checked(4 * usize::from(u16::from_le_bytes(*count)))?;
        let (results, []) = rest.as_chunks() else { return None };
        let setback = |bytes| {
            scored_move_from_bytes(bytes, size).map(|(cell, score)| Setback { cell, score })
        };
        Some(Self {
            precedent,
            setbacks: setbacks.as_chunks().0.iter().map(setback).collect::<Option<_>>()?,
            results: results
                .iter()
                .map(|it| SavedResult::from_bytes(it, size))
                .collect::<Option<_>>()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::samples::board_of;

    const KEY: &[u8] = b"\x07\0\0\0\0\0\0\0";
    /// One setback and one search result.
    const REST: &[u8] = b"\x01\0\x02\x03\x9c\xff\x09\0\0\0\0\0\0\0\x05\0\x40\0\x03\x01\x01";
    const PRECEDENT: &[u8] = b"\x01\x04\x05\x20\0\xe8\x03\0\0";

    #[test]
    fn version_1_is_read_as_it_was() {
        let (file, board) = (FILE.seal(1, &[KEY, REST].concat()), board_of("15 renju h8"));
        let experience = Experience::from_bytes(&file, 7, &board).unwrap();
        let setback = Setback { cell: Cell::new(2, 3), score: Score::estimate(-100) };
        assert_eq!((&experience.setbacks[..], experience.results.len()), (&[setback][..], 1));
        assert_eq!(experience.to_bytes(7), FILE.seal(2, &[KEY, &[0], REST].concat()));
        assert!(Experience::from_bytes(&file, 8, &board).is_err());
        assert!(Experience::from_bytes(&file, 7, &board_of("15 renju c4")).is_err());
    }

    #[test]
    fn version_2_is_read_and_written_as_it_was() {
        let file = FILE.seal(2, &[KEY, PRECEDENT, REST].concat());
        let experience = Experience::from_bytes(&file, 7, &board_of("15 renju h8")).unwrap();
        let (cell, score, time) = (Cell::new(4, 5), Score::estimate(32), Duration::from_secs(1));
        assert_eq!(experience.precedent, Some(Precedent { cell, score, time }));
        assert_eq!(experience.to_bytes(7), file);
        assert!(Experience::from_bytes(&file, 7, &board_of("15 renju e6")).is_err());
    }
}
