//! Reading and writing game records, as other programs do it.

use std::fmt;

use crate::game::{Colour, Game, Outcome, Rows, Rule, Size};
use crate::record::{Date, NoSuchGame, ReadOptions, Record, RecordFile, TextError, encoding_named};

/// A file or a text that could not be read as a game. The message names the line and the cause.
pub struct ReadError(anyhow::Error);

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The system could not read the file.
    Io,
    /// The text is not in the encoding that was stated, given or assumed. See
    /// [`ReadOptions::encoding`].
    Encoding,
    /// The file has fewer games than the number that was asked for.
    NoSuchGame,
    /// The file is damaged, too large or of no known format, or a move before the last is impossible.
    Malformed,
}

impl ReadError {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ReadErrorKind {
        match () {
            () if self.0.is::<TextError>() => ReadErrorKind::Encoding,
            () if self.0.is::<NoSuchGame>() => ReadErrorKind::NoSuchGame,
            // The system gave the error only if it has the system's number.
            () if self
                .0
                .downcast_ref::<std::io::Error>()
                .is_some_and(|it| it.raw_os_error().is_some()) =>
            {
                ReadErrorKind::Io
            }
            () => ReadErrorKind::Malformed,
        }
    }

    /// The error with its causes, for a front end that adds advice of its own.
    pub(crate) fn into_inner(self) -> anyhow::Error {
        self.0
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:#}", self.0)
    }
}

impl fmt::Debug for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("ReadError").field(&self.kind()).field(&self.to_string()).finish()
    }
}

impl std::error::Error for ReadError {}

impl ReadOptions {
    /// Picks one of a file's games, counted from 1, in place of the first.
    pub fn game(self, number: usize) -> Self {
        Self { game: Some(number), ..self }
    }

    /// Sets the rule of a record that names none. Otherwise it is renju for renju's formats and after
    /// an opening's name, and else freestyle.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Sets the board of a record that gives none. Otherwise it is 15x15, or 20x20 if typed moves need
    /// that.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the encoding of a file that states none, by a name such as `gbk` or `windows-1252`.
    /// Otherwise it is UTF-8. Gives `None` if no encoding has this name.
    pub fn encoding(self, name: &str) -> Option<Self> {
        Some(Self { encoding: Some(encoding_named(name).ok()?), ..self })
    }
}

impl Record {
    /// Reads one game from the contents of a file. Of a file with variations, this is the main line.
    ///
    /// The format is told from the contents. It may be .psq, SGF, RenLib's .lib, PlayOK's text, C5,
    /// RenjuNet's .rif, a link from Gomocalc, PlayOK or Renju Portal, or moves such as `h8i9`, and it
    /// may be gzipped. For .sav, .rec and .pos, add [`ReadOptions::for_file_named`].
    ///
    /// A game that was forfeited ends on an impossible move, so that is no error. Its
    /// [`Game::ending`] is then [`Ending::Illegal`](crate::Ending::Illegal). To read moves that a
    /// person has typed, where that would be a slip, use [`Game::from_moves`].
    ///
    /// ```
    /// use fivefold::{Colour, ReadOptions, Record, Rule};
    ///
    /// let record = Record::read(b"(;RU[4]PB[Black's name];B[hh];W[hg])", ReadOptions::default())?;
    /// assert_eq!(record.game().rule(), Rule::Renju);
    /// assert_eq!(record.game().moves()[1].to_string(), "h9");
    /// assert_eq!(record.player(Colour::White), None);
    /// # Ok::<(), fivefold::ReadError>(())
    /// ```
    pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Self, ReadError> {
        RecordFile::open(bytes, options).and_then(|file| file.record()).map_err(ReadError)
    }

    /// Reads every game of a file. A game that cannot be read has an error in its place, and does not
    /// keep the others from being read.
    pub fn read_all(
        bytes: &[u8],
        options: ReadOptions,
    ) -> Result<Vec<Result<Self, ReadError>>, ReadError> {
        let records = RecordFile::open(bytes, options).and_then(|file| file.records());
        Ok(records
            .map_err(ReadError)?
            .into_iter()
            .map(|record| record.map_err(ReadError))
            .collect())
    }

    /// Reads one game from a file of up to 256 MB, as [`Record::read`] does.
    #[cfg(not(target_os = "unknown"))]
    pub fn open(
        path: impl AsRef<std::path::Path>,
        options: ReadOptions,
    ) -> Result<Self, ReadError> {
        use crate::record::MOST_FILE_BYTES;
        use crate::system::library_file::with_record_file;
        with_record_file(path.as_ref(), options, MOST_FILE_BYTES, |file| file.record())
            .map_err(ReadError)
    }

    /// The game at its last move. [`Game::undo`] leads back through it.
    ///
    /// A recorded game may end on a foul, and may have passes, which [`Game::moves`] does not list.
    /// So ask [`Game::stone`] for the colour of a move.
    pub fn game(&self) -> Game {
        Game { board: self.board.clone(), ending: self.ending.clone(), set_up: self.set_up }
    }

    /// The name of the player who had a colour, if the record gives it.
    pub fn player(&self, colour: Colour) -> Option<&str> {
        self.players[colour].as_deref()
    }

    /// The colour that a player had. Case does not matter, and a side without a name is called `Black` or
    /// `White`.
    pub fn colour_of(&self, player: &str) -> Option<Colour> {
        let name =
            |colour: Colour| self.players[colour].clone().unwrap_or_else(|| colour.to_string());
        Colour::BOTH
            .into_iter()
            .find(|&colour| name(colour).to_lowercase() == player.trim().to_lowercase())
    }

    /// The game's date, if the record gives it.
    pub fn date(&self) -> Option<Date> {
        self.date
    }

    /// Names the player who had a colour.
    pub fn set_player(&mut self, colour: Colour, name: impl Into<String>) {
        self.players[colour] = Some(name.into());
    }

    /// Sets the result of a game that the board has not decided, as after a resignation.
    pub fn set_outcome(&mut self, outcome: Outcome) {
        self.stated_result = Some(outcome.into());
    }

    /// What the file left unsaid and no option gave, each in words such as `the freestyle rule`.
    pub fn assumptions(&self) -> Vec<String> {
        self.setting.assumptions().into_iter().map(|(_, words)| words).collect()
    }
}

/// The record of a game that was played, so that it can be reviewed or saved.
impl From<Game> for Record {
    fn from(game: Game) -> Self {
        let mut record = Self::of_game(game.board, game.ending, Rows::Bottom);
        (record.set_up, record.preset) = (game.set_up, game.set_up);
        record
    }
}
