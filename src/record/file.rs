//! Reading a file's games: decompressing its bytes, detecting the format, and calling the reader.

use std::borrow::Cow;
use std::io::Read;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use super::database::Database;
use super::draft::{Draft, Drafts, Place, check_game_count};
use super::format::{Format, LZ4_MAGIC, RENLIB_MAGIC};
use super::formats::{c5, link, move_lists, move_string, playok, psq, renlib, rif, sgf};
use super::join::Conflicts;
use super::library::{Contents, Library};
use super::merge::{Joiner, tree_of_draft};
use super::replay::Record;
use super::setting::{ReadOptions, Setting, SettledEncoding};
use super::text::{decode, encoding_of};
use super::tree::Tree;
use super::words::{counted, main_line_only};

/// The size limit for a file. It is above the largest libraries and collections that players have.
pub const MOST_FILE_BYTES: usize = 256 << 20;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b\x08";

impl ReadOptions {
    /// Adds the hints from a file's name: the format that its extension suggests, and the result in
    /// the name of a Gomocup game.
    pub fn for_file_named(self, name: &str) -> Self {
        Self { format: Format::of_name(name), result_in_name: psq::result_in_name(name), ..self }
    }
}

/// A file of games, whose format is known.
pub struct RecordFile<'a> {
    bytes: Cow<'a, [u8]>,
    format: Format,
    options: ReadOptions,
    /// A database's edit log, which holds the changes that are not saved in its file yet.
    edit_log: &'a [u8],
}

impl<'a> RecordFile<'a> {
    pub fn open(bytes: &'a [u8], options: ReadOptions) -> Result<Self> {
        Self::open_within(bytes, options, MOST_FILE_BYTES)
    }

    /// Like [`Self::open`], but refuses a gzipped file that unpacks to more than `most_bytes`.
    pub fn open_within(bytes: &'a [u8], options: ReadOptions, most_bytes: usize) -> Result<Self> {
        let bytes = match bytes.starts_with(GZIP_MAGIC) {
            true => Cow::Owned(gunzip(bytes, most_bytes)?),
            false => Cow::Borrowed(bytes),
        };
        Ok(Self { format: format_of(&bytes, options), bytes, options, edit_log: &[] })
    }

    pub fn with_edit_log(self, edit_log: &'a [u8]) -> Self {
        Self { edit_log, ..self }
    }

    /// Whether the file is a .lib or a .db, which hold positions and no separate games.
    pub fn is_library(&self) -> bool {
        matches!(self.format, Format::RenLib | Format::Database)
    }

    /// Whether the file holds annotated games or puzzles that Fivefold made from other records.
    #[cfg(feature = "tools")]
    pub fn is_derived(&self) -> bool {
        let start = String::from_utf8_lossy(&self.bytes[..self.bytes.len().min(100)]);
        self.format == Format::Sgf && start.contains(&format!("AP[{}]", super::save::DERIVED))
    }

    /// The same file, to be read in `encoding` if it is a .lib or .db file. A text file is read in
    /// the encoding that it states, or else in UTF-8.
    pub fn with_library_encoding(&self, encoding: Option<&'static Encoding>) -> RecordFile<'_> {
        let options =
            ReadOptions { encoding: encoding.filter(|_| self.is_library()), ..self.options };
        RecordFile { bytes: Cow::Borrowed(&self.bytes), options, ..*self }
    }

    /// The format, or `None` if the file was gzipped.
    pub fn plain_format(&self) -> Option<Format> {
        matches!(self.bytes, Cow::Borrowed(_)).then_some(self.format)
    }

    /// The game that the options select. If the game has variations, this is its main line.
    pub fn record(&self) -> Result<Record> {
        let number = self.options.game.unwrap_or(1);
        match self.format {
            Format::Sgf => self.with_sgf_games(|games| self.sgf_record(games, number)),
            Format::RenLib | Format::Database => {
                let library = self.library()?;
                let tree = library.tree(self.options)?;
                let mut draft = Draft::of_path(&tree, &tree.main_path(), |_| None);
                draft.left_out.extend(library.other_boards(tree.setting));
                draft.left_out.extend(main_line_only(&tree));
                self.replay(draft, tree.setting, Place::ONLY)
            }
            _ => self.with_drafts(|drafts, encoding| self.plain_record(drafts, number, encoding)),
        }
    }

    /// Every game, each with its own error if it cannot be read.
    pub fn records(&self) -> Result<Vec<Result<Record>>> {
        self.records_with(|_| Vec::new())
    }

    /// The games of a collection: all records, or the one that the options select. In an SGF file that
    /// `merge` wrote, the games that were joined into one tree count too.
    pub fn games(&self) -> Result<Vec<Result<Record>>> {
        match self.options.game {
            Some(_) => Ok(vec![self.record()]),
            None => self.records_with(sgf::Game::joined_games),
        }
    }

    fn records_with(&self, more: fn(&sgf::Game) -> Vec<Draft>) -> Result<Vec<Result<Record>>> {
        match self.format {
            Format::Sgf => self.with_sgf_games(|games| self.sgf_records(games, more)),
            Format::RenLib | Format::Database => Ok(vec![self.record()]),
            _ => self.with_drafts(|drafts, encoding| {
                Ok((1..=drafts.count()).map(|it| self.plain_record(drafts, it, encoding)).collect())
            }),
        }
    }

    /// Each game as a tree of its own, with its variations and comments.
    #[cfg(any(test, target_os = "unknown"))]
    pub fn trees(&self) -> Result<Vec<Result<Tree>>> {
        if self.format == Format::Sgf {
            return self.with_sgf_games(|games| {
                let mut trees = Vec::new();
                each_sgf_game(games, |game| trees.push(game.and_then(sgf::Game::into_whole_tree)))?;
                Ok(trees)
            });
        }
        self.with_drafts(|drafts, encoding| {
            let tree = |number: usize| self.plain_tree(&drafts.game(number)?, encoding);
            Ok((1..=drafts.count()).map(tree).collect())
        })
    }

    /// Every variation of every game, or of the game that the options pick.
    pub fn library(&self) -> Result<Library> {
        self.library_within(None)
    }

    /// Like [`Self::library`], but refuses a database that needs more than `most_bytes` of memory.
    pub fn library_within(&self, most_bytes: Option<usize>) -> Result<Library> {
        if self.is_library() {
            Place::new(self.options.game.unwrap_or(1), 1)?;
        }
        Ok(match self.format {
            Format::RenLib => {
                Library::new(Contents::Trees(vec![renlib::read(&self.bytes, self.options)?]))
            }
            Format::Database => {
                let mut database = Database::read(&self.bytes[..], self.edit_log, most_bytes)?;
                database.name_encoding(self.options.encoding)?;
                Library::new(Contents::Database(database))
            }
            Format::Sgf => self.with_sgf_games(|games| self.sgf_library(games))?,
            _ => self.with_drafts(|drafts, encoding| self.plain_library(drafts, encoding))?,
        })
    }

    fn replay(&self, draft: Draft, setting: Setting, place: Place) -> Result<Record> {
        Record::replay(draft, setting, place, self.options.rows.unwrap_or_default())
    }

    /// Parses a format that has no variations, and passes its games and their encoding to `work`.
    fn with_drafts<T>(
        &self,
        work: impl FnOnce(&Drafts, Option<SettledEncoding>) -> Result<T>,
    ) -> Result<T> {
        if self.format == Format::Pos {
            return work(&Drafts::one(move_lists::parse_pos(&self.bytes)?), None);
        }
        let declared = (self.format == Format::Rif).then(|| rif::declared_encoding(&self.bytes));
        let encoding = encoding_of(&self.bytes, declared.flatten(), self.options.encoding);
        let text = decode(&self.bytes, encoding)?;
        let drafts = match self.format {
            Format::Psq => psq::games(&text, self.options.result_in_name)?,
            Format::Rif => rif::games(&text)?,
            Format::PlayOk => playok::games(&text)?,
            Format::C5 => c5::games(&text)?,
            Format::Link => link::games(&text, self.options.likely_size)?,
            Format::Sav => Drafts::one(move_lists::parse_sav(&text)?),
            Format::Rec => Drafts::one(move_lists::parse_rec(&text)?),
            _ => move_string::games(&text, self.options)?,
        };
        work(&drafts, (!text.is_ascii()).then_some(encoding))
    }

    fn plain_record(
        &self,
        drafts: &Drafts,
        number: usize,
        encoding: Option<SettledEncoding>,
    ) -> Result<Record> {
        let draft = drafts.game(number)?;
        let setting = Setting { encoding, ..Setting::settle(draft.stated, self.options) };
        self.replay(draft, setting, Place::new(number, drafts.count())?)
    }

    fn plain_tree(&self, draft: &Draft, encoding: Option<SettledEncoding>) -> Result<Tree> {
        tree_of_draft(draft, Setting { encoding, ..Setting::settle(draft.stated, self.options) })
    }

    /// Builds a library from a format that has no variations. A single game must be legal. In a
    /// collection, the games that cannot be read are skipped and reported.
    fn plain_library(&self, drafts: &Drafts, encoding: Option<SettledEncoding>) -> Result<Library> {
        let (mut joiner, mut notes) = (Joiner::default(), Vec::new());
        let tree_of = |draft: &Draft| self.plain_tree(draft, encoding);
        if let Some(number) = self.options.game.or((drafts.count() <= 1).then_some(1)) {
            let record = self.plain_record(drafts, number, encoding)?;
            if self.format == Format::MoveString {
                record.check_last_move()?;
                ensure!(!record.board.moves().is_empty(), "it holds no moves");
            }
            let draft = drafts.game(number)?;
            joiner.add(tree_of(&draft)?)?;
            notes = draft.left_out;
        } else {
            let mut refused = Vec::new();
            for number in 1..=drafts.count() {
                match drafts.game(number).and_then(|draft| Ok((tree_of(&draft)?, draft))) {
                    Ok((tree, draft)) => {
                        joiner.add(tree)?;
                        notes
                            .extend(draft.left_out.iter().map(|it| format!("Game {number}: {it}")));
                    }
                    Err(problem) => refused.push(problem.context(format!("game {number}"))),
                }
            }
            if refused.len() == drafts.count() {
                return Err(refused.swap_remove(0));
            }
            notes = first_few(notes);
            notes.extend(refused.first().map(|first| {
                let games = counted(refused.len(), "game");
                format!("Left out: {games} that cannot be read. The first is {first:#}.")
            }));
        }
        self.library_of_games(joiner, drafts.count(), notes)
    }

    fn library_of_games(
        &self,
        joiner: Joiner,
        games: usize,
        notes: Vec<String>,
    ) -> Result<Library> {
        let (trees, conflicts) = joiner.finish_with_one_rule()?;
        let how_many = match self.options.game {
            _ if games == 1 => None,
            Some(game) => Some(format!("This is game {game} of {games}.")),
            None if trees.len() < games => {
                Some(format!("Its {games} games are joined: --game picks one."))
            }
            None => None,
        };
        let conflicts = conflicts.sentences(self.options.rows.unwrap_or_default());
        let left_out = how_many.into_iter().chain(notes).chain(conflicts).collect();
        let is_collection =
            (games > 1 && self.options.game.is_none()) || trees.iter().any(Tree::has_joined_games);
        Ok(Library { left_out, is_collection, contents: Contents::Trees(trees) })
    }

    /// Passes the games of an SGF file to `work`. Each game may name its own encoding, unless the
    /// file has a byte-order mark or is UTF-16. In those cases the whole file is decoded first.
    fn with_sgf_games<T>(&self, work: impl FnOnce(sgf::Games) -> Result<T>) -> Result<T> {
        let encoding = encoding_of(&self.bytes, None, self.options.encoding);
        // UTF-16 SGF always has zero bytes. Without any, a UTF-16 option was meant for other files.
        let is_wide = !encoding.value.is_ascii_compatible() && self.bytes.contains(&0);
        if Encoding::for_bom(&self.bytes).is_none() && !is_wide {
            return work(sgf::Games::new(&self.bytes, None, self.options));
        }
        let text = decode(&self.bytes, encoding)?;
        work(sgf::Games::new(text.as_bytes(), Some(encoding), self.options))
    }

    /// Reads one game of an SGF file. A syntax error after that game's main line is reported as a
    /// note, and does not fail the read.
    fn sgf_record(&self, mut games: sgf::Games, number: usize) -> Result<Record> {
        let (mut count, mut wanted, mut damage) = (0, None, None);
        while damage.is_none() && games.find_next(count == 0) {
            count += 1;
            if count == number {
                let game = wanted.insert(games.read(&mut Conflicts::default())?);
                damage = game.damage.take();
            } else if wanted.is_some() {
                damage = games.skip().err();
            } else {
                games.skip()?;
            }
        }
        let place = Place::new(number, count)?;
        let game = sgf::Game { damage, ..wanted.expect("its place exists") };
        self.record_of_sgf(&game, place, games.unread)
    }

    fn sgf_records(
        &self,
        games: sgf::Games,
        more: fn(&sgf::Game) -> Vec<Draft>,
    ) -> Result<Vec<Result<Record>>> {
        let mut records = Vec::new();
        each_sgf_game(games, |game| match game {
            Ok(game) => {
                records.push(self.record_of_sgf(&game, Place::ONLY, None));
                let replay = |draft: Draft| self.replay(draft, game.tree.setting, Place::ONLY);
                records.extend(more(&game).into_iter().map(replay));
            }
            Err(problem) => records.push(Err(problem)),
        })?;
        let games = records.len();
        for (game, record) in (1..).zip(&mut records) {
            record.iter_mut().for_each(|record| record.place = Place { game, games });
        }
        Ok(records)
    }

    fn record_of_sgf(
        &self,
        game: &sgf::Game,
        place: Place,
        unread: Option<String>,
    ) -> Result<Record> {
        let mut draft = game.main_line()?;
        draft.left_out.extend(main_line_only(&game.tree));
        let damaged = |problem| format!("The rest of the file cannot be read: {problem:#}.");
        draft.left_out.extend(game.damage.as_ref().map(damaged).or(unread));
        self.replay(draft, game.tree.setting, place)
    }

    fn sgf_library(&self, mut games: sgf::Games) -> Result<Library> {
        let (mut joiner, mut count) = (Joiner::default(), 0);
        while games.find_next(count == 0) {
            count += 1;
            check_game_count(count)?;
            match self.options.game.is_none_or(|wanted| wanted == count) {
                true => {
                    let tree = games.read(&mut joiner.conflicts)?.into_whole_tree()?;
                    joiner.add(tree).with_context(|| format!("game {count}"))?;
                }
                false => games.skip()?,
            }
        }
        Place::new(self.options.game.unwrap_or(1), count)?;
        self.library_of_games(joiner, count, games.unread.into_iter().collect())
    }
}

/// Reads the games one by one. After a syntax error, the rest of the file cannot be read.
fn each_sgf_game(mut games: sgf::Games, mut take: impl FnMut(Result<sgf::Game>)) -> Result<()> {
    let mut count = 0;
    while games.find_next(count == 0) {
        count += 1;
        check_game_count(count)?;
        let (mut own, is_whole) = (games.clone(), games.skip().is_ok());
        take(own.read(&mut Conflicts::default()));
        if !is_whole {
            break;
        }
    }
    Ok(())
}

/// Shortens a list of notes on single games, of which a large collection can have thousands.
fn first_few(mut notes: Vec<String>) -> Vec<String> {
    const MOST_NOTES: usize = 3;
    if notes.len() > MOST_NOTES {
        let more = notes.drain(MOST_NOTES..).count();
        notes.push(format!("Not shown: {} on its games.", counted(more, "more note")));
    }
    notes
}

fn gunzip(packed: &[u8], most_bytes: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = MultiGzDecoder::new(packed).take(most_bytes as u64 + 1).read_to_end(&mut bytes);
    read.context("its gzip data is damaged or cut short")?;
    ensure!(bytes.len() <= most_bytes, "it unpacks to over {} MB", most_bytes >> 20);
    Ok(bytes)
}

/// Detects a file's format. Its contents take priority over its name, and a file that matches no
/// other format is treated as a move string.
pub fn format_of(bytes: &[u8], options: ReadOptions) -> Format {
    const ENOUGH_TO_TELL: usize = 4096;
    let start = &bytes[..bytes.len().min(ENOUGH_TO_TELL)];
    let is_wide =
        |encoding: &&'static Encoding| !encoding.is_ascii_compatible() && start.contains(&0);
    let (text, ..) = options.encoding.filter(is_wide).unwrap_or(UTF_8).decode(start);
    let has_count = bytes.first().is_some_and(|&count| usize::from(count) + 1 == bytes.len());
    match options.format {
        _ if bytes.starts_with(RENLIB_MAGIC) => Format::RenLib,
        _ if bytes.starts_with(LZ4_MAGIC) => Format::Database,
        // A .pos file begins with its move count, which could look like the start of a text format.
        Some(Format::Pos) if has_count => Format::Pos,
        _ if psq::is_psq(&text) => Format::Psq,
        _ if rif::is_rif(&text) => Format::Rif,
        _ if c5::is_c5(&text) => Format::C5,
        _ if playok::is_playok(&text) => Format::PlayOk,
        _ if link::is_link(&text) => Format::Link,
        _ if sgf::is_sgf(&text) => Format::Sgf,
        Some(
            named @ (Format::RenLib | Format::Database | Format::Sav | Format::Rec | Format::Pos),
        ) if !move_string::is_move_string(&text) => named,
        _ => Format::MoveString,
    }
}
