//! A game between a person and the engine, whatever it is shown on.

use std::mem;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

use super::command::{Changes, Command, HELP};
use super::saved;
use super::worker::{Thought, Worker};
use crate::analysis::Quota;
use crate::analysis::duel::Duel;
use crate::analysis::level::Strength;
use crate::cli::review;
use crate::game::{Board, ByColour, Cell, Colour, Ending, NamedOpening, OpeningRule, Rows, Rule};
use crate::record::{Cause, ReadOptions, Record, StatedResult};
use crate::shell::output;
use crate::shell::source::{ENCODING_OPTIONS, Source};
use crate::system;

pub struct Game {
    pub duel: Duel,
    pub level: Strength,
    pub rows: Rows,
    /// For the files that are loaded and do not state their own.
    pub encoding: Option<&'static Encoding>,
    pub hint: Option<Cell>,
    /// The latest news for the player.
    pub message: String,
    /// What only the screen's owner can do.
    pub wish: Option<Wish>,
    /// How things stood before each of the player's actions, and after each that was taken back.
    past: Vec<Duel>,
    undone: Vec<Duel>,
    opening_rule: Option<OpeningRule>,
    /// The player's colour before any swap.
    first_colour: Colour,
    worker: Worker,
    /// About the engine's move, or about a hint if it is the player's turn.
    thought: Option<Thought>,
    /// The one file that saving may overwrite.
    file: Option<PathBuf>,
}

pub enum Wish {
    Quit,
    /// With a page to write.
    Review(Option<PathBuf>),
}

impl Game {
    pub fn new(board: Board, rows: Rows, worker: Worker) -> Self {
        Self {
            duel: Duel::new(board, Colour::Black),
            level: Strength::CASUAL,
            rows,
            encoding: None,
            hint: None,
            message: HELP.into(),
            wish: None,
            past: Vec::new(),
            undone: Vec::new(),
            opening_rule: None,
            first_colour: Colour::Black,
            worker,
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
        let before = self.duel.clone();
        self.message =
            self.carry_out(command).unwrap_or_else(|problem| ENCODING_OPTIONS.explain(&problem));
        if self.duel != before {
            self.resume_thinking();
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    /// Takes the engine's turn or shows its hint, if that is ready within this time.
    pub fn await_engine(&mut self, patience: Duration) -> Result<()> {
        let Some(thought) = &self.thought else { return Ok(()) };
        let Some(advice) = thought.wait(patience)? else { return Ok(()) };
        if self.duel.is_humans_turn() {
            (self.hint, self.thought, self.message) = (advice.cell(), None, advice.hint());
            return Ok(());
        }
        let told = self.duel.act_and_tell(&advice.actions)?;
        self.message = format!("Fivefold {told}.");
        self.resume_thinking();
        Ok(())
    }

    /// Forgets any thought about an earlier position, and starts on the engine's move if it is due.
    pub fn resume_thinking(&mut self) {
        let is_due = !self.duel.is_over() && !self.duel.is_humans_turn();
        self.thought = is_due.then(|| self.worker.think(&self.duel, self.level));
        self.hint = None;
    }

    /// The rule and the board, and the opening once it has a name.
    pub fn setting(&self) -> String {
        let board = &self.duel.board;
        let rule = self.opening_rule.map_or(String::new(), |rule| format!(" ({rule})"));
        let name = NamedOpening::of(board).map_or(String::new(), |opening| format!(", {opening}"));
        format!("{}{rule} on {}{name}", board.rule, board.size())
    }

    /// Prints a review of the game so far. Whatever goes wrong becomes the message.
    pub fn print_review(&mut self, page: Option<&Path>) {
        let duel = &self.duel;
        let mut record = Record::of_game(duel.board.clone(), duel.ending.clone(), self.rows);
        record.players = ByColour(saved::players(duel, self.level).0.map(Some));
        let resignation = |outcome| StatedResult { outcome, cause: Some(Cause::Resignation) };
        record.stated_result = duel.outcome().filter(|_| duel.has_resigned).map(resignation);
        record.preset = duel.preset;
        let quota = Quota { time: Some(review::USUAL_TIME), ..Quota::default() };
        let printed = review::print_table(&mut system::engine(), quota, &record, page);
        self.message = printed.map_or_else(|problem| format!("{problem:#}"), |()| HELP.into());
    }

    fn carry_out(&mut self, command: Command) -> Result<String> {
        match command {
            Command::Act(action) => {
                self.take_turn(|duel| duel.act(action), &format!("You play {action}."))
            }
            Command::MissBoard => bail!("That is off the {} board.", self.duel.board.size()),
            Command::Open(opening) => {
                self.take_turn(|duel| duel.open_with(opening), &format!("You open with {opening}."))
            }
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Hint => {
                self.ensure_players_turn()?;
                self.thought = Some(self.worker.think(&self.duel, Strength::FULL));
                Ok("Looking for a hint.".into())
            }
            Command::Resign => {
                ensure!(!self.duel.is_over(), "The game is over already.");
                self.go_on_to(Duel { has_resigned: true, ..self.duel.clone() });
                Ok("You resign. Type review to see where the game turned, or new.".into())
            }
            Command::Review(page) => Ok(self.wish_for(Wish::Review(page))),
            Command::Save(path) => self.save(path),
            Command::Load(path) => {
                let options = ReadOptions {
                    likely_rule: Some(self.duel.board.rule),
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
            Command::Quit => Ok(self.wish_for(Wish::Quit)),
        }
    }

    fn wish_for(&mut self, wish: Wish) -> String {
        self.wish = Some(wish);
        String::new()
    }

    fn ensure_players_turn(&self) -> Result<()> {
        ensure!(!self.duel.is_over(), "The game is over: type review, new, undo, save or quit.");
        ensure!(self.duel.is_humans_turn(), "It is Fivefold's turn.");
        Ok(())
    }

    fn take_turn(
        &mut self,
        act: impl FnOnce(&mut Duel) -> Result<()>,
        news: &str,
    ) -> Result<String> {
        self.ensure_players_turn()?;
        let mut next = self.duel.clone();
        act(&mut next)?;
        self.go_on_to(next);
        Ok(news.into())
    }

    fn go_on_to(&mut self, next: Duel) {
        self.past.push(mem::replace(&mut self.duel, next));
        self.undone.clear();
    }

    /// Goes back to before the player's latest action.
    fn undo(&mut self) -> Result<String> {
        let earlier = self.past.pop().context("You have no move to take back.")?;
        let first_lifted = self.duel.board.moves().get(earlier.board.moves().len()).copied();
        self.undone.push(mem::replace(&mut self.duel, earlier));
        Ok(first_lifted.map_or("Took that back.".into(), |cell| format!("Took back {cell}.")))
    }

    fn redo(&mut self) -> Result<String> {
        let later = self.undone.pop().context("There is nothing to redo.")?;
        let first_put = later.board.moves().get(self.duel.board.moves().len()).copied();
        self.past.push(mem::replace(&mut self.duel, later));
        Ok(first_put.map_or("Did that again.".into(), |cell| format!("Played {cell} again.")))
    }

    pub fn restart(&mut self, changes: Changes) -> Result<String> {
        let old = &self.duel.board;
        let opening_rule = changes.opening_rule.unwrap_or(self.opening_rule);
        let is_renju =
            changes.opening.is_some() || opening_rule.is_some_and(OpeningRule::is_for_renju);
        let implied = is_renju.then_some(Rule::Renju);
        let empty = Board::new(
            changes.size.unwrap_or(old.size()),
            changes.rule.or(implied).unwrap_or(old.rule),
        );
        let colour = changes.colour.unwrap_or(self.first_colour);
        let mut duel = Duel::begin(empty, colour, opening_rule)?;
        changes.opening.map_or(Ok(()), |opening| duel.open_with(opening))?;
        self.begin(duel, opening_rule);
        Ok(format!("A new game of {}. You are {colour}.", self.setting()))
    }

    fn begin(&mut self, duel: Duel, opening_rule: Option<OpeningRule>) {
        (self.first_colour, self.opening_rule, self.file) = (duel.human, opening_rule, None);
        (self.duel, self.past, self.undone) = (duel, Vec::new(), Vec::new());
    }

    fn save(&mut self, wanted: Option<PathBuf>) -> Result<String> {
        let path = wanted.or(self.file.clone()).unwrap_or_else(saved::unused_name);
        let is_free = self.file.as_ref() == Some(&path) || output::is_unused(&path);
        ensure!(is_free, "{} already exists: choose another name.", path.display());
        saved::save(&path, &self.duel, self.level, self.rows)?;
        let message =
            format!("Saved as {0}. To go on later: fivefold play --resume {0}", path.display());
        self.file = Some(path);
        Ok(message)
    }

    /// Gives the reader's notes. Unless a colour is given, the player has the same as before, or
    /// else the one to move.
    pub fn load(
        &mut self,
        source: &Source,
        options: ReadOptions,
        colour: Option<Colour>,
    ) -> Result<Vec<String>> {
        let record = source.read(options)?;
        ensure!(
            record.board.is_in_turn_order(),
            "the record has a pass, and nobody may pass in this game"
        );
        let (engine, board, notes) = (saved::engine_in(&record), &record.board, record.notes());
        let human = colour.or(engine.map(|(colour, _)| !colour)).unwrap_or(board.to_move);
        self.begin(Duel::new(Board::new(board.size(), board.rule), human), None);
        self.duel.preset = record.preset;
        for (index, &cell) in board.moves().iter().enumerate() {
            let is_own_move = index >= record.preset && self.duel.is_humans_turn();
            self.past.extend(is_own_move.then(|| self.duel.clone()));
            self.duel.ending = Ending::after_stone(&mut self.duel.board, cell, record.preset);
        }
        self.level = engine.map_or(self.level, |(_, level)| level);
        // A record from elsewhere has names and times that saving over it would lose.
        if let (Source::File(path), Some(_), []) = (source, engine, &notes[..]) {
            self.file = Some(path.to_path_buf());
        }
        Ok(notes)
    }
}
