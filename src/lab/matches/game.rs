//! One refereed game between two engine processes.

use std::fmt::Write;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::process::{Forfeit, Process};
use crate::cli::options::seconds;
use crate::game::{Board, ByColour, Cell, Colour, Ending, Outcome, Rule};

/// Gomocup draws a renju game with this many cells left, before Black runs out of legal moves.
const RENJU_DRAW_CELLS: usize = 25;

/// The conditions that both engines play under.
#[derive(clap::Args, Clone)]
pub struct Conditions {
    /// Seconds for all of one engine's moves in a game
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    game_time: Option<Duration>,
    /// Seconds for one move [default: 1, if there is no other limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<Duration>,
    /// Seconds added to the game time after each move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0")]
    increment: Duration,
    /// Nodes for one move, sent as INFO max_node
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Seconds by which an engine may overrun a clock before it forfeits
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "1")]
    tolerance: Duration,
    /// Seconds after which an engine counts as hung, when starting or when it has no clock
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "20")]
    patience: Duration,
    /// The fewest seconds between an engine's move and its next request, off the clock. Some
    /// engines lose input that comes too soon
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0.005")]
    pause: Duration,
    /// Megabytes for each engine, sent as INFO max_memory
    #[arg(long, value_name = "MB", default_value_t = 350)]
    memory: u32,
    /// Call a game drawn once it has this many stones
    #[arg(long, value_name = "STONES")]
    draw_after: Option<usize>,
}

impl Conditions {
    fn move_time(&self) -> Option<Duration> {
        let is_unlimited = self.game_time.is_none() && self.nodes.is_none();
        self.move_time.or(is_unlimited.then_some(Duration::from_secs(1)))
    }

    fn is_drawn(&self, board: &Board) -> bool {
        let (stones, area) = (board.moves().len(), board.size().area());
        let is_late_renju =
            board.rule == Rule::Renju && stones + RENJU_DRAW_CELLS >= area && stones > area / 2;
        is_late_renju || self.draw_after.is_some_and(|most| stones >= most)
    }
}

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub command: String,
    /// `INFO` keys and values.
    pub options: Vec<(String, String)>,
}

pub struct Game {
    pub board: Board,
    /// Each move's thinking time: zero for the opening.
    pub times: Vec<Duration>,
    pub opening_stones: usize,
    pub outcome: Outcome,
    /// What the loser did, unless it was outplayed.
    pub forfeit: Option<Forfeit>,
}

/// Plays on from an opening, with a fresh process for each side. It is an error if an engine
/// cannot be launched or refuses a setting, since the match would not measure what was asked.
pub fn play(
    entrants: ByColour<&Entrant>,
    opening: &Board,
    conditions: &Conditions,
) -> Result<Game> {
    let launch = |colour: Colour| Player::launch(entrants[colour], conditions);
    let mut players = ByColour([launch(Colour::Black)?, launch(Colour::White)?]);
    let opening_stones = opening.moves().len();
    let times = vec![Duration::ZERO; opening_stones];
    let mut game = Game {
        board: opening.clone(),
        times,
        opening_stones,
        outcome: Outcome::Draw,
        forfeit: None,
    };
    if let Err((loser, forfeit)) = game.play_out(&mut players, conditions) {
        (game.outcome, game.forfeit) = (Outcome::Win(!loser), Some(forfeit));
    }
    for player in &players.0 {
        if let Some(refusal) = player.process.refusal() {
            bail!("{} refused a setting: {refusal}", player.entrant.name);
        }
    }
    Ok(game)
}

impl Game {
    fn play_out(
        &mut self,
        players: &mut ByColour<Player>,
        conditions: &Conditions,
    ) -> Result<(), (Colour, Forfeit)> {
        for colour in Colour::BOTH {
            players[colour].prepare(&self.board).map_err(|forfeit| (colour, forfeit))?;
        }
        while !self.board.is_full() && !conditions.is_drawn(&self.board) {
            let mover = self.board.to_move;
            let (cell, time) =
                players[mover].choose(&self.board).map_err(|forfeit| (mover, forfeit))?;
            self.times.push(time);
            if players[mover].process.refusal().is_some() {
                break;
            }
            match Ending::after_playing(&mut self.board, cell) {
                Ending::Five(_) => {
                    self.outcome = Outcome::Win(mover);
                    break;
                }
                Ending::Foul(_) => return Err((mover, Forfeit::Foul)),
                _ => {}
            }
        }
        Ok(())
    }
}

struct Player<'a> {
    entrant: &'a Entrant,
    conditions: &'a Conditions,
    process: Process,
    allowed: Option<Duration>,
    used: Duration,
    last_reply: Option<Instant>,
}

impl<'a> Player<'a> {
    fn launch(entrant: &'a Entrant, conditions: &'a Conditions) -> Result<Self> {
        let keys = entrant.options.iter().map(|(key, _)| key.clone()).collect();
        let process = Process::start(&entrant.command, keys)
            .with_context(|| format!("cannot run {}", entrant.command))?;
        Ok(Self {
            entrant,
            conditions,
            process,
            allowed: conditions.game_time,
            used: Duration::ZERO,
            last_reply: None,
        })
    }

    fn prepare(&mut self, board: &Board) -> Result<(), Forfeit> {
        let (width, height) = (board.size().width(), board.size().height());
        self.process.send(&if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        });
        let reply = self.process.reply(Instant::now() + self.conditions.patience)?;
        if !reply.eq_ignore_ascii_case("OK") {
            return Err(Forfeit::Babble(reply));
        }
        // INFO gets no reply. Waiting for one to ABOUT keeps the work that it causes, such as
        // clearing a large table, off the clock. An engine that does not know ABOUT is let off.
        self.process.send(&format!("{}ABOUT", self.settings(board.rule)));
        match self
            .process
            .reply(Instant::now() + self.conditions.patience.min(Duration::from_secs(3)))
        {
            Ok(_) | Err(Forfeit::Silence) => Ok(()),
            Err(forfeit) => Err(forfeit),
        }
    }

    fn settings(&self, rule: Rule) -> String {
        let conditions = self.conditions;
        let per_move =
            conditions.move_time().or(conditions.game_time).unwrap_or(conditions.patience);
        let mut text = String::new();
        let mut set = |key: &str, value: &dyn std::fmt::Display| {
            writeln!(text, "INFO {key} {value}").unwrap_or_default()
        };
        set("rule", &rule.code());
        set("max_memory", &(u64::from(conditions.memory) << 20));
        set("timeout_match", &conditions.game_time.unwrap_or_default().as_millis());
        set("timeout_turn", &per_move.as_millis());
        set("game_type", &1);
        if !conditions.increment.is_zero() {
            set("time_increment", &conditions.increment.as_millis());
        }
        conditions.nodes.inspect(|nodes| set("max_node", nodes));
        self.entrant.options.iter().for_each(|(key, value)| set(key, value));
        text
    }

    fn choose(&mut self, board: &Board) -> Result<(Cell, Duration), Forfeit> {
        let left = self.allowed.map(|allowed| allowed.saturating_sub(self.used));
        let overdrawn =
            self.allowed.map_or(Duration::ZERO, |allowed| self.used.saturating_sub(allowed));
        let limit = [self.conditions.move_time(), left].into_iter().flatten().min();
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
        self.used += time;
        self.allowed = self.allowed.map(|allowed| allowed + self.conditions.increment);
        self.last_reply = Some(Instant::now());
        Ok((read_move(reply, board)?, time))
    }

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
    let Some((x, y)) = numbers else { return Err(Forfeit::Babble(reply)) };
    board.size().cell(x, y).filter(|&cell| board.is_free(cell)).ok_or(Forfeit::IllegalMove(reply))
}
