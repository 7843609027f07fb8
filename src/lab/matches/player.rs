//! One side of a game: sends an engine the protocol's commands, and keeps its clock.

use std::fmt::Write;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::adjudication::ReportedScore;
use super::conditions::Conditions;
use super::entrant::Entrant;
use super::process::{Forfeit, Process};
use crate::game::{Board, Cell, Rule};

/// An engine's move, with its thinking time and the score that it reported.
pub struct Answer {
    pub cell: Cell,
    pub time: Duration,
    pub score: Option<ReportedScore>,
}

pub struct Player<'a> {
    entrant: &'a Entrant,
    conditions: &'a Conditions,
    process: Process,
    /// The game time, including the increments earned so far.
    allowed: Option<Duration>,
    used: Duration,
    last_reply: Option<Instant>,
}

impl<'a> Player<'a> {
    pub fn launch(entrant: &'a Entrant, conditions: &'a Conditions) -> Result<Self> {
        let keys = entrant.options.iter().map(|(key, _)| key.clone()).collect();
        let process = Process::start(&entrant.command, keys)
            .with_context(|| format!("cannot run {}", entrant.command))?;
        Ok(Self {
            entrant,
            conditions,
            process,
            allowed: entrant.time_control.game_time,
            used: Duration::ZERO,
            last_reply: None,
        })
    }

    /// Sends the board size and the settings, and waits until the engine is ready.
    pub fn prepare(&mut self, board: &Board) -> Result<(), Forfeit> {
        let (width, height) = (board.size().width(), board.size().height());
        self.process.send(&if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        });
        let reply = self.process.reply(Instant::now() + self.conditions.patience)?;
        if !reply.eq_ignore_ascii_case("OK") {
            return Err(Forfeit::BadReply(reply));
        }
        // INFO gets no reply, but can cause work such as clearing a large transposition table.
        // Waiting for the reply to ABOUT keeps that work off the clock. An engine that does not
        // answer ABOUT is not penalised.
        self.process.send(&format!("{}ABOUT", self.settings(board.rule)));
        match self
            .process
            .reply(Instant::now() + self.conditions.patience.min(Duration::from_secs(3)))
        {
            Ok(_) | Err(Forfeit::Silence) => Ok(()),
            Err(forfeit) => Err(forfeit),
        }
    }

    /// What the engine said, if it has refused one of its settings.
    pub fn refusal(&self) -> Option<String> {
        self.process.refusal()
    }

    fn settings(&self, rule: Rule) -> String {
        let (conditions, time_control) = (self.conditions, self.entrant.time_control);
        let per_move =
            time_control.move_time().or(time_control.game_time).unwrap_or(conditions.patience);
        let mut text = String::new();
        let mut set = |key: &str, value: &dyn std::fmt::Display| {
            writeln!(text, "INFO {key} {value}").unwrap_or_default()
        };
        set("rule", &rule.code());
        set("max_memory", &(u64::from(conditions.memory) << 20));
        set("timeout_match", &time_control.game_time.unwrap_or_default().as_millis());
        set("timeout_turn", &per_move.as_millis());
        set("game_type", &1);
        if !time_control.increment.is_zero() {
            set("time_increment", &time_control.increment.as_millis());
        }
        time_control.nodes.inspect(|nodes| set("max_node", nodes));
        self.entrant.options.iter().for_each(|(key, value)| set(key, value));
        text
    }

    /// Asks the engine for its move, and charges the time to its clock.
    pub fn choose(&mut self, board: &Board) -> Result<Answer, Forfeit> {
        let left = self.allowed.map(|allowed| allowed.saturating_sub(self.used));
        let overdrawn =
            self.allowed.map_or(Duration::ZERO, |allowed| self.used.saturating_sub(allowed));
        let limit = [self.entrant.time_control.move_time(), left].into_iter().flatten().min();
        let wait = limit.unwrap_or(self.conditions.patience)
            + self.conditions.tolerance.saturating_sub(overdrawn);
        let left = left.map_or(i32::MAX as u128, |left| left.as_millis());
        let request = format!("INFO time_left {left}\n{}", self.question(board));

        if let Some(last_reply) = self.last_reply {
            thread::sleep(self.conditions.pause.saturating_sub(last_reply.elapsed()));
        }
        let asked = Instant::now();
        self.process.send(&request);
        let late = |forfeit| {
            if forfeit == Forfeit::Silence && limit.is_some() { Forfeit::Time } else { forfeit }
        };
        let reply = self.process.reply(asked + wait).map_err(late)?;
        let time = asked.elapsed();
        self.used += time + self.conditions.delay;
        if self.allowed.is_some_and(|allowed| self.used > allowed + self.conditions.tolerance) {
            return Err(Forfeit::Time);
        }
        self.allowed = self.allowed.map(|allowed| allowed + self.entrant.time_control.increment);
        self.last_reply = Some(Instant::now());
        Ok(Answer { cell: read_move(reply, board)?, time, score: self.process.take_score() })
    }

    /// The command that asks for a move. An engine's first request carries the whole board.
    fn question(&self, board: &Board) -> String {
        let stone = |&cell: &Cell| {
            format!(
                "{},{},{}\n",
                cell.x(),
                cell.y(),
                if board.holds(cell, board.to_move) { 1 } else { 2 }
            )
        };
        match board.moves() {
            [] => "BEGIN".into(),
            [.., last] if self.last_reply.is_some() => format!("TURN {},{}", last.x(), last.y()),
            stones => format!("BOARD\n{}DONE", stones.iter().map(stone).collect::<String>()),
        }
    }
}

fn read_move(reply: String, board: &Board) -> Result<Cell, Forfeit> {
    let numbers = reply
        .split_once(',')
        .and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    let Some((x, y)) = numbers else { return Err(Forfeit::BadReply(reply)) };
    board.size().cell(x, y).filter(|&cell| board.is_free(cell)).ok_or(Forfeit::IllegalMove(reply))
}
