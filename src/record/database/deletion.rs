//! Deleting positions as Rapfi does, which is what Yixin-Board's users expect.

use std::collections::HashSet;

use anyhow::Result;

use super::key::Key;
use super::store::Database;
use crate::game::{Board, Cell};
use crate::record::value::Value;

/// Which of a position's moves to delete.
pub struct MoveFilter<'a> {
    pub matches: &'a dyn Fn(Value) -> bool,
    /// Whether to apply the filter also to the positions after the moves that are kept.
    pub is_recursive: bool,
}

impl Database {
    /// Deletes one position, and the labels on the moves that lead to it.
    pub fn delete_position(&mut self, board: &Board) -> Result<()> {
        self.remove(&Key::of(board)?)?;
        parents(board).try_for_each(|(parent, cell)| self.delete_label(&parent, cell))
    }

    /// Deletes a position's moves and all that follows them. With a filter, only the moves that
    /// match are deleted. The position itself is kept, and so is any later position that another
    /// stored position leads to.
    pub fn delete_moves(&mut self, board: &Board, filter: Option<MoveFilter>) -> Result<()> {
        let (mut open, mut seen) = (vec![board.clone()], HashSet::new());
        while let Some(board) = open.pop() {
            let key = Key::of(&board)?;
            for (cell, entry) in self.children(&board) {
                let (child, value) =
                    (board.after(cell), entry.value.unwrap_or(Value::blank(board.rule)));
                match &filter {
                    Some(filter) if !(filter.matches)(value) => {
                        let is_new = filter.is_recursive && seen.insert(Key::of(&child)?.bytes);
                        open.extend(is_new.then_some(child));
                    }
                    _ if self.has_parent_besides(&child, Some(&key))? => {}
                    _ => {
                        self.delete_label(&board, cell)?;
                        self.delete_with_orphans(child)?;
                    }
                }
            }
        }
        let key = Key::of(board)?;
        if filter.is_none() && self.contains(&key) {
            self.edit(&key, |entry| entry.labels.clear())?;
        }
        Ok(())
    }

    /// Deletes a position, and then every later position that is left without a stored parent.
    fn delete_with_orphans(&mut self, board: Board) -> Result<()> {
        let mut doomed = vec![board];
        while let Some(board) = doomed.pop() {
            if !self.remove(&Key::of(&board)?)? {
                continue;
            }
            for (cell, _) in self.children(&board) {
                let child = board.after(cell);
                doomed.extend((!self.has_parent_besides(&child, None)?).then_some(child));
            }
        }
        Ok(())
    }

    fn has_parent_besides(&self, board: &Board, known: Option<&Key>) -> Result<bool> {
        for (parent, _) in parents(board) {
            let key = Key::of(&parent)?;
            if known.is_none_or(|known| known.bytes != key.bytes) && self.contains(&key) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn delete_label(&mut self, board: &Board, cell: Cell) -> Result<()> {
        let key = Key::of(board)?;
        if !self.contains(&key) {
            return Ok(());
        }
        self.edit(&key, |entry| entry.set_label(key.stored(cell), ""))
    }
}

/// Each position from which one move leads to this one, with that move.
fn parents(board: &Board) -> impl Iterator<Item = (Board, Cell)> {
    board.stones_of(!board.to_move).map(|cell| {
        let mut parent = board.clone();
        parent.lift(cell);
        parent.to_move = !board.to_move;
        (parent, cell)
    })
}
