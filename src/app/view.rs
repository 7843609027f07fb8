//! What the page draws, and the searches that it should run.

use serde_json::{Value, json};

use super::context::Context;
use super::job::Job;
use super::model::{App, Screen};
use super::what_if::WhatIf;

impl App {
    /// The searches that the screen needs, the most urgent first.
    pub(super) fn jobs(&self, context: &Context) -> Vec<Job> {
        let mut jobs: Vec<Job> = self.what_if.iter().filter_map(WhatIf::job).collect();
        jobs.extend(self.analysed_line().and_then(|line| self.insight.job(&line, context.lines)));
        match self.screen {
            Screen::Play => jobs.extend(self.play.job()),
            Screen::Review => jobs.extend(self.review.iter().flat_map(|review| review.jobs())),
            Screen::Train => jobs.extend(self.trainer.attempt.iter().filter_map(|it| it.job())),
            Screen::Coach => jobs.extend(self.coach.iter().flat_map(|it| it.jobs(context.workers))),
            Screen::Analyse | Screen::Games => {}
        }
        jobs
    }

    /// The `View` of `web/src/model/view.ts`. It has only what the screen shows.
    pub(super) fn view(&self, context: &Context) -> Value {
        let position = match self.screen {
            Screen::Play => Some(self.play.position()),
            _ => self.line().map(|line| line.position()),
        };
        let own = match self.screen {
            Screen::Play => self.play.view(),
            Screen::Analyse => self.study.view(),
            Screen::Review => self.review.as_ref().map(|review| review.view()).into(),
            Screen::Train => self.trainer.view(context.now),
            Screen::Coach => self.coach.as_ref().map(|coach| coach.view()).into(),
            Screen::Games => Value::Null,
        };
        let explorer =
            self.coach.as_ref().zip(position.as_ref()).filter(|_| self.screen == Screen::Analyse);
        json!({
            "screen": self.screen,
            "own": own,
            "position": position.as_ref().map(|position| position.view()),
            "whatIf": self.what_if.as_ref().map(WhatIf::view),
            "insight": self.analysed_line().map(|line| self.insight.view(&line, context.lines)),
            "explorer": explorer.map(|(coach, position)| coach.explore(&position.game)),
            "link": self.link(),
            "hasUnstoredEdits": self.study.has_unstored_edits(),
        })
    }
}
