//! The commands that a host can send, and the parser for one line of input.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::line_command::{Edit, FileCommand, LineCommand, Query, SoosyrvStep};
use super::settings::Setting;
use super::words::{first_word, number, numbers, point};
use crate::game::Size;
use crate::game::notation::Point;
use crate::util::excerpt;

#[derive(Clone, Debug)]
pub enum Command {
    /// `START`. Yixin-Board may give two sides here, in the opposite order to `RECTSTART`.
    Start(Size),
    RectStart(Size),
    Restart,
    Takeback(Point),
    Play(Point),
    SetBoard(Vec<Placement>),
    Think(Question),
    Info {
        setting: Setting,
        key_is_in_capitals: bool,
    },
    About,
    Stop,
    End,
    ShowInfo,
    ShowBans,
    ClearTable,
    Exclude(Vec<Point>),
    Include(Vec<Point>),
    IncludeAll,
    /// With `true`, bars the list's last move in the position before it. `false` lifts the bar.
    Bar(bool, Vec<Point>),
    UnbarAll,
    Database(DatabaseCommand),
    /// Input that could not be read, and why.
    Malformed(String),
    Unknown(String),
}

#[derive(Clone, Debug)]
pub enum DatabaseCommand {
    Query(Query, Vec<Point>),
    Edit(Edit, Vec<Point>),
    File(FileCommand, PathBuf),
    Save,
}

impl Command {
    /// Combines a line command with the list of moves that followed it.
    pub fn on_line(command: LineCommand, points: Vec<Point>) -> Self {
        match command {
            LineCommand::Bar(is_barred) => Self::Bar(is_barred, points),
            LineCommand::Soosyrv(step) => Self::Think(Question::Soosyrv(step, points)),
            LineCommand::Query(query) => Self::Database(DatabaseCommand::Query(query, points)),
            LineCommand::Edit(edit) => Self::Database(DatabaseCommand::Edit(edit, points)),
        }
    }

    /// Whether pondering may resume after this command. It may unless the command changes the
    /// position or the search's state, or asks the engine to stop.
    pub fn lets_pondering_go_on(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Info { .. }
                | About
                | ShowInfo
                | ShowBans
                | Exclude(_)
                | Include(_)
                | IncludeAll
                | Database(_)
                | Malformed(_)
                | Unknown(_)
        )
    }
}

/// A command that is answered by a search.
#[derive(Clone, Debug)]
pub enum Question {
    Begin,
    Turn(Point),
    Board(Vec<Placement>),
    BestMoves(usize),
    Balance {
        stones: usize,
        score: i32,
    },
    Swap2(Vec<Point>),
    /// A step of Yixin-Board's swap2, identified by the number of stones on the board.
    Swap2Step {
        stones: usize,
    },
    Soosyrv(SoosyrvStep, Vec<Point>),
}

/// One `x,y,field` line of a `BOARD` or `YXBOARD` list.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub point: Point,
    pub owner: Owner,
}

#[derive(Clone, Copy, Debug)]
pub enum Owner {
    Engine,
    Opponent,
    Dead,
}

/// The commands that are followed by a list and `DONE`.
#[derive(Clone, Debug)]
pub enum ListKind {
    Board,
    SetBoard,
    Swap2,
    Exclude,
    Include,
    Line(LineCommand),
}

/// The meaning of one line of input.
pub enum Parsed {
    Command(Command),
    ListStart(ListKind),
    ListEnd,
    /// A command that is followed by a quoted comment, and then by a list.
    CommentStart,
    /// A command that is followed by a path, on this line or the next. It holds `None` if the
    /// command is not supported.
    PathStart(Option<FileCommand>),
    /// An `INFO` key that Fivefold does not use.
    Ignored,
    /// A line that does not begin with a known command: a list item, or an unknown command.
    Other,
}

pub fn parse(line: &str) -> Parsed {
    let (name, arguments) = first_word(line);
    let name = name.to_ascii_uppercase();
    let malformed = |problem| Parsed::Command(Command::Malformed(format!("{name}: {problem}")));
    parse_named(&name, arguments).unwrap_or_else(malformed)
}

fn parse_named(name: &str, arguments: &str) -> Result<Parsed> {
    let bare = |parsed: Parsed| {
        ensure!(arguments.is_empty(), "unexpected {}", excerpt(arguments));
        Ok(parsed)
    };
    let alone = |command: Command| bare(Parsed::Command(command));
    let balance = |stones: usize| -> Result<Command> {
        let score = if arguments.is_empty() { 0 } else { number(arguments)? };
        Ok(Command::Think(Question::Balance { stones, score: score.clamp(-9999, 9999) as i32 }))
    };
    let command = match name {
        "START" => Command::Start(size(arguments)?),
        "RECTSTART" => {
            let sides = point(arguments).ok().context("expected width,height")?;
            Command::RectStart(Size::new(sides.x, sides.y)?)
        }
        "TURN" => Command::Think(Question::Turn(point(arguments)?)),
        "TAKEBACK" => Command::Takeback(point(arguments)?),
        "PLAY" => Command::Play(point(arguments)?),
        "INFO" => match Setting::parse(arguments) {
            Some(setting) => {
                let key_is_in_capitals = !first_word(arguments).0.contains(char::is_lowercase);
                Command::Info { setting, key_is_in_capitals }
            }
            None => return Ok(Parsed::Ignored),
        },
        "END" => Command::End,
        "YXSTOP" | "STOP" => Command::Stop,
        "YXNBEST" => match number(arguments)? {
            count @ 1.. => {
                Command::Think(Question::BestMoves(count.min(Size::MAX_AREA as i64) as usize))
            }
            _ => bail!("the number of moves must be at least 1"),
        },
        "YXBALANCEONE" => balance(1)?,
        "YXBALANCETWO" => balance(2)?,
        "RESTART" => return alone(Command::Restart),
        "BEGIN" => return alone(Command::Think(Question::Begin)),
        "ABOUT" => return alone(Command::About),
        "YXSHOWINFO" => return alone(Command::ShowInfo),
        "YXSHOWFORBID" => return alone(Command::ShowBans),
        "YXHASHCLEAR" => return alone(Command::ClearTable),
        "YXBLOCKRESET" => return alone(Command::IncludeAll),
        "YXSEARCHDEFEND" => return alone(Command::Think(Question::BestMoves(Size::MAX_AREA))),
        "YXSWAP2STEP1" => return alone(Command::Think(Question::Swap2Step { stones: 0 })),
        "YXSWAP2STEP2" => return alone(Command::Think(Question::Swap2Step { stones: 3 })),
        "YXSWAP2STEP3" => return alone(Command::Think(Question::Swap2Step { stones: 5 })),
        "BOARD" => return Ok(Parsed::ListStart(ListKind::Board)),
        "YXBOARD" => return Ok(Parsed::ListStart(ListKind::SetBoard)),
        "SWAP2BOARD" => return Ok(Parsed::ListStart(ListKind::Swap2)),
        "YXBLOCK" => return Ok(Parsed::ListStart(ListKind::Exclude)),
        "YXBLOCKUNDO" => return Ok(Parsed::ListStart(ListKind::Include)),
        "DONE" => return Ok(Parsed::ListEnd),
        "YXBLOCKPATHRESET" => return alone(Command::UnbarAll),
        "YXSOOSORVSTEP1" => {
            return alone(Command::Think(Question::Soosyrv(SoosyrvStep::Open, Vec::new())));
        }
        "YXSAVEDATABASE" => return alone(Command::Database(DatabaseCommand::Save)),
        "YXEDITTEXTDATABASE" if arguments.starts_with('"') => return Ok(Parsed::CommentStart),
        "YXSETDATABASE" => return Ok(Parsed::PathStart(Some(FileCommand::Open))),
        "YXDBMERGE" | "YXLIBTODB" => return Ok(Parsed::PathStart(Some(FileCommand::Merge))),
        "YXDBSPLIT" | "YXDBTOLIB" | "YXDBTOPOS" | "YXDBTOTXT" | "YXDBTOTXTALL" | "YXTXTTODB"
        | "YXHASHDUMP" | "YXHASHLOAD" => {
            return Ok(Parsed::PathStart(None));
        }
        _ => {
            let command = LineCommand::parse(name, arguments)?;
            return Ok(command.map_or(Parsed::Other, |it| Parsed::ListStart(ListKind::Line(it))));
        }
    };
    Ok(Parsed::Command(command))
}

fn size(text: &str) -> Result<Size> {
    let (width, height) = first_word(text);
    Ok(Size::new(number(width)?, number(if height.is_empty() { width } else { height })?)?)
}

pub fn placement(text: &str) -> Result<Placement> {
    let [x, y, field] =
        numbers(text).with_context(|| format!("expected x,y,field, found {}", excerpt(text)))?;
    let owner = match field {
        1 => Owner::Engine,
        2 => Owner::Opponent,
        3 => Owner::Dead,
        _ => bail!("the field must be 1, 2 or 3 in {}", excerpt(text)),
    };
    Ok(Placement { point: Point { x, y }, owner })
}
