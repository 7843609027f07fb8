//! Sets up a puzzle, proves the win, and plays it out.

use std::error::Error;
use std::io::{self, Write};

use fivefold::{Cell, Colour, Engine, Game, Limits, ParseError, Rule, Size, SolveOptions};

fn cells(names: &str) -> Result<Vec<Cell>, ParseError> {
    names.split(' ').map(str::parse).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let (black, white) = (cells("g8 h8 i9 i10")?, cells("a1 f6 k12")?);
    let mut game = Game::set_up(Rule::Freestyle, Size::FIFTEEN, &black, &white, Colour::Black)?;
    let solution = Engine::new().solve(&game, Limits::nodes(100_000), SolveOptions::default())?;

    let mut out = io::stdout();
    writeln!(out, "{game}\nThe result for Black: {:?}", solution.result())?;
    for cell in solution.line.ok_or("there is no line")?.moves {
        writeln!(out, "{} plays {cell}", game.to_move())?;
        game.play(cell)?;
    }
    Ok(writeln!(out, "\n{game}")?)
}
