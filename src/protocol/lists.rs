//! Joins lines into commands. Most are one line, but some carry a list that ends with `DONE`.

use anyhow::{Result, ensure};

use super::command::{self, Command, ListKind, Owner, Parsed, Placement, Question};
use super::words::first_word;
use crate::game::Size;
use crate::util::excerpt;

#[derive(Default)]
pub enum Assembler {
    #[default]
    Idle,
    Collecting(ListKind, Vec<Placement>),
    /// In a list that has had its one error.
    Discarding,
    /// After an unknown Yixin-Board command, which may or may not bring a list.
    SkippingCells,
    /// Within the quotes of such a command's text, which may run over many lines.
    SkippingText {
        lines_left: usize,
    },
    /// Before the line that holds such a command's path.
    SkippingPath,
}

/// Yixin-Board's commands that are followed by a path.
const WITH_PATH: [&str; 10] = [
    "yxdbmerge",
    "yxdbsplit",
    "yxdbtopos",
    "yxdbtotxt",
    "yxdbtotxtall",
    "yxhashdump",
    "yxhashload",
    "yxlibtodb",
    "yxsetdatabase",
    "yxtxttodb",
];
/// More than Yixin-Board can send, so that a missing quote does not deafen the engine for good.
const MOST_LINES_OF_TEXT: usize = 4096;

impl Assembler {
    /// Takes a trimmed line that is not blank, and hands on the commands that it completes.
    pub fn take_line(&mut self, line: &str, emit: &mut impl FnMut(Command)) {
        match *self {
            Self::SkippingText { lines_left } => {
                return *self = Self::within_text(line, lines_left);
            }
            Self::SkippingPath => return *self = Self::Idle,
            _ => {}
        }
        match command::parse(line) {
            Parsed::Ignored => {}
            // These may come at any moment, even inside a list.
            Parsed::Command(command @ (Command::Info { .. } | Command::Stop)) => emit(command),
            Parsed::Command(command) => {
                self.abandon(emit);
                emit(command);
            }
            Parsed::ListStart(kind) => {
                self.abandon(emit);
                *self = Self::Collecting(kind, Vec::new());
                if let (_, extra) = first_word(line)
                    && !extra.is_empty()
                {
                    self.refuse(&format!("unexpected {}", excerpt(extra)), emit);
                }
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
                emit(Command::Malformed(format!("{}: {problem}", name(*kind))));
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
                if let Err(problem) = add_item(*kind, items, line) {
                    self.refuse(&problem.to_string(), emit);
                }
            }
            Self::Discarding => {}
            Self::SkippingCells if command::point(line).is_ok() => {}
            _ => {
                let (name, arguments) = first_word(line);
                let lower = name.to_ascii_lowercase();
                *self = Self::after_unknown(&lower, arguments);
                // Yixin-Board asks its database after every move, and would log every refusal.
                if !lower.starts_with("yxquerydatabase") {
                    emit(Command::Unknown(excerpt(name)));
                }
            }
        }
    }

    /// What a user typed into Yixin-Board must not be taken for commands.
    fn after_unknown(name: &str, arguments: &str) -> Self {
        match arguments.strip_prefix('"') {
            _ if !name.starts_with("yx") => Self::Idle,
            Some(text) if name == "yxedittextdatabase" => {
                Self::within_text(text, MOST_LINES_OF_TEXT)
            }
            None if arguments.is_empty() && WITH_PATH.contains(&name) => Self::SkippingPath,
            _ => Self::SkippingCells,
        }
    }

    /// The list begins right after the closing quote.
    fn within_text(line: &str, lines_left: usize) -> Self {
        let mut letters = line.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => drop(letters.next()),
                '"' if letters.as_str().trim().eq_ignore_ascii_case("done") => return Self::Idle,
                '"' => return Self::SkippingCells,
                _ => {}
            }
        }
        lines_left.checked_sub(1).map_or(Self::Idle, |lines_left| Self::SkippingText { lines_left })
    }
}

fn add_item(kind: ListKind, items: &mut Vec<Placement>, line: &str) -> Result<()> {
    ensure!(items.len() < Size::MAX_AREA, "the list has more cells than any board");
    items.push(match kind {
        ListKind::Board | ListKind::SetBoard => command::placement(line)?,
        _ => Placement { point: command::point(line)?, owner: Owner::Dead },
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
    }
}

fn name(kind: ListKind) -> &'static str {
    match kind {
        ListKind::Board => "BOARD",
        ListKind::SetBoard => "YXBOARD",
        ListKind::Swap2 => "SWAP2BOARD",
        ListKind::Exclude => "YXBLOCK",
        ListKind::Include => "YXBLOCKUNDO",
    }
}
