//! A game whose every move has been checked, and what can be said of its end.

use anyhow::{Result, bail, ensure};

use super::draft::{Draft, Place, ReadOptions, StatedResult, WrittenMove, counted};
use crate::game::{Board, ByColour, Cell, Colour, Ending, Outcome, Rows, Size, referee};

#[derive(Clone, Debug)]
pub struct Record {
    /// The final position, with all the stones in order.
    pub board: Board,
    pub rule_is_stated: bool,
    /// Whether neither the file nor the options name the rule.
    pub rule_is_assumed: bool,
    pub rows: Rows,
    /// How many of the first stones were given, and not chosen by the players.
    pub preset: usize,
    pub players: ByColour<Option<String>>,
    pub ending: Ending,
    pub stated_result: Option<StatedResult>,
    pub place: Place,
    left_out: Vec<String>,
}

impl Record {
    /// The record of a game that was played here.
    pub fn of_game(board: Board, ending: Ending, rows: Rows) -> Self {
        Self {
            board,
            rule_is_stated: true,
            rule_is_assumed: false,
            rows,
            preset: 0,
            players: ByColour::default(),
            ending,
            stated_result: None,
            place: Place::default(),
            left_out: Vec::new(),
        }
    }

    pub(super) fn replay(draft: Draft, options: ReadOptions) -> Result<Self> {
        let size = draft.size.or(options.size).unwrap_or(Size::FIFTEEN);
        let mut board = Board::new(size, draft.rule.or(options.rule).unwrap_or_default());
        let ending = play_through(&mut board, &draft.moves)?;
        if let (Some(colour), Ending::Open) = (draft.to_move, &ending) {
            board.to_move = colour;
        }
        let Draft { rule, players, result: stated_result, place, left_out, preset, .. } = draft;
        Ok(Self {
            board,
            rule_is_stated: rule.is_some(),
            rule_is_assumed: rule.or(options.rule).is_none(),
            rows: options.rows,
            preset,
            players,
            ending,
            stated_result,
            place,
            left_out,
        })
    }

    /// Names the cells of a file as the user does.
    pub(super) fn with_rows_renamed(mut self) -> Self {
        let (symmetry, size) = (self.rows.symmetry(), self.board.size());
        self.board = self.board.image(symmetry);
        if let Ending::Five(line) = &mut self.ending {
            line.iter_mut().for_each(|cell| *cell = symmetry.apply(size, *cell));
        }
        self
    }

    /// A game may end on an impossible move, but a position that is asked about may not.
    pub fn check_last_move(&self) -> Result<()> {
        match &self.ending {
            Ending::Illegal { text, reason } => {
                bail!("move {} ({text}) {reason}", self.board.moves().len() + 1)
            }
            _ => Ok(()),
        }
    }

    /// The game as it stood with so many stones.
    pub fn after_move(mut self, stones: usize) -> Result<Self> {
        let count = self.board.moves().len();
        ensure!(
            stones <= count,
            "there is no move {stones}: the game has {}",
            counted(count, "move")
        );
        if stones < count || matches!(self.ending, Ending::Illegal { .. }) {
            (stones..count).for_each(|_| self.board.undo());
            (self.ending, self.stated_result) = (Ending::Open, None);
        }
        Ok(self)
    }

    /// The result that the moves themselves show.
    pub fn outcome_on_board(&self) -> Option<Outcome> {
        self.ending.outcome(&self.board)
    }

    /// The result. What an illegal move costs is the manager's to say.
    pub fn outcome(&self) -> Option<Outcome> {
        let stated = self.stated_result.map(|result| result.outcome);
        match self.ending {
            Ending::Illegal { .. } => stated.or(self.outcome_on_board()),
            _ => self.outcome_on_board().or(stated),
        }
    }

    /// Whether a turn was passed or handed over.
    pub fn has_passes(&self) -> bool {
        let (board, stones) = (&self.board, self.board.moves());
        let is_in_turn =
            |(index, &cell): (usize, &Cell)| board.holds(cell, Colour::after_stones(index));
        !stones.iter().enumerate().all(is_in_turn)
            || board.to_move != Colour::after_stones(stones.len())
    }

    /// What the reader left out or could not make out, in sentences.
    pub fn notes(&self) -> Vec<String> {
        let Place { game, games } = self.place;
        let others =
            (games > 1).then(|| format!("This is game {game} of {games}: --game picks another."));
        let is_garbled =
            self.players.0.iter().flatten().any(|name| name.contains(char::REPLACEMENT_CHARACTER));
        let garbled = "A name is not in the expected encoding: --encoding names another.";
        others
            .into_iter()
            .chain(self.left_out.clone())
            .chain(is_garbled.then(|| garbled.into()))
            .collect()
    }

    /// How the game ended, in a sentence or two.
    pub fn summary(&self) -> String {
        let (stones, next) = (self.board.moves().len(), self.board.to_move);
        match (&self.ending, self.outcome()) {
            (Ending::Five(_), _) => format!("{} won with five in a row at move {stones}.", !next),
            (Ending::FullBoard, _) => "The board is full, and the game is drawn.".into(),
            (Ending::Foul(ban), _) => format!("Black lost by a foul at move {stones}: {ban}."),
            (Ending::Illegal { text, reason }, outcome) => {
                let verdict = match outcome {
                    Some(Outcome::Draw) => format!("The record gives a draw, though {next} made"),
                    Some(Outcome::Win(winner)) if winner == next => {
                        format!("The record gives {next} the win, despite")
                    }
                    _ => format!("{next} forfeited with"),
                };
                format!(
                    "{verdict} an illegal move: move {} ({text}) {reason}. The review stops before it.",
                    stones + 1
                )
            }
            (Ending::Open, Some(Outcome::Win(winner))) => self.win_without_five(winner),
            (Ending::Open, Some(Outcome::Draw)) => {
                format!("The game was drawn after move {stones}.")
            }
            (Ending::Open, None) => format!("The record ends after move {stones}, without a five."),
        }
    }

    fn win_without_five(&self, winner: Colour) -> String {
        let cause = self.stated_result.and_then(|result| result.cause);
        match (cause, banned_block(&self.board).filter(|_| winner == Colour::White)) {
            (Some(cause), _) => format!("{winner} won {cause}."),
            // The Gomocup judge leaves the foul itself out of its records.
            (None, Some(block)) => {
                format!("White won by a forced foul: Black's only block, {block}, is banned.")
            }
            (None, None) => format!(
                "The record gives {winner} the win without a five: by time, forfeit or resignation."
            ),
        }
    }
}

fn play_through(board: &mut Board, moves: &[WrittenMove]) -> Result<Ending> {
    let (mut ending, rule) = (Ending::Open, board.rule);
    for (index, WrittenMove { point, text, line }) in moves.iter().enumerate() {
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let problem = |what: &str| format!("{place}move {} ({text}) {what}", index + 1);
        let Some(point) = point else {
            if ending == Ending::Open {
                board.to_move = !board.to_move;
            }
            continue;
        };
        match ending {
            Ending::Five(_) => {
                bail!(problem(&format!("comes after a five won the game under the {rule} rule")))
            }
            Ending::Foul(ban) => {
                bail!(problem(&format!("comes after a {ban} lost the game under the renju rule")))
            }
            _ => {}
        }
        let reason = match point.on(board.size()) {
            Some(cell) if board.is_free(cell) => {
                ending = Ending::after_playing(board, cell);
                continue;
            }
            Some(_) => "is on an occupied cell",
            None => "is off the board",
        };
        ensure!(index + 1 == moves.len() && !board.is_full(), problem(reason));
        ending = Ending::Illegal { text: text.clone(), reason };
    }
    Ok(ending)
}

/// The cell of the opponent's one five, if the side to move may not block it.
fn banned_block(board: &Board) -> Option<Cell> {
    let mut passed = board.clone();
    passed.to_move = !board.to_move;
    let fives: Vec<Cell> =
        board.free_cells().filter(|&cell| referee::winning_line(&passed, cell).is_some()).collect();
    let [five] = fives[..] else { return None };
    referee::ban(board, five).map(|_| five)
}
