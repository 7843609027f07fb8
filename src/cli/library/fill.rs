//! The first step of `fivefold library expand`: filling the holes in the library's proofs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::book::Book;
use super::wording::Wording;
use crate::analysis::Limits;
use crate::analysis::solve::Filling;
use crate::api::Engine;
use crate::record::proof::{self, Hole, Scope};
use crate::record::{Tree, counted};
use crate::shell::console::{progress_bar, say, say_of};

/// The holes that are taken from one check. The library is saved and checked again after them.
const HOLES_AT_A_TIME: usize = 10_000;
/// Each hole first gets this many nodes, and then four times as many in each round.
const FIRST_NODES: u64 = 100_000;
const MOST_HOLES_NAMED: usize = 10;

pub struct Filler<'a> {
    pub engine: &'a mut Engine,
    pub stop: &'a AtomicBool,
    pub time: Duration,
}

/// How many holes a library had, and has left.
pub struct Holes {
    pub before: usize,
    pub after: usize,
    /// Whether any lines were added.
    pub were_filled: bool,
}

impl Filler<'_> {
    /// Fills holes until none is left that could be filled, or the time is up. The easy ones come
    /// first. `scope_in` finds the scope again whenever the library has changed.
    pub fn run(
        &mut self,
        book: &mut Book,
        scope_in: impl Fn(&Tree) -> Option<Scope>,
    ) -> Result<Holes> {
        let (began, mut before, mut nodes) = (Instant::now(), None, FIRST_NODES);
        let mut were_filled = false;
        let mut wrong: Vec<Vec<String>> = Vec::new();
        loop {
            let tree = book.tree()?;
            let Some(scope) = scope_in(&tree) else {
                return Ok(Holes { before: 0, after: 0, were_filled });
            };
            let findings = proof::check(&tree, scope, HOLES_AT_A_TIME)?;
            let holes = Holes {
                before: *before.get_or_insert(findings.hole_count),
                after: findings.hole_count,
                were_filled,
            };
            let wording = Wording::new(&tree, book.options);
            let open: Vec<&Hole> = findings
                .holes
                .iter()
                .filter(|it| !wrong.contains(&wording.line(&it.path)))
                .collect();
            if open.is_empty() || self.time_left(began).is_none() {
                report(book, &holes, &findings.holes, &wording, &wrong);
                return Ok(holes);
            }
            let (mut additions, bar) = (Tree::new(tree.setting), progress_bar(open.len(), "holes"));
            for hole in bar.wrap_iter(open.into_iter()) {
                let Some(time) = self.time_left(began) else { break };
                let limits = Limits { nodes: Some(nodes), time: Some(time), depth: None };
                if self.engine.fill(&tree, hole, &mut additions, limits)? == Filling::Wrong {
                    wrong.push(wording.line(&hole.path));
                }
            }
            bar.finish_and_clear();
            were_filled |= additions.count_moves() > 0;
            book.add(additions)?;
            nodes = nodes.saturating_mul(4);
        }
    }

    fn time_left(&self, began: Instant) -> Option<Duration> {
        self.time.checked_sub(began.elapsed()).filter(|_| !self.stop.load(Ordering::Relaxed))
    }
}

fn report(book: &Book, holes: &Holes, left: &[Hole], wording: &Wording, wrong: &[Vec<String>]) {
    if holes.before > 0 {
        let sentence =
            format!("It had {}, and has {} left.", counted(holes.before, "hole"), holes.after);
        say_of(book.path, &[sentence]);
    }
    for hole in left.iter().take(MOST_HOLES_NAMED) {
        let reason = match wrong.contains(&wording.line(&hole.path)) {
            true => "The claim is wrong: mend it by hand.",
            false => "No proof was found in the time.",
        };
        say(format!("Hole {} {reason}", wording.hole(hole)));
    }
}
