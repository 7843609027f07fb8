//! Everything that `INFO` can set. Settings persist from one game to the next.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::time_control::{TimeControl, TimeSetting};
use super::words::{first_word, number};
use crate::analysis::level::Strength;
use crate::game::Rule;
#[cfg(feature = "tuning")]
use crate::search::parameters::{TUNABLES, Tunable};
use crate::search::{Clock, Engine, MAX_THREADS, SearchLimits, Timestamp};
use crate::util::excerpt;

const DEFAULT_THINKING_TIME: Duration = Duration::from_secs(1);
/// The bit of `INFO rule` that marks a continuous game. The engine needs only dead stones for it.
const CONTINUOUS: u8 = 2;

/// One parsed `INFO` command.
#[derive(Clone, Debug)]
pub enum Setting {
    Time(TimeSetting),
    MaxMemory(Option<usize>),
    TableBytes(usize),
    RuleCode(u8),
    MaxDepth(Option<u32>),
    MaxNodes(Option<u64>),
    Threads(usize),
    Pondering(bool),
    Strength(Strength),
    Detail(Detail),
    Weights(PathBuf),
    Folder(PathBuf),
    UsesDatabase(bool),
    DatabaseIsReadOnly(bool),
    #[cfg(feature = "records")]
    DatabaseEncoding(Option<&'static encoding_rs::Encoding>),
    #[cfg(feature = "tuning")]
    Parameter(&'static Tunable, i32),
    /// A known key with a value that cannot be used. The field is the message for the host.
    Unusable(String),
}

/// Which of Yixin-Board's extra reports are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    pub markers: bool,
    pub variations: bool,
}

impl Setting {
    /// Parses the text after `INFO`. Returns `None` for a key that Fivefold does not use.
    pub fn parse(text: &str) -> Option<Self> {
        let (key, value) = first_word(text);
        let key = key.to_ascii_lowercase();
        let unusable = |problem| {
            Some(Self::Unusable(format!("INFO {key} {} ignored: {problem}", excerpt(value))))
        };
        Self::parse_value(&key, value).unwrap_or_else(unusable)
    }

    fn parse_value(key: &str, value: &str) -> Result<Option<Self>> {
        let amount = || u64::try_from(number(value)?).ok().context("it must not be negative");
        let time = || amount().map(Duration::from_millis);
        let bytes = |unit: usize| {
            Ok::<_, anyhow::Error>(
                usize::try_from(amount()?).unwrap_or(usize::MAX).saturating_mul(unit),
            )
        };
        let limit = || number(value).map(|limit| (limit > 0).then_some(limit as u64));
        Ok(Some(match key {
            "timeout_turn" => Self::Time(TimeSetting::PerMove(time()?)),
            "timeout_match" => Self::Time(TimeSetting::PerGame(time()?)),
            "time_increment" => Self::Time(TimeSetting::Increment(time()?)),
            "time_left" => {
                Self::Time(TimeSetting::Left(Duration::from_millis(number(value)?.max(0) as u64)))
            }
            "max_memory" => Self::MaxMemory(Some(bytes(1)?).filter(|&bytes| bytes > 0)),
            "hash_size" => Self::TableBytes(bytes(1024)?),
            "rule" => {
                let code = u8::try_from(amount()?).ok().filter(|&code| rule_of(code).is_some());
                Self::RuleCode(
                    code.context("the rules are 0, 1, 4, 8 and 9, and each of them plus 2")?,
                )
            }
            "max_depth" => Self::MaxDepth(limit()?.map(|depth| depth.min(u32::MAX.into()) as u32)),
            "max_node" => Self::MaxNodes(limit()?),
            "thread_num" => Self::Threads(within(value, 1, MAX_THREADS)?),
            "pondering" => Self::Pondering(within(value, 0, 1)? == 1),
            "usedatabase" => Self::UsesDatabase(within(value, 0, 1)? == 1),
            "database_readonly" => Self::DatabaseIsReadOnly(within(value, 0, 1)? == 1),
            #[cfg(feature = "records")]
            "database_encoding" => Self::DatabaseEncoding(
                (!value.is_empty()).then(|| crate::record::encoding_named(value)).transpose()?,
            ),
            "strength" => Self::Strength(value.parse()?),
            "show_detail" => {
                let bits = within(value, 0, 3)?;
                Self::Detail(Detail { markers: bits & 1 != 0, variations: bits & 2 != 0 })
            }
            "weights" => Self::Weights(path(value)?),
            "folder" => Self::Folder(path(value)?),
            #[cfg(feature = "tuning")]
            _ if let Some(tunable) = TUNABLES.iter().find(|tunable| tunable.name == key) => {
                Self::Parameter(tunable, number(value)? as i32)
            }
            _ => return Ok(None),
        }))
    }
}

fn path(value: &str) -> Result<PathBuf> {
    ensure!(value.len() <= 4096, "the path is too long");
    Ok(value.into())
}

fn within(value: &str, least: usize, most: usize) -> Result<usize> {
    let number =
        usize::try_from(number(value)?).ok().filter(|number| (least..=most).contains(number));
    number.with_context(|| format!("it must be from {least} to {most}"))
}

fn rule_of(code: u8) -> Option<Rule> {
    const RENJU_WITH_EXACT_FIVE: u8 = 5;
    match code & !CONTINUOUS {
        RENJU_WITH_EXACT_FIVE => Some(Rule::Renju),
        code => Rule::from_code(code),
    }
}

/// The kind of host. Yixin-Board and pygomo-lib need special handling.
#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    /// Yixin-Board. It is recognised by `YXSHOWINFO`, which no other host sends.
    Yixin,
    /// The pygomo-lib library. It is the only host that writes `INFO` keys in capitals.
    Pygomo,
    Other,
}

pub struct Settings {
    pub time: TimeControl,
    pub max_memory: Option<usize>,
    pub table_bytes: Option<usize>,
    pub rule_code: u8,
    pub max_depth: Option<u32>,
    pub max_nodes: Option<u64>,
    pub threads: usize,
    pub pondering: bool,
    pub strength: Strength,
    pub detail: Detail,
    pub host: Host,
    /// The value of `INFO usedatabase`, or `None` if the host has not sent it.
    pub uses_database: Option<bool>,
    pub database_is_read_only: bool,
    /// The text encoding of libraries and databases that do not state their own.
    #[cfg(feature = "records")]
    pub database_encoding: Option<&'static encoding_rs::Encoding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time: TimeControl::default(),
            max_memory: None,
            table_bytes: None,
            rule_code: 0,
            max_depth: None,
            max_nodes: None,
            threads: 1,
            pondering: false,
            strength: Strength::FULL,
            detail: Detail::default(),
            host: Host::Other,
            uses_database: None,
            database_is_read_only: false,
            #[cfg(feature = "records")]
            database_encoding: None,
        }
    }
}

impl Settings {
    /// The rule in force. Yixin-Board sends 2 for renju, which for other hosts is continuous
    /// freestyle.
    pub fn rule(&self) -> Rule {
        match self.rule_code {
            CONTINUOUS if self.host == Host::Yixin => Rule::Renju,
            code => rule_of(code).unwrap_or_default(),
        }
    }

    pub fn is_continuous(&self) -> bool {
        self.rule_code & CONTINUOUS != 0 && self.host != Host::Yixin
    }

    /// The limits for a move. If the host has set none, the search takes [`DEFAULT_THINKING_TIME`].
    pub fn limits(&self, started: Timestamp) -> SearchLimits {
        let is_unlimited = self.max_depth.is_none() && self.max_nodes.is_none();
        let default = is_unlimited.then(|| Clock::for_one_move(DEFAULT_THINKING_TIME, started));
        SearchLimits {
            clock: self.time.clock(started).or(default),
            depth: self.max_depth,
            nodes: self.max_nodes,
        }
    }

    /// The part of `max_memory` that remains after the program's fixed needs and a small margin.
    fn spare_memory(&self) -> Option<usize> {
        /// The code, the pattern tables, the weights, the inbox, and what the system adds to every
        /// process.
        const PROGRAM_BYTES: usize = 15 << 20;
        self.max_memory.map(|bytes| (bytes - bytes / 128).saturating_sub(PROGRAM_BYTES))
    }

    /// The memory that a database may take. A quarter of the spare memory is kept for decompressing
    /// the file, and for the search.
    pub fn database_room(&self) -> Option<usize> {
        self.spare_memory().map(|bytes| bytes / 4 * 3)
    }

    /// Sets the number of threads and the size of the transposition table, so that both fit in
    /// `max_memory` together with a database of `database_bytes`.
    pub fn configure(&self, engine: &mut Engine, database_bytes: usize) {
        const THREAD_BYTES: usize = 1 << 20;
        let spare = self.spare_memory().map(|bytes| bytes.saturating_sub(database_bytes));
        // With far more threads than cores, the thread that checks the clock might not run in time.
        let threads = match self.threads {
            few @ ..=2 => few,
            many => many.min(2 * thread::available_parallelism().map_or(many, usize::from)),
        };
        let helpers = (threads - 1).min(spare.unwrap_or(usize::MAX) / 2 / THREAD_BYTES);
        let room = spare.map(|spare| spare - helpers * THREAD_BYTES);
        let wanted = self
            .table_bytes
            .or(room.map(|room| room.min(1 << 30)))
            .unwrap_or(Engine::DEFAULT_TABLE_BYTES);
        engine.threads = 1 + helpers;
        engine.limit_table(wanted.min(room.unwrap_or(usize::MAX)).max(1 << 18));
    }
}
