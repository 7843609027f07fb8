//! A game between a person and the engine, whatever it is shown on.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::command::{Changes, Command, HELP};
use super::worker::{Thought, Worker};
use crate::analysis::level::Strength;
use crate::cli::output;
use crate::cli::source::Source;
use crate::game::notation::Point;
use crate::game::{Board, ByColour, Cell, Colour, Ending, referee};
use crate::record::{PsqFile, ReadOptions};

/// Followed by the level in saved games, from which a resumed game takes its sides and level.
const ENGINE_NAME: &str = "Fivefold level ";

pub struct Game {
    pub board: Board,
    pub ending: Ending,
    pub human: Colour,
    pub level: Strength,
    pub hint: Option<Cell>,
    /// The latest news for the player.
    pub message: String,
    pub has_quit: bool,
    thinking_time: Duration,
    worker: Worker,
    /// About the engine's move, or about a hint if it is the player's turn.
    thought: Option<Thought>,
    /// The one file that saving may overwrite.
    file: Option<PathBuf>,
}

impl Game {
    pub fn new(board: Board, thinking_time: Duration) -> Self {
        Self {
            board,
            ending: Ending::Open,
            human: Colour::Black,
            level: Strength::CASUAL,
            hint: None,
            message: HELP.into(),
            has_quit: false,
            thinking_time,
            worker: Worker::start(),
            thought: None,
            file: None,
        }
    }

    /// Carries out a typed line. Whatever is wrong with it becomes the message.
    pub fn obey_text(&mut self, text: &str) {
        match text.parse() {
            Ok(command) => self.obey(command),
            Err(problem) => self.message = format!("{problem:#}"),
        }
    }

    pub fn obey(&mut self, command: Command) {
        self.message = self.carry_out(command).unwrap_or_else(|problem| format!("{problem:#}"));
    }

    pub fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    /// Plays the engine's move or shows its hint, if that is ready within this time.
    pub fn await_engine(&mut self, patience: Duration) -> Result<()> {
        let Some(thought) = &self.thought else { return Ok(()) };
        let Some(line) = thought.wait(patience)? else { return Ok(()) };
        let cell = line.first_move();
        if self.board.to_move == self.human {
            let outlook = match line.score.plies_to_end() {
                Some(_) if line.score.is_win() => " It wins by force.",
                Some(_) => " Best play would beat it, but it holds out longest.",
                None => "",
            };
            (self.hint, self.thought, self.message) =
                (Some(cell), None, format!("Hint: {cell}.{outlook}"));
        } else {
            self.place(cell);
            self.message = format!("Fivefold plays {cell}.");
        }
        Ok(())
    }

    /// Forgets any thought about an earlier position, and starts on the engine's move if it is due.
    pub fn resume_thinking(&mut self) {
        let is_due = self.ending == Ending::Open && self.board.to_move != self.human;
        self.thought =
            is_due.then(|| self.worker.think(&self.board, self.level, self.thinking_time));
        self.hint = None;
    }

    pub fn status(&self) -> String {
        let human_moved_last = self.board.to_move != self.human;
        match self.ending {
            Ending::Five(_) if human_moved_last => "You win!".into(),
            Ending::Five(_) => "Fivefold wins.".into(),
            Ending::FullBoard => "Draw: the board is full.".into(),
            Ending::Foul(ban) => format!("Foul: {ban}."),
            _ if self.is_thinking() => "Thinking...".into(),
            _ => "Your move.".into(),
        }
    }

    /// The cells that Black may not play, while it is Black's turn.
    pub fn bans(&self) -> Vec<Cell> {
        referee::banned_cells(&self.board).filter(|_| self.ending == Ending::Open).collect()
    }

    pub fn winning_line(&self) -> &[Cell] {
        if let Ending::Five(line) = &self.ending { line } else { &[] }
    }

    fn carry_out(&mut self, command: Command) -> Result<String> {
        match command {
            Command::Move(point) => self.play(point),
            Command::Undo => self.undo(),
            Command::Hint => {
                self.ensure_players_turn()?;
                self.thought =
                    Some(self.worker.think(&self.board, Strength::FULL, self.thinking_time));
                Ok("Looking for a hint.".into())
            }
            Command::Save(path) => self.save(path),
            Command::Load(path) => {
                let options = ReadOptions { rule: Some(self.board.rule), ..ReadOptions::default() };
                let notes = self.load(&Source::File(&path), options)?;
                self.resume_thinking();
                Ok([vec![format!("Loaded {}.", path.display())], notes].concat().join(" "))
            }
            Command::Level(level) => {
                self.level = level;
                Ok(format!("The level is now {level}."))
            }
            Command::New(changes) => Ok(self.restart(changes)),
            Command::Help => Ok(HELP.into()),
            Command::Quit => {
                self.has_quit = true;
                Ok(String::new())
            }
        }
    }

    fn ensure_players_turn(&self) -> Result<()> {
        ensure!(self.ending == Ending::Open, "The game is over: type new, undo, save or quit.");
        ensure!(self.board.to_move == self.human, "It is Fivefold's turn.");
        Ok(())
    }

    fn play(&mut self, point: Point) -> Result<String> {
        self.ensure_players_turn()?;
        let size = self.board.size();
        let cell = point.on(size).with_context(|| format!("That is off the {size} board."))?;
        ensure!(self.board.is_free(cell), "{cell} is taken.");
        // With nothing but banned cells left, Black has to play one and lose.
        if let (Some(ban), Some(_)) =
            (referee::ban(&self.board, cell), referee::legal_moves(&self.board).next())
        {
            bail!("{cell} is banned for Black: {ban}.");
        }
        self.place(cell);
        Ok(format!("You play {cell}."))
    }

    fn place(&mut self, cell: Cell) {
        self.ending = Ending::after_playing(&mut self.board, cell);
        self.resume_thinking();
    }

    /// Goes back to before the player's latest move.
    fn undo(&mut self) -> Result<String> {
        let moves = self.board.moves();
        let index = moves
            .iter()
            .rposition(|&cell| self.board.holds(cell, self.human))
            .context("You have no move to take back.")?;
        let cell = moves[index];
        (index..moves.len()).for_each(|_| self.board.undo());
        self.ending = Ending::Open;
        self.resume_thinking();
        Ok(format!("Took back {cell}."))
    }

    fn restart(&mut self, changes: Changes) -> String {
        self.board = Board::new(
            changes.size.unwrap_or(self.board.size()),
            changes.rule.unwrap_or(self.board.rule),
        );
        (self.human, self.ending, self.file) =
            (changes.colour.unwrap_or(self.human), Ending::Open, None);
        self.resume_thinking();
        format!(
            "A new game of {} on {}. You are {}.",
            self.board.rule,
            self.board.size(),
            self.human
        )
    }

    fn save(&mut self, wanted: Option<PathBuf>) -> Result<String> {
        let unused = (1..)
            .map(|number| PathBuf::from(format!("fivefold-{number}.psq")))
            .find(|path| !path.exists());
        let path = wanted.or(self.file.clone()).or(unused).expect("some name is unused");
        let holds_something_else =
            self.file.as_ref() != Some(&path) && path.metadata().is_ok_and(|file| file.len() > 0);
        ensure!(!holds_something_else, "{} already exists: choose another name.", path.display());

        let engine = format!("{ENGINE_NAME}{}", self.level);
        let players =
            ByColour::from_fn(
                |colour| if colour == self.human { "Player" } else { engine.as_str() },
            );
        let file = PsqFile {
            board: &self.board,
            times: &[],
            players,
            between_engines: false,
            outcome: self.ending.outcome(&self.board),
        };
        output::write_whole(&path, file.to_string().as_bytes())?;
        let message =
            format!("Saved as {0}. To go on later: fivefold play --resume {0}", path.display());
        self.file = Some(path);
        Ok(message)
    }

    /// Gives the reader's notes.
    pub fn load(&mut self, source: &Source, options: ReadOptions) -> Result<Vec<String>> {
        let record = source.read(options)?;
        ensure!(!record.has_passes(), "the record has a pass, and nobody may pass in this game");
        let notes = record.notes();
        let level_of = |colour: Colour| {
            record.players[colour].as_ref()?.strip_prefix(ENGINE_NAME)?.parse().ok()
        };
        let engine = Colour::BOTH.into_iter().find_map(|colour| Some((colour, level_of(colour)?)));
        (self.human, self.level) =
            engine.map_or((record.board.to_move, self.level), |(colour, level)| (!colour, level));
        // A record from elsewhere has names and times that saving over it would lose.
        self.file = match source {
            Source::File(path) if engine.is_some() && notes.is_empty() => Some(path.to_path_buf()),
            _ => None,
        };
        self.ending =
            if let Ending::Illegal { .. } = record.ending { Ending::Open } else { record.ending };
        self.board = record.board;
        Ok(notes)
    }
}
