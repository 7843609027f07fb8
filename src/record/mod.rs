//! Game records as people and programs save them.

mod draft;
mod psq;
mod sgf;
#[cfg(all(test, feature = "tools"))]
mod tests;
mod text;

use anyhow::{Context, Result, bail, ensure};

pub use psq::PsqFile;
pub use text::numbered_lines;

use crate::game::{Board, ByColour, Ending, Outcome, Rule, Size, notation};
use draft::{Draft, WrittenMove};

/// What to assume where a record is silent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumptions {
    pub size: Option<Size>,
    pub rule: Option<Rule>,
}

/// A game whose every move has been checked.
#[derive(Clone, Debug)]
pub struct Record {
    /// The final position, with all the moves.
    pub board: Board,
    pub rule_is_stated: bool,
    pub players: ByColour<Option<String>>,
    pub ending: Ending,
    /// The result that the file gives, which need not show on the board.
    pub stated_outcome: Option<Outcome>,
}

impl Record {
    /// Reads a .psq file, an SGF file or a move string, telling them apart by how they begin.
    pub fn parse(text: &str, assume: Assumptions) -> Result<Self> {
        let draft = if psq::is_psq(text) {
            psq::parse(text)?
        } else if text.trim_start().starts_with('(') {
            sgf::parse(text)?
        } else {
            parse_move_string(text, assume.size)?
        };
        draft.check(assume)
    }

    /// The result that the moves themselves show.
    pub fn outcome_on_board(&self) -> Option<Outcome> {
        self.ending.outcome(&self.board)
    }

    /// How the game ended, in a sentence or two.
    pub fn summary(&self) -> String {
        let (stones, next) = (self.board.moves().len(), self.board.to_move);
        match (&self.ending, self.stated_outcome) {
            (Ending::Five(_), _) => format!("{} won with five in a row at move {stones}.", !next),
            (Ending::FullBoard, _) => "The board is full, and the game is drawn.".into(),
            (Ending::Foul(ban), _) => format!("Black lost by a foul at move {stones}: {ban}."),
            (Ending::Illegal { text, reason }, _) => format!(
                "{next} forfeited with an illegal move: move {} ({text}) {reason}. The review stops before it.",
                stones + 1
            ),
            (Ending::Open, Some(Outcome::Win(winner))) => format!(
                "The record gives {winner} the win without a five: by time, forfeit or resignation."
            ),
            (Ending::Open, Some(Outcome::Draw)) => {
                format!("The game was drawn after move {stones}.")
            }
            (Ending::Open, None) => format!("The record ends after move {stones}, without a five."),
        }
    }
}

impl Draft {
    fn check(self, assume: Assumptions) -> Result<Record> {
        let size = self.size.or(assume.size).unwrap_or(Size::FIFTEEN);
        let rule = self.rule.or(assume.rule).unwrap_or_default();
        let mut board = Board::new(size, rule);
        let mut ending = Ending::Open;
        for (index, WrittenMove { point, text, line }) in self.moves.iter().enumerate() {
            let problem = |what: &str| format!("line {line}: move {} ({text}) {what}", index + 1);
            match ending {
                Ending::Five(_) => bail!(problem(&format!(
                    "comes after a five won the game under the {rule} rule"
                ))),
                Ending::Foul(ban) => bail!(problem(&format!(
                    "comes after a {ban} lost the game under the renju rule"
                ))),
                _ => {}
            }
            let reason = match point.on(size) {
                Some(cell) if board.is_free(cell) => {
                    ending = Ending::after_playing(&mut board, cell);
                    continue;
                }
                Some(_) => "is on an occupied cell",
                None => "is off the board",
            };
            ensure!(index + 1 == self.moves.len() && !board.is_full(), problem(reason));
            ending = Ending::Illegal { text: text.clone(), reason };
        }
        let Self { players, outcome: stated_outcome, .. } = self;
        Ok(Record { board, rule_is_stated: self.rule.is_some(), players, ending, stated_outcome })
    }
}

/// Pos notation does not give the board's size. Unless it is known, take the smallest usual one
/// that holds the moves.
fn parse_move_string(text: &str, size: Option<Size>) -> Result<Draft> {
    let mut draft = Draft::default();
    for (line, content) in
        text::numbered_lines(text).filter(|(_, content)| !content.starts_with('#'))
    {
        let points = notation::read_points(content, size.unwrap_or(Size::FIFTEEN));
        let points = points.with_context(|| format!("line {line}"))?;
        draft.moves.extend(points.into_iter().map(|(point, text)| WrittenMove {
            point,
            text,
            line,
        }));
        // So many cannot all be legal, and the check will name the first that is not.
        if draft.moves.len() > Size::MAX_AREA + 1 {
            break;
        }
    }
    let twenty = Size::new(20, 20)?;
    let needs_twenty = |written: &WrittenMove| written.point.on(Size::FIFTEEN).is_none();
    if size.is_none() && draft.moves.iter().any(needs_twenty) {
        let larger = parse_move_string(text, Some(twenty))?;
        if larger.moves.iter().all(|written| written.point.on(twenty).is_some()) {
            return Ok(Draft { size: Some(twenty), ..larger });
        }
    }
    Ok(draft)
}
