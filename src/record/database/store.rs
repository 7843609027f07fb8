//! Reading, querying, editing and writing a database.

use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};

use super::edit_log::{self, Batch};
use super::entry::{Entry, text_of};
use super::key::{Key, game_of};
use super::records::{Records, write_part};
use crate::game::{Board, Cell, Rule, Size};
use crate::record::format::LZ4_MAGIC;
use crate::record::lookup::{Knowledge, Mention};
use crate::record::note::Note;
use crate::record::setting::{Origin, Settled, SettledEncoding};
use crate::record::text::{BYTE_FOR_BYTE, TextError, TextTally};

const MOST_UNPACKED_BYTES: usize = 1 << 30;
/// The key of the metadata record, which states the file's encoding.
const ABOUT_KEY: &[u8] = &[0, 0, 0];
const SAYS_UTF_8: &[u8] = b"charset=\"UTF-8\"";

/// A position database in memory, in the format of Yixin and Rapfi.
#[derive(Clone)]
pub struct Database {
    records: Records,
    /// Whether the text is known to be UTF-8. An old file does not state its encoding, and its
    /// non-ASCII text is kept byte for byte until the user names the encoding.
    is_utf_8: bool,
    /// The memory that the records may take, if that is limited.
    most_bytes: Option<usize>,
    /// The changes that are not in the edit log yet, if one is kept.
    unlogged: Option<Batch>,
    /// The length of the edit log's complete batches, all of which have been applied.
    logged_bytes: usize,
}

impl Default for Database {
    fn default() -> Self {
        Self::of_records(Records::default(), None, 0)
    }
}

impl Database {
    /// Reads a database, LZ4-compressed or not, and applies its edit log. An empty file is an empty
    /// database.
    pub fn read(file: impl Read, edit_log: &[u8], most_bytes: Option<usize>) -> Result<Self> {
        let bytes = unpack(file, most_bytes)?;
        let mut records =
            if bytes.is_empty() { Records::default() } else { Records::of_file(bytes)? };
        let logged_bytes = edit_log::apply(edit_log, &mut records).context("its log of edits")?;
        let database = Self::of_records(records, most_bytes, logged_bytes);
        database.check_memory(0)?;
        Ok(database)
    }

    fn of_records(records: Records, most_bytes: Option<usize>, logged_bytes: usize) -> Self {
        let says_utf_8 = |about: &[u8]| about.windows(SAYS_UTF_8.len()).any(|it| it == SAYS_UTF_8);
        let is_utf_8 = records.get(ABOUT_KEY).is_some_and(says_utf_8);
        let mut database = Self { records, is_utf_8, most_bytes, unlogged: None, logged_bytes };
        if !is_utf_8 && !database.has_foreign_text() {
            database.declare_utf_8();
        }
        database
    }

    /// Converts the text from `encoding` to UTF-8, as Rapfi does, if the file does not state its
    /// own encoding.
    pub fn name_encoding(&mut self, encoding: Option<&'static Encoding>) -> Result<()> {
        if self.is_utf_8 || encoding.is_none() {
            return Ok(());
        }
        let (mut converted, mut texts) = (self.clone(), TextTally::new(None, encoding));
        for (key, bytes) in self.positions().filter(|(_, bytes)| !text_of(bytes).is_ascii()) {
            let (numbers, text) = bytes.split_at(bytes.len() - text_of(bytes).len());
            converted.set(key, Some(&[numbers, texts.decode(text).as_bytes()].concat()))?;
        }
        texts.finish()?;
        converted.declare_utf_8();
        *self = converted;
        Ok(())
    }

    fn declare_utf_8(&mut self) {
        let about = [&[0; 5], SAYS_UTF_8].concat();
        self.unlogged.iter_mut().for_each(|batch| batch.add(ABOUT_KEY, Some(&about)));
        self.records.set(ABOUT_KEY, Some(&about));
        self.is_utf_8 = true;
    }

    /// The encoding that the text is read in, or `None` if all the text is ASCII.
    pub fn encoding(&self) -> Option<SettledEncoding> {
        match self.is_utf_8 {
            true => self.has_foreign_text().then_some(Settled::stated(UTF_8)),
            false => Some(Settled { value: BYTE_FOR_BYTE, origin: Origin::Default }),
        }
    }

    pub fn has_unknown_encoding(&self) -> bool {
        !self.is_utf_8
    }

    fn has_foreign_text(&self) -> bool {
        self.positions().any(|(_, bytes)| !text_of(bytes).is_ascii())
    }

    pub fn count_spoilt_texts(&self) -> usize {
        let is_spoilt = |bytes: &[u8]| self.is_utf_8 && str::from_utf8(text_of(bytes)).is_err();
        self.positions().filter(|(_, bytes)| is_spoilt(bytes)).count()
    }

    /// Writes the file, as one LZ4 frame.
    pub fn write(&self, out: impl Write) -> Result<()> {
        let frame = FrameInfo::new().block_size(BlockSize::Max64KB);
        let mut out = FrameEncoder::with_frame_info(frame, out);
        out.write_all(&(self.records.iter().count() as u32).to_le_bytes())?;
        let mut record = Vec::new();
        for (key, value) in self.records.iter() {
            record.clear();
            write_part(&mut record, key);
            write_part(&mut record, value);
            out.write_all(&record)?;
        }
        out.finish()?;
        Ok(())
    }

    /// Each rule and size that the database has, with its number of positions.
    pub fn boards(&self) -> Vec<((Rule, Size), usize)> {
        let mut boards: Vec<((Rule, Size), usize)> = Vec::new();
        for board in self.positions().filter_map(|(key, _)| game_of(key)) {
            match boards.last_mut() {
                Some((last, count)) if *last == board => *count += 1,
                _ => boards.push((board, 1)),
            }
        }
        boards
    }

    pub fn get(&self, key: &Key) -> Option<Entry> {
        self.records.get(&key.bytes).map(|bytes| self.entry(key.rule, bytes))
    }

    pub fn contains(&self, key: &Key) -> bool {
        self.records.get(&key.bytes).is_some()
    }

    /// Each move that leads to a stored position, with that position's entry.
    pub fn children(&self, board: &Board) -> Vec<(Cell, Entry)> {
        let child = |cell: Cell| Some((cell, self.get(&Key::of(&board.after(cell)).ok()?)?));
        board.free_cells().filter_map(child).collect()
    }

    pub fn look_up(&self, board: &Board) -> Knowledge {
        let Ok(key) = Key::of(board) else { return Knowledge::default() };
        let own = self.get(&key).or(board.moves().is_empty().then(Entry::default));
        let moves =
            self.children(board).into_iter().map(|(cell, child)| (cell, true, child.note()));
        let labels =
            own.iter().flat_map(|own| own.labels_on(board.size())).flat_map(|(cell, text)| {
                let note = Note { label: text.into(), ..Note::default() };
                key.on_board(cell).take(1).map(move |cell| (cell, false, note.clone()))
            });
        let mention = |(cell, is_move, note)| Mention { cell, is_move, is_listed: false, note };
        let mentions = moves.chain(labels).map(mention).collect();
        let note = own.as_ref().map(Entry::note);
        Knowledge::of(board, note.as_ref().as_slice(), mentions)
    }

    /// Changes a position's record, creating the record if there is none.
    pub fn edit(&mut self, key: &Key, edit: impl FnOnce(&mut Entry)) -> Result<()> {
        let old = self.get(key);
        let mut new = old.clone().unwrap_or_default();
        edit(&mut new);
        if old.as_ref() == Some(&new) {
            return Ok(());
        }
        let encoding = if self.is_utf_8 { UTF_8 } else { BYTE_FOR_BYTE };
        // New non-ASCII text cannot be mixed with text whose encoding is unknown.
        let is_mixed = !self.is_utf_8 && new.has_foreign_text_beyond(&old.unwrap_or_default());
        ensure!(!is_mixed, TextError::UnknownEncoding);
        self.set(&key.bytes, Some(&new.to_bytes(encoding)?))
    }

    /// Removes a position's record, and returns whether there was one.
    pub fn remove(&mut self, key: &Key) -> Result<bool> {
        let was_there = self.contains(key);
        if was_there {
            self.set(&key.bytes, None)?;
        }
        Ok(was_there)
    }

    /// Every key and value, except for the metadata record.
    pub(super) fn positions(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.records.iter().filter(|(key, _)| *key != ABOUT_KEY)
    }

    pub(super) fn entry(&self, rule: Rule, bytes: &[u8]) -> Entry {
        Entry::from_bytes(bytes, rule, if self.is_utf_8 { UTF_8 } else { BYTE_FOR_BYTE })
    }

    /// Copies a record whose key is not a position that Fivefold supports. An existing record with
    /// that key is kept.
    pub(super) fn copy_foreign(&mut self, key: &[u8], bytes: &[u8]) -> Result<()> {
        if self.records.get(key).is_some() { Ok(()) } else { self.set(key, Some(bytes)) }
    }

    fn set(&mut self, key: &[u8], value: Option<&[u8]>) -> Result<()> {
        let length = value.map_or(0, <[u8]>::len);
        ensure!(length <= u16::MAX.into(), "a database holds at most 64 KB of text for a position");
        self.check_memory(length)?;
        self.unlogged.iter_mut().for_each(|batch| batch.add(key, value));
        self.records.set(key, value);
        Ok(())
    }

    /// The memory that the database takes. The unlogged changes count twice, because they are
    /// copied when they are written to the log.
    pub fn memory(&self) -> usize {
        self.records.memory() + 2 * self.unlogged.as_ref().map_or(0, Batch::len)
    }

    /// Sets the memory limit, and fails if the database already exceeds it.
    pub fn limit_memory(&mut self, most_bytes: Option<usize>) -> Result<()> {
        self.most_bytes = most_bytes;
        self.check_memory(0)
    }

    fn check_memory(&self, more: usize) -> Result<()> {
        let fits = self.most_bytes.is_none_or(|most| self.memory() + more <= most);
        ensure!(fits, "the database needs more memory than max_memory leaves");
        Ok(())
    }

    /// The bytes to append to the edit log for the changes since [`Self::mark_logged`], or `None`
    /// if nothing has changed.
    pub fn unlogged_changes(&self) -> Option<Vec<u8>> {
        self.unlogged.as_ref().filter(|batch| !batch.is_empty()).map(Batch::to_bytes)
    }

    /// The length in bytes of the edit log, as far as it has been applied or written.
    pub fn logged_bytes(&self) -> usize {
        self.logged_bytes
    }

    /// Records that every change is on disk, and that the edit log now has this length.
    pub fn mark_logged(&mut self, logged_bytes: usize) {
        (self.unlogged, self.logged_bytes) = (Some(Batch::default()), logged_bytes);
    }

    /// Starts collecting changes for the edit log. If the text is UTF-8, the first change is the
    /// metadata record that says so, because the file on disk may not state its encoding yet.
    pub fn keep_log(&mut self) {
        self.unlogged = Some(Batch::default());
        if self.is_utf_8 {
            self.declare_utf_8();
        }
    }
}

/// Reads a file, and decompresses it if it is LZ4. The result may take four fifths of `most_bytes`,
/// which leaves the rest for the index of the records.
fn unpack(mut file: impl Read, most_bytes: Option<usize>) -> Result<Vec<u8>> {
    let most =
        most_bytes.map_or(MOST_UNPACKED_BYTES, |most| (most / 5 * 4).min(MOST_UNPACKED_BYTES));
    let (mut start, mut bytes) = (Vec::new(), Vec::new());
    file.by_ref().take(LZ4_MAGIC.len() as u64).read_to_end(&mut start)?;
    let whole = start.as_slice().chain(file);
    if start == LZ4_MAGIC {
        let read = FrameDecoder::new(whole).take(most as u64 + 1).read_to_end(&mut bytes);
        read.with_context(|| {
            format!("its packed data is damaged or cut short, {} bytes in", bytes.len())
        })?;
    } else {
        whole.take(most as u64 + 1).read_to_end(&mut bytes)?;
    }
    ensure!(bytes.len() <= MOST_UNPACKED_BYTES, "it unpacks to over 1 GB");
    ensure!(bytes.len() <= most, "the database needs more memory than max_memory leaves");
    bytes.shrink_to_fit();
    Ok(bytes)
}
