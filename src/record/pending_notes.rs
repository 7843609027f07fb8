//! Joining many notes to the nodes of a tree, in linear time.

use std::collections::BTreeMap;

use super::join::{Conflicts, join_notes};
use super::note::Note;
use super::tree::{NodeId, Replay, Tree, Visit};

/// Notes that are collected for each node, and joined all at once by [`Self::finish`]. Joining them
/// one by one would copy a node's growing comment again for every game that passes through it.
#[derive(Default)]
pub struct PendingNotes(BTreeMap<NodeId, Vec<Note>>);

impl PendingNotes {
    /// Gives a node its first note at once, and queues any later note.
    pub fn add(&mut self, tree: &mut Tree, id: NodeId, note: Note) {
        if note == Note::default() || note == *tree.note(id) {
            return;
        }
        match tree.has_note(id) {
            true => self.0.entry(id).or_default().push(note),
            false => tree.set_note(id, note),
        }
    }

    /// Joins the queued notes into the tree, and reports each conflict with its position.
    pub fn finish(&mut self, tree: &mut Tree, conflicts: &mut Conflicts) {
        let mut found = BTreeMap::new();
        for (id, later) in std::mem::take(&mut self.0) {
            let notes: Vec<&Note> = [tree.note(id)].into_iter().chain(&later).collect();
            let mut own_conflicts = Vec::new();
            tree.set_note(id, join_notes(&notes, &mut own_conflicts));
            found.extend((!own_conflicts.is_empty()).then_some((id, own_conflicts)));
        }
        if found.is_empty() {
            return;
        }
        conflicts.add(&tree.empty_board(), found.remove(&NodeId::ROOT).unwrap_or_default());
        let mut replay = Replay::new(tree);
        for visit in tree.walk() {
            match visit {
                Visit::Enter(id) => {
                    replay.make(tree, tree.play(id));
                    conflicts.add(replay.board(), found.remove(&id).unwrap_or_default());
                }
                Visit::Leave(id) => replay.unmake(tree.play(id)),
            }
        }
    }
}
