//! The line of a journal that says which match its results belong to.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::engine_files::{Hashes, hash_of};
use crate::game::{Board, notation};
use crate::lab::matches::adjudication::Adjudication;
use crate::lab::matches::arena::ArenaArgs;
use crate::lab::matches::conditions::Conditions;
use crate::lab::matches::entrant::{Entrant, TimeControl};
use crate::lab::matches::opening_supply::Generator;

pub const VERSION: u32 = 2;
/// The name of [`Header`]'s first field, which tells a header from a result.
pub const VERSION_KEY: &str = "fivefold_journal";

/// A match as the command line describes it.
pub struct Setup<'a> {
    pub entrants: &'a [Entrant],
    pub arena: &'a ArenaArgs,
    /// The contents of the `--openings` file, if there is one.
    pub listed_openings: Option<&'a [Board]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    fivefold_journal: u32,
    settings: Settings,
    pub generator: Generator,
    pub files: Hashes,
}

/// Every option that affects the games, by its name on the command line.
///
/// The names and the values' text are part of the file format. An option that is not given has no
/// entry, so an option that is added later leaves earlier journals valid.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Settings(BTreeMap<String, String>);

impl Header {
    pub fn new(setup: &Setup, files: Hashes) -> Result<Self> {
        let mut settings = Settings::default();
        settings.set("rule", Some(setup.arena.game.rule));
        settings.set("size", Some(setup.arena.game.size));
        settings.set("openings", setup.listed_openings.map(hash_of_openings).transpose()?);
        settings.set("seed", setup.listed_openings.is_none().then_some(setup.arena.seed));
        settings.add_conditions(&setup.arena.conditions);
        for (number, entrant) in (1..).zip(setup.entrants) {
            settings.add_entrant(number, entrant);
        }
        Ok(Self { fivefold_journal: VERSION, settings, generator: Generator::default(), files })
    }

    /// Refuses a header with other settings, and names the first that differs.
    pub fn check_settings(&self, recorded: &Self) -> Result<()> {
        let (now, then) = (&self.settings.0, &recorded.settings.0);
        let Some(name) = then.keys().chain(now.keys()).find(|&it| now.get(it) != then.get(it))
        else {
            return Ok(());
        };
        let [then, now] =
            [then, now].map(|it| it.get(name).map_or("not set".into(), |it| format!("{it:?}")));
        bail!("{OTHER_MATCH}: {name:?} was {then}, and is now {now}")
    }
}

pub const OTHER_MATCH: &str = "it is of a match with other engines, settings or openings";

impl Settings {
    fn set(&mut self, name: &str, value: Option<impl ToString>) {
        self.0.extend(value.map(|value| (name.into(), value.to_string())));
    }

    fn add_conditions(&mut self, conditions: &Conditions) {
        let &Conditions { tolerance, patience, pause, memory, draw_after, delay, adjudication } =
            conditions;
        let Adjudication { adjudicate, win_score, draw_score } = adjudication;
        self.set("tolerance", seconds(Some(tolerance)));
        self.set("patience", seconds(Some(patience)));
        self.set("pause", seconds(Some(pause)));
        self.set("memory", Some(memory));
        self.set("draw-after", draw_after);
        self.set("delay", seconds(Some(delay)));
        self.set("adjudicate", adjudicate.then_some(true));
        self.set("win-score", win_score);
        self.set("draw-score", draw_score);
    }

    fn add_entrant(&mut self, number: usize, entrant: &Entrant) {
        let Entrant { name, command, options, time_control } = entrant;
        let &TimeControl { game_time, move_time, increment, nodes } = time_control;
        let info: Vec<_> = options.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let own = |setting: &str| format!("{number}:{setting}");
        self.set(&own("name"), Some(name));
        self.set(&own("command"), Some(command));
        self.set(&own("info"), (!info.is_empty()).then(|| info.join("\n")));
        self.set(&own("game-time"), seconds(game_time));
        self.set(&own("move-time"), seconds(move_time));
        self.set(&own("increment"), seconds(Some(increment)));
        self.set(&own("nodes"), nodes);
    }
}

fn seconds(time: Option<Duration>) -> Option<f64> {
    time.as_ref().map(Duration::as_secs_f64)
}

/// Hashes the moves and not the file, whose comments and notation do not matter.
fn hash_of_openings(openings: &[Board]) -> Result<String> {
    let line = |opening: &Board| notation::write_pos(opening.moves(), "") + "\n";
    Ok(hash_of(openings.iter().map(line).collect::<String>().as_bytes())?)
}
