//! Adds up the reviews of many games, player by player.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::Tally;
use crate::analysis::review::{Accuracy, Habit, Review};
use crate::game::{Board, Colour, NamedOpening, Outcome, Symmetry, notation};
use crate::record::Record;

/// An opening or a colour needs this many games before it can be called a player's worst.
const FEWEST_GAMES_TO_COMPARE: usize = 3;

/// What the reviews of many games say about their players.
///
/// ```
/// use fivefold::{Colour, Engine, Habit, Limits, ReadOptions, Record, Season};
///
/// let mut record = Record::read(b"h8 a1 i8 a3 j8 a5 o15", ReadOptions::default())?;
/// record.set_player(Colour::Black, "me");
/// let mut season = Season::default();
/// season.add(&record, &Engine::new().review(&record, Limits::nodes(3_000))?);
/// assert_eq!(season.player("me").and_then(|me| me.worst_habit()), Some(Habit::MissedFours));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Season {
    /// By their names in lower case.
    players: IndexMap<String, Player>,
    games: usize,
}

/// One player's games in a [`Season`].
#[derive(Clone, Debug)]
pub struct Player {
    name: String,
    pub(crate) games: Vec<Appearance>,
    lapses: Vec<(Habit, Moment)>,
}

/// One side of one game.
#[derive(Clone, Debug)]
pub struct Appearance {
    pub game: usize,
    pub colour: Colour,
    pub outcome: Option<Outcome>,
    pub accuracy: Accuracy,
    opening: Option<String>,
}

/// A move in a [`Season`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// The game's index, in the order in which the games were added.
    pub game: usize,
    /// The move's index in that game's [`Review::moves`].
    pub index: usize,
}

/// A player's games with one colour, or with one colour in one opening.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// The player's colour.
    pub colour: Colour,
    /// The opening's name in renju, or else its first three moves. `None` stands for all openings.
    pub opening: Option<String>,
    /// The player's results.
    pub tally: Tally,
    /// The games' indices.
    pub games: Vec<usize>,
}

impl Season {
    /// Adds a game with its review. Names that differ only in case are one player, and a side without a
    /// name is called `Black` or `White`.
    pub fn add(&mut self, record: &Record, review: &Review) {
        let (game, opening) = (self.games, opening_of(&record.board));
        for colour in Colour::BOTH {
            let name = record.players[colour].clone().unwrap_or_else(|| colour.to_string());
            let newcomer = Player { name: name.clone(), games: Vec::new(), lapses: Vec::new() };
            let player = self.players.entry(name.to_lowercase()).or_insert(newcomer);
            let own = || review.moves.iter().enumerate().filter(|(_, it)| it.colour == colour);
            let accuracy = Accuracy::of(own().map(|(_, reviewed)| reviewed));
            let (outcome, opening) = (record.outcome(), opening.clone());
            player.games.push(Appearance { game, colour, outcome, accuracy, opening });
            player.lapses.extend(own().filter_map(|(index, reviewed)| {
                Some((reviewed.lapse.as_ref()?.habit, Moment { game, index }))
            }));
        }
        self.games += 1;
    }

    /// The players, with the one who has the most games first.
    pub fn players(&self) -> Vec<&Player> {
        let mut players: Vec<&Player> = self.players.values().collect();
        players.sort_by_key(|player| Reverse(player.games.len()));
        players
    }

    /// The player with this name, in any case.
    pub fn player(&self, name: &str) -> Option<&Player> {
        self.players.get(&name.trim().to_lowercase())
    }
}

impl Player {
    /// The name, as the player's first game spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The player's results.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.games.iter().for_each(|it| tally.add(it.outcome, it.colour));
        tally
    }

    /// The mean [accuracy](crate::ReviewedMove::accuracy) of all the player's moves that count.
    pub fn accuracy(&self) -> Option<f64> {
        self.all_moves().mean()
    }

    pub(crate) fn all_moves(&self) -> Accuracy {
        self.games.iter().fold(Accuracy::default(), |sum, game| sum.with(game.accuracy))
    }

    /// The habits that occur, the most frequent first, each with its moves.
    pub fn habits(&self) -> Vec<(Habit, Vec<Moment>)> {
        let moments =
            |habit: Habit| self.lapses.iter().filter(move |it| it.0 == habit).map(|it| it.1);
        let all = Habit::ALL.into_iter().map(|habit| (habit, moments(habit).collect::<Vec<_>>()));
        let mut habits: Vec<_> = all.filter(|(_, moments)| !moments.is_empty()).collect();
        habits.sort_by_key(|(_, moments)| Reverse(moments.len()));
        habits
    }

    /// The most frequent habit.
    pub fn worst_habit(&self) -> Option<Habit> {
        self.habits().first().map(|&(habit, _)| habit)
    }

    /// The player's games by colour, with the lower score first.
    pub fn colours(&self) -> Vec<Group> {
        self.grouped(|_| Some(None))
    }

    /// The player's games by opening and colour, with the lowest score first.
    pub fn openings(&self) -> Vec<Group> {
        self.grouped(|game| game.opening.clone().map(Some))
    }

    fn grouped(&self, opening_of: impl Fn(&Appearance) -> Option<Option<String>>) -> Vec<Group> {
        let mut groups: IndexMap<(Colour, Option<String>), Group> = IndexMap::new();
        for (game, opening) in self.games.iter().filter_map(|it| Some((it, opening_of(it)?))) {
            let Appearance { colour, outcome, game, .. } = *game;
            let empty = Group {
                colour,
                opening: opening.clone(),
                tally: Tally::default(),
                games: Vec::new(),
            };
            let group = groups.entry((colour, opening)).or_insert(empty);
            group.tally.add(outcome, colour);
            group.games.push(game);
        }
        let score = |group: &Group| group.tally.score().unwrap_or(f64::INFINITY);
        groups.sort_by(|_, one, _, other| {
            score(one).total_cmp(&score(other)).then(other.tally.games.cmp(&one.tally.games))
        });
        groups.into_values().collect()
    }
}

impl Group {
    /// The group in which the player does worst, among those with three games or more. There is none
    /// unless the player scores better in some other games. `groups` must have the lowest score first.
    pub fn worst_of(groups: &[Self]) -> Option<&Self> {
        let worst = groups.iter().find(|group| group.tally.games >= FEWEST_GAMES_TO_COMPARE)?;
        let own = worst.tally.score()?;
        let games = |is_it: fn(f64, f64) -> bool| -> usize {
            let chosen =
                groups.iter().filter(|it| it.tally.score().is_some_and(|score| is_it(score, own)));
            chosen.map(|group| group.tally.games).sum()
        };
        (games(|score, own| score > own) > games(|score, own| score < own)).then_some(worst)
    }
}

/// The name of a game's opening, or its first three moves in a standard orientation.
fn opening_of(board: &Board) -> Option<String> {
    let first = board.moves().first_chunk::<3>()?;
    let images =
        Symmetry::all(board.size()).map(|it| first.map(|cell| it.apply(board.size(), cell)));
    let moves = || {
        images
            .min_by_key(|moves| moves.map(|cell| (std::cmp::Reverse(cell.x()), cell.y())))
            .map(|moves| notation::write_pos(&moves, " "))
    };
    NamedOpening::of(board).map(|opening| opening.name().into()).or_else(moves)
}
