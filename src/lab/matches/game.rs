//! One refereed game between two engine processes.

use std::time::Duration;

use anyhow::{Result, bail};

use super::conditions::Conditions;
use super::entrant::Entrant;
use super::player::{Answer, Player};
use super::process::Forfeit;
use crate::game::{Board, ByColour, Colour, Ending, Outcome};

pub struct Game {
    pub board: Board,
    /// Each move's thinking time: zero for the opening.
    pub times: Vec<Duration>,
    pub opening_stones: usize,
    pub outcome: Outcome,
    /// Why the loser forfeited, if it did.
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
    for colour in Colour::BOTH {
        if let Some(refusal) = players[colour].refusal() {
            bail!("{} refused a setting: {refusal}", entrants[colour].name);
        }
    }
    Ok(game)
}

impl Game {
    /// Plays until the game ends. The error names the colour that forfeited, and why.
    fn play_out(
        &mut self,
        players: &mut ByColour<Player>,
        conditions: &Conditions,
    ) -> Result<(), (Colour, Forfeit)> {
        for colour in Colour::BOTH {
            players[colour].prepare(&self.board).map_err(|forfeit| (colour, forfeit))?;
        }
        let mut scores = vec![None; self.opening_stones];
        while !self.board.is_full() && !conditions.is_drawn(&self.board) {
            let mover = self.board.to_move;
            let Answer { cell, time, score } =
                players[mover].choose(&self.board).map_err(|forfeit| (mover, forfeit))?;
            self.times.push(time);
            if players[mover].refusal().is_some() {
                break;
            }
            match Ending::after_playing(&mut self.board, cell) {
                Ending::Five(_) => {
                    self.outcome = Outcome::Win(mover);
                    break;
                }
                Ending::Foul(_) => return Err((mover, Forfeit::Foul)),
                _ => scores.push(score),
            }
            if let Some(outcome) = conditions.adjudication.verdict(&scores) {
                self.outcome = outcome;
                break;
            }
        }
        Ok(())
    }
}
