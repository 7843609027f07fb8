//! Options and checks that the library commands share.

use std::path::Path;

use anyhow::{Context, Result};

use crate::game::{Board, Rule, Size, notation};
use crate::record::{Format, Library, ReadOptions, Record, Setting, counted, moves_after};
use crate::shell::output::{self, Contents};
use crate::shell::source::FileArgs;

#[derive(clap::Args)]
pub struct ReadArgs {
    /// The rule, if the file names none or holds several [default: renju for .lib and after an
    /// opening's name, otherwise freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board size, if the file gives none or holds several [default: 15]
    #[arg(long)]
    pub size: Option<Size>,
    #[command(flatten)]
    file: FileArgs,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        self.file.options(self.size, self.rule)
    }

    /// The read options for a command that takes moves. If the moves begin with an opening's name,
    /// renju becomes the likely rule.
    pub fn options_for(&self, moves: &[String]) -> ReadOptions {
        let likely_rule = notation::leading_opening(&moves.join(" ")).map(|_| Rule::Renju);
        ReadOptions { likely_rule, ..self.options() }
    }

    /// Plays the moves from the command line under a library's rule and size. They are played from
    /// `start` if it is given, and otherwise from the empty board.
    pub fn game_of(
        &self,
        start: Option<Board>,
        moves: &[String],
        setting: Setting,
    ) -> Result<Record> {
        let (size, rule) = (Some(setting.size.value), Some(setting.rule.value));
        let options =
            ReadOptions { size, rule, rows: self.options().rows, ..ReadOptions::default() };
        let record = match start {
            Some(start) => moves_after(start, &moves.join(" "), options)?,
            None => Record::read(moves.join(" ").as_bytes(), options)?,
        };
        record.check_last_move()?;
        Ok(record)
    }
}

/// A position of a library.
#[derive(clap::Args)]
pub struct StartArgs {
    /// Moves such as h8i9j8, or an opening's name [default: the empty board]
    pub moves: Vec<String>,
    /// Start from the library's Nth set-up position, such as a puzzle, instead of the empty board
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub set_up: Option<u32>,
}

impl StartArgs {
    pub fn is_given(&self) -> bool {
        !self.moves.is_empty() || self.set_up.is_some()
    }

    pub fn game(&self, read: &ReadArgs, library: &Library, options: ReadOptions) -> Result<Record> {
        let start = self.set_up.map(|number| set_up(library, options, number)).transpose()?;
        read.game_of(start, &self.moves, library.setting(options))
    }
}

fn set_up(library: &Library, options: ReadOptions, number: u32) -> Result<Board> {
    let set_ups = library.tree(options)?.set_up_positions();
    let count = counted(set_ups.len(), "set-up");
    let chosen = set_ups.into_iter().nth(number as usize - 1);
    Ok(chosen.with_context(|| format!("the library has {count}"))?.1)
}

pub fn writable_format(path: &Path) -> Result<Format> {
    output::check(path, Contents::Games)?;
    let format = Format::of_name(&path.to_string_lossy());
    format
        .filter(|format| matches!(format, Format::RenLib | Format::Sgf | Format::Database))
        .filter(|_| path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("gz")))
        .with_context(|| {
            format!("cannot write {}: a library ends in .lib, .sgf or .db", path.display())
        })
}
