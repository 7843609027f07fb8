//! The versions of a self-play record, and how an old body becomes today's.
//!
//! Version 2 has no node shares. Version 1 has no detours either. So its searched positions run to
//! the end of the body, and it does not store their number.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

pub const CURRENT: u8 = 3;

const FIXED_FIELDS_BYTES: usize = 20;
const CELL_BYTES: usize = 2;
const COUNT_BYTES: usize = 2;
/// The size of a searched position before version 3.
const OLD_TURN_BYTES: usize = 6;

pub fn check_version(version: u8) -> Result<()> {
    ensure!(matches!(version, 1..=CURRENT), "format version {version} needs a newer Fivefold");
    Ok(())
}

pub fn upgrade(version: u8, body: &[u8]) -> Result<Cow<'_, [u8]>> {
    let upgraded = match version {
        1 => with_turn_count(body).and_then(|body| with_share_counts(&body)),
        2 => with_share_counts(body),
        _ => return Ok(Cow::Borrowed(body)),
    };
    upgraded.map(Cow::Owned).context("the record ends too soon")
}

/// Inserts the number of searched positions after the moves that were not searched.
fn with_turn_count(body: &[u8]) -> Option<Vec<u8>> {
    let (&count, rest) = body.get(FIXED_FIELDS_BYTES..)?.split_first_chunk()?;
    let turns = rest.get(CELL_BYTES * usize::from(u16::from_le_bytes(count))..)?;
    let turn_count = u16::try_from(turns.len().div_ceil(OLD_TURN_BYTES)).ok()?;
    Some([&body[..body.len() - turns.len()], &turn_count.to_le_bytes(), turns].concat())
}

/// Inserts an empty list of node shares after each searched position.
fn with_share_counts(body: &[u8]) -> Option<Vec<u8>> {
    let mut copier = Copier { old: body, new: Vec::new() };
    copier.copy(FIXED_FIELDS_BYTES)?;
    copier.copy_segment()?;
    while !copier.old.is_empty() {
        let _fork = copier.copy_count()?;
        copier.copy_segment()?;
    }
    Some(copier.new)
}

/// Moves the bytes of a version 2 body into a new one.
struct Copier<'a> {
    old: &'a [u8],
    new: Vec<u8>,
}

impl Copier<'_> {
    fn copy(&mut self, bytes: usize) -> Option<()> {
        self.new.extend(self.old.split_off(..bytes)?);
        Some(())
    }

    fn copy_count(&mut self) -> Option<usize> {
        let count = u16::from_le_bytes(*self.old.first_chunk()?);
        self.copy(COUNT_BYTES).map(|()| count.into())
    }

    fn copy_segment(&mut self) -> Option<()> {
        let unsearched = self.copy_count()?;
        self.copy(CELL_BYTES * unsearched)?;
        for _ in 0..self.copy_count()? {
            self.copy(OLD_TURN_BYTES)?;
            self.new.push(0);
        }
        Some(())
    }
}
