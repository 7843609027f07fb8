//! What the library's commands share.

use std::path::Path;

use anyhow::{Context, Result};

use crate::game::{Board, Rule, Size};
use crate::record::{self, Format, ReadOptions, Tree};
use crate::shell::output::{self, Contents};
use crate::shell::source::FileArgs;

#[derive(clap::Args)]
pub struct ReadArgs {
    /// The rule, if the file does not name one [default: renju for .lib, and else freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board, if the file does not give it [default: 15]
    #[arg(long)]
    pub size: Option<Size>,
    #[command(flatten)]
    file: FileArgs,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        self.file.options(self.size, self.rule)
    }

    /// The position after some moves, with the cells as the user names them.
    pub fn board_after(&self, moves: &[String], tree: &Tree) -> Result<Board> {
        let (size, rule) = (Some(tree.size), tree.rule);
        let record = record::read(
            moves.join(" ").as_bytes(),
            ReadOptions { size, rule, ..ReadOptions::default() },
        )?;
        record.check_last_move()?;
        Ok(record.board)
    }
}

pub fn writable_format(path: &Path) -> Result<Format> {
    output::check(path, Contents::Games)?;
    let format = Format::of_name(&path.to_string_lossy());
    format
        .filter(|format| matches!(format, Format::RenLib | Format::Sgf | Format::Database))
        .with_context(|| {
            format!("cannot write {}: a library ends in .lib, .sgf or .db", path.display())
        })
}
