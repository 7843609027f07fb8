//! The state of one tab, and the part of it that outlasts a reload.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::coach::{Coach, CoachPlace};
use super::document::Document;
use super::insight::Insight;
use super::line::Line;
use super::notice::Notice;
use super::play::Play;
use super::review::{Reviewing, SavedReview};
use super::study::{SavedStudy, Study};
use super::train::Trainer;
use super::what_if::WhatIf;
use crate::game::{Rule, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Screen {
    #[default]
    Play,
    Analyse,
    Review,
    Train,
    Games,
    Coach,
}

pub struct App {
    pub(super) screen: Screen,
    pub(super) play: Play,
    pub(super) study: Study,
    pub(super) review: Option<Reviewing>,
    pub(super) trainer: Trainer,
    pub(super) coach: Option<Coach>,
    /// While there is one, it is on the board in place of the screen's own position.
    pub(super) what_if: Option<WhatIf>,
    pub(super) insight: Insight,
    /// What the next reply tells the page to show and to store.
    pub(super) notices: Vec<Notice>,
    pub(super) documents: Vec<Document>,
}

#[derive(Deserialize)]
pub struct Session {
    screen: Screen,
    play: Play,
    study: Option<SavedStudy>,
    review: Option<SavedReview>,
    trainer: Trainer,
    coach: Option<CoachPlace>,
    what_if: Option<WhatIf>,
}

impl Default for App {
    fn default() -> Self {
        Self {
            screen: Screen::default(),
            play: Play::default(),
            study: Study::empty(Rule::default(), Size::FIFTEEN),
            review: None,
            trainer: Trainer::default(),
            coach: None,
            what_if: None,
            insight: Insight::default(),
            notices: Vec::new(),
            documents: Vec::new(),
        }
    }
}

impl App {
    /// What [`Self::resume`] needs to bring the tab back as it is.
    pub fn session(&self) -> Value {
        json!({
            "screen": self.screen,
            "play": self.play,
            "study": self.study.save(),
            "review": self.review.as_ref().map(Reviewing::saved),
            "trainer": self.trainer,
            "coach": self.coach.as_ref().map(|coach| &coach.place),
            "what_if": self.what_if,
        })
    }

    /// Takes up a session. `collection` is the stored document that its coach names.
    pub(super) fn resume(session: Session, collection: Option<Document>) -> anyhow::Result<Self> {
        let Session { screen, play, study, review, trainer, coach, what_if } = session;
        play.played().replay()?;
        let mut app = Self { screen, play, trainer, what_if, ..Self::default() };
        match study {
            Some(study) => app.study = Study::restore(study)?,
            None => app.what_if = None,
        }
        app.review = review.map(Reviewing::new).transpose()?;
        if let Some((place, collection)) = coach.zip(collection) {
            let coach = app.coach.insert(Coach::of_document(collection)?);
            coach.choose_player(place.player.clone());
            coach.place = place;
        }
        if app.screen == Screen::Coach && app.coach.is_none() {
            app.screen = Screen::Games;
        }
        Ok(app)
    }

    /// A study that is too large to store after each edit is stored now, if it has been edited.
    pub(super) fn replace_study(&mut self, study: Study) {
        let old = std::mem::replace(&mut self.study, study);
        self.documents.extend(old.has_unstored_edits().then(|| old.document()).flatten());
    }

    /// The line that leads to the position on the board, if the screen has a board.
    pub(super) fn line(&self) -> Option<Line> {
        self.what_if.as_ref().map(WhatIf::line).or_else(|| match self.screen {
            Screen::Play => Some(self.play.line()),
            Screen::Analyse => Some(self.study.variations().line()),
            Screen::Review => self.review.as_ref().map(Reviewing::line),
            Screen::Train => self.trainer.attempt.as_ref().map(|attempt| attempt.line()),
            Screen::Games | Screen::Coach => None,
        })
    }

    /// The line whose best moves are shown, if there is one.
    pub(super) fn analysed_line(&self) -> Option<Line> {
        let is_analysed = match &self.what_if {
            Some(what_if) => !what_if.is_proof(),
            None => self.screen == Screen::Analyse && self.study.brush.is_none(),
        };
        is_analysed.then(|| self.line()).flatten()
    }
}
