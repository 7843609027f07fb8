//! Carries out commands, one after another.

use anyhow::{Context, Result};

use super::command::{Command, DatabaseCommand};
use super::database::DatabaseKeeper;
use super::edits;
use super::inbox::Inbox;
use super::learning::Learning;
use super::reply::{Outbox, Reply};
use super::settings::{Host, Setting, Settings};
use crate::eval::Weights;
use crate::game::notation::Point;
use crate::game::{Board, Cell, Rule, Size, referee};
use crate::search::{Engine, MAX_THREADS, Timestamp};
use crate::system::{self, files};
use crate::util::Random;

/// The most messages about unusable settings to keep for the next move. Any more are dropped.
const MOST_COMPLAINTS: usize = 16;

/// The state of the dialogue with one host.
pub struct Session {
    pub inbox: Inbox,
    pub outbox: Outbox,
    pub settings: Settings,
    pub engine: Engine,
    pub random: Random,
    /// `None` until `START`.
    pub board: Option<Board>,
    /// Root moves that the user has ruled out.
    pub excluded: Vec<Cell>,
    pub database: DatabaseKeeper,
    pub learning: Learning,
    /// Messages about unusable `INFO` values. `INFO` must get no reply, so they wait until the host
    /// asks for a move.
    pub complaints: Vec<String>,
    /// The rule and the number of stones at this game's latest answer.
    pub last_answer: Option<(Rule, usize)>,
    /// When the latest search ended. A question that was queued behind it is timed from then.
    pub idle_since: Option<Timestamp>,
    /// Whether the position is one to ponder on, if pondering is switched on.
    pub may_ponder: bool,
    pub is_over: bool,
}

impl Session {
    pub fn new(inbox: Inbox, outbox: Outbox) -> Self {
        Self {
            inbox,
            outbox,
            settings: Settings::default(),
            engine: system::engine(),
            random: system::random(),
            board: None,
            excluded: Vec::new(),
            database: DatabaseKeeper::default(),
            learning: Learning::default(),
            complaints: Vec::new(),
            last_answer: None,
            idle_since: None,
            may_ponder: false,
            is_over: false,
        }
    }

    pub fn run(mut self) {
        while !self.is_over
            && !self.outbox.is_closed()
            && let Some((command, arrived)) = self.inbox.next()
        {
            self.may_ponder &= command.lets_pondering_go_on();
            if let Err(problem) = self.carry_out(command, arrived) {
                self.outbox.send(Reply::Error(&format!("{problem:#}")));
            }
            if self.may_ponder && self.settings.pondering && !self.is_over {
                self.ponder();
            }
        }
        if let Err(problem) = self.database.save_edits() {
            self.outbox.send(Reply::Error(&format!("{problem:#}")));
        }
    }

    fn carry_out(&mut self, command: Command, arrived: Timestamp) -> Result<()> {
        match command {
            Command::Start(size) if self.settings.host == Host::Yixin => {
                self.new_game(Size::new(size.height() as i64, size.width() as i64)?);
            }
            Command::Start(size) | Command::RectStart(size) => self.new_game(size),
            Command::Restart => self.new_game(self.board()?.size()),
            Command::Takeback(point) => {
                self.board = Some(edits::without_stone(&self.board()?, point)?);
                self.outbox.send(Reply::Ok);
            }
            Command::Play(point) => {
                let board = self.board()?;
                self.board = Some(edits::with_move(&board, point)?);
                self.outbox.send(Reply::Moves(&[edits::cell_at(&board, point)?]));
            }
            Command::SetBoard(stones) => {
                self.board = Some(edits::with_only_stones(&self.board()?, &stones)?)
            }
            Command::Think(question) => self.answer(&question, arrived)?,
            Command::Info { setting, key_is_in_capitals } => {
                if key_is_in_capitals && self.settings.host == Host::Other {
                    self.settings.host = Host::Pygomo;
                }
                self.apply(setting);
            }
            Command::About => self.outbox.send(Reply::About),
            Command::Stop => {}
            Command::End => self.is_over = true,
            Command::ShowInfo => self.greet_yixin_board(),
            Command::ShowBans => {
                let bans: Vec<Cell> = referee::banned_cells(&self.board()?).collect();
                self.outbox.send(Reply::Bans(&bans));
            }
            Command::ClearTable => self.engine.clear(),
            Command::Exclude(points) => {
                self.excluded.extend(self.cells_at(&points)?);
                self.excluded.sort();
                self.excluded.dedup();
            }
            Command::Include(points) => {
                let cells = self.cells_at(&points)?;
                self.excluded.retain(|cell| !cells.contains(cell));
            }
            Command::IncludeAll => self.excluded.clear(),
            Command::Bar(is_barred, points) => self.bar(is_barred, &points)?,
            Command::UnbarAll => self.engine.unbar_all(),
            Command::Database(command) => self.use_database(command)?,
            Command::Malformed(cause) => self.outbox.send(Reply::Error(&cause)),
            Command::Unknown(name) if self.settings.host == Host::Yixin => {
                self.outbox.send(Reply::Unsupported(&name))
            }
            Command::Unknown(name) => self.outbox.send(Reply::Unknown(&name)),
        }
        Ok(())
    }

    fn use_database(&mut self, command: DatabaseCommand) -> Result<()> {
        self.make_room_for_database(matches!(command, DatabaseCommand::File(..)));
        let board = self.board();
        let result = self.database.carry_out(command, board, &self.settings, &mut self.outbox);
        self.configure_engine();
        result
    }

    /// Shrinks the transposition table before a database file is read, to stay within `max_memory`.
    pub fn make_room_for_database(&mut self, names_a_file: bool) {
        let opens_usual_file =
            self.settings.uses_database == Some(true) && self.database.memory() == 0;
        if let (Some(room), true) =
            (self.settings.database_room(), names_a_file || opens_usual_file)
        {
            self.settings.configure(&mut self.engine, room);
        }
    }

    pub fn configure_engine(&mut self) {
        self.settings.configure(&mut self.engine, self.database.memory());
    }

    /// A copy of the board, under the rule now in force.
    pub fn board(&self) -> Result<Board> {
        let mut board = self.board.clone().context("there is no board yet: send START first")?;
        board.rule = self.settings.rule();
        Ok(board)
    }

    /// Bars the last of these moves in the position before it, or lifts the bar. A list that cannot
    /// be played is ignored without an error, because one click in Yixin-Board sends hundreds of
    /// lists, and not all are legal.
    fn bar(&mut self, is_barred: bool, points: &[Point]) -> Result<()> {
        if let Ok(mut board) = edits::with_only_moves(&self.board()?, points)
            && let Some(&last) = board.moves().last()
        {
            board.undo();
            self.engine.bar(&board, last, is_barred);
        }
        Ok(())
    }

    fn cells_at(&self, points: &[Point]) -> Result<Vec<Cell>> {
        let board = self.board()?;
        points.iter().map(|&point| edits::cell_at(&board, point)).collect()
    }

    fn new_game(&mut self, size: Size) {
        self.board = Some(Board::new(size, self.settings.rule()));
        self.settings.time.new_game();
        // Yixin-Board restarts before nearly every move, so do not announce the rule each time.
        if self.settings.host != Host::Yixin {
            self.last_answer = None;
        }
        self.outbox.send(Reply::Ok);
    }

    fn greet_yixin_board(&mut self) {
        /// The largest transposition table, as the base-2 logarithm of its kilobytes: 16 GB.
        const LARGEST_TABLE: u32 = 24;
        self.settings.host = Host::Yixin;
        self.outbox.message(format_args!("INFO MAX_THREAD_NUM {MAX_THREADS}"));
        self.outbox.message(format_args!("INFO MAX_HASH_SIZE {LARGEST_TABLE}"));
    }

    fn apply(&mut self, setting: Setting) {
        let settings = &mut self.settings;
        match setting {
            Setting::Time(time) => settings.time.set(time),
            Setting::MaxMemory(bytes) => {
                settings.max_memory = bytes;
                // Apply the limit now: the host may measure the memory before it asks for a move.
                self.database.configure(settings);
                self.configure_engine();
            }
            Setting::TableBytes(bytes) => settings.table_bytes = Some(bytes),
            Setting::RuleCode(code) => settings.rule_code = code,
            Setting::MaxDepth(depth) => settings.max_depth = depth,
            Setting::MaxNodes(nodes) => settings.max_nodes = nodes,
            Setting::Threads(threads) => settings.threads = threads,
            Setting::Pondering(pondering) => settings.pondering = pondering,
            Setting::Strength(strength) => settings.strength = strength,
            Setting::UsesDatabase(is_used) => settings.uses_database = Some(is_used),
            Setting::DatabaseIsReadOnly(is_so) => settings.database_is_read_only = is_so,
            #[cfg(feature = "records")]
            Setting::DatabaseEncoding(encoding) => {
                settings.database_encoding = encoding;
                self.database.configure(settings);
            }
            Setting::Detail(detail) => settings.detail = detail,
            Setting::Folder(path) => self.learning.set_folder(&path),
            Setting::Weights(path) if path.as_os_str().is_empty() => self.set_weights(None),
            Setting::Weights(path) => match files::load_weights(&path) {
                Ok(weights) => self.set_weights(Some(weights)),
                Err(problem) => self.complain(format!("INFO weights ignored: {problem:#}")),
            },
            #[cfg(feature = "tuning")]
            Setting::Parameter(tunable, value) => {
                let usual = crate::search::parameters::Parameters::of(settings.rule());
                *(tunable.field)(self.engine.parameters.get_or_insert(usual)) = value;
            }
            Setting::Unusable(complaint) => self.complain(complaint),
        }
    }

    fn set_weights(&mut self, weights: Option<Weights>) {
        self.learning.set_weights(weights.as_ref());
        self.engine.set_weights(weights);
    }

    fn complain(&mut self, complaint: String) {
        if self.complaints.len() < MOST_COMPLAINTS && !self.complaints.contains(&complaint) {
            self.complaints.push(complaint);
        }
    }
}
