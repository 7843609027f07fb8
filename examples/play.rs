//! The engine plays a game of renju against itself.

use std::error::Error;
use std::io::{self, Write};

use fivefold::{Engine, Game, Limits, Outcome, Rule, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let mut engine = Engine::new();
    let mut game = Game::from_moves(Rule::Renju, Size::FIFTEEN, "kagetsu")?;
    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let best = engine.best_move(&game, Limits::nodes(20_000))?;
        writeln!(
            out,
            "{} plays {}, with a score of {}",
            game.to_move(),
            best.first_move(),
            best.score
        )?;
        game.play(best.first_move())?;
    };
    writeln!(out, "\n{game}")?;
    match outcome {
        Outcome::Win(colour) => writeln!(out, "{colour} wins.")?,
        Outcome::Draw => writeln!(out, "The game is drawn.")?,
    }
    Ok(())
}
