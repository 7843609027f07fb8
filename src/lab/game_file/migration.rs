//! The versions of a self-play record, and how an old body becomes today's.
//!
//! Version 1 has no detours. So its searched positions run to the end of the body, and it does not
//! store their number.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

pub const CURRENT: u8 = 2;

pub fn check_version(version: u8) -> Result<()> {
    ensure!(matches!(version, 1 | CURRENT), "format version {version} needs a newer Fivefold");
    Ok(())
}

pub fn upgrade(version: u8, body: &[u8]) -> Result<Cow<'_, [u8]>> {
    match version {
        1 => with_turn_count(body).map(Cow::Owned).context("the record ends too soon"),
        _ => Ok(Cow::Borrowed(body)),
    }
}

/// Inserts the number of searched positions after the moves that were not searched.
fn with_turn_count(body: &[u8]) -> Option<Vec<u8>> {
    const FIXED_FIELDS_BYTES: usize = 20;
    const CELL_BYTES: usize = 2;
    const TURN_BYTES: usize = 6;
    let (&count, rest) = body.get(FIXED_FIELDS_BYTES..)?.split_first_chunk()?;
    let turns = rest.get(CELL_BYTES * usize::from(u16::from_le_bytes(count))..)?;
    let turn_count = u16::try_from(turns.len().div_ceil(TURN_BYTES)).ok()?;
    Some([&body[..body.len() - turns.len()], &turn_count.to_le_bytes(), turns].concat())
}
