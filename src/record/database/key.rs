//! A position's key in the database, which is the same under every symmetry and move order.

use anyhow::{Context, Result, ensure};

use crate::game::{Board, Cell, Colour, Rule, Size, Stone, Symmetry};

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const PASS: [u8; 2] = [0xff; 2];

/// A position's key, with the symmetries that map the board onto the stored orientation. That
/// orientation is the one whose list of stones sorts first.
pub struct Key {
    /// The rule, the width and the height, and then Black's stones and White's.
    pub bytes: Vec<u8>,
    pub rule: Rule,
    size: Size,
    /// Every symmetry that maps the board onto the stored position. There is at least one.
    symmetries: Vec<Symmetry>,
}

impl Key {
    pub fn of(board: &Board) -> Result<Self> {
        let (size, rule) = (board.size(), RULES.iter().position(|&rule| rule == board.rule));
        let rule = rule.with_context(|| format!("a database cannot hold {}", board.rule))?;
        let images: Vec<_> = Symmetry::all(size).map(|it| (stones(board, it), it)).collect();
        let least = images.iter().map(|(stones, _)| stones).min().expect("there is the identity");
        Ok(Self {
            bytes: [&[rule as u8, size.width() as u8, size.height() as u8], least.as_flattened()]
                .concat(),
            rule: board.rule,
            size,
            symmetries: images
                .iter()
                .filter(|(stones, _)| stones == least)
                .map(|&(_, it)| it)
                .collect(),
        })
    }

    /// Maps a cell of the board to its cell in the stored position. A symmetric position offers
    /// several such cells, and the first in reading order is used, as in Rapfi.
    pub fn stored(&self, cell: Cell) -> Cell {
        let images = self.symmetries.iter().map(|symmetry| symmetry.apply(self.size, cell));
        images.min().expect("there is a symmetry")
    }

    /// The cells of the board that map to a stored cell. A symmetric position has several.
    pub fn on_board(&self, stored: Cell) -> impl Iterator<Item = Cell> {
        self.symmetries.iter().map(move |symmetry| symmetry.inverse().apply(self.size, stored))
    }
}

/// Lists Black's stones and then White's under a symmetry, each sorted. The lists are padded with
/// passes until Black has as many entries as White, or one more if White is to move. So the total
/// length shows both where White's list begins and whose turn it is.
fn stones(board: &Board, symmetry: Symmetry) -> Vec<[u8; 2]> {
    let [mut black, mut white] = Colour::BOTH.map(|colour| {
        let images = board.stones_of(colour).map(|cell| symmetry.apply(board.size(), cell));
        let mut stones: Vec<[u8; 2]> =
            images.map(|cell| [cell.x() as u8, cell.y() as u8]).collect();
        stones.sort_unstable();
        stones
    });
    let lead = usize::from(board.to_move == Colour::White);
    black.resize(black.len().max(white.len() + lead), PASS);
    white.resize(black.len() - lead, PASS);
    [black, white].concat()
}

/// The rule and the size of a stored key, or `None` if Fivefold does not support them.
pub fn game_of(key: &[u8]) -> Option<(Rule, Size)> {
    let &[rule, width, height] = key.first_chunk()?;
    Some((*RULES.get(usize::from(rule))?, Size::new(width.into(), height.into()).ok()?))
}

/// Rebuilds the position that a stored key describes.
pub fn board_of(key: &[u8]) -> Result<Board> {
    let (rule, size) = game_of(key).context("its rule or its board is unknown")?;
    let (mut board, (stones, _)) = (Board::new(size, rule), key[3..].as_chunks::<2>());
    for (index, &[x, y]) in stones.iter().enumerate().filter(|&(_, &stone)| stone != PASS) {
        let cell = size.cell(x.into(), y.into()).context("a stone is off the board")?;
        ensure!(board.is_free(cell), "two stones are on {cell}");
        let is_black = index < stones.len().div_ceil(2);
        board.put(cell, Stone::Live(if is_black { Colour::Black } else { Colour::White }));
    }
    board.to_move = Colour::after_stones(stones.len());
    Ok(board.in_turn_order())
}
