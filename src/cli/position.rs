//! The options that give a command its position, either from a game or as lists of stones.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use crate::analysis::json;
use crate::game::{ByColour, Colour, Ending};
use crate::record::{self, Record};
use crate::shell::picture::SvgArgs;
use crate::shell::source::{RecordArgs, describe_assumptions, describe_rule};

#[derive(clap::Args)]
pub struct PositionArgs {
    #[command(flatten)]
    record: RecordArgs,
    /// Use the position after this move of the game [default: the last move]
    #[arg(long = "move", value_name = "N")]
    after_move: Option<usize>,
    /// Black's stones, such as h8,i9, to set up a position instead of reading a game
    #[arg(long, value_name = "CELLS", conflicts_with_all = ["words", "after_move"])]
    black: Vec<String>,
    /// White's stones in that position
    #[arg(long, value_name = "CELLS", conflicts_with_all = ["words", "after_move"])]
    white: Vec<String>,
    /// The side to move, black or white [default: worked out from the stones]
    #[arg(long, value_name = "COLOUR")]
    to_move: Option<Colour>,
}

impl PositionArgs {
    /// Reads the position. Fails if the game is already over.
    pub fn read(&self) -> Result<Record> {
        if !self.black.is_empty() || !self.white.is_empty() {
            let [black, white] = [&self.black, &self.white].map(|lists| lists.join(" "));
            return record::set_up(ByColour([&black, &white]), self.to_move, self.record.options());
        }
        let mut record = self.record.read()?;
        if let Some(stones) = self.after_move {
            record = record.after_move(stones)?;
        }
        record.check_last_move()?;
        if let (Some(last), false) = (record.board.moves().last(), record.ending == Ending::Open) {
            let summary = record.summary();
            ensure!(record.board.moves().len() > record.set_up, "the game is over. {summary}");
            bail!("the game ended with {last}. {summary} --move N takes an earlier position");
        }
        record.board.to_move = self.to_move.unwrap_or(record.board.to_move);
        Ok(record)
    }

    /// Fails if the position was read from this file.
    pub fn check_is_not_read_from(&self, output: &Path) -> Result<()> {
        let is_set_up = !self.black.is_empty() || !self.white.is_empty();
        if is_set_up { Ok(()) } else { self.record.source()?.check_is_not(output) }
    }

    /// Makes sure before the work starts that a picture can be written.
    pub fn check_picture(&self, picture: &SvgArgs) -> Result<()> {
        picture.svg.iter().try_for_each(|path| self.check_is_not_read_from(path))?;
        picture.check()
    }

    /// The text above a result: the side to move, the board and the rule, then any assumptions and
    /// notes. A blank line follows each paragraph.
    pub fn heading(&self, record: &Record) -> String {
        let (board, rule) = (&record.board, describe_rule(record.setting, self.record.options()));
        let first = format!("{} to move on {}, rule {rule}", board.to_move, board.size());
        let first = [Some(first), describe_assumptions(record.setting)].into_iter().flatten();
        [first.collect::<Vec<_>>().join("\n")]
            .into_iter()
            .chain(record.notes())
            .map(|line| line + "\n\n")
            .collect()
    }
}

/// Adds the fields that describe the position to a result's JSON.
pub fn json_about(record: &Record, answer: Value) -> Value {
    let about = json!({
        "rule": record.board.rule.name(),
        "size": record.board.size().to_string(),
        "rows": record.rows.to_string(),
        "to_move": record.board.to_move.name(),
        "assumed": json::of_assumptions(record.setting),
        "notes": record.notes(),
    });
    json::joined(about, answer)
}
