//! Carries out a player's commands and the engine's turns, for both the full-screen and the plain
//! interface.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs::Encoding;

use super::command::{Changes, Command, HELP};
use super::worker::{Thought, Worker};
use super::{saved, words};
use crate::analysis::Limits;
use crate::analysis::human_game::{HumanGame, Refusal, Stage, Turn};
use crate::analysis::level::Strength;
use crate::api::Engine;
use crate::cli::review;
use crate::game::{Action, Cell, Colour, Game, NamedOpening, OpeningRule, Rows, Rule, Size};
use crate::record::ReadOptions;
use crate::shell::output;
use crate::shell::source::{ENCODING_OPTIONS, Source};

/// A game against the engine, with its settings and any search that is running.
pub struct Controller {
    game: HumanGame,
    pub level: Strength,
    pub rows: Rows,
    /// The text encoding for loaded files that do not state their own.
    encoding: Option<&'static Encoding>,
    pub hint: Option<Cell>,
    /// The latest message for the player.
    pub message: String,
    /// A pending quit or review, handled by the UI loop.
    pub pending: Option<Pending>,
    worker: Worker,
    /// The search for the engine's move, or for a hint if it is the player's turn.
    thought: Option<Thought>,
    /// The file that this game was saved to or loaded from. `save` overwrites no other file.
    file: Option<PathBuf>,
}

/// A command that only the UI loop can carry out, because it has to leave the game's screen.
pub enum Pending {
    Quit,
    /// A review, with the path of the HTML page to write, if any.
    Review(Option<PathBuf>),
}

impl Controller {
    pub fn new(options: ReadOptions, worker: Worker) -> Self {
        Self {
            game: HumanGame::from_position(
                Game::new(Rule::default(), Size::FIFTEEN),
                Colour::Black,
            ),
            level: Strength::CASUAL,
            rows: options.rows.unwrap_or_default(),
            encoding: options.encoding,
            hint: None,
            message: HELP.into(),
            pending: None,
            worker,
            thought: None,
            file: None,
        }
    }

    pub fn stage(&self) -> &Stage {
        self.game.stage()
    }

    /// The position on the board.
    pub fn position(&self) -> &Game {
        &self.stage().game
    }

    /// Carries out a typed command. Any error is shown to the player as the message.
    pub fn obey_text(&mut self, text: &str) {
        match text.parse() {
            Ok(command) => self.obey(command),
            Err(problem) => self.message = format!("{problem:#}"),
        }
    }

    pub fn obey(&mut self, command: Command) {
        let before = self.stage().clone();
        self.message = self.carry_out(command).unwrap_or_else(|it| ENCODING_OPTIONS.explain(&it));
        if *self.stage() != before {
            self.resume_thinking();
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    /// Waits up to `patience` for the running search. If the search finishes, plays the engine's
    /// turn or shows the hint.
    pub fn await_engine(&mut self, patience: Duration) -> Result<()> {
        let Some(thought) = &self.thought else { return Ok(()) };
        let Some(advice) = thought.wait(patience)? else { return Ok(()) };
        if self.stage().is_humans_turn() {
            (self.hint, self.thought, self.message) = (advice.cell(), None, words::hint(&advice));
            return Ok(());
        }
        self.game.take_turn(advice.actions)?;
        self.message = words::news(self.stage());
        self.resume_thinking();
        Ok(())
    }

    /// Stops any search of an earlier position, and starts a new one if it is the engine's turn.
    pub fn resume_thinking(&mut self) {
        let is_due = !self.stage().is_over() && !self.stage().is_humans_turn();
        self.thought = is_due.then(|| self.worker.think(self.stage(), self.level));
        self.hint = None;
    }

    /// Describes the rule, the board size and, once it has a name, the opening.
    pub fn setting(&self) -> String {
        let board = &self.position().board;
        let rule = self.game.opening_rule().map_or(String::new(), |rule| format!(" ({rule})"));
        let name = NamedOpening::of(board).map_or(String::new(), |opening| format!(", {opening}"));
        format!("{}{rule} on {}{name}", board.rule, board.size())
    }

    /// Prints a review of the game so far. Any error is shown to the player as the message.
    pub fn print_review(&mut self, page: Option<&Path>) {
        let record = saved::record_of(&self.game, self.level, self.rows);
        let printed = review::print_table(
            &mut Engine::new(),
            Limits::time(review::USUAL_TIME),
            &record,
            page,
        );
        self.message = printed.map_or_else(|problem| format!("{problem:#}"), |()| HELP.into());
    }

    fn carry_out(&mut self, command: Command) -> Result<String> {
        match command {
            Command::Act(Action::Resign) => {
                self.take_turn(Ok(vec![Action::Resign]))?;
                Ok("You resign. Type review to see where the game turned, or new.".into())
            }
            Command::Act(action) => {
                self.ensure_players_turn()?;
                self.take_turn(Ok(vec![action])).map(|()| format!("You play {action}."))
            }
            Command::MissBoard => bail!("That is off the {} board.", self.position().size()),
            Command::Open(opening) => {
                self.ensure_players_turn()?;
                self.take_turn(self.stage().turn_for(opening))?;
                Ok(format!("You open with {opening}."))
            }
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Hint => {
                self.ensure_players_turn()?;
                self.thought = Some(self.worker.think(self.stage(), Strength::FULL));
                Ok("Looking for a hint.".into())
            }
            Command::Review(page) => Ok(self.postpone(Pending::Review(page))),
            Command::Save(path) => self.save(path),
            Command::Load(path) => {
                let options = ReadOptions {
                    likely_rule: Some(self.position().rule()),
                    rows: Some(self.rows),
                    encoding: self.encoding,
                    ..ReadOptions::default()
                };
                let notes = self.load(&Source::File(&path), options, None)?;
                Ok([vec![format!("Loaded {}.", path.display())], notes].concat().join(" "))
            }
            Command::Level(level) => {
                self.level = level;
                Ok(format!("The level is now {level}."))
            }
            Command::New(changes) => self.restart(changes),
            Command::Help => Ok(HELP.into()),
            Command::Quit => Ok(self.postpone(Pending::Quit)),
        }
    }

    fn postpone(&mut self, pending: Pending) -> String {
        self.pending = Some(pending);
        String::new()
    }

    fn ensure_players_turn(&self) -> Result<()> {
        ensure!(!self.stage().is_over(), "The game is over: type review, new, undo, save or quit.");
        ensure!(self.stage().is_humans_turn(), "It is Fivefold's turn.");
        Ok(())
    }

    fn take_turn(&mut self, turn: Result<Turn, Refusal>) -> Result<()> {
        let taken = turn.and_then(|turn| self.game.take_turn(turn));
        taken.map_err(|refusal| anyhow!(words::refusal(&refusal, self.stage())))
    }

    fn undo(&mut self) -> Result<String> {
        let before = self.position().clone();
        ensure!(self.game.undo(), "You have no move to take back.");
        let first_lifted = before.moves().get(self.position().moves().len());
        Ok(first_lifted.map_or("Took that back.".into(), |cell| format!("Took back {cell}.")))
    }

    fn redo(&mut self) -> Result<String> {
        let stones = self.position().moves().len();
        ensure!(self.game.redo(), "There is nothing to redo.");
        let first_put = self.position().moves().get(stones);
        Ok(first_put.map_or("Did that again.".into(), |cell| format!("Played {cell} again.")))
    }

    pub fn restart(&mut self, changes: Changes) -> Result<String> {
        let opening_rule = changes.opening_rule.unwrap_or(self.game.opening_rule());
        let is_renju =
            changes.opening.is_some() || opening_rule.is_some_and(OpeningRule::is_for_renju);
        let rule =
            changes.rule.or(is_renju.then_some(Rule::Renju)).unwrap_or(self.position().rule());
        let colour = changes.colour.unwrap_or(self.game.first_colour());
        let mut game = HumanGame::new(
            rule,
            changes.size.unwrap_or(self.position().size()),
            colour,
            opening_rule,
        )?;
        if let Some(opening) = changes.opening {
            game = game.begin_with(opening)?;
        }
        (self.game, self.file) = (game, None);
        Ok(format!("A new game of {}. You are {colour}.", self.setting()))
    }

    fn save(&mut self, wanted: Option<PathBuf>) -> Result<String> {
        let path = wanted.or(self.file.clone()).unwrap_or_else(saved::unused_name);
        let is_free = self.file.as_ref() == Some(&path) || output::is_unused(&path);
        ensure!(is_free, "{} already exists: choose another name.", path.display());
        saved::save(&path, &self.game, self.level, self.rows)?;
        let message =
            format!("Saved as {0}. To go on later: fivefold play --resume {0}", path.display());
        self.file = Some(path);
        Ok(message)
    }

    /// Resumes a recorded game, and returns the notes made while reading the record. Unless
    /// `colour` is given, the player has the same colour as when the game was saved, or else the
    /// side to move.
    pub fn load(
        &mut self,
        source: &Source,
        options: ReadOptions,
        colour: Option<Colour>,
    ) -> Result<Vec<String>> {
        let record = source.read(options)?;
        let (engine, notes) = (saved::engine_in(&record), record.notes());
        let human = colour.or(engine.map(|(colour, _)| !colour)).unwrap_or(record.board.to_move);
        self.game = saved::resume(&record, human)?;
        self.level = engine.map_or(self.level, |(_, level)| level);
        // Only a game that Fivefold saved may be overwritten later. Any other record may hold names
        // and times that saving would lose.
        self.file = match (source, engine, &notes[..]) {
            (Source::File(path), Some(_), []) => Some(path.to_path_buf()),
            _ => None,
        };
        Ok(notes)
    }
}
