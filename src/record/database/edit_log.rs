//! The log that keeps a database's edits safe between saves. `docs/formats.md` describes it.
//!
//! Saving a large database takes seconds, which is too long to do after each click. So each
//! command's changes are appended to a log, which is replayed when the database is opened.

use anyhow::{Result, ensure};

use super::records::{Records, check_key, read_part, write_part};
use crate::util::Bytes;
use crate::util::checksum;

const MARK: &[u8] = b"FFED";
const VERSION: u8 = 1;

/// Changes that are not in the log yet.
#[derive(Clone, Default)]
pub struct Batch(Vec<u8>);

impl Batch {
    /// Records a change to one key. A `value` of `None` deletes the record.
    pub fn add(&mut self, key: &[u8], value: Option<&[u8]>) {
        write_part(&mut self.0, key);
        self.0.push(value.is_some().into());
        write_part(&mut self.0, value.unwrap_or_default());
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The batch as it is appended to the log, with its header and checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [length, sum] = [self.0.len() as u32, checksum(&self.0)].map(u32::to_le_bytes);
        [MARK, &[VERSION], &length, &self.0, &sum].concat()
    }
}

/// Applies a log to the records, and returns the length in bytes of its complete batches.
///
/// The last batch may be incomplete if the process was killed while writing it. It is safe to
/// ignore, because its command was never answered.
pub fn apply(log: &[u8], records: &mut Records) -> Result<usize> {
    let (mut bytes, mut whole) = (Bytes::new(log), 0);
    while !bytes.rest().is_empty() {
        let start = &bytes.rest()[..bytes.rest().len().min(MARK.len())];
        ensure!(MARK.starts_with(start), "it is damaged at {}", bytes.place());
        let Ok((version, body, sum)) = read_batch(&mut bytes) else { break };
        ensure!(version == VERSION, "its format version {version} needs a newer Fivefold");
        ensure!(checksum(body) == sum, "it is damaged before {}", bytes.place());
        apply_batch(Bytes::new(body), records)?;
        whole = bytes.offset();
    }
    Ok(whole)
}

fn read_batch<'a>(bytes: &mut Bytes<'a>) -> Result<(u8, &'a [u8], u32)> {
    let [_, _, _, _, version] = bytes.array()?;
    let length = u32::from_le_bytes(bytes.array()?);
    Ok((version, bytes.take(length as usize)?, u32::from_le_bytes(bytes.array()?)))
}

fn apply_batch(mut bytes: Bytes, records: &mut Records) -> Result<()> {
    while !bytes.rest().is_empty() {
        let (key, [is_kept], value) =
            (read_part(&mut bytes)?, bytes.array()?, read_part(&mut bytes)?);
        check_key(key)?;
        records.set(key, (is_kept != 0).then_some(value));
    }
    Ok(())
}
