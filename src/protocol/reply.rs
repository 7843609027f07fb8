//! The engine's replies, and the output stream that they go to.

use std::fmt;
use std::io::{self, Write};

use crate::game::{Cell, Size, notation};
use crate::search::{Pv, Report};

pub enum Reply<'a> {
    Ok,
    Moves(&'a [Cell]),
    Swap,
    About,
    Bans(&'a [Cell]),
    Error(&'a str),
    Unknown(&'a str),
    /// The form of `Unknown` for Yixin-Board, which shows the line without its first word.
    Unsupported(&'a str),
    Message(fmt::Arguments<'a>),
    /// A message about the database. It holds a user's text, which may run over several lines.
    Database(fmt::Arguments<'a>),
    /// A line of Yixin-Board's table of variations.
    Info(fmt::Arguments<'a>),
}

impl fmt::Display for Reply<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => write!(out, "OK"),
            Self::Moves(cells) => write!(out, "{}", coordinates(cells)),
            Self::Swap => write!(out, "SWAP"),
            Self::About => {
                let version = env!("CARGO_PKG_VERSION");
                // `scripts/package` sets these for an entrant.
                let author = option_env!("FIVEFOLD_AUTHOR").unwrap_or("The Fivefold project");
                let country = option_env!("FIVEFOLD_COUNTRY").unwrap_or("International");
                write!(
                    out,
                    r#"name="Fivefold", version="{version}", author="{author}", country="{country}""#
                )
            }
            Self::Bans(cells) => {
                write!(out, "FORBID ")?;
                cells.iter().try_for_each(|cell| write!(out, "{:02}{:02}", cell.x(), cell.y()))?;
                write!(out, ".")
            }
            Self::Error(cause) => write!(out, "ERROR {cause}"),
            Self::Unknown(name) => write!(out, "UNKNOWN command {name}"),
            Self::Unsupported(name) => {
                write!(out, "UNKNOWN command {name} is not supported by Fivefold")
            }
            Self::Message(text) => write!(out, "MESSAGE {text}"),
            Self::Database(text) => write!(out, "MESSAGE DATABASE {text}"),
            Self::Info(text) => write!(out, "INFO {text}"),
        }
    }
}

/// Cells as `x,y`, with spaces between.
pub fn coordinates(cells: &[Cell]) -> String {
    cells.iter().map(|cell| format!("{},{}", cell.x(), cell.y())).collect::<Vec<_>>().join(" ")
}

/// How cells are named for people, to match the labels on the host's board.
#[derive(Clone, Copy)]
pub enum Labels {
    Pos,
    /// Yixin-Board sends the row first, and numbers its rows from the bottom.
    Yixin(Size),
}

impl Labels {
    pub fn name(self, cells: &[Cell]) -> String {
        let labelled = |&cell: &Cell| match self {
            Self::Pos => cell,
            Self::Yixin(size) => Cell::new(cell.y(), size.width() - 1 - cell.x()),
        };
        notation::write_pos(&cells.iter().map(labelled).collect::<Vec<_>>(), " ")
    }

    /// One line of search output: the depth, score, speed and principal variation.
    pub fn describe(self, report: &Report, line: &Pv) -> String {
        let Report { depth, nodes, time, .. } = report;
        let (score, speed, time) = (line.score, report.nodes_per_second(), time.as_millis());
        format!(
            "depth {depth} score {score} nodes {nodes} nps {speed} time {time} pv {}",
            self.name(&line.moves)
        )
    }

    /// Like [`Self::describe`], in the format that pygomo-lib reads. `Depth` has a capital so that
    /// programs which look for `MESSAGE depth` skip this line.
    pub fn describe_for_pygomo(self, report: &Report, line: &Pv, rank: Option<usize>) -> String {
        let Report { depth, longest_line, nodes, time, .. } = report;
        let (score, speed, time) = (line.score, report.nodes_per_second() / 1000, time.as_millis());
        let rank = rank.map_or(String::new(), |rank| format!("multipv {rank} "));
        let moves = self.name(&line.moves);
        format!(
            "Depth {depth}-{longest_line} {rank}ev {score} n {nodes} n/ms {speed} tm {time} pv {moves}"
        )
    }
}

/// Writes replies to the host.
pub struct Outbox {
    output: Box<dyn Write + Send>,
    is_closed: bool,
}

impl Outbox {
    pub fn new(output: Box<dyn Write + Send>) -> Self {
        Self { output, is_closed: false }
    }

    /// Sends a line in a single write, because some hosts cannot handle a line that arrives in
    /// parts. Characters other than printable ASCII become `?`, except in a user's database text.
    pub fn send(&mut self, reply: Reply) {
        log::debug!("> {reply}");
        let is_users = matches!(reply, Reply::Database(_));
        let plain = |letter: char| match letter {
            ' '..='~' => letter,
            _ if is_users && (letter == '\n' || letter == '\t' || !letter.is_control()) => letter,
            _ => '?',
        };
        let line: String = reply.to_string().chars().map(plain).chain(['\n']).collect();
        self.is_closed |=
            self.output.write_all(line.as_bytes()).and_then(|()| self.output.flush()).is_err();
    }

    pub fn message(&mut self, text: fmt::Arguments) {
        self.send(Reply::Message(text));
    }

    pub fn close(&mut self) {
        (self.output, self.is_closed) = (Box::new(io::sink()), true);
    }

    /// Whether the host has stopped listening.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }
}
