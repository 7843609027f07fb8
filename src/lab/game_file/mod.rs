//! Self-play files. `docs/formats.md` describes the bytes.
//!
//! Each game is a record with its own magic number, version and checksum, and a file has no header.
//! So `cat` merges files, and an interrupted run can damage only the last record.

mod migration;

use std::io::{BufReader, Read};
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use crate::eval::Score;
use crate::game::{Board, Cell, Outcome, Rule, Size};
use crate::util::checksum;

const MAGIC: &[u8; 4] = b"FFSP";
/// The magic number, the version and the length of the body.
const HEADER_BYTES: usize = 7;
const CHECKSUM_BYTES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    pub seed: u64,
    /// The game's number among those of its seed.
    pub number: u32,
    /// The node limit of each search.
    pub nodes: u32,
    pub size: Size,
    pub rule: Rule,
    pub outcome: Outcome,
    pub main_line: Segment,
    pub detours: Vec<Detour>,
}

/// A sequence of moves: first some that were not searched, such as an opening, then searched ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub lead_in: Vec<Cell>,
    pub turns: Vec<Turn>,
}

/// A short side branch of a game, through a position from inside one of its searches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detour {
    /// How many moves of the main line come before the branch.
    pub fork: usize,
    pub segment: Segment,
}

/// A searched position: the search's result, and the move that followed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Cell,
    /// The search's best move. It differs from `played` if a random move was played to explore.
    pub best: Cell,
    /// The search's score for the side to move.
    pub score: Score,
    /// The moves that took the most nodes, largest share first. Old files have none.
    pub shares: Vec<NodeShare>,
}

/// The part of a search's nodes that one of the root's moves took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeShare {
    pub cell: Cell,
    /// Out of [`NodeShare::WHOLE`].
    pub parts: u8,
}

impl NodeShare {
    pub const WHOLE: u8 = u8::MAX;
}

/// Reads games one at a time, since a file may be larger than the memory. The last record may be
/// cut short; any other damage is an error.
pub struct GameReader<R> {
    source: BufReader<R>,
    games: usize,
    /// The bytes of the complete records read so far.
    length: u64,
    is_cut_short: bool,
}

impl<R: Read> GameReader<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::new(source), games: 0, length: 0, is_cut_short: false }
    }

    /// The next complete game, and the byte range of its record.
    pub fn next_game(&mut self) -> Result<Option<(SelfPlayGame, Range<u64>)>> {
        let (number, start) = (self.games + 1, self.length);
        let game = self.read_record().with_context(|| format!("game {number}, at byte {start}"))?;
        Ok(game.map(|game| (game, start..self.length)))
    }

    /// The bytes of the complete records read so far, which is where a resumed run appends.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Fails if the file is empty or its last record is cut short. Call it after the last game.
    pub fn check_whole(&self) -> Result<()> {
        ensure!(
            !self.is_cut_short,
            "game {} is cut short; running its `fivefold selfplay` command again mends that",
            self.games + 1
        );
        ensure!(self.games > 0, "it is empty");
        Ok(())
    }

    fn read_record(&mut self) -> Result<Option<SelfPlayGame>> {
        let header = self.read_up_to(HEADER_BYTES)?;
        let mark = &header[..header.len().min(MAGIC.len())];
        ensure!(MAGIC.starts_with(mark), "this is not Fivefold self-play data");
        let [_, _, _, _, version, low, high] = header[..] else {
            self.is_cut_short |= !header.is_empty();
            return Ok(None);
        };
        migration::check_version(version)?;
        let length = usize::from(u16::from_le_bytes([low, high])) + CHECKSUM_BYTES;
        let rest = self.read_up_to(length)?;
        let Some((body, sum)) = rest.split_last_chunk().filter(|_| rest.len() == length) else {
            // If another record follows, this one's length is damaged. Treating it as cut short
            // would make a resumed run delete the later games.
            ensure!(
                !rest.windows(MAGIC.len()).any(|bytes| bytes == MAGIC),
                "the record is damaged"
            );
            self.is_cut_short = true;
            return Ok(None);
        };
        ensure!(checksum(body) == u32::from_le_bytes(*sum), "the record is damaged");
        self.games += 1;
        self.length += (HEADER_BYTES + length) as u64;
        SelfPlayGame::from_body(&migration::upgrade(version, body)?).map(Some)
    }

    fn read_up_to(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count);
        self.source.by_ref().take(count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl SelfPlayGame {
    pub fn searched_positions(&self) -> usize {
        let in_detours = self.detours.iter().map(|detour| detour.segment.turns.len());
        self.main_line.turns.len() + in_detours.sum::<usize>()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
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
        self.main_line.write(&mut body);
        for detour in &self.detours {
            body.extend(count_bytes(detour.fork));
            detour.segment.write(&mut body);
        }
        let (length, sum) = (count_bytes(body.len()), checksum(&body).to_le_bytes());
        [MAGIC.as_slice(), &[migration::CURRENT], &length, &body, &sum].concat()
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
        let main_line = Segment::take(bytes, size)?;
        let mut detours = Vec::new();
        while !bytes.is_empty() {
            let fork = take_count(bytes)?;
            detours.push(Detour { fork, segment: Segment::take(bytes, size)? });
        }
        let game = Self { seed, number, nodes, size, rule, outcome, main_line, detours };
        game.check_moves()?;
        Ok(game)
    }

    fn check_moves(&self) -> Result<()> {
        let main_moves: Vec<Cell> = self.main_line.moves().collect();
        Board::from_moves(self.size, self.rule, &main_moves)?;
        for Detour { fork, segment } in &self.detours {
            ensure!(*fork < main_moves.len(), "a detour begins after the game's last move");
            let moves: Vec<Cell> =
                main_moves[..*fork].iter().copied().chain(segment.moves()).collect();
            Board::from_moves(self.size, self.rule, &moves)?;
        }
        Ok(())
    }
}

impl Segment {
    fn moves(&self) -> impl Iterator<Item = Cell> {
        self.lead_in.iter().copied().chain(self.turns.iter().map(|turn| turn.played))
    }

    fn write(&self, body: &mut Vec<u8>) {
        body.extend(count_bytes(self.lead_in.len()));
        body.extend(self.lead_in.iter().copied().flat_map(cell_bytes));
        body.extend(count_bytes(self.turns.len()));
        self.turns.iter().for_each(|turn| turn.write(body));
    }

    fn take(bytes: &mut &[u8], size: Size) -> Result<Self> {
        let lead_in =
            (0..take_count(bytes)?).map(|_| take_cell(bytes, size)).collect::<Result<_>>()?;
        let turns =
            (0..take_count(bytes)?).map(|_| Turn::take(bytes, size)).collect::<Result<_>>()?;
        Ok(Self { lead_in, turns })
    }
}

impl Turn {
    fn write(&self, body: &mut Vec<u8>) {
        body.extend([self.played, self.best].into_iter().flat_map(cell_bytes));
        body.extend(self.score.stored().to_le_bytes());
        body.push(u8::try_from(self.shares.len()).expect("only the largest shares are kept"));
        for share in &self.shares {
            body.extend(cell_bytes(share.cell));
            body.push(share.parts);
        }
    }

    fn take(bytes: &mut &[u8], size: Size) -> Result<Self> {
        let (played, best) = (take_cell(bytes, size)?, take_cell(bytes, size)?);
        let score = Score::from_stored(i16::from_le_bytes(take(bytes)?));
        let [count] = take(bytes)?;
        let mut share = || {
            let (cell, [parts]) = (take_cell(bytes, size)?, take(bytes)?);
            Ok(NodeShare { cell, parts })
        };
        let shares = (0..count).map(|_| share()).collect::<Result<_>>()?;
        Ok(Self { played, best, score, shares })
    }
}

fn cell_bytes(cell: Cell) -> [u8; 2] {
    [cell.x() as u8, cell.y() as u8]
}

fn count_bytes(count: usize) -> [u8; 2] {
    u16::try_from(count).expect("games are short enough for their records").to_le_bytes()
}

fn take_count(bytes: &mut &[u8]) -> Result<usize> {
    Ok(u16::from_le_bytes(take(bytes)?).into())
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

    const HEADER: [u8; 20] = [3, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 244, 1, 0, 0, 15, 15, 4, 1];

    fn game() -> SelfPlayGame {
        game_with(&[NodeShare { cell: Cell::new(8, 8), parts: 200 }])
    }

    fn game_with(shares: &[NodeShare]) -> SelfPlayGame {
        let (played, best) = (Cell::new(8, 7), Cell::new(8, 8));
        let turn = Turn { played, best, score: Score::loss_in(12), shares: shares.to_vec() };
        let segment = |x| Segment { lead_in: vec![Cell::new(x, 7)], turns: vec![turn.clone()] };
        SelfPlayGame {
            seed: 3,
            number: 2,
            nodes: 500,
            size: Size::FIFTEEN,
            rule: Rule::Renju,
            outcome: Outcome::Win(Colour::Black),
            main_line: segment(7),
            detours: vec![Detour { fork: 1, segment: segment(5) }],
        }
    }

    fn whole_games(bytes: &[u8]) -> Result<(Vec<SelfPlayGame>, u64)> {
        let (mut reader, mut games) = (GameReader::new(bytes), Vec::new());
        while let Some((game, _)) = reader.next_game()? {
            games.push(game);
        }
        Ok((games, reader.length()))
    }

    fn record(version: u8, moves: &[u8]) -> Vec<u8> {
        let body = [&HEADER, moves].concat();
        let start = [version, body.len() as u8, 0];
        [b"FFSP".as_slice(), &start, &body, &checksum(&body).to_le_bytes()].concat()
    }

    #[test]
    fn version_one_keeps_its_layout() {
        let bytes = record(1, &[1, 0, 7, 7, 8, 7, 8, 8, 220, 138]);
        assert_eq!(checksum(b"a"), 0xe40c_292c);
        let without_detours = SelfPlayGame { detours: Vec::new(), ..game_with(&[]) };
        assert_eq!(whole_games(&bytes).unwrap().0, [without_detours]);
    }

    #[test]
    fn version_two_keeps_its_layout() {
        let segment = |x| [1, 0, x, 7, 1, 0, 8, 7, 8, 8, 220, 138];
        let bytes = record(2, &[&segment(7)[..], &[1, 0], &segment(5)].concat());
        assert_eq!(whole_games(&bytes).unwrap().0, [game_with(&[])]);
        assert!(whole_games(&record(2, &segment(7)[..11])).is_err());
    }

    #[test]
    fn version_three_keeps_its_layout() {
        let segment = |x| [1, 0, x, 7, 1, 0, 8, 7, 8, 8, 220, 138, 1, 8, 8, 200];
        let bytes = record(3, &[&segment(7)[..], &[1, 0], &segment(5)].concat());
        assert_eq!(whole_games(&bytes).unwrap().0, [game()]);
        assert_eq!(game().to_bytes(), bytes);
    }

    #[test]
    fn a_detour_that_cannot_be_played_is_refused() {
        let (mut too_late, mut on_a_stone) = (game(), game());
        too_late.detours[0].fork = 3;
        on_a_stone.detours[0].segment.lead_in[0] = Cell::new(7, 7);
        for game in [too_late, on_a_stone] {
            assert!(whole_games(&game.to_bytes()).is_err());
        }
    }

    #[test]
    fn a_cut_loses_only_the_last_game_and_other_damage_is_refused() {
        let one = game().to_bytes();
        let two = one.repeat(2);
        for length in one.len()..two.len() {
            assert_eq!(whole_games(&two[..length]).unwrap(), (vec![game()], one.len() as u64));
        }
        for place in 0..one.len() {
            let mut damaged = two.clone();
            damaged[place] ^= 0x40;
            assert!(whole_games(&damaged).is_err(), "byte {place}");
        }
    }
}
