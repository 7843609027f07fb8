//! A tree of moves, with the line that the player is following through it.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::moved::on_board;
use crate::analysis::json::of_knowledge;
use crate::app::document::tree_in;
use crate::app::line::{Line, Turn};
use crate::app::notice::{Done, Notice};
use crate::game::{Rule, Size};
use crate::record::{NodeId, Property, Tree, join_comments};

#[derive(Clone)]
pub struct Variations {
    pub name: Option<String>,
    pub tree: Tree,
    /// The nodes from the root's child to the end of a line. Stepping back keeps them, so that
    /// stepping on stays in the same variation.
    path: Vec<NodeId>,
    /// How many nodes of `path` are on the board.
    at: usize,
}

/// [`Variations`] in the form that outlasts a reload.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub name: Option<String>,
    pub sgf: String,
    pub turns: Vec<Turn>,
    pub at: usize,
}

impl Variations {
    /// Opens a tree at its first fork, which for a single game is the last move.
    pub fn new(name: Option<String>, tree: Tree) -> Self {
        let mut own = Self { name, tree, path: Vec::new(), at: 0 };
        own.follow_main_line();
        while own.at < own.path.len() && own.next_steps(own.here()).count() == 1 {
            own.at += 1;
        }
        own
    }

    pub fn restore(Saved { name, sgf, turns, at }: Saved) -> Result<Self> {
        let mut own = Self::new(name, tree_in(&sgf)?);
        own.show(&turns, at);
        Ok(own)
    }

    pub fn save(&self) -> Saved {
        let (name, sgf) = (self.name.clone(), self.tree.to_sgf());
        Saved { name, sgf, turns: self.whole_line().turns, at: self.at }
    }

    pub fn nodes(&self) -> usize {
        self.tree.node_ids().len()
    }

    pub fn here(&self) -> NodeId {
        self.path[..self.at].last().copied().unwrap_or(NodeId::ROOT)
    }

    /// The line up to the position on the board.
    pub fn line(&self) -> Line {
        Line::along(&self.tree, &self.path[..self.at])
    }

    /// The line up to the position on the board, and on to its end.
    pub fn whole_line(&self) -> Line {
        Line::along(&self.tree, &self.path)
    }

    /// The whole line as one game. It has the players, and the result only if it is the main line.
    pub fn to_game(&self) -> Tree {
        let is_main = self.branch().is_none();
        let mut info = self.tree.note(NodeId::ROOT).properties.concat();
        info.retain(|it: &Property| it.is_game_info() && (is_main || it.name != "RE"));
        self.whole_line().until_the_end().to_tree(info)
    }

    pub fn step(&mut self, at: usize) {
        self.at = at.min(self.path.len());
    }

    /// Follows the turns for as far as the tree has them, and shows the first `at` of them.
    pub fn show(&mut self, turns: &[Turn], at: usize) {
        self.at = 0;
        turns.iter().all(|turn| self.follow(turn));
        self.step(at);
    }

    /// Steps on by a turn, if the tree has it.
    pub fn follow(&mut self, turn: &Turn) -> bool {
        let child = self.next_steps(self.here()).find(|&id| Turn::at(&self.tree, id) == *turn);
        child.inspect(|&child| self.enter(child)).is_some()
    }

    /// Steps on by a turn, and adds it if the tree lacks it.
    pub fn add(&mut self, turn: &Turn) -> Done {
        if self.follow(turn) {
            return Ok(());
        }
        let position = self.line().position();
        match turn {
            Turn::Stone(cell) => position.game.check_is_free(*cell)?,
            Turn::Pass if position.is_over() => return Err(Notice::GameOver),
            _ => {}
        }
        let here = self.here();
        let child = turn.add_to(&mut self.tree, here)?;
        self.enter(child);
        Ok(())
    }

    /// Deletes the move that led to the position, and all that follows it.
    pub fn delete(&mut self) {
        let latest = self.here();
        self.at -= 1;
        self.tree.remove(self.here(), latest);
        self.follow_main_line();
    }

    /// Makes the whole line the main line.
    pub fn promote(&mut self) {
        for (parent, id) in self.edges().collect::<Vec<_>>() {
            self.tree.promote(parent, id);
        }
    }

    /// Goes back to where the line leaves the main line.
    pub fn leave_variation(&mut self) {
        if let Some(branch) = self.branch() {
            self.at = branch;
            self.follow_main_line();
        }
    }

    pub fn on_board(&self, rule: Rule, size: Size) -> Done<Self> {
        let (tree, shift) = on_board(&self.tree, rule, size)?;
        let turns: Vec<Turn> = self.whole_line().turns.iter().map(|it| shift.turn(it)).collect();
        let mut moved = Self::new(self.name.clone(), tree);
        moved.show(&turns, self.at);
        Ok(moved)
    }

    /// The index in `path` of the first move that is not on the main line.
    fn branch(&self) -> Option<usize> {
        self.edges().position(|(parent, id)| self.next_steps(parent).next() != Some(id))
    }

    /// Each node of the path, after its parent.
    fn edges(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        let nodes = || self.path.iter().copied();
        [NodeId::ROOT].into_iter().chain(nodes()).zip(nodes())
    }

    fn next_steps(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.steps(id).filter(|&child| self.tree.play(child).leads_to_position())
    }

    fn enter(&mut self, child: NodeId) {
        let is_new = self.path.get(self.at) != Some(&child);
        if is_new {
            self.path.truncate(self.at);
            self.path.push(child);
        }
        self.at += 1;
        if is_new {
            self.follow_main_line();
        }
    }

    /// Replaces the rest of the path by the main line from the position on the board.
    fn follow_main_line(&mut self) {
        let first = |id: &NodeId| self.next_steps(*id).next();
        let onward: Vec<NodeId> = std::iter::successors(first(&self.here()), first).collect();
        self.path.splice(self.at.., onward);
    }

    /// Most of the `StudyView` of `web/src/model/view.ts`.
    pub fn view(&self) -> Value {
        let (tree, position) = (&self.tree, self.line().position());
        let mut stones = 0;
        let step = |(parent, id): (NodeId, NodeId)| {
            let others = self.next_steps(parent).filter(|&other| other != id);
            let turn = Turn::at(tree, id);
            stones = match &turn {
                Turn::SetUp(_) => 0,
                _ => stones + 1,
            };
            json!({
                "turn": turn,
                "number": stones,
                "others": others.map(|other| Turn::at(tree, other)).collect::<Vec<_>>(),
                "hasComment": !tree.note(id).comment.is_empty(),
            })
        };
        let (knowledge, comment) =
            (tree.look_up(position.board()), &tree.note(self.here()).comment);
        let elsewhere = knowledge.comments.iter().filter(|other| *other != comment);
        json!({
            "name": self.name,
            "black": tree.note(NodeId::ROOT).property("PB"),
            "white": tree.note(NodeId::ROOT).property("PW"),
            "line": self.edges().map(step).collect::<Value>(),
            "at": self.at,
            "branch": self.branch(),
            "comment": comment,
            "elsewhere": join_comments(elsewhere.map(String::as_str)),
            "known": of_knowledge(&knowledge),
        })
    }
}
