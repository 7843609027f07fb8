//! An engine in a match, with the settings and the limits that it plays under.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::shell::options::seconds;

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub command: String,
    /// `INFO` keys and values.
    pub options: Vec<(String, String)>,
    pub time_control: TimeControl,
}

/// An engine's time and node limits.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct TimeControl {
    /// Seconds for all of one engine's moves in a game
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub game_time: Option<Duration>,
    /// Seconds for one move [default: 1, if there is no other limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub move_time: Option<Duration>,
    /// Seconds added to the game time after each move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0")]
    pub increment: Duration,
    /// Nodes for one move, sent as INFO max_node
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
}

impl TimeControl {
    pub fn move_time(&self) -> Option<Duration> {
        let is_unlimited = self.game_time.is_none() && self.nodes.is_none();
        self.move_time.or(is_unlimited.then_some(Duration::from_secs(1)))
    }
}

/// A setting for a single engine, from an option such as `--engine 2:nodes=5000`.
#[derive(Clone)]
pub struct OwnSetting {
    /// The engine's number, counted from 1.
    pub engine: usize,
    key: String,
    value: String,
}

impl FromStr for OwnSetting {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (engine, setting) = text.split_once(':').unwrap_or_default();
        let engine = engine.parse().ok().context("expected N:KEY=VALUE, such as 2:nodes=5000")?;
        let (key, value) = key_and_value(setting)?;
        Ok(Self { engine, key, value })
    }
}

impl Entrant {
    /// Applies one of this engine's own settings.
    pub fn take(&mut self, OwnSetting { key, value, .. }: &OwnSetting) -> Result<()> {
        let limit = Some(value.as_str()).filter(|&value| value != "none");
        let nodes = |text: &str| {
            text.parse().ok().filter(|&nodes| nodes > 0).context("expected a number of nodes")
        };
        match key.as_str() {
            "name" => self.name.clone_from(value),
            "nodes" => self.time_control.nodes = limit.map(nodes).transpose()?,
            "move-time" => self.time_control.move_time = limit.map(seconds).transpose()?,
            "game-time" => self.time_control.game_time = limit.map(seconds).transpose()?,
            "increment" => self.time_control.increment = seconds(limit.unwrap_or("0"))?,
            _ if let Some(key) = key.strip_prefix("info.") => {
                self.options.push((key.into(), value.clone()))
            }
            _ => bail!("the keys are name, nodes, move-time, game-time, increment and info.KEY"),
        }
        Ok(())
    }
}

pub fn key_and_value(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("expected KEY=VALUE, such as thread_num=2")?;
    ensure!(!key.is_empty() && !text.contains(['\n', '\r']), "expected KEY=VALUE on one line");
    Ok((key.into(), value.into()))
}
