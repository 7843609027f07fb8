//! Elo ratings for several engines at once, by the Bradley-Terry model. They are fitted so that
//! each engine's expected score equals its actual score.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use crate::lab::stats::{Pairs, score_of};

/// The results between each two engines, from the side of the first.
pub type Pairings = BTreeMap<[usize; 2], Pairs>;

pub struct Rating {
    pub engine: usize,
    /// Relative to the mean of all rated engines.
    pub elo: f64,
    /// Half the width of the 95% interval, assuming that the opponents' ratings are exact.
    pub error: f64,
    pub games: u32,
    pub score: f64,
}

/// One engine's games against another.
struct Encounter {
    opponent: usize,
    pairs: Pairs,
}

impl Encounter {
    /// Includes one extra draw as a prior, so that an engine that won every game has a finite
    /// rating.
    fn games(&self) -> f64 {
        f64::from(2 * self.pairs.count() + 1)
    }

    fn points(&self) -> f64 {
        self.pairs.score() * (self.games() - 1.0) + 0.5
    }
}

/// The ratings of the engines that have played, best first.
pub fn table(pairings: &Pairings, engines: usize) -> Vec<Rating> {
    const ROUNDS: usize = 10_000;
    let encounters: Vec<Vec<Encounter>> =
        (0..engines).map(|engine| encounters_of(engine, pairings)).collect();
    let played: Vec<usize> =
        (0..engines).filter(|&engine| !encounters[engine].is_empty()).collect();
    let mut elos = vec![0.0; engines];
    for &engine in played.iter().cycle().take(ROUNDS * played.len()) {
        let expected = |it: &Encounter| it.games() * score_of(elos[engine] - elos[it.opponent]);
        let expected: f64 = encounters[engine].iter().map(expected).sum();
        let scored: f64 = encounters[engine].iter().map(Encounter::points).sum();
        elos[engine] += 400.0 * (scored / expected).log10();
    }
    let mean = elos.iter().sum::<f64>() / played.len() as f64;
    elos.iter_mut().for_each(|elo| *elo -= mean);
    let mut table: Vec<Rating> =
        played.into_iter().map(|engine| rating(engine, &encounters[engine], &elos)).collect();
    table.sort_by(|first, second| second.elo.total_cmp(&first.elo));
    table
}

fn encounters_of(engine: usize, pairings: &Pairings) -> Vec<Encounter> {
    let encounter = |(&[first, second], &pairs): (&[usize; 2], &Pairs)| {
        let mut mirrored = pairs;
        mirrored.0.reverse();
        let as_first = (first == engine).then_some(Encounter { opponent: second, pairs });
        as_first.or((second == engine).then_some(Encounter { opponent: first, pairs: mirrored }))
    };
    pairings.iter().filter_map(encounter).collect()
}

fn rating(engine: usize, encounters: &[Encounter], elos: &[f64]) -> Rating {
    let sum = |term: &dyn Fn(&Encounter) -> f64| encounters.iter().map(term).sum::<f64>();
    let games = sum(&|it| f64::from(2 * it.pairs.count()));
    let points_per_elo = sum(&|it| {
        let expected = score_of(elos[engine] - elos[it.opponent]);
        it.games() * expected * (1.0 - expected) * LN_10 / 400.0
    });
    let error = 1.96 * sum(&|it| it.pairs.variance() * it.games().powi(2)).sqrt() / points_per_elo;
    Rating {
        engine,
        elo: elos[engine],
        error,
        games: games as u32,
        score: sum(&|it| it.points() - 0.5) / games,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_results_adds_up() {
        // Each scores 60% against the next, which is 70 Elo, give or take 17.
        let sixty = Pairs([200, 0, 400, 0, 400]);
        let table = table(&Pairings::from([([0, 1], sixty), ([2, 0], sixty)]), 4);
        let rounded: Vec<_> =
            table.iter().map(|it| (it.engine, it.elo.round(), it.error.round())).collect();
        assert_eq!(rounded, [(2, 70.0, 17.0), (0, 0.0, 12.0), (1, -70.0, 17.0)]);
    }

    #[test]
    fn a_clean_sweep_has_a_finite_rating() {
        let table = table(&Pairings::from([([0, 1], Pairs([0, 0, 0, 0, 5]))]), 2);
        assert_eq!((table[0].elo.round(), table[0].score), (264.0, 1.0));
    }
}
