//! The opening explorer: which moves a collection's games have in a position, and how they scored.
//!
//! A question scans all the games. Nearly every game is ruled out by its first stone or two, so that
//! takes about a millisecond for ten thousand games, and any filter is free.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::Tally;
use crate::game::{Board, ByColour, Cell, Colour, Game, Outcome, Rule, Size, Symmetry};
use crate::record::{Date, Record};

/// A collection of games, to look positions up in.
///
/// ```
/// use fivefold::{Explorer, Game, GameFilter, ReadOptions, Record, Rule, Size};
///
/// let mut explorer = Explorer::default();
/// for moves in ["h8 h9 i9", "h8 g8 f7"] {
///     explorer.add(&Record::read(moves.as_bytes(), ReadOptions::default())?);
/// }
/// let game = Game::from_moves(Rule::Freestyle, Size::FIFTEEN, "h8")?;
/// let moves = explorer.look_up(&game, &GameFilter::default()).moves;
/// assert_eq!((moves.len(), moves[0].1.games), (1, 2), "h9 and g8 mirror each other");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Explorer {
    pub(super) games: Vec<StoredGame>,
    /// The players' names in lower case. A side without a name has the empty one.
    pub(super) names: IndexSet<String>,
}

#[derive(Clone, Debug)]
pub(super) struct StoredGame {
    pub rule: Rule,
    pub size: Size,
    /// The stones, for as long as the colours alternate.
    pub moves: Box<[Cell]>,
    /// How many of them were set up, so that they are no moves.
    pub set_up: usize,
    pub players: ByColour<usize>,
    pub outcome: Option<Outcome>,
    pub date: Option<Date>,
}

/// Which games count. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    /// Only this player's games. Case does not matter.
    pub player: Option<String>,
    /// Only the games in which `player` had this colour.
    pub colour: Option<Colour>,
    /// Only games from this day, month or year on. A game without a date is then left out.
    pub since: Option<Date>,
    /// Only games up to the end of this day, month or year.
    pub until: Option<Date>,
}

/// What a collection knows of one position. The results are for the side to move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exploration {
    /// The games that reach the position, in any orientation and by any order of the moves.
    pub tally: Tally,
    /// The moves that they go on with, the most frequent first. Moves that mirror each other are one.
    pub moves: Vec<(Cell, Tally)>,
}

impl Explorer {
    /// Adds a game.
    pub fn add(&mut self, record: &Record) {
        let board = &record.board;
        let stones = board.moves().iter().enumerate();
        let in_turn =
            stones.take_while(|&(index, &cell)| board.holds(cell, Colour::after_stones(index)));
        let name = |colour: Colour| record.players[colour].as_deref().unwrap_or("").to_lowercase();
        let players = ByColour(Colour::BOTH.map(|colour| self.names.insert_full(name(colour)).0));
        self.games.push(StoredGame {
            rule: board.rule,
            size: board.size(),
            moves: in_turn.map(|(_, &cell)| cell).collect(),
            set_up: record.set_up,
            players,
            outcome: record.outcome(),
            date: record.date,
        });
    }

    /// Looks a position up among the games of its rule and size.
    pub fn look_up(&self, position: &Game, filter: &GameFilter) -> Exploration {
        let (board, stones) = (&position.board, position.board.moves().len());
        let symmetries: Vec<Symmetry> = board.symmetries().collect();
        let mut tally = Tally::default();
        // For each set of mirror images, its tally and the cell on which it was first played.
        let mut moves: BTreeMap<Cell, (Cell, Tally)> = BTreeMap::new();
        for game in self.filtered(filter) {
            let Some(symmetry) = game.orientation_at(board) else { continue };
            tally.add(game.outcome, board.to_move);
            if let Some(&next) = game.moves.get(stones) {
                let cell = symmetry.apply(game.size, next);
                let least_twin =
                    symmetries.iter().map(|it| it.apply(game.size, cell)).fold(cell, Cell::min);
                let (_, own) = moves.entry(least_twin).or_insert((cell, Tally::default()));
                own.add(game.outcome, board.to_move);
            }
        }
        let mut moves: Vec<(Cell, Tally)> = moves.into_values().collect();
        moves.sort_by_key(|(_, tally)| Reverse(tally.games));
        Exploration { tally, moves }
    }

    /// Each rule and size among the games that pass a filter, with its number of games, most first.
    pub fn boards(&self, filter: &GameFilter) -> Vec<(Rule, Size, usize)> {
        let mut boards: Vec<(Rule, Size, usize)> = Vec::new();
        for game in self.filtered(filter) {
            match boards.iter_mut().find(|it| (it.0, it.1) == (game.rule, game.size)) {
                Some(board) => board.2 += 1,
                None => boards.push((game.rule, game.size, 1)),
            }
        }
        boards.sort_by_key(|board| Reverse(board.2));
        boards
    }

    fn filtered(&self, filter: &GameFilter) -> impl Iterator<Item = &StoredGame> {
        let player =
            filter.player.as_ref().map(|name| self.names.get_index_of(&name.trim().to_lowercase()));
        self.games.iter().filter(move |game| {
            let mut colours =
                Colour::BOTH.into_iter().filter(|&it| filter.colour.is_none_or(|own| own == it));
            player.is_none_or(|player| colours.any(|colour| Some(game.players[colour]) == player))
                && filter.since.is_none_or(|since| game.date.is_some_and(|date| date >= since))
                && filter
                    .until
                    .is_none_or(|until| game.date.is_some_and(|date| date <= until.end()))
        })
    }
}

impl StoredGame {
    /// If the game reaches a position, the symmetry that maps its cells onto that board.
    fn orientation_at(&self, board: &Board) -> Option<Symmetry> {
        let stones = board.moves().len();
        let is_alike = (self.rule, self.size) == (board.rule, board.size())
            && stones >= self.set_up
            && board.to_move == Colour::after_stones(stones);
        let first = self.moves.get(..stones).filter(|_| is_alike)?;
        Symmetry::all(self.size).find(|symmetry| {
            let is_there = |(index, &cell): (usize, &Cell)| {
                board.holds(symmetry.apply(self.size, cell), Colour::after_stones(index))
            };
            first.iter().enumerate().all(is_there)
        })
    }
}
