//! Undo and redo, by keeping whole versions. No edit needs an inverse, so none can get that wrong.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct History<T> {
    past: VecDeque<T>,
    /// The version in effect. Changing it in place is not an edit that can be undone.
    pub now: T,
    /// The versions that were undone, the next one first.
    future: VecDeque<T>,
}

impl<T> History<T> {
    pub fn new(now: T) -> Self {
        Self { past: VecDeque::new(), now, future: VecDeque::new() }
    }

    /// Records an edit, and forgets what could be redone.
    pub fn push(&mut self, next: T) {
        self.past.push_back(std::mem::replace(&mut self.now, next));
        self.future.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.future.push_front(std::mem::replace(&mut self.now, earlier));
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop_front() {
            self.past.push_back(std::mem::replace(&mut self.now, later));
        }
    }

    /// Forgets the oldest versions until the others weigh no more than `most`. The last edit can
    /// always be undone.
    pub fn trim(&mut self, most: usize, weight: impl Fn(&T) -> usize) {
        let mut total: usize = self.past.iter().map(&weight).sum();
        while total > most && self.past.len() > 1 {
            total -= self.past.pop_front().map_or(0, |oldest| weight(&oldest));
        }
    }

    /// The history with each version converted. Of the past and of the future, it keeps the nearest
    /// versions that together weigh no more than `most`.
    pub fn map_within<U>(
        &self,
        most: usize,
        weight: impl Fn(&T) -> usize,
        convert: impl Fn(&T) -> U,
    ) -> History<U> {
        let nearest = |versions: &mut dyn Iterator<Item = &T>| -> Vec<U> {
            let mut total = 0;
            let fits = |version: &&T| {
                total += weight(version);
                total <= most
            };
            versions.take_while(fits).map(&convert).collect()
        };
        History {
            past: nearest(&mut self.past.iter().rev()).into_iter().rev().collect(),
            now: convert(&self.now),
            future: nearest(&mut self.future.iter()).into(),
        }
    }

    pub fn try_map<U, E>(self, convert: impl Fn(T) -> Result<U, E>) -> Result<History<U>, E> {
        Ok(History {
            past: self.past.into_iter().map(&convert).collect::<Result<_, _>>()?,
            now: convert(self.now)?,
            future: self.future.into_iter().map(&convert).collect::<Result<_, _>>()?,
        })
    }
}
