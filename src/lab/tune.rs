//! `fivefold tune`: fits the search's parameters to match results by simultaneous perturbation
//! (SPSA).
//!
//! For each pair of games, every parameter is moved one step up or down at random for one engine,
//! and the opposite way for the other. All parameters then move a little towards the winner's.

use std::sync::Mutex;

use anyhow::Result;

use super::matches::{ArenaArgs, Entrant, Generator, OpeningSupply, PairResult};
use crate::search::parameters::{Parameters, TUNABLES, Tunable};
use crate::shell::console::{progress_bar, say};
use crate::system;
use crate::util::Random;

/// Tune the search's parameters by playing, and print their new values
#[derive(clap::Args)]
pub struct Args {
    /// An engine built with the `tuning` feature
    engine: String,
    #[command(flatten)]
    arena: ArenaArgs,
    /// The initial learning rate: the fraction of its step that a parameter moves for each game by
    /// which one side wins a pair
    #[arg(long, default_value_t = 0.03)]
    rate: f64,
}

pub fn run(args: &Args) -> Result<()> {
    let usual = |parameter: &Tunable| *(parameter.field)(&mut Parameters::of(args.arena.game.rule));
    let values: Mutex<Vec<f64>> =
        Mutex::new(TUNABLES.iter().map(|parameter| usual(parameter).into()).collect());
    let lock = || values.lock().expect("no tuner panics");
    let bar = progress_bar(args.arena.pairs(), "pairs");
    let seed = system::random().next();
    let openings = OpeningSupply::new(&args.arena, args.arena.listed_openings()?, Generator::Fair)?;
    args.arena.run(args.arena.pairs(), |number| {
        let mut random = Random::for_job(seed, number as u64);
        let mut nudge = |step: i32| f64::from(if random.percent_chance(50) { step } else { -step });
        let nudges: Vec<f64> = TUNABLES.iter().map(|parameter| nudge(parameter.step)).collect();
        let centre = lock().clone();
        let entrants = [1.0, -1.0].map(|sign| {
            let nudged =
                centre.iter().zip(&nudges).map(|(value, nudge)| (value + sign * nudge).round());
            let options = TUNABLES
                .iter()
                .zip(nudged)
                .map(|(parameter, value)| (parameter.name.into(), value.to_string()));
            Entrant {
                name: String::new(),
                command: args.engine.clone(),
                options: options.collect(),
                time_control: args.arena.time_control,
            }
        });
        if let Some(pair) =
            args.arena.play_pair(entrants.each_ref(), &openings.for_round(number)?)?
        {
            let lead = PairResult::new([0, 1], number, &pair).lead();
            let rate = args.rate * (1.0 - 0.8 * number as f64 / args.arena.pairs() as f64);
            lock().iter_mut().zip(&nudges).for_each(|(value, nudge)| *value += rate * lead * nudge);
        }
        bar.inc(1);
        Ok(())
    })?;
    bar.finish_and_clear();
    for (parameter, value) in TUNABLES.iter().zip(lock().iter()) {
        say(format!("{} = {value:.0} (was {})", parameter.name, usual(parameter)));
    }
    Ok(())
}
