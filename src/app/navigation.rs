//! Going from one screen to another, and what is taken along.

use super::coach::CoachAction;
use super::context::Context;
use super::document::tree_in;
use super::model::{App, Screen};
use super::notice::{Done, Notice};
use super::play::Play;
use super::played_game::PlayedGame;
use super::review::{Reviewing, SavedReview};
use super::study::{Brush, Study, Variations};
use super::train::Card;
use crate::game::{Colour, Rule, Size};
use crate::record::Tree;

impl App {
    /// Without any games, the coach's place is taken by Games.
    pub(super) fn go_to(&mut self, screen: Screen) {
        let lacks_games = screen == Screen::Coach && self.coach.is_none();
        (self.screen, self.what_if) = (if lacks_games { Screen::Games } else { screen }, None);
    }

    /// A tap on a tab. Review takes the game that was on the board. Analyse does so only if it holds
    /// none of the player's work.
    pub(super) fn show(&mut self, screen: Screen) -> Done {
        let is_empty = self.study.variations().nodes() == 1;
        let has_game = matches!(self.screen, Screen::Play | Screen::Review)
            && self.line().is_some_and(|line| is_empty || !line.turns.is_empty());
        match screen {
            Screen::Analyse if has_game && self.study.is_scratch() => self.analyse()?,
            Screen::Review => self.review_the_board()?,
            _ => self.go_to(screen),
        }
        Ok(())
    }

    /// The screen's game or study, without any what-if.
    pub(super) fn tree_on_screen(&self) -> Done<Tree> {
        Ok(match (self.screen, &self.review, &self.trainer.attempt) {
            (Screen::Play, ..) => self.play.to_tree(),
            (Screen::Review, Some(review), _) => tree_in(&review.saved().sgf)?,
            (Screen::Train, _, Some(attempt)) => attempt.line().to_tree(Vec::new()),
            _ => self.study.variations().tree.clone(),
        })
    }

    /// Puts a copy of the screen's game on the analysis board, at the same move.
    pub(super) fn analyse(&mut self) -> Done {
        self.what_if = None;
        if let Some(line) = self.line().filter(|_| self.screen != Screen::Analyse) {
            self.replace_study(Study::scratch(self.tree_on_screen()?));
            self.study.cursor().show(&line.turns, line.turns.len());
        }
        self.go_to(Screen::Analyse);
        Ok(())
    }

    fn review_the_board(&mut self) -> Done {
        let game = match self.screen {
            Screen::Analyse => Some(self.study.variations().to_game()),
            Screen::Play => Some(self.play.to_tree()),
            _ => self.review.is_none().then(|| self.play.to_tree()),
        };
        if let Some(game) = game.filter(|game| game.count_moves() > 0) {
            self.review(game.to_sgf(), false)?;
        }
        self.go_to(Screen::Review);
        Ok(())
    }

    /// Begins a review, unless it is the one that is there already.
    pub(super) fn review(&mut self, sgf: String, is_coached: bool) -> Done<&mut Reviewing> {
        let is_same =
            |it: &Reviewing| it.saved().sgf == sgf && (it.saved().is_coached || !is_coached);
        if !self.review.as_ref().is_some_and(is_same) {
            self.review = Some(Reviewing::new(SavedReview { sgf, is_coached, at: None })?);
        }
        self.go_to(Screen::Review);
        Ok(self.review.as_mut().expect("it has just been put there"))
    }

    pub(super) fn new_game(&mut self, game: PlayedGame, context: &Context) -> Done {
        self.play = Play::new(None, PlayedGame { date: Some(context.today.clone()), ..game })?;
        self.go_to(Screen::Play);
        Ok(())
    }

    /// Begins a game from the position on the board, with the player to move.
    pub(super) fn play_from_here(&mut self, context: &Context) -> Done {
        let Some(line) = self.line() else { return Ok(()) };
        let position = line.position();
        if position.is_over() {
            return Err(Notice::GameOver);
        }
        let colour = position.board().to_move;
        self.new_game(PlayedGame::from_line(line, colour, context.level, None), context)
    }

    pub(super) fn begin_set_up(&mut self, brush: Brush) {
        if let Some(study) = self.study.for_setting_up() {
            self.replace_study(study);
        }
        self.study.brush = Some(brush);
        self.go_to(Screen::Analyse);
    }

    /// Makes the what-if a variation. Unless it was tried on the analysis board, it goes into a new
    /// study.
    pub(super) fn keep_what_if(&mut self, context: &Context) -> Done {
        let Some(what_if) = self.what_if.take() else { return Ok(()) };
        let (start, imagined) = what_if.parts();
        self.analyse()?;
        self.study.cursor().show(&start.turns, start.turns.len());
        self.study.add(imagined, context)?;
        self.study.cursor().step(what_if.line().turns.len());
        Ok(())
    }

    pub(super) fn learn_from_mistakes(&mut self, colour: Colour) {
        let mistakes = self.review.iter().flat_map(|review| review.mistakes(colour));
        let cards: Vec<Card> = mistakes.map(|(it, line)| Card::of_mistake(it, line)).collect();
        if !cards.is_empty() {
            self.trainer.begin_lesson(cards);
            self.go_to(Screen::Train);
        }
    }

    /// Changes the rule or the size of what is on the screen, and keeps its stones.
    pub(super) fn set_board(&mut self, rule: Rule, size: Size) -> Done {
        if self.line().is_none_or(|line| (line.rule, line.size) == (rule, size)) {
            return Ok(());
        }
        match self.screen {
            Screen::Play => self.play.set_board(rule, size)?,
            Screen::Analyse => self.study.set_board(rule, size)?,
            Screen::Review => self.set_reviewed_board(rule, size)?,
            Screen::Train | Screen::Games | Screen::Coach => {}
        }
        self.what_if = None;
        Ok(())
    }

    /// If the game came from the analysis board, it changes there too.
    fn set_reviewed_board(&mut self, rule: Rule, size: Size) -> Done {
        let tree = self.tree_on_screen()?;
        let game = if self.study.variations().to_game().to_sgf() == tree.to_sgf() {
            self.study.set_board(rule, size)?;
            self.study.variations().to_game()
        } else {
            Variations::new(None, tree).on_board(rule, size)?.to_game()
        };
        self.review(game.to_sgf(), false).map(drop)
    }

    pub(super) fn ask_coach(&mut self, action: CoachAction) -> Done {
        let Some(coach) = &mut self.coach else { return Ok(()) };
        match action {
            CoachAction::Player(name) => coach.choose_player(name),
            CoachAction::Page(page) => coach.place.page = page,
            CoachAction::ExploredColour(colour) => coach.place.explored_colour = colour,
            CoachAction::Review { game, at } => {
                let Some(sgf) = coach.sgf_of(game).map(String::from) else { return Ok(()) };
                let review = self.review(sgf, true)?;
                at.into_iter().for_each(|at| review.step(at));
            }
            CoachAction::Analyse(game) => {
                let Some(sgf) = coach.sgf_of(game) else { return Ok(()) };
                let tree = tree_in(sgf)?;
                self.replace_study(Study::scratch(tree));
                self.go_to(Screen::Analyse);
            }
            CoachAction::Explore => {
                let (rule, size) = coach.usual_board();
                self.replace_study(Study::empty(rule, size));
                self.go_to(Screen::Analyse);
            }
        }
        Ok(())
    }
}
