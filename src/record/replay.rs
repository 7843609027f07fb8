//! A game whose every move has been checked against the rules.

use anyhow::{Result, bail, ensure};

use super::date::Date;
use super::draft::{Draft, Place, StatedResult, WrittenMove};
use super::setting::Setting;
use super::words::counted;
use crate::game::{Board, ByColour, Ending, Outcome, Rows};

/// A game read from a file or a link, with its players and its result.
///
/// Every move has been checked against the rule. [`Record::read`] and `Record::open` make a record,
/// and so does `Record::from` a [`Game`](crate::Game).
#[derive(Clone, Debug)]
pub struct Record {
    /// The final position, with all the stones in order.
    pub(crate) board: Board,
    /// The edge that the board's rows count from.
    pub(crate) rows: Rows,
    /// What the file stated, and what was assumed.
    pub(crate) setting: Setting,
    /// How many of the first stones were set up together, so that their order means nothing.
    pub(crate) set_up: usize,
    /// How many of the first stones were given, and not chosen by the players. It includes those
    /// that were set up.
    pub(crate) preset: usize,
    pub(crate) players: ByColour<Option<String>>,
    pub(crate) ending: Ending,
    pub(crate) stated_result: Option<StatedResult>,
    pub(crate) date: Option<Date>,
    pub(crate) place: Place,
    left_out: Vec<String>,
}

impl Record {
    /// The record of a game that was not read from a file, so that nothing about it is assumed.
    pub(crate) fn of_game(board: Board, ending: Ending, rows: Rows) -> Self {
        Self {
            setting: Setting::certain(board.size(), board.rule),
            board,
            rows,
            set_up: 0,
            preset: 0,
            players: ByColour::default(),
            ending,
            stated_result: None,
            date: None,
            place: Place::ONLY,
            left_out: Vec::new(),
        }
    }

    /// Plays a draft's moves, and checks each against the rule. The record's rows count from the
    /// edge that `rows` names.
    pub(super) fn replay(draft: Draft, setting: Setting, place: Place, rows: Rows) -> Result<Self> {
        let start = match &draft.set_up {
            Some(board) => board.image(rows.symmetry()),
            None => Board::new(setting.size.value, setting.rule.value),
        };
        let set_up = start.moves().len();
        let stones = set_up + draft.moves.iter().flat_map(|written| written.point).count();
        let mut record = Self {
            setting,
            set_up,
            preset: draft.preset.clamp(set_up, stones),
            players: draft.players,
            stated_result: draft.result,
            date: draft
                .details
                .iter()
                .find(|it| it.name == "DT")
                .and_then(|it| Date::in_record(&it.values[0])),
            place,
            left_out: draft.left_out,
            ..Self::of_game(start, Ending::Open, rows)
        };
        record.ending = Ending::of_set_up(&mut record.board);
        for (index, written) in draft.moves.iter().enumerate() {
            record.play(written, set_up + index + 1, index + 1 == draft.moves.len())?;
        }
        record.preset = record.preset.min(record.board.moves().len());
        Ok(record)
    }

    /// Plays one move. Only the last move may be illegal, as in a game that was forfeited.
    fn play(&mut self, written: &WrittenMove, number: usize, is_last: bool) -> Result<()> {
        let Some(point) = written.point else {
            if self.ending == Ending::Open {
                self.board.to_move = !self.board.to_move;
            }
            return Ok(());
        };
        let (size, rule) = (self.board.size(), self.board.rule);
        let point = point.counted_from(self.setting.rows.value, self.rows, size);
        let name = || written.text.clone().unwrap_or_else(|| point.to_string());
        let problem = |what: &str| {
            let place = written.line.map(|line| format!("line {line}: ")).unwrap_or_default();
            format!("{place}move {number} ({}) {what}", name())
        };
        let stated_outcome = self.stated_result.map(|result| result.outcome);
        match self.ending {
            // A site may record a move that was sent just as the game ended.
            Ending::Five(_) if is_last && stated_outcome == self.outcome_on_board() => {
                self.left_out.push(format!("Move {number} ({}) comes after the five.", name()));
                return Ok(());
            }
            Ending::Five(_) => {
                bail!(problem(&format!("comes after a five won the game under the {rule} rule")))
            }
            Ending::Foul(ban) => {
                bail!(problem(&format!("comes after a {ban} lost the game under the renju rule")))
            }
            _ => {}
        }
        self.ending = match point.on(size) {
            Some(cell) if self.board.is_free(cell) => {
                Ending::after_stone(&mut self.board, cell, self.preset)
            }
            cell => {
                let reason =
                    if cell.is_some() { "is on an occupied cell" } else { "is off the board" };
                ensure!(is_last && !self.board.is_full(), problem(reason));
                Ending::Illegal { text: name(), reason }
            }
        };
        Ok(())
    }

    /// Fails if the game ends with an illegal move. A game record may end that way, but a position
    /// that the user asks about may not.
    pub(crate) fn check_last_move(&self) -> Result<()> {
        match &self.ending {
            Ending::Illegal { text, reason } => {
                bail!("move {} ({text}) {reason}", self.board.moves().len() + 1)
            }
            _ => Ok(()),
        }
    }

    /// The game cut back to its first `stones` stones.
    pub(crate) fn after_move(mut self, stones: usize) -> Result<Self> {
        let count = self.board.moves().len();
        ensure!(
            stones <= count,
            "there is no move {stones}: the game has {}",
            counted(count, "move")
        );
        if stones < count || matches!(self.ending, Ending::Illegal { .. }) {
            (stones..count).for_each(|_| self.board.undo());
            (self.set_up, self.preset) = (self.set_up.min(stones), self.preset.min(stones));
            (self.ending, self.stated_result) = (Ending::of_set_up(&mut self.board), None);
        }
        Ok(self)
    }

    /// The result that the moves themselves show.
    pub(crate) fn outcome_on_board(&self) -> Option<Outcome> {
        self.ending.outcome(&self.board)
    }

    /// The result, or `None` for an unfinished game. For a game that was resigned, lost on time or
    /// forfeited, this is the result that the file states.
    pub fn outcome(&self) -> Option<Outcome> {
        let stated = self.stated_result.map(|result| result.outcome);
        match self.ending {
            Ending::Illegal { .. } => stated.or(self.outcome_on_board()),
            _ => self.outcome_on_board().or(stated),
        }
    }

    /// Messages for the user about the file, such as that it holds other games.
    pub fn notes(&self) -> Vec<String> {
        let Place { game, games } = self.place;
        let others =
            (games > 1).then(|| format!("This is game {game} of {games}: --game picks another."));
        others.into_iter().chain(self.left_out.clone()).collect()
    }
}
