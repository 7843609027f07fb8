//! The position database that Yixin and Rapfi keep in .db files.
//!
//! Records stay as the bytes that were read until they are edited, so whatever another program
//! has put there goes back to it unchanged.

mod entry;
mod key;
mod trees;

use std::collections::BTreeMap;
use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use lz4_flex::frame::{FrameDecoder, FrameEncoder};

pub use entry::Entry;
pub use key::Key;

use super::bytes::Bytes;
use super::format::LZ4_MAGIC;
use crate::game::{Board, Cell};

const MOST_UNPACKED_BYTES: u64 = 1 << 30;
/// The record that describes the file.
const ABOUT_KEY: &[u8] = &[0, 0, 0];
const SAYS_UTF_8: &[u8] = b"charset=\"UTF-8\"";

type Records = BTreeMap<Box<[u8]>, Box<[u8]>>;

#[derive(Clone)]
pub struct Database {
    records: Records,
    encoding: &'static Encoding,
}

impl Default for Database {
    fn default() -> Self {
        let about = [&[0; 5], SAYS_UTF_8].concat();
        Self { records: [(ABOUT_KEY.into(), about.into())].into(), encoding: UTF_8 }
    }
}

impl Database {
    /// The encoding is for a file that does not state its own.
    pub fn from_bytes(bytes: &[u8], encoding: &'static Encoding) -> Result<Self> {
        let unpacked = bytes.starts_with(LZ4_MAGIC).then(|| unpack(bytes)).transpose()?;
        let mut bytes = Bytes::new(unpacked.as_deref().unwrap_or(bytes));
        let records = read_records(&mut bytes).with_context(|| bytes.place())?;
        let says_utf_8 = records
            .get(ABOUT_KEY)
            .is_some_and(|about| about.windows(SAYS_UTF_8.len()).any(|it| it == SAYS_UTF_8));
        Ok(Self { records, encoding: if says_utf_8 { UTF_8 } else { encoding } })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut out = FrameEncoder::new(Vec::new());
        out.write_all(&(self.records.len() as u32).to_le_bytes())?;
        for part in self.records.iter().flat_map(|(key, value)| [key, value]) {
            out.write_all(&(part.len() as u16).to_le_bytes())?;
            out.write_all(part)?;
        }
        Ok(out.finish()?)
    }

    pub fn get(&self, key: &Key) -> Option<Entry> {
        self.records.get(&key.bytes[..]).map(|bytes| Entry::from_bytes(bytes, self.encoding))
    }

    /// Makes the record if there is none.
    pub fn edit(&mut self, key: &Key, edit: impl FnOnce(&mut Entry)) -> Result<()> {
        self.edit_stored(&key.bytes, edit)
    }

    /// Whether there was such a record.
    pub fn remove(&mut self, key: &Key) -> bool {
        self.records.remove(&key.bytes[..]).is_some()
    }

    /// The moves that lead to a record.
    pub fn children(&self, board: &Board) -> Vec<(Cell, Entry)> {
        let child = |cell: Cell| Some((cell, self.get(&Key::of(&board.after(cell)).ok()?)?));
        board.free_cells().filter_map(child).collect()
    }

    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let mut records = other.records.iter().filter(|(key, _)| ***key != *ABOUT_KEY);
        records.try_for_each(|(key, bytes)| {
            self.edit_stored(key, |own| own.absorb(Entry::from_bytes(bytes, other.encoding)))
        })
    }

    fn edit_stored(&mut self, key: &[u8], edit: impl FnOnce(&mut Entry)) -> Result<()> {
        let old = self.records.get(key).map(|bytes| Entry::from_bytes(bytes, self.encoding));
        let mut new = old.clone().unwrap_or_default();
        edit(&mut new);
        if old.as_ref() != Some(&new) {
            self.records.insert(key.into(), new.to_bytes(self.encoding)?.into());
        }
        Ok(())
    }
}

fn unpack(packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = FrameDecoder::new(packed).take(MOST_UNPACKED_BYTES + 1).read_to_end(&mut bytes);
    read.with_context(|| {
        format!("its packed data is damaged or cut short, {} bytes in", bytes.len())
    })?;
    ensure!(bytes.len() as u64 <= MOST_UNPACKED_BYTES, "it unpacks to over 1 GB");
    Ok(bytes)
}

fn read_records(bytes: &mut Bytes) -> Result<Records> {
    let mut records = BTreeMap::new();
    for _ in 0..u32::from_le_bytes(bytes.array()?) {
        let key = read_part(bytes)?;
        if !key.is_empty() {
            ensure!(
                key.len() >= 3 && key.len() % 2 == 1,
                "a key of {} bytes is no position",
                key.len()
            );
            records.insert(key.into(), read_part(bytes)?.into());
        }
    }
    ensure!(bytes.rest().is_empty(), "the file goes on after its last record");
    Ok(records)
}

fn read_part<'a>(bytes: &mut Bytes<'a>) -> Result<&'a [u8]> {
    let length = u16::from_le_bytes(bytes.array()?);
    bytes.take(length.into())
}
