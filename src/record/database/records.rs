//! A database's raw records: those read from its file, and the changes made since.
//!
//! The file's bytes are kept in one block with an index. So a database takes little more memory
//! than its unpacked size, and a record that is not edited is written back unchanged.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::util::Bytes;

/// The memory overhead of one change in the map and the allocator, besides its key and value.
const BYTES_OF_A_CHANGE: usize = 112;

#[derive(Clone, Default)]
pub struct Records {
    stored: Arc<Stored>,
    /// `None` stands for a record that was deleted.
    changes: BTreeMap<Box<[u8]>, Option<Box<[u8]>>>,
    change_bytes: usize,
}

#[derive(Default)]
struct Stored {
    bytes: Vec<u8>,
    /// Where each record begins, in the order of the keys.
    starts: Vec<u32>,
}

impl Stored {
    fn record(&self, start: u32) -> (&[u8], &[u8]) {
        let mut bytes = Bytes::new(&self.bytes[start as usize..]);
        let mut part = || read_part(&mut bytes).expect("it was read whole before");
        (part(), part())
    }
}

impl Records {
    /// Indexes an unpacked file, which holds a record count and then each record's key and value.
    pub fn of_file(bytes: Vec<u8>) -> Result<Self> {
        let mut reader = Bytes::new(&bytes);
        let mut starts = find_records(&mut reader).with_context(|| reader.place())?;
        let mut stored = Stored { bytes, starts: Vec::new() };
        // If several records have the same key, keep the last one in the file.
        starts.sort_unstable_by_key(|&start| (stored.record(start).0, std::cmp::Reverse(start)));
        starts.dedup_by_key(|start| stored.record(*start).0);
        stored.starts = starts;
        Ok(Self { stored: Arc::new(stored), ..Self::default() })
    }

    pub fn get(&self, key: &[u8]) -> Option<&[u8]> {
        if let Some(changed) = self.changes.get(key) {
            return changed.as_deref();
        }
        let stored = &self.stored;
        let index =
            stored.starts.binary_search_by_key(&key, |&start| stored.record(start).0).ok()?;
        Some(stored.record(stored.starts[index]).1)
    }

    /// Sets a key's value. A `value` of `None` deletes the record.
    pub fn set(&mut self, key: &[u8], value: Option<&[u8]>) {
        let cost =
            |value: Option<&[u8]>| BYTES_OF_A_CHANGE + key.len() + value.map_or(0, <[u8]>::len);
        self.change_bytes += cost(value);
        if let Some(earlier) = self.changes.insert(key.into(), value.map(Box::from)) {
            self.change_bytes -= cost(earlier.as_deref());
        }
    }

    /// Every key with its value, in the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut stored =
            self.stored.starts.iter().map(|&start| self.stored.record(start)).peekable();
        let mut changes =
            self.changes.iter().map(|(key, value)| (&**key, value.as_deref())).peekable();
        let next = move || {
            let order = match (stored.peek(), changes.peek()) {
                (Some((stored_key, _)), Some((changed_key, _))) => stored_key.cmp(changed_key),
                (Some(_), None) => Ordering::Less,
                (None, _) => Ordering::Greater,
            };
            let old = stored.next_if(|_| order.is_le()).map(|(key, value)| (key, Some(value)));
            changes.next_if(|_| order.is_ge()).or(old)
        };
        std::iter::from_fn(next).filter_map(|(key, value)| Some((key, value?)))
    }

    pub fn memory(&self) -> usize {
        self.stored.bytes.len() + size_of_val(&self.stored.starts[..]) + self.change_bytes
    }
}

fn find_records(bytes: &mut Bytes) -> Result<Vec<u32>> {
    let mut starts = Vec::new();
    for _ in 0..u32::from_le_bytes(bytes.array()?) {
        let start = bytes.offset() as u32;
        let key = read_part(bytes)?;
        // A record with an empty key has no value part, and is skipped.
        if !key.is_empty() {
            check_key(key)?;
            read_part(bytes)?;
            starts.push(start);
        }
    }
    ensure!(bytes.rest().is_empty(), "the file goes on after its last record");
    Ok(starts)
}

pub fn check_key(key: &[u8]) -> Result<()> {
    ensure!(key.len() >= 3 && key.len() % 2 == 1, "a key of {} bytes is no position", key.len());
    Ok(())
}

/// Reads a key or a value, which is prefixed by its length in two bytes.
pub fn read_part<'a>(bytes: &mut Bytes<'a>) -> Result<&'a [u8]> {
    let length = u16::from_le_bytes(bytes.array()?);
    bytes.take(length.into())
}

pub fn write_part(out: &mut Vec<u8>, part: &[u8]) {
    out.extend((part.len() as u16).to_le_bytes());
    out.extend(part);
}
