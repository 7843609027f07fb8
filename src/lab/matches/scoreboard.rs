//! The running result of a match.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::arena::seatings;
use super::entrant::Entrant;
use super::game::Game;
use super::ratings::{self, Pairings};
use crate::game::{Colour, Outcome};
use crate::lab::stats::{Pairs, Sprt};

/// The result of the two games of an opening. A journal stores it, so the names of its fields and
/// of [`Tally`]'s are part of that format.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PairResult {
    /// The engines' places on the command line, from 0.
    pub engines: [usize; 2],
    /// The pair's number among those of these two engines, which selects the opening.
    pub round: usize,
    tallies: [Tally; 2],
}

/// One engine's totals over some games.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Tally {
    wins: u32,
    forfeits: u32,
    moves: u32,
    time: Duration,
    longest_move: Duration,
}

pub struct Scoreboard<'a> {
    entrants: &'a [Entrant],
    sprt: Option<Sprt>,
    pairings: Pairings,
    tallies: Vec<Tally>,
    /// How many pairs ended with one win for each engine.
    split_pairs: u32,
}

impl PairResult {
    pub fn new(engines: [usize; 2], round: usize, games: &[Game; 2]) -> Self {
        let mut tallies = [Tally::default(); 2];
        for (game, seats) in games.iter().zip(seatings([0, 1])) {
            Colour::BOTH
                .into_iter()
                .for_each(|colour| tallies[seats[colour]].add(Tally::of(game, colour)));
        }
        Self { engines, round, tallies }
    }

    /// The first engine's wins less its losses.
    pub fn lead(&self) -> f64 {
        f64::from(self.tallies[0].wins) - f64::from(self.tallies[1].wins)
    }

    /// Whether each engine won one game. They swap colours, so the same colour won both.
    fn is_split(&self) -> bool {
        self.tallies.iter().all(|tally| tally.wins == 1)
    }

    /// Whether two games could have this result. One from a damaged journal may not.
    pub fn is_possible(&self) -> bool {
        self.tallies[0].wins.saturating_add(self.tallies[1].wins) <= 2
    }
}

impl Tally {
    fn of(game: &Game, colour: Colour) -> Self {
        let times = game.times.iter().enumerate().skip(game.opening_stones);
        let own = times
            .filter(|&(index, _)| Colour::after_stones(index) == colour)
            .map(|(_, &time)| time);
        Self {
            wins: (game.outcome == Outcome::Win(colour)).into(),
            forfeits: (game.forfeit.is_some() && game.outcome == Outcome::Win(!colour)).into(),
            moves: own.clone().count() as u32,
            time: own.clone().sum(),
            longest_move: own.max().unwrap_or_default(),
        }
    }

    fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.forfeits = self.forfeits.saturating_add(other.forfeits);
        self.moves = self.moves.saturating_add(other.moves);
        self.time = self.time.saturating_add(other.time);
        self.longest_move = self.longest_move.max(other.longest_move);
    }
}

impl<'a> Scoreboard<'a> {
    pub fn new(entrants: &'a [Entrant], sprt: Option<Sprt>) -> Self {
        Self {
            entrants,
            sprt,
            pairings: BTreeMap::new(),
            tallies: vec![Tally::default(); entrants.len()],
            split_pairs: 0,
        }
    }

    pub fn add(&mut self, pair: &PairResult) {
        self.pairings.entry(pair.engines).or_default().add(1.0 + pair.lead() / 2.0);
        self.split_pairs += u32::from(pair.is_split());
        pair.engines
            .into_iter()
            .zip(pair.tallies)
            .for_each(|(engine, tally)| self.tallies[engine].add(tally));
    }

    /// The results between the first two engines.
    pub fn pairs(&self) -> Pairs {
        self.pairings.get(&[0, 1]).copied().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.pairings.is_empty()
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(&self.pairs()).is_some())
    }

    fn write_head_to_head(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pairs, [first, second]) =
            (self.pairs(), [0, 1].map(|engine| &self.entrants[engine].name));
        let (games, wins, losses) = (2 * pairs.count(), self.tallies[0].wins, self.tallies[1].wins);
        let draws = games - wins - losses;
        writeln!(
            out,
            "{first} against {second}: {games} games, {wins} won, {draws} drawn, {losses} lost"
        )?;
        if games > 0 {
            writeln!(out, "score {pairs}")?;
            writeln!(out, "pairs with 0 to 2 points: {:?}", pairs.0)?;
        }
        Ok(())
    }

    /// A pair that one colour wins twice tells nothing, so many of them point to unfair openings.
    fn write_even_pairs(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: u32 = self.pairings.values().map(Pairs::count).sum();
        let even: u32 = self.pairings.values().map(Pairs::even).sum();
        let (split, drawn) = (self.split_pairs, even - self.split_pairs);
        let percent = 100.0 * f64::from(split) / f64::from(all);
        writeln!(
            out,
            "pairs with one win each, both by the same colour: {split} of {all} ({percent:.0}%); \
             with two draws: {drawn}"
        )
    }

    fn write_table(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |engine: usize| &self.entrants[engine].name;
        for (&[first, second], pairs) in &self.pairings {
            writeln!(
                out,
                "{} against {}: {} games, {pairs}",
                name(first),
                name(second),
                2 * pairs.count()
            )?;
        }
        writeln!(out, "\nrank    Elo    95%   games   score  engine")?;
        for (rank, rating) in (1..).zip(ratings::table(&self.pairings, self.entrants.len())) {
            let ratings::Rating { engine, elo, error, games, score } = rating;
            let (error, percent) = (format!("±{error:.0}"), 100.0 * score);
            writeln!(
                out,
                "{rank:>4} {elo:>+6.0} {error:>6} {games:>7} {percent:>6.1}%  {}",
                name(engine)
            )?;
        }
        writeln!(out)
    }
}

impl fmt::Display for Scoreboard<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.entrants.len() == 2 {
            self.write_head_to_head(out)?
        } else {
            self.write_table(out)?
        }
        if !self.is_empty() {
            self.write_even_pairs(out)?;
        }
        for (entrant, tally) in self.entrants.iter().zip(&self.tallies) {
            let [mean, longest] =
                [tally.time / tally.moves.max(1), tally.longest_move].map(|time| time.as_millis());
            writeln!(
                out,
                "{}: {} forfeits, {mean} ms a move, longest {longest} ms",
                entrant.name, tally.forfeits
            )?;
        }
        if let Some(sprt) = self.sprt {
            let verdict = sprt
                .verdict(&self.pairs())
                .map_or("undecided".into(), |elo| format!("Elo {elo:+} accepted"));
            let (ratio, bound) = (sprt.log_likelihood_ratio(&self.pairs()), Sprt::BOUND);
            writeln!(
                out,
                "SPRT {:+} or {:+}: {verdict} (LLR {ratio:.2}, bounds ±{bound:.2})",
                sprt.low, sprt.high
            )?;
        }
        Ok(())
    }
}
