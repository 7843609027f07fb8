//! Chooses the next card, and keeps track of those that have been tried.

use std::collections::VecDeque;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::attempt::Attempt;
use super::card::{Card, built_in};
use super::schedule::Progress;
use crate::game::Rule;

const DIFFICULTIES: u8 = 5;
/// The difficulty rises by one after so many more clean solutions than failures.
const SOLUTIONS_FOR_A_STEP: usize = 4;

/// Which new puzzles to pose. Cards that come back are not filtered.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub rule: Rule,
    /// With `None`, the difficulty follows the player's results.
    pub difficulty: Option<u8>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TrainAction {
    Next,
    TryAgain,
    Refutation,
    Solution,
    Filter(Filter),
    /// Gives the stored progress, which another tab may have added to.
    Progress(Vec<Progress>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Trainer {
    pub attempt: Option<Attempt>,
    filter: Filter,
    lesson: Option<Lesson>,
    /// The ids of the cards that were passed over in this visit.
    skipped: Vec<String>,
    #[serde(skip)]
    progress: IndexMap<String, Progress>,
    /// The progress that the page has yet to store.
    #[serde(skip)]
    pub unstored: Vec<Progress>,
}

/// The mistakes of one game. The one that is posed has been taken out of `cards`.
#[derive(Serialize, Deserialize)]
struct Lesson {
    cards: VecDeque<Card>,
    count: usize,
}

impl Trainer {
    pub fn load(&mut self, stored: Vec<Progress>) {
        for progress in stored {
            if self.progress.get(&progress.id).is_none_or(|known| known.time < progress.time) {
                self.progress.insert(progress.id.clone(), progress);
            }
        }
    }

    /// Poses a new puzzle if the filter has changed.
    pub fn set_filter(&mut self, filter: Filter) {
        if filter != self.filter {
            (self.filter, self.attempt, self.lesson) = (filter, None, None);
        }
    }

    pub fn begin_lesson(&mut self, cards: Vec<Card>) {
        self.lesson = Some(Lesson { count: cards.len(), cards: cards.into() });
        self.attempt = None;
    }

    /// Leaves the card that is posed. One that was not tried does not come again in this visit.
    pub fn leave_card(&mut self) {
        let untried = self.attempt.take().filter(|attempt| attempt.is_clean.is_none());
        self.skipped.extend(untried.map(|attempt| attempt.card.id()));
    }

    /// Poses a card if none is posed: the lesson's next, or else the one that has been due for
    /// longest, or else a new puzzle.
    pub fn pose(&mut self, now: u64) {
        if self.attempt.is_some() {
            return;
        }
        self.lesson.take_if(|lesson| lesson.cards.is_empty());
        let own = self.lesson.as_mut().and_then(|lesson| lesson.cards.pop_front());
        let due = || self.due(now).min_by_key(|it| it.due).map(|it| it.card.clone());
        self.attempt = own.or_else(due).or_else(|| self.new_puzzle()).map(Attempt::new);
    }

    /// Changes the attempt, and records its result once that is decided.
    pub fn with_attempt<T>(&mut self, now: u64, work: impl FnOnce(&mut Attempt) -> T) -> Option<T> {
        let attempt = self.attempt.as_mut()?;
        let (was_open, result) = (attempt.is_clean.is_none(), work(attempt));
        if let Some(is_solved) = attempt.is_clean.filter(|_| was_open) {
            let (id, card) = (attempt.card.id(), &attempt.card);
            let progress = Progress::after(self.progress.get(&id), card, is_solved, now);
            self.unstored.push(progress.clone());
            self.progress.insert(id, progress);
        }
        Some(result)
    }

    fn due(&self, now: u64) -> impl Iterator<Item = &Progress> {
        self.progress.values().filter(move |it| it.is_due(now) && !self.skipped.contains(&it.id))
    }

    fn new_puzzle(&self) -> Option<Card> {
        let wanted = self.filter.difficulty.unwrap_or_else(|| self.earned_difficulty());
        let is_new = |id: &String| !self.progress.contains_key(id) && !self.skipped.contains(id);
        let fresh = self.filtered().filter(|(id, _)| is_new(id)).map(|(_, card)| card);
        fresh.min_by_key(|card| card.difficulty().map(|own| own.abs_diff(wanted))).cloned()
    }

    fn filtered(&self) -> impl Iterator<Item = &'static (String, Card)> {
        let Filter { rule, difficulty } = self.filter;
        built_in().iter().filter(move |(_, card)| {
            card.line.rule == rule && difficulty.is_none_or(|it| card.difficulty() == Some(it))
        })
    }

    /// Goes up with each puzzle that was solved at once, and down with each that was not.
    fn earned_difficulty(&self) -> u8 {
        let mut puzzles: Vec<&Progress> = self.progress.values().collect();
        puzzles.retain(|it| it.card.difficulty().is_some());
        puzzles.sort_by_key(|it| it.time);
        let most = usize::from(DIFFICULTIES) * SOLUTIONS_FOR_A_STEP - 1;
        let points = puzzles.iter().fold(0, |points: usize, it| match it.was_ever_failed {
            true => points.saturating_sub(1),
            false => most.min(points + 1),
        });
        1 + (points / SOLUTIONS_FOR_A_STEP) as u8
    }

    /// The `TrainView` of `web/src/model/view.ts`.
    pub fn view(&self, now: u64) -> Value {
        let own = self.attempt.as_ref().and_then(|it| self.progress.get(&it.card.id()));
        let is_open = self.attempt.as_ref().is_some_and(|it| it.is_clean.is_none());
        let lesson = |it: &Lesson| json!({ "number": it.count - it.cards.len(), "of": it.count });
        json!({
            "attempt": self.attempt.as_ref().map(Attempt::view),
            "filter": self.filter,
            "lesson": self.lesson.as_ref().map(lesson),
            "isRepeat": is_open && own.is_some_and(|it| it.is_due(now)),
            "comesBackIn": own.filter(|_| !is_open).and_then(|it| it.due?.checked_sub(now)),
            "due": self.due(now).count(),
            "waiting": self.progress.values().filter(|it| it.due.is_some_and(|due| due > now)).count(),
            "tried": self.filtered().filter(|(id, _)| self.progress.contains_key(id)).count(),
            "puzzles": self.filtered().count(),
        })
    }
}
