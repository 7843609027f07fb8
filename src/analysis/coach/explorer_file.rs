//! An explorer's games as one file, which loads far quicker than thousands of records.
//! `docs/formats.md` describes it.

use anyhow::{Context, Result, ensure};

use super::explorer::{Explorer, StoredGame};
use crate::game::{ByColour, Cell, Outcome, Rule, Size};
use crate::record::Date;
use crate::util::{Bytes, FileKind};

const KIND: FileKind = FileKind { name: "index of games", magic: Explorer::MARK, versions: &[1] };
const NO_OUTCOME: u8 = 0xff;

impl Explorer {
    /// The bytes that such a file begins with.
    pub(crate) const MARK: &[u8; 4] = b"FFIX";

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let word = |number: usize| (number as u32).to_le_bytes();
        let mut body = word(self.names.len()).to_vec();
        for name in &self.names {
            body.extend(word(name.len()).into_iter().chain(name.bytes()));
        }
        for StoredGame { rule, size, moves, set_up, players, outcome, date } in &self.games {
            let outcome = outcome.map_or(NO_OUTCOME, Outcome::code);
            body.extend([rule.code(), size.width() as u8, size.height() as u8, outcome]);
            let date = date.map_or(0, |date| date.number() as usize);
            body.extend(
                [players.0[0], players.0[1], date, *set_up, moves.len()].map(word).as_flattened(),
            );
            body.extend(moves.iter().flat_map(|cell| [cell.x() as u8, cell.y() as u8]));
        }
        KIND.seal(1, &body)
    }

    pub(crate) fn from_bytes(file: &[u8]) -> Result<Self> {
        let (mut bytes, mut explorer) = (Bytes::new(KIND.open(file)?.1), Self::default());
        for _ in 0..word(&mut bytes)? {
            let length = word(&mut bytes)?;
            explorer.names.insert(str::from_utf8(bytes.take(length)?)?.into());
        }
        while !bytes.rest().is_empty() {
            explorer.games.push(game(&mut bytes).context("it is damaged")?);
        }
        Ok(explorer)
    }
}

fn game(bytes: &mut Bytes) -> Result<StoredGame> {
    let [rule, width, height, outcome] = bytes.array()?;
    let size = Size::new(width.into(), height.into())?;
    let players = ByColour([word(bytes)?, word(bytes)?]);
    let (date, set_up, stones) = (word(bytes)?, word(bytes)?, word(bytes)?);
    ensure!(stones <= size.area(), "a game has more stones than cells");
    let cell = |&[x, y]: &[u8; 2]| size.cell(x.into(), y.into()).context("a move is off the board");
    Ok(StoredGame {
        rule: Rule::from_code(rule).context("a rule is unknown")?,
        size,
        moves: bytes
            .take(2 * stones)?
            .as_chunks()
            .0
            .iter()
            .map(cell)
            .collect::<Result<Box<[Cell]>>>()?,
        set_up,
        players,
        outcome: Outcome::from_code(outcome),
        date: Date::from_number(date as u32),
    })
}

fn word(bytes: &mut Bytes) -> Result<usize> {
    Ok(u32::from_le_bytes(bytes.array()?) as usize)
}
