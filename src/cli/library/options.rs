//! Options and checks that the library commands share.

use std::path::Path;

use anyhow::{Context, Result};

use crate::game::{Board, Rule, Size, notation};
use crate::record::{Format, ReadOptions, Record, Setting, moves_after};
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
