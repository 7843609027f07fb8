//! Self-play files. `docs/formats.md` describes the bytes.
//!
//! Each game is a whole record with its own mark, version and checksum, and a file is nothing but
//! records. So `cat` merges files, and an interrupted run harms only its last record.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::eval::Score;
use crate::game::record::Outcome;
use crate::game::{Board, Cell, Rule, Size};
use crate::util::checksum;

const MAGIC: &[u8; 4] = b"FFSP";
const VERSION: u8 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    pub seed: u64,
    /// Which game of its seed's run this is.
    pub number: u32,
    /// The node limit of each search.
    pub nodes: u32,
    pub size: Size,
    pub rule: Rule,
    pub outcome: Outcome,
    /// Stones laid before the first search.
    pub opening: Vec<Cell>,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Cell,
    /// Differs from `played` where the game explored.
    pub best: Cell,
    /// The search's score for the side to move.
    pub score: Score,
}

/// The whole games at the start of a file, and the bytes that they take.
pub struct WholeGames {
    pub games: Vec<SelfPlayGame>,
    pub length: usize,
}

/// Reads a file that must be whole.
pub fn load(path: &Path) -> Result<Vec<SelfPlayGame>> {
    let read = || -> Result<Vec<SelfPlayGame>> {
        let bytes = fs::read(path)?;
        let WholeGames { games, length } = whole_games(&bytes)?;
        ensure!(!bytes.is_empty(), "it is empty");
        ensure!(
            length == bytes.len(),
            "game {} is cut short; running its `fivefold selfplay` command again mends that",
            games.len() + 1
        );
        Ok(games)
    };
    read().with_context(|| path.display().to_string())
}

/// Reads a file whose last record may be cut short. Any other damage is an error.
pub fn whole_games(bytes: &[u8]) -> Result<WholeGames> {
    let mut found = WholeGames { games: Vec::new(), length: 0 };
    loop {
        let number = found.games.len() + 1;
        let rest = &bytes[found.length..];
        let place = || format!("game {number}, at byte {}", found.length);
        let Some((body, length)) = frame(rest).with_context(place)? else { return Ok(found) };
        found.games.push(SelfPlayGame::from_body(body).with_context(place)?);
        found.length += length;
    }
}

/// The body and the length of the first record, or `None` if the bytes end before it does.
fn frame(bytes: &[u8]) -> Result<Option<(&[u8], usize)>> {
    ensure!(
        MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]),
        "this is not Fivefold self-play data"
    );
    let Some((&[.., version, low, high], rest)) = bytes.split_first_chunk::<7>() else {
        return Ok(None);
    };
    ensure!(version == VERSION, "format version {version} needs a newer Fivefold");
    let length = usize::from(u16::from_le_bytes([low, high]));
    let Some((body, sum)) = rest.get(..length + 4).and_then(<[u8]>::split_last_chunk) else {
        // A damaged length must not pass for an unfinished record, or later games would be dropped.
        ensure!(!rest.windows(MAGIC.len()).any(|window| window == MAGIC), "the record is damaged");
        return Ok(None);
    };
    ensure!(checksum(body) == u32::from_le_bytes(*sum), "the record is damaged");
    Ok(Some((body, bytes.len() - rest.len() + length + 4)))
}

impl SelfPlayGame {
    pub fn moves(&self) -> Vec<Cell> {
        self.opening.iter().copied().chain(self.turns.iter().map(|turn| turn.played)).collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let coordinates = |cell: Cell| [cell.x() as u8, cell.y() as u8];
        let mut body = Vec::new();
        body.extend(self.seed.to_le_bytes());
        body.extend(self.number.to_le_bytes());
        body.extend(self.nodes.to_le_bytes());
        body.extend([
            self.size.width() as u8,
            self.size.height() as u8,
            self.rule.code(),
            self.outcome.code(),
        ]);
        body.extend((self.opening.len() as u16).to_le_bytes());
        body.extend(self.opening.iter().copied().flat_map(coordinates));
        for turn in &self.turns {
            body.extend(
                [
                    coordinates(turn.played),
                    coordinates(turn.best),
                    turn.score.stored().to_le_bytes(),
                ]
                .concat(),
            );
        }
        let (length, sum) = ((body.len() as u16).to_le_bytes(), checksum(&body).to_le_bytes());
        [MAGIC.as_slice(), &[VERSION], &length, &body, &sum].concat()
    }

    fn from_body(mut body: &[u8]) -> Result<Self> {
        let bytes = &mut body;
        let seed = u64::from_le_bytes(take(bytes)?);
        let number = u32::from_le_bytes(take(bytes)?);
        let nodes = u32::from_le_bytes(take(bytes)?);
        let [width, height, rule, outcome] = take(bytes)?;
        let size = Size::new(width.into(), height.into())?;
        let (Some(rule), Some(outcome)) = (Rule::from_code(rule), Outcome::from_code(outcome))
        else {
            bail!("the rule or the result is unknown");
        };
        let opening_length = u16::from_le_bytes(take(bytes)?);
        let opening = (0..opening_length).map(|_| take_cell(bytes, size)).collect::<Result<_>>()?;
        let mut turns = Vec::new();
        while !bytes.is_empty() {
            let (played, best) = (take_cell(bytes, size)?, take_cell(bytes, size)?);
            turns.push(Turn {
                played,
                best,
                score: Score::from_stored(i16::from_le_bytes(take(bytes)?)),
            });
        }
        let game = Self { seed, number, nodes, size, rule, outcome, opening, turns };
        Board::from_moves(size, rule, &game.moves())?;
        Ok(game)
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (taken, rest) = bytes.split_first_chunk().context("the record ends too soon")?;
    *bytes = rest;
    Ok(*taken)
}

fn take_cell(bytes: &mut &[u8], size: Size) -> Result<Cell> {
    let [x, y] = take(bytes)?;
    size.cell(x.into(), y.into()).context("a move is off the board")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Colour;

    fn game() -> SelfPlayGame {
        let turn =
            Turn { played: Cell::new(8, 7), best: Cell::new(8, 8), score: Score::loss_in(12) };
        let (outcome, opening) = (Outcome::Win(Colour::Black), vec![Cell::new(7, 7)]);
        let (size, rule) = (Size::FIFTEEN, Rule::Renju);
        SelfPlayGame {
            seed: 3,
            number: 2,
            nodes: 500,
            size,
            rule,
            outcome,
            opening,
            turns: vec![turn],
        }
    }

    #[test]
    fn version_one_keeps_its_layout() {
        let body = [
            3, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 244, 1, 0, 0, 15, 15, 4, 1, 1, 0, 7, 7, 8, 7, 8, 8,
            220, 138,
        ];
        let bytes =
            [b"FFSP\x01\x1e\x00".as_slice(), &body, &checksum(&body).to_le_bytes()].concat();
        assert_eq!(checksum(b"a"), 0xe40c_292c);
        assert_eq!(whole_games(&bytes).unwrap().games, [game()]);
        assert_eq!(game().to_bytes(), bytes);
    }

    #[test]
    fn a_cut_loses_only_the_last_game_and_other_damage_is_refused() {
        let one = game().to_bytes();
        let two = one.repeat(2);
        for length in one.len()..two.len() {
            let found = whole_games(&two[..length]).unwrap();
            assert_eq!((found.games.len(), found.length), (1, one.len()));
        }
        for place in 0..one.len() {
            let mut damaged = two.clone();
            damaged[place] ^= 0x40;
            assert!(whole_games(&damaged).is_err(), "byte {place}");
        }
    }
}
