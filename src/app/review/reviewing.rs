//! A game that is being reviewed, and the move of it that is shown.

use std::ops::Range;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::parts;
use crate::analysis::json::of_review;
use crate::analysis::review::{Habit, Review, ReviewedMove, Verdict};
use crate::app::document::record_in;
use crate::app::insight::{proved_winner, to_show};
use crate::app::job::{Answer, Job};
use crate::app::line::Line;
use crate::app::notice::Done;
use crate::app::what_if::WhatIf;
use crate::game::{Cell, Colour};
use crate::record::Record;

/// The nodes for each move: in the first look, for one of many games, and in a full review.
const QUICK_NODES: u64 = 2_000;
const BRIEF_NODES: u64 = 40_000;
const FULL_NODES: u64 = 80_000;

pub struct Reviewing {
    saved: SavedReview,
    record: Record,
    review: Option<Review>,
    /// The parts of the review, while it runs. A quick first look decides where they are cut.
    parts: Vec<Part>,
}

/// What outlasts a reload. The page keeps the answers to the jobs, so the review is back at once.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedReview {
    pub sgf: String,
    /// Whether the game is one of the coach's, and gets the same review as there.
    pub is_coached: bool,
    /// The stones on the board. Until the player picks a move, it is the one that lost the game.
    pub at: Option<usize>,
}

struct Part {
    moves: Range<usize>,
    share: f64,
    review: Option<Review>,
}

/// The job that reviews one of many games.
pub fn brief_job(sgf: &str, record: &Record) -> Job {
    job_for(sgf, record, 0..record.board.moves().len(), BRIEF_NODES)
}

fn job_for(sgf: &str, record: &Record, part: Range<usize>, nodes: u64) -> Job {
    Job::Review { rule: record.board.rule, sgf: sgf.into(), part, nodes }
}

/// The review in an answer, if it covers the first `moves` moves of the game.
pub fn review_in(answer: Answer, record: &Record, moves: usize) -> Option<Review> {
    let Answer::Review(stored) = answer else { return None };
    let fits = |review: &Review| {
        let cells: Vec<Cell> = review.moves.iter().map(ReviewedMove::cell).collect();
        cells.len() >= moves && record.board.moves().starts_with(&cells)
    };
    stored.into_review().filter(fits)
}

impl Reviewing {
    pub fn new(saved: SavedReview) -> Result<Self> {
        let record = record_in(&saved.sgf)?;
        ensure!(!record.board.moves().is_empty(), "there are no moves to review");
        Ok(Self { saved, record, review: None, parts: Vec::new() })
    }

    pub fn saved(&self) -> &SavedReview {
        &self.saved
    }

    fn stones(&self) -> usize {
        self.record.board.moves().len()
    }

    fn at(&self) -> usize {
        let losing = self.review.as_ref().and_then(|review| Some(review.losing_move? + 1));
        let at = self.saved.at.or(losing).unwrap_or(self.stones());
        at.clamp(self.record.set_up, self.stones())
    }

    pub fn step(&mut self, at: usize) {
        self.saved.at = Some(at);
    }

    /// The line up to the position on the board.
    pub fn line(&self) -> Line {
        Line::of_record(&self.record, self.at())
    }

    pub fn whole_line(&self) -> Line {
        Line::of_record(&self.record, self.stones())
    }

    /// The move that led to the position on the board, with the line before it.
    fn latest(&self) -> Option<(&ReviewedMove, Line)> {
        let index = self.at().checked_sub(1).filter(|&index| index >= self.record.set_up)?;
        Some((&self.review.as_ref()?.moves[index], Line::of_record(&self.record, index)))
    }

    /// A tap on the board. On the better move, it plays that in place of the mistake.
    pub fn pick(&mut self, cell: Cell) -> Done<WhatIf> {
        self.hold_place();
        let is_better = |(it, _): (&ReviewedMove, _)| it.best().first_move() == cell;
        if let Some(better) = self.better_line().filter(|_| self.latest().is_some_and(is_better)) {
            return Ok(better);
        }
        WhatIf::after(self.line(), cell)
    }

    /// Keeps the move that is shown, even if the review goes on to blame another.
    pub fn hold_place(&mut self) {
        self.step(self.at());
    }

    pub fn better_line(&self) -> Option<WhatIf> {
        let (reviewed, before) =
            self.latest().filter(|(it, _)| it.best().first_move() != it.cell())?;
        let (moves, winner) = to_show(reviewed.best(), reviewed.colour);
        Some(WhatIf::new(before, &moves).won_by(winner).in_place_of(reviewed.cell()))
    }

    /// The proof of the win that the move missed, or that it allowed or kept.
    pub fn proof(&self) -> Option<WhatIf> {
        let (reviewed, before) = self.latest()?;
        let (colour, played) = (reviewed.colour, reviewed.cell());
        match reviewed.lapse.as_ref().map(|lapse| (lapse.habit, &lapse.proof)) {
            Some((Habit::MissedFours | Habit::MissedThrees, proof)) => {
                Some(WhatIf::new(before, proof).won_by(Some(colour)).in_place_of(played))
            }
            _ if self.line().position().is_over() => None,
            _ => {
                let winner = proved_winner(reviewed.played.score, colour)?;
                Some(WhatIf::new(self.line(), &[]).won_by(Some(winner)))
            }
        }
    }

    /// The position before the move, in which to try another.
    pub fn instead(&self) -> Option<WhatIf> {
        self.latest()
            .map(|(reviewed, before)| WhatIf::new(before, &[]).in_place_of(reviewed.cell()))
    }

    /// One side's mistakes, each with the line before it. There are none until the review is done.
    pub fn mistakes(&self, colour: Colour) -> Vec<(&ReviewedMove, Line)> {
        let moves = self.review.iter().flat_map(|review| &review.moves);
        let is_mistake = |it: &ReviewedMove| {
            let is_grave =
                !matches!(it.verdict(), Verdict::Best | Verdict::Fine | Verdict::Inaccuracy);
            it.colour == colour && is_grave && it.best().first_move() != it.cell()
        };
        let own = moves.enumerate().filter(|(_, reviewed)| is_mistake(reviewed));
        own.map(|(index, reviewed)| (reviewed, Line::of_record(&self.record, index))).collect()
    }

    pub fn jobs(&self) -> Vec<Job> {
        let (sgf, record) = (&self.saved.sgf, &self.record);
        match (&self.review, &self.parts[..]) {
            (Some(_), _) => Vec::new(),
            _ if self.saved.is_coached => vec![brief_job(sgf, record)],
            (_, []) => vec![job_for(sgf, record, 0..self.stones(), QUICK_NODES)],
            (_, parts) => {
                let open = parts.iter().filter(|part| part.review.is_none());
                open.map(|part| job_for(sgf, record, part.moves.clone(), FULL_NODES)).collect()
            }
        }
    }

    /// Takes an answer to the job for these moves.
    pub fn take(&mut self, moves: &Range<usize>, answer: Answer, workers: usize) {
        let record = &self.record;
        match (self.parts.iter_mut().find(|part| part.moves == *moves), answer) {
            (Some(part), Answer::Share(share)) => part.share = share,
            (Some(part), answer) => part.review = review_in(answer, record, moves.end),
            (None, answer) if self.saved.is_coached => {
                self.review = review_in(answer, record, moves.end)
            }
            (None, answer) => {
                let quick = review_in(answer, record, moves.end);
                let ranges = quick.iter().flat_map(|quick| parts::split(record, quick, workers));
                self.parts = ranges.map(|moves| Part { moves, share: 0.0, review: None }).collect();
            }
        }
        if !self.parts.is_empty() && self.parts.iter().all(|part| part.review.is_some()) {
            let done = self.parts.iter().filter_map(|it| Some((&it.moves, it.review.as_ref()?)));
            self.review = Some(parts::join(record, done));
        }
    }

    /// The `ReviewView` of `web/src/model/view.ts`.
    pub fn view(&self) -> Value {
        let share = |part: &Part| if part.review.is_some() { 1.0 } else { part.share };
        let progress = self.parts.iter().map(share).sum::<f64>() / self.parts.len().max(1) as f64;
        let mistakes = |colour: Colour| self.mistakes(colour).len();
        json!({
            "review": self.review.as_ref().map(|review| of_review(&self.record, review)),
            "at": self.at(),
            "first": self.record.set_up,
            "last": self.stones(),
            "progress": self.review.is_none().then_some(progress),
            "isCoached": self.saved.is_coached,
            "hasProof": self.proof().is_some(),
            "mistakes": { "black": mistakes(Colour::Black), "white": mistakes(Colour::White) },
        })
    }
}
