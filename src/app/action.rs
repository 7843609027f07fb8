//! Everything that the page can ask of the model, and what each request does.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::coach::CoachAction;
use super::context::Context;
use super::document::Document;
use super::files::Files;
use super::job::{Answer, Job};
use super::line::Turn;
use super::link::Link;
use super::model::{App, Screen, Session};
use super::notice::{Done, Notice};
use super::opening_files::{Download, SavedAs};
use super::played_game::PlayedGame;
use super::review::Reviewing;
use super::study::{Brush, Edit, Study};
use super::train::{Progress, TrainAction};
use super::what_if::WhatIf;
use crate::analysis::level::Strength;
use crate::game::{self, Cell, Colour, Rule, Size};

/// `web/src/model/action.ts` has the same list.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    Show(Screen),
    /// The browser's Back or Forward, which takes nothing along.
    Return(Screen),
    /// A tap on the board.
    Pick(Cell),
    /// Goes to a move of the line that is shown.
    Step(usize),
    Undo,
    Redo,
    SetBoard {
        rule: Rule,
        size: Size,
    },

    NewGame(PlayedGame),
    PlayFromHere,
    /// A choice of the opening rule, or a resignation.
    Act(game::Action),
    Hint,
    Level(Strength),

    /// Takes the screen's game to the analysis board.
    Analyse,
    NewStudy {
        rule: Rule,
        size: Size,
    },
    Edit(Edit),
    /// Switches to another move that the study has after so many turns.
    Branch {
        at: usize,
        turn: Turn,
    },
    MainLine,
    /// Begins to set up a position or changes the brush. `None` ends it.
    SetUp(Option<Brush>),

    Stop,
    Think,
    Solve {
        fours_only: bool,
    },
    /// These four begin a what-if: an engine's line, a proof, a review's better line, and another
    /// move in place of the reviewed one.
    ShowLine(Cell),
    ShowProof,
    ShowBetter,
    TryInstead,
    LeaveWhatIf,
    KeepWhatIf,

    Learn(Colour),
    Train(TrainAction),
    Coach(CoachAction),

    OpenFiles(Files),
    OpenLink(Link),
    OpenDocument(Document),
    Save(SavedAs),
    Resume {
        session: Box<Session>,
        collection: Option<Document>,
    },

    /// A worker's answer, or its answer so far. `job` is the text that the reply gave.
    Answer {
        job: String,
        answer: Answer,
        is_final: bool,
    },
}

#[derive(Serialize)]
pub struct Reply {
    pub view: Value,
    pub jobs: Vec<WantedJob>,
    pub notices: Vec<Notice>,
    /// The documents and the training progress to store.
    pub documents: Vec<Document>,
    pub progress: Vec<Progress>,
    pub download: Option<Download>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WantedJob {
    /// The job as JSON. The page compares jobs by this text, and passes it on unread.
    pub job: String,
    rule: Rule,
    is_worth_keeping: bool,
}

impl App {
    /// Carries out an action. `bytes` are those of the files that it opens.
    pub fn reply_to(&mut self, action: Action, bytes: &[u8], context: &Context) -> Reply {
        let (played, was_game) = (self.play.played().clone(), self.study.is_game());
        let is_own_edit = matches!(action, Action::Pick(_) | Action::Edit(_) | Action::KeepWhatIf);
        let is_loading = matches!(action, Action::OpenDocument(_) | Action::Resume { .. });
        let download = self.apply(action, bytes, context).unwrap_or_else(|refusal| {
            self.notices.push(refusal);
            None
        });
        if is_own_edit && was_game && !self.study.is_game() {
            self.notices.insert(0, Notice::Copied);
        }
        if *self.play.played() != played && !is_loading {
            self.documents.extend(self.play.document());
        }
        self.documents.extend(self.study.take_document());
        self.settle(context);
        let wanted = |job: Job| WantedJob {
            job: serde_json::json!(job).to_string(),
            rule: job.rule(),
            is_worth_keeping: job.is_worth_keeping(),
        };
        Reply {
            view: self.view(context),
            jobs: self.jobs(context).into_iter().map(wanted).collect(),
            notices: std::mem::take(&mut self.notices),
            documents: std::mem::take(&mut self.documents),
            progress: std::mem::take(&mut self.trainer.unstored),
            download,
        }
    }

    /// What follows from any change of the screen or the position.
    fn settle(&mut self, context: &Context) {
        if self.screen == Screen::Train {
            self.trainer.pose(context.now);
        }
        if let Some(line) = self.analysed_line() {
            self.insight.move_to(&line);
        }
    }

    fn apply(&mut self, action: Action, bytes: &[u8], context: &Context) -> Done<Option<Download>> {
        let is_studying = self.screen == Screen::Analyse && self.what_if.is_none();
        let is_moving = is_studying && self.study.brush.is_none();
        match action {
            Action::Show(screen) => self.show(screen)?,
            Action::Return(screen) => self.go_to(screen),
            Action::Pick(cell) => self.pick(cell, context)?,
            Action::Step(at) => self.step(at),
            Action::Undo if self.screen == Screen::Play => self.play.undo(),
            Action::Redo if self.screen == Screen::Play => self.play.redo(),
            Action::Undo if is_studying => self.study.undo(),
            Action::Redo if is_studying => self.study.redo(),
            Action::SetBoard { rule, size } => self.set_board(rule, size)?,

            Action::NewGame(game) => self.new_game(game, context)?,
            Action::PlayFromHere => self.play_from_here(context)?,
            Action::Act(action) if self.screen == Screen::Play => self.play.act(action, context)?,
            Action::Hint => self.play.ask_for_hint(),
            Action::Level(level) if self.screen == Screen::Play => self.play.set_level(level),

            Action::Analyse => self.analyse()?,
            Action::NewStudy { rule, size } => {
                self.replace_study(Study::empty(rule, size));
                self.go_to(Screen::Analyse);
            }
            Action::Edit(edit) if is_studying => self.edit(edit, context)?,
            Action::Branch { at, turn } if is_moving => {
                self.study.cursor().step(at);
                self.study.cursor().follow(&turn);
            }
            Action::MainLine if is_moving => self.study.cursor().leave_variation(),
            Action::SetUp(Some(brush)) if is_studying => self.begin_set_up(brush),
            Action::SetUp(None) => self.study.brush = None,

            Action::Stop => self.analysed_line().into_iter().for_each(|it| self.insight.stop(it)),
            Action::Think => self.insight.go_on(),
            Action::Solve { fours_only } => {
                self.analysed_line().into_iter().for_each(|it| self.insight.solve(it, fours_only));
            }
            Action::ShowLine(cell) => {
                let line = self.analysed_line();
                self.imagine(line.and_then(|it| self.insight.line_of(&it, context.lines, cell)));
            }
            Action::ShowProof => match self.analysed_line() {
                Some(line) => self.imagine(self.insight.proof_of(&line)),
                None => self.imagine_in_review(Reviewing::proof),
            },
            Action::ShowBetter => self.imagine_in_review(Reviewing::better_line),
            Action::TryInstead => self.imagine_in_review(Reviewing::instead),
            Action::LeaveWhatIf => self.what_if = None,
            Action::KeepWhatIf => self.keep_what_if(context)?,

            Action::Learn(colour) => self.learn_from_mistakes(colour),
            Action::Train(action) => self.train(action, context.now),
            Action::Coach(action) => self.ask_coach(action)?,

            Action::OpenFiles(files) => self.open_files(&files, bytes, context)?,
            Action::OpenLink(link) => self.open_link(&link)?,
            Action::OpenDocument(document) => self.open_document(document)?,
            Action::Save(format) => return self.download(format).map(Some),
            Action::Resume { session, collection } => *self = Self::resume(*session, collection)?,
            Action::Answer { job, answer, is_final } => {
                self.take(&job, answer, is_final, context)?
            }

            // These belong to another screen.
            Action::Undo
            | Action::Redo
            | Action::Act(_)
            | Action::Level(_)
            | Action::Edit(_)
            | Action::Branch { .. }
            | Action::MainLine
            | Action::SetUp(_) => {}
        }
        Ok(None)
    }

    fn pick(&mut self, cell: Cell, context: &Context) -> Done {
        match (&mut self.what_if, self.screen, &mut self.review) {
            (Some(what_if), ..) => what_if.pick(cell)?,
            (_, Screen::Play, _) => self.play.act(game::Action::Cell(cell), context)?,
            (_, Screen::Analyse, _) => self.study.pick(cell, context)?,
            (_, Screen::Review, Some(review)) => self.what_if = Some(review.pick(cell)?),
            (_, Screen::Train, _) => self.try_move(cell, context.now)?,
            _ => {}
        }
        Ok(())
    }

    /// Once a card is finished, a tap begins a what-if.
    fn try_move(&mut self, cell: Cell, now: u64) -> Done {
        let Some(attempt) = &self.trainer.attempt else { return Ok(()) };
        if !attempt.is_finished() {
            return self.trainer.with_attempt(now, |attempt| attempt.pick(cell)).unwrap_or(Ok(()));
        }
        self.what_if = Some(match attempt.answer() {
            Some(answer) if answer == cell => attempt.solution(),
            _ => WhatIf::after(attempt.line(), cell)?,
        });
        Ok(())
    }

    fn step(&mut self, at: usize) {
        match (&mut self.what_if, self.screen, &mut self.review) {
            (Some(what_if), ..) => what_if.step(at),
            (_, Screen::Analyse, _) if self.study.brush.is_none() => self.study.cursor().step(at),
            (_, Screen::Review, Some(review)) => review.step(at),
            _ => {}
        }
    }

    fn edit(&mut self, edit: Edit, context: &Context) -> Done {
        let deletes =
            matches!(edit, Edit::Delete) && self.line().is_some_and(|it| !it.turns.is_empty());
        self.study.apply(edit, context)?;
        self.notices.extend(deletes.then_some(Notice::Deleted));
        Ok(())
    }

    /// Shows some moves from the position on the board. With a winner, they begin a proof.
    fn imagine(&mut self, found: Option<(Vec<Cell>, Option<Colour>)>) {
        let Some(((moves, winner), line)) = found.zip(self.line()) else { return };
        self.what_if.get_or_insert(WhatIf::new(line, &[])).continue_with(&moves, winner);
    }

    fn imagine_in_review(&mut self, what_if: fn(&Reviewing) -> Option<WhatIf>) {
        if let Some(review) = self.review.as_mut().filter(|_| self.screen == Screen::Review) {
            review.hold_place();
            self.what_if = what_if(review);
        }
    }

    fn train(&mut self, action: TrainAction, now: u64) {
        let trainer = &mut self.trainer;
        let what_if = match action {
            TrainAction::Progress(stored) => return trainer.load(stored),
            TrainAction::Filter(filter) => {
                trainer.set_filter(filter);
                None
            }
            _ if self.screen != Screen::Train => None,
            TrainAction::Next => {
                trainer.leave_card();
                None
            }
            TrainAction::TryAgain => trainer.with_attempt(now, |it| it.try_again()).and(None),
            TrainAction::Refutation => trainer.attempt.as_ref().and_then(|it| it.refutation()),
            TrainAction::Solution => match &trainer.attempt {
                Some(attempt) if attempt.is_finished() => Some(attempt.solution()),
                _ => trainer.with_attempt(now, |attempt| attempt.give_up()).and(None),
            },
        };
        if self.screen == Screen::Train {
            self.what_if = what_if;
        }
    }

    /// Gives an answer to whoever asked for it. One that is no longer wanted is dropped.
    fn take(&mut self, job: &str, answer: Answer, is_final: bool, context: &Context) -> Done {
        let job = Job::read(job).map_err(anyhow::Error::from)?;
        if !self.jobs(context).contains(&job) {
            return Ok(());
        }
        match (job, answer) {
            (_, Answer::Advice(advice)) => self.play.take(advice)?,
            (_, Answer::Proof(line)) => self.what_if.iter_mut().for_each(|it| it.take(&line)),
            (_, Answer::Try(verdict)) => {
                self.trainer.with_attempt(context.now, |attempt| attempt.take(verdict));
            }
            (Job::Review { sgf, .. }, answer) if self.screen == Screen::Coach => {
                self.coach.iter_mut().for_each(|coach| coach.take(&sgf, &answer));
            }
            (Job::Review { part, .. }, answer) => {
                if let Some(review) = &mut self.review {
                    review.take(&part, answer, context.workers);
                }
            }
            (job, answer) => self.insight.take(job, answer, is_final),
        }
        Ok(())
    }
}
