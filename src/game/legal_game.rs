//! The public [`Game`] type, which accepts only legal moves.

use std::fmt;

use super::referee::{self, Ban};
use super::{Board, Cell, Colour, Ending, Outcome, Rows, Rule, Size, Stone, diagram, notation};

/// A position under one of the rules, with the moves that led to it.
///
/// [`Game::play`] accepts only legal moves. Row 1 is at the bottom, as players write it. Two games are
/// equal only if they list their stones in the same order.
///
/// ```
/// use fivefold::{Colour, Game, Outcome, Rule, Size};
///
/// let mut game = Game::from_moves(Rule::Renju, Size::FIFTEEN, "h8 a1 i8 a3 j8 a5 k8 g8")?;
/// assert_eq!(game.to_move(), Colour::Black);
/// game.play("l8".parse()?)?;
/// assert_eq!(game.outcome(), Some(Outcome::Win(Colour::Black)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) board: Board,
    pub(crate) ending: Ending,
    /// The number of stones that were set up rather than played. Their order has no meaning.
    pub(crate) set_up: usize,
}

impl Game {
    /// An empty board, with Black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { board: Board::new(size, rule), ending: Ending::Open, set_up: 0 }
    }

    /// The game after some moves, written like `h8i9j8` or `1. h8 i9 2. j8`. The name of a renju
    /// opening, such as `kagetsu`, may stand for the first three.
    pub fn from_moves(rule: Rule, size: Size, moves: &str) -> Result<Self, MoveError> {
        let points = notation::read_points(moves, size);
        let points = points.map_err(|problem| MoveError::Unreadable(problem.to_string()))?;
        let mut game = Self::new(rule, size);
        for (point, name) in points {
            let unreadable = || MoveError::Unreadable(format!("{name} is off the {size} board"));
            game.play(point.on(Size::LARGEST).ok_or_else(unreadable)?)?;
        }
        Ok(game)
    }

    /// Sets up a position from lists of stones, as in a puzzle. The position is judged as a
    /// whole, so no stone counts as a forbidden move.
    ///
    /// ```
    /// use fivefold::{Colour, Game, Rule, Size};
    ///
    /// let (black, white) = (["h8".parse()?, "i8".parse()?], ["a1".parse()?]);
    /// let game = Game::set_up(Rule::Standard, Size::FIFTEEN, &black, &white, Colour::Black)?;
    /// assert_eq!(game.stone(white[0]), Some(Colour::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_up(
        rule: Rule,
        size: Size,
        black: &[Cell],
        white: &[Cell],
        to_move: Colour,
    ) -> Result<Self, SetUpError> {
        let mut board = Board::new(size, rule);
        board.to_move = to_move;
        for (colour, cells) in [(Colour::Black, black), (Colour::White, white)] {
            for &cell in cells {
                match board.is_free(cell) {
                    true => board.put(cell, Stone::Live(colour)),
                    false if size.contains(cell) => return Err(SetUpError::Twice(colour, cell)),
                    false => return Err(SetUpError::OffBoard(colour, cell, size)),
                }
            }
        }
        match referee::standing_five(&board) {
            Some((colour, five)) => Err(SetUpError::AlreadyWon(colour, five)),
            None if board.is_full() => Err(SetUpError::Full),
            None => Ok(Self::of_set_up(board.in_turn_order())),
        }
    }

    /// A game in which all of the board's stones count as set up rather than played.
    pub(crate) fn of_set_up(mut board: Board) -> Self {
        Self { ending: Ending::of_set_up(&mut board), set_up: board.moves().len(), board }
    }

    /// The rule that the game is played under.
    pub fn rule(&self) -> Rule {
        self.board.rule
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Colour {
        self.board.to_move
    }

    /// The cell of every stone, in the order of play. Stones that were set up come first.
    pub fn moves(&self) -> &[Cell] {
        self.board.moves()
    }

    /// The number of [`Game::moves`] that were set up and not played.
    pub fn set_up_stones(&self) -> usize {
        self.set_up
    }

    /// The moves as text such as `h8 i9 j8`, which [`Game::from_moves`] reads.
    pub fn to_move_text(&self) -> String {
        notation::write_pos(self.moves(), " ")
    }

    /// The colour of the stone on a cell, if it has one.
    pub fn stone(&self, cell: Cell) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.board.holds(cell, colour))
    }

    /// Every cell that [`Game::play`] would accept.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.board.free_cells().filter(|&cell| self.check(cell).is_ok())
    }

    /// The free cells that renju forbids to Black. There are none if White is to move or the game
    /// is over.
    pub fn banned_cells(&self) -> impl Iterator<Item = Cell> {
        referee::banned_cells(&self.board).filter(|_| self.ending == Ending::Open)
    }

    /// How the moves have ended the game, or [`Ending::Open`] if they have not.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The result, or `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.outcome(&self.board)
    }

    /// Plays a stone for the side to move. A move that is refused changes nothing.
    ///
    /// A forbidden move is refused, unless Black has no legal move left. Black then has to play a
    /// forbidden move, and loses.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.check(cell)?;
        self.ending = Ending::after_playing(&mut self.board, cell);
        Ok(())
    }

    /// Takes the last move back, and returns its cell. Stones that were set up stay.
    pub fn undo(&mut self) -> Option<Cell> {
        let &cell = self.board.moves()[self.set_up..].last()?;
        self.board.undo();
        self.ending = Ending::Open;
        Some(cell)
    }

    /// Checks that the game is not over and the cell is free. Renju's bans are not checked.
    pub(crate) fn check_is_free(&self, cell: Cell) -> Result<(), MoveError> {
        match () {
            () if self.ending != Ending::Open => Err(MoveError::GameOver),
            () if !self.size().contains(cell) => Err(MoveError::OffBoard(cell, self.size())),
            () if !self.board.is_free(cell) => Err(MoveError::Taken(cell)),
            () => Ok(()),
        }
    }

    fn check(&self, cell: Cell) -> Result<(), MoveError> {
        self.check_is_free(cell)?;
        match referee::ban(&self.board, cell) {
            Some(ban) if referee::legal_moves(&self.board).next().is_some() => {
                Err(MoveError::Banned(cell, ban))
            }
            _ => Ok(()),
        }
    }
}

/// Draws the board as text, with `X` for Black's stones and `O` for White's.
impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&diagram::draw(&self.board, Rows::Bottom, |_| None))
    }
}

/// A move that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell is not on a board of this size.
    #[error("{0} is off the {1} board")]
    OffBoard(Cell, Size),
    /// The cell has a stone on it.
    #[error("{0} is taken")]
    Taken(Cell),
    /// Renju forbids the cell to Black.
    #[error("{0} is banned for Black: {1}")]
    Banned(Cell, Ban),
    /// The game has ended, so there is no move.
    #[error("the game is over")]
    GameOver,
    /// A list of moves could not be parsed, or names a cell that no board has. The field is the error message.
    #[error("{0}")]
    Unreadable(String),
}

/// Why [`Game::set_up`] refuses a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetUpError {
    /// A stone of this colour is not on a board of this size.
    #[error("{0}'s {1}: it is off the {2} board")]
    OffBoard(Colour, Cell, Size),
    /// A stone of this colour is on a cell that has one already.
    #[error("{0}'s {1}: the cell is given twice")]
    Twice(Colour, Cell),
    /// This colour has five in a row, on these cells.
    #[error("{0} has already won, with {cells}", cells = notation::write_pos(.1, " "))]
    AlreadyWon(Colour, Vec<Cell>),
    /// Every cell has a stone.
    #[error("the board is full")]
    Full,
}
