//! The running result of a match.

use std::fmt;
use std::time::Duration;

use super::game::{Entrant, Game};
use super::stats::{Pairs, Sprt};
use crate::game::{Colour, Outcome};

/// One engine's part in the games so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    wins: u32,
    forfeits: u32,
    moves: u32,
    time: Duration,
    longest_move: Duration,
}

pub struct Scoreboard<'a> {
    entrants: &'a [Entrant; 2],
    sprt: Option<Sprt>,
    pub pairs: Pairs,
    tallies: [Tally; 2],
}

impl<'a> Scoreboard<'a> {
    pub fn new(entrants: &'a [Entrant; 2], sprt: Option<Sprt>) -> Self {
        Self { entrants, sprt, pairs: Pairs::default(), tallies: [Tally::default(); 2] }
    }

    /// Counts a pair: the game in which the first engine had Black, then the other.
    pub fn add(&mut self, pair: &[Game; 2]) {
        self.pairs.add(first_engines_points(pair));
        for (game, colour) in pair.iter().zip(Colour::BOTH) {
            self.tallies[0].add(game, colour);
            self.tallies[1].add(game, !colour);
        }
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(&self.pairs).is_some())
    }
}

pub fn first_engines_points(pair: &[Game; 2]) -> f64 {
    pair.iter().zip(Colour::BOTH).map(|(game, colour)| game.outcome.points_for(colour)).sum()
}

impl Tally {
    fn add(&mut self, game: &Game, colour: Colour) {
        self.wins += u32::from(game.outcome == Outcome::Win(colour));
        self.forfeits += u32::from(game.forfeit.is_some() && game.outcome == Outcome::Win(!colour));
        for (index, &time) in game.times.iter().enumerate().skip(game.opening_stones) {
            if Colour::after_stones(index) == colour {
                self.moves += 1;
                self.time += time;
                self.longest_move = self.longest_move.max(time);
            }
        }
    }
}

impl fmt::Display for Scoreboard<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], games) = (self.entrants, 2 * self.pairs.count());
        let [wins, losses] = self.tallies.map(|tally| tally.wins);
        let draws = games - wins - losses;
        writeln!(
            out,
            "{} against {}: {games} games, {wins} won, {draws} drawn, {losses} lost",
            first.name, second.name
        )?;
        if games > 0 {
            writeln!(out, "score {}", self.pairs)?;
            writeln!(out, "pairs with 0 to 2 points: {:?}", self.pairs.0)?;
        }
        for (entrant, tally) in self.entrants.iter().zip(self.tallies) {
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
                .verdict(&self.pairs)
                .map_or("undecided".into(), |elo| format!("Elo {elo:+} accepted"));
            let (ratio, bound) = (sprt.log_likelihood_ratio(&self.pairs), Sprt::BOUND);
            writeln!(
                out,
                "SPRT {:+} or {:+}: {verdict} (LLR {ratio:.2}, bounds ±{bound:.2})",
                sprt.low, sprt.high
            )?;
        }
        Ok(())
    }
}
