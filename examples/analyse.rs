//! Follows a search of the three best moves, and stops it from another thread.

use std::error::Error;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use fivefold::{Engine, Game, Limits, Report, Rule, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::from_moves(Rule::Standard, Size::FIFTEEN, "h8 i9 k7 g10")?;
    let (mut engine, stop) = (Engine::new(), Arc::new(AtomicBool::new(false)));
    engine.set_stop_flag(Arc::clone(&stop));
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(500));
        stop.store(true, Ordering::Relaxed);
    });

    let mut out = io::stdout();
    let show_progress = |report: &Report| {
        writeln!(out, "depth {:>2}: {}", report.depth, report.best().first_move()).ok();
    };
    let report = engine.analyse_with_progress(&game, Limits::default(), 3, show_progress)?;
    for line in &report.lines {
        let moves: Vec<String> = line.moves.iter().map(ToString::to_string).collect();
        writeln!(out, "{:>3.0}%  {}", 100.0 * line.score.win_chance(), moves.join(" "))?;
    }
    Ok(())
}
