//! The engine's side of a library: what its values mean, growing it, and playing from it.

use std::collections::HashMap;

use anyhow::Result;

use super::Analyst;
use crate::eval::Score;
use crate::game::{Board, Cell, Ending, referee};
use crate::record::database::{Database, Key};
use crate::record::{NodeId, Play, Tree, Value};
use crate::search::{Pv, Request};

/// The score for the side to move. A win that is only a label is not taken for a proof.
pub fn score_of(value: Value) -> Option<Score> {
    let stored = Score::from_stored(value.score.clamp(-30_000, 30_000));
    match value.tag {
        Value::WON => Some(if stored.is_loss() { stored } else { -Score::LIKELY_WIN }),
        Value::LOST => Some(if stored.is_win() { stored } else { Score::LIKELY_WIN }),
        Value::DRAWN => Some(Score::DRAW),
        _ => (value.bound == Value::EXACT).then(|| Score::estimate(stored.points())),
    }
}

/// A move's value in at most four letters, for the player who makes it: `W7`, `L8` or `53%`.
pub fn caption(value: Value) -> String {
    let Some(score) = score_of(value).map(|score| (-score).delayed(1)) else {
        return Some(char::from(value.tag)).filter(char::is_ascii_graphic).into_iter().collect();
    };
    let plies = score.plies_to_end().map(|plies| plies.to_string()).unwrap_or_default();
    match value.tag {
        Value::UNTAGGED => score.outlook(),
        tag => format!("{}{plies}", char::from(tag).to_ascii_uppercase()),
    }
}

/// What a database says to play, and what not to.
#[derive(Default)]
pub struct BookMoves {
    pub best: Option<Cell>,
    pub avoided: Vec<Cell>,
}

/// A marked or winning move is played. So is one with a score, if the position's own score shows
/// that no other is better.
pub fn book_moves(database: &Database, board: &Board) -> BookMoves {
    let legal =
        database.children(board).into_iter().filter(|&(cell, _)| referee::is_legal(board, cell));
    let (avoided, moves): (Vec<_>, Vec<_>) = legal
        .filter_map(|(cell, entry)| Some((cell, entry.value?)))
        .partition(|(_, value)| matches!(value.tag, Value::BLOCKED | Value::LOST));
    let own = Key::of(board).ok().and_then(|key| score_of(database.get(&key)?.value?));
    let worth = |value: Value| score_of(value).map(|score| -score);
    let is_trusted = |&(_, value): &(Cell, Value)| {
        matches!(value.tag, Value::FORCED | Value::WON)
            || own.is_some_and(|own| worth(value) >= Some(own))
    };
    let best = moves
        .into_iter()
        .filter(is_trusted)
        .max_by_key(|&(_, value)| (value.tag == Value::FORCED, worth(value)));
    BookMoves {
        best: best.map(|(cell, _)| cell),
        avoided: avoided.into_iter().map(|(cell, _)| cell).collect(),
    }
}

/// Grows a tree by drop-out expansion: next comes the position that costs least to reach, counting
/// each ply and each point that its moves give away. All progress is in the tree's values, so the
/// work can go on from a saved file.
pub struct Expansion {
    start: NodeId,
    board: Board,
    /// The nodes whose other moves all lose, with the score of the longest defence among those.
    exhausted: HashMap<NodeId, Score>,
}

/// In points of score.
const COST_OF_A_PLY: i32 = 30;
const COST_OF_A_SIBLING: i32 = 40;
const MOVES_AT_A_TIME: usize = 2;

impl Expansion {
    /// `board` is the position of the node.
    pub fn new(start: NodeId, board: Board) -> Self {
        Self { start, board, exhausted: HashMap::new() }
    }

    /// Searches one position, and backs its values up. False if there is nothing left to learn.
    pub fn step(&mut self, tree: &mut Tree, analyst: &mut Analyst) -> Result<bool> {
        let Some(path) = self.cheapest_path(tree) else { return Ok(false) };
        let (mut board, mut ending) = (self.board.clone(), Ending::Open);
        for cell in path[1..].iter().filter_map(|&id| tree.play(id).cell()) {
            ending = Ending::after_playing(&mut board, cell);
        }
        let id = path[path.len() - 1];
        match ending {
            Ending::Open => self.widen(tree, id, &board, analyst)?,
            Ending::Five(_) => set_value(tree, id, Score::loss_in(0), 0),
            Ending::Foul(_) => set_value(tree, id, Score::win_in(0), 0),
            _ => tree.edit_note(id, |note| {
                note.value = Some(Value { tag: Value::DRAWN, ..Value::NONE })
            }),
        }
        path.iter().rev().for_each(|&id| self.back_up(tree, id));
        Ok(true)
    }

    fn cheapest_path(&self, tree: &Tree) -> Option<Vec<NodeId>> {
        let (mut cheapest, mut open) = (None::<(i32, Vec<NodeId>)>, vec![(0, vec![self.start])]);
        while let Some((cost, path)) = open.pop() {
            let id = path[path.len() - 1];
            let is_decided = tree
                .note(id)
                .value
                .is_some_and(|value| matches!(value.tag, Value::WON | Value::LOST | Value::DRAWN));
            if is_decided || cheapest.as_ref().is_some_and(|(least, _)| cost >= *least) {
                continue;
            }
            let scores: Vec<Score> = valued_moves(tree, id).map(|(_, score)| score).collect();
            let best = scores.iter().copied().max().unwrap_or_default();
            for child in stones(tree, id).filter(|_| !scores.is_empty()) {
                let gap = move_score(tree, child).map_or(COST_OF_A_SIBLING, |score| best - score);
                open.push((cost + COST_OF_A_PLY + gap, [&path[..], &[child]].concat()));
            }
            let widening =
                cost + if best.is_loss() { 0 } else { COST_OF_A_SIBLING * scores.len() as i32 };
            if !self.exhausted.contains_key(&id)
                && cheapest.as_ref().is_none_or(|(least, _)| widening < *least)
            {
                cheapest = Some((widening, path));
            }
        }
        cheapest.map(|(_, path)| path)
    }

    /// Adds the best moves that have no value yet.
    fn widen(
        &mut self,
        tree: &mut Tree,
        id: NodeId,
        board: &Board,
        analyst: &mut Analyst,
    ) -> Result<()> {
        let known =
            |cell: Cell| stones(tree, id).find(|&child| tree.play(child) == Play::Stone(cell));
        let is_valued =
            |cell: Cell| known(cell).is_some_and(|child| move_score(tree, child).is_some());
        // Of twins only one is wanted, and best one that the tree has.
        let chosen_twin = |cell: Cell| {
            board.twins(cell).min_by_key(|&twin| (!is_valued(twin), known(twin).is_none(), twin))
        };
        let excluded: Vec<Cell> = board
            .free_cells()
            .filter(|&cell| is_valued(cell) || chosen_twin(cell) != Some(cell))
            .collect();
        if referee::legal_moves(board).all(|cell| excluded.contains(&cell)) {
            self.exhausted.insert(id, Score::loss_in(2));
            return Ok(());
        }
        let request =
            Request { lines: MOVES_AT_A_TIME, excluded, ..Request::analysis(analyst.limits(1.0)) };
        let report = analyst.search(board, &request);
        for line @ Pv { score, .. } in &report.lines {
            if !score.is_loss() || valued_moves(tree, id).next().is_none() {
                let child = tree.child(id, Play::Stone(line.first_move()))?;
                set_value(
                    tree,
                    child,
                    (-*score).delayed(-1),
                    report.depth.saturating_sub(1) as i16,
                );
            }
            if score.is_loss() {
                self.exhausted.entry(id).or_insert(*score);
            }
        }
        Ok(())
    }

    fn back_up(&self, tree: &mut Tree, id: NodeId) {
        let Some((child, best)) = valued_moves(tree, id).max_by_key(|&(_, score)| score) else {
            return;
        };
        // That the known moves lose says nothing of the others.
        let score = best.max(self.exhausted.get(&id).copied().unwrap_or(-Score::LIKELY_WIN));
        let depth = |id: NodeId| tree.note(id).value.map_or(0, |value| value.depth);
        set_value(tree, id, score, depth(id).max(depth(child).saturating_add(1)));
    }
}

fn stones(tree: &Tree, id: NodeId) -> impl Iterator<Item = NodeId> {
    tree.children(id).filter(|&child| matches!(tree.play(child), Play::Stone(_)))
}

fn valued_moves(tree: &Tree, id: NodeId) -> impl Iterator<Item = (NodeId, Score)> {
    stones(tree, id).filter_map(|child| Some((child, move_score(tree, child)?)))
}

/// For the player who makes the move.
fn move_score(tree: &Tree, id: NodeId) -> Option<Score> {
    Some((-score_of(tree.note(id).value?)?).delayed(1))
}

/// A player's own mark on the move stays, unless the result is proved.
fn set_value(tree: &mut Tree, id: NodeId, score: Score, depth: i16) {
    tree.edit_note(id, |note| {
        let old = note.value.map_or(Value::UNTAGGED, |value| value.tag);
        let tag = if score.is_loss() {
            Value::WON
        } else if score.is_win() {
            Value::LOST
        } else {
            old
        };
        note.value = Some(Value { tag, score: score.stored(), depth, bound: Value::EXACT });
    });
}
