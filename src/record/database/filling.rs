//! Adding a tree or another database to a database.

use anyhow::Result;

use super::entry::Entry;
use super::key::{Key, board_of};
use super::store::Database;
use crate::game::Board;
use crate::record::join::{Conflicts, value_with_label};
use crate::record::tree::{NodeId, Onward, Play, Tree};
use crate::record::value::Value;

impl Database {
    pub fn add_tree(&mut self, tree: &Tree, conflicts: &mut Conflicts) -> Result<()> {
        tree.try_visit_positions(|id, board| {
            self.add_node(tree, id, board, conflicts)?;
            Ok(Onward::Descend)
        })
    }

    pub fn add_database(&mut self, other: &Self, conflicts: &mut Conflicts) -> Result<()> {
        other.positions().try_for_each(|(key, bytes)| match board_of(key) {
            Ok(board) => {
                let (mut entry, own_key) = (other.entry(board.rule, bytes), Key::of(&board)?);
                entry.labels = entry
                    .labels_on(board.size())
                    .map(|(cell, text)| (own_key.stored(cell), text.into()))
                    .collect();
                self.join(&board, &own_key, &entry, conflicts)
            }
            Err(_) => self.copy_foreign(key, bytes),
        })
    }

    fn add_node(
        &mut self,
        tree: &Tree,
        id: NodeId,
        board: &Board,
        conflicts: &mut Conflicts,
    ) -> Result<()> {
        let (key, note, stones) = (Key::of(board)?, tree.note(id), board.moves().len());
        let label = |child: NodeId| {
            let text = user_label(tree, child, stones + 1)?;
            Some((key.stored(tree.play(child).cell()?), text.to_owned()))
        };
        let mut found = Vec::new();
        let entry = Entry {
            value: value_with_label(note, board.rule, stones, &mut found),
            comment: note.comment.clone(),
            labels: tree.children(id).filter_map(label).collect(),
        };
        conflicts.add(board, found);
        if id != NodeId::ROOT || entry != Entry::default() {
            self.join(board, &key, &entry, conflicts)?;
        }
        for &value in note.values.iter().filter(|value| value.rule != board.rule) {
            let mut board = board.clone();
            board.rule = value.rule;
            let entry = Entry { value: Some(value), ..Entry::default() };
            self.join(&board, &Key::of(&board)?, &entry, conflicts)?;
        }
        Ok(())
    }

    fn join(
        &mut self,
        board: &Board,
        key: &Key,
        entry: &Entry,
        conflicts: &mut Conflicts,
    ) -> Result<()> {
        let mut found = Vec::new();
        self.edit(key, |own| own.join(entry, &mut found))?;
        conflicts.add(board, found);
        Ok(())
    }
}

/// The label to store for a node. A label that only states a result, such as `W9`, gives `None`,
/// because it is stored as the move's value instead.
fn user_label(tree: &Tree, id: NodeId, stones: usize) -> Option<&str> {
    let label = tree.note(id).label.as_str();
    let result = Value::from_label(label, stones, tree.rule());
    let is_only_result = matches!(tree.play(id), Play::Stone(_))
        && result.is_some_and(|value| value.label(stones) == label);
    (!label.is_empty() && !is_only_result).then_some(label)
}
