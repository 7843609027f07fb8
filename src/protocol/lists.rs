//! Joins lines into commands. Most are one line, but some carry a list that ends with `DONE`.

use anyhow::{Result, ensure};

use super::command::{
    self, Command, DatabaseCommand, ListKind, Owner, Parsed, Placement, Question,
};
use super::line_command::{Edit, FileCommand, LineCommand};
use super::words::{first_word, point};
use crate::game::Size;
use crate::util::excerpt;

/// The state of the parser between two lines of input.
#[derive(Default)]
pub enum Assembler {
    #[default]
    Idle,
    Collecting(ListKind, Vec<Placement>),
    /// Skipping the rest of a list after an error, so that each list gets only one error reply.
    Discarding,
    /// Skipping any cells after a refused Yixin-Board command, which may be followed by a list.
    SkippingCells,
    /// Within the quotes of a comment, which may run over many lines.
    Quoting(String),
    /// Waiting for the line that holds a command's path.
    AwaitingPath(Option<FileCommand>),
}

/// The longest comment, which is more than Yixin-Board can send. Without a limit, a missing closing
/// quote would make the engine take all later input for part of the comment.
const LONGEST_COMMENT: usize = 64 << 10;

impl Assembler {
    /// Takes one line, and calls `emit` for each command that the line completes.
    pub fn take_line(&mut self, line: &str, emit: &mut impl FnMut(Command)) {
        match (&mut *self, line.trim()) {
            // What a user typed into Yixin-Board must not be taken for commands.
            (Self::Quoting(_), _) => self.take_quoted(line, emit),
            (_, "") => {}
            (&mut Self::AwaitingPath(command), path) => {
                *self = Self::Idle;
                command
                    .into_iter()
                    .for_each(|it| emit(Command::Database(DatabaseCommand::File(it, path.into()))));
            }
            (_, trimmed) => self.take_command(trimmed, emit),
        }
    }

    fn take_command(&mut self, line: &str, emit: &mut impl FnMut(Command)) {
        let (name, arguments) = first_word(line);
        match command::parse(line) {
            Parsed::Ignored => {}
            // These may come at any moment, even inside a list.
            Parsed::Command(command @ (Command::Info { .. } | Command::Stop)) => emit(command),
            Parsed::Command(command) => {
                self.abandon(emit);
                if matches!(command, Command::Malformed(_)) && is_yixins(name) {
                    *self = Self::SkippingCells;
                }
                emit(command);
            }
            Parsed::ListStart(kind) => {
                self.abandon(emit);
                let takes_arguments = matches!(kind, ListKind::Line(_));
                *self = Self::Collecting(kind, Vec::new());
                if !arguments.is_empty() && !takes_arguments {
                    self.refuse(&format!("unexpected {}", excerpt(arguments)), emit);
                }
            }
            Parsed::CommentStart => {
                self.abandon(emit);
                *self = Self::Quoting(String::new());
                self.take_quoted(&arguments[1..], emit);
            }
            Parsed::PathStart(command) => {
                self.abandon(emit);
                if command.is_none() {
                    emit(Command::Unknown(excerpt(name)));
                }
                *self = Self::AwaitingPath(command);
                self.take_line(arguments, emit);
            }
            Parsed::ListEnd => match std::mem::take(self) {
                Self::Collecting(kind, items) => emit(finished(kind, items)),
                Self::Idle => emit(Command::Malformed("DONE: no list is open".into())),
                _ => {}
            },
            Parsed::Other => self.take_other(line, emit),
        }
    }

    /// Refuses the current line, and with it the rest of any list that it is in.
    pub fn refuse(&mut self, problem: &str, emit: &mut impl FnMut(Command)) {
        match self {
            Self::Collecting(kind, _) => {
                emit(Command::Malformed(format!("{}: {problem}", name(kind))));
                *self = Self::Discarding;
            }
            Self::Discarding => {}
            _ => emit(Command::Malformed(problem.into())),
        }
    }

    /// Gives up on a list whose `DONE` never came.
    pub fn abandon(&mut self, emit: &mut impl FnMut(Command)) {
        if let Self::Collecting(..) = self {
            self.refuse("the list ended without DONE", emit);
        }
        *self = Self::Idle;
    }

    fn take_other(&mut self, line: &str, emit: &mut impl FnMut(Command)) {
        match self {
            Self::Collecting(kind, items) => {
                if let Err(problem) = add_item(kind, items, line) {
                    self.refuse(&problem.to_string(), emit);
                }
            }
            Self::Discarding => {}
            Self::SkippingCells if point(line).is_ok() => {}
            _ => {
                let (name, _) = first_word(line);
                *self = if is_yixins(name) { Self::SkippingCells } else { Self::Idle };
                emit(Command::Unknown(excerpt(name)));
            }
        }
    }

    /// Adds a line to a quoted comment. The list of moves begins right after the closing quote.
    fn take_quoted(&mut self, line: &str, emit: &mut impl FnMut(Command)) {
        let Self::Quoting(mut text) = std::mem::take(self) else { return };
        let mut letters = line.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => text.extend(letters.next()),
                '"' => {
                    let edit = LineCommand::Edit(Edit::Comment(text));
                    *self = Self::Collecting(ListKind::Line(edit), Vec::new());
                    return self.take_line(letters.as_str(), emit);
                }
                _ => text.push(letter),
            }
        }
        match text.len() < LONGEST_COMMENT {
            true => *self = Self::Quoting(text + "\n"),
            false => self.refuse("a comment is longer than 64 KiB", emit),
        }
    }
}

fn is_yixins(name: &str) -> bool {
    name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("yx"))
}

fn add_item(kind: &ListKind, items: &mut Vec<Placement>, line: &str) -> Result<()> {
    ensure!(items.len() < Size::MAX_AREA, "the list has more cells than any board");
    items.push(match kind {
        ListKind::Board | ListKind::SetBoard => command::placement(line)?,
        _ => Placement { point: point(line)?, owner: Owner::Dead },
    });
    Ok(())
}

fn finished(kind: ListKind, items: Vec<Placement>) -> Command {
    let points = || items.iter().map(|item| item.point).collect();
    match kind {
        ListKind::Board => Command::Think(Question::Board(items)),
        ListKind::SetBoard => Command::SetBoard(items),
        ListKind::Swap2 => Command::Think(Question::Swap2(points())),
        ListKind::Exclude => Command::Exclude(points()),
        ListKind::Include => Command::Include(points()),
        ListKind::Line(command) => Command::on_line(command, points()),
    }
}

fn name(kind: &ListKind) -> &'static str {
    match kind {
        ListKind::Board => "BOARD",
        ListKind::SetBoard => "YXBOARD",
        ListKind::Swap2 => "SWAP2BOARD",
        ListKind::Exclude => "YXBLOCK",
        ListKind::Include => "YXBLOCKUNDO",
        ListKind::Line(_) => "the list of moves",
    }
}
