//! The plane kernels for any processor, written so that the compiler can vectorise them.

use super::Rows;
use crate::game::Cell;
use crate::position::CellSet;

pub fn unions(first: &Rows, second: &Rows) -> [u8; 2] {
    [first, second].map(|rows| rows.iter().fold(0, |all, byte| all | byte))
}

pub fn cells_with(rows: &Rows, bits: u8) -> CellSet {
    cells_where(rows, |byte| byte & bits != 0)
}

pub fn cells_above(rows: &Rows, floor: u8) -> CellSet {
    cells_where(rows, |byte| byte > floor)
}

fn cells_where(rows: &Rows, passes: impl Fn(u8) -> bool) -> CellSet {
    let (rows, _) = rows.as_chunks::<{ Cell::STRIDE }>();
    CellSet::from_rows(|y| {
        let hits = rows[y].map(|byte| u8::from(passes(byte)));
        let (words, _) = hits.as_chunks::<8>();
        // The product collects the low bit of all eight bytes in its top byte.
        let packed =
            |word: [u8; 8]| u64::from_le_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        u32::from_le_bytes(std::array::from_fn(|index| packed(words[index]) as u8))
    })
}

pub fn highest(rows: &Rows) -> (Cell, u8) {
    let highest_of = |bytes: &[u8]| bytes.iter().copied().fold(0, u8::max);
    let top = highest_of(rows);
    let y = rows.chunks_exact(Cell::STRIDE).position(|row| highest_of(row) == top).unwrap_or(0);
    let x = rows[y * Cell::STRIDE..].iter().position(|&byte| byte == top).unwrap_or(0);
    (Cell::new(x, y), top)
}

#[inline(always)]
pub fn sum<const N: usize>(total: &mut Rows, base: &Rows, bonuses: [&Rows; N]) {
    for (index, (total, &base)) in total.iter_mut().zip(base).enumerate() {
        let sum = bonuses.iter().fold(base, |sum, bonus| sum.saturating_add(bonus[index]));
        *total = if base == 0 { 0 } else { sum };
    }
}
