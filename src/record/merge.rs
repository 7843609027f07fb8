//! Merging trees move by move. Their notes on the same position are combined by [`super::join`].

use anyhow::{Context, Result};
use indexmap::IndexMap;

use super::draft::Draft;
use super::formats::sgf;
use super::join::Conflicts;
use super::note::{Note, Property};
use super::pending_notes::PendingNotes;
use super::setting::{Origin, Setting, Settled};
use super::tree::{Builder, NodeId, Play, Tree, Visit};
use crate::game::{Rows, Rule, Size};

/// Merges trees of one rule and size into a single tree.
pub struct TreeMerger {
    pub tree: Tree,
    pub notes: PendingNotes,
    /// Whether a tree has been added yet. Only the first keeps its players and result at the root.
    has_source: bool,
}

impl TreeMerger {
    pub fn new(setting: Setting) -> Self {
        Self { tree: Tree::new(setting), notes: PendingNotes::default(), has_source: false }
    }

    /// Adds another tree's lines, without their notes.
    pub fn add_lines(&mut self, other: &Tree) -> Result<()> {
        self.follow(other, |_, _, _| {})
    }

    /// Adds another tree's lines and notes.
    pub fn add(&mut self, other: &Tree) -> Result<()> {
        let setting = &mut self.tree.setting;
        setting.rule.origin = setting.rule.origin.min(other.setting.rule.origin);
        setting.encoding = setting.encoding.or(other.setting.encoding);

        let mut root = other.note(NodeId::ROOT).clone();
        let info = self.take_other_games_info(&mut root);
        self.notes.add(&mut self.tree, NodeId::ROOT, root);
        let end = other.main_line(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
        let mut own_end = NodeId::ROOT;
        self.follow(other, |merger, own, theirs| {
            if other.has_note(theirs) {
                merger.notes.add(&mut merger.tree, own, other.note(theirs).clone());
            }
            own_end = if theirs == end { own } else { own_end };
        })?;
        self.notes.add(&mut self.tree, own_end, Note { properties: info, ..Note::default() });
        Ok(())
    }

    /// Removes the game information, such as players and result, from a later tree's root note, and
    /// returns it. The root can describe only one game, so the caller puts this information on the
    /// later game's last move, as SGF allows. For the first tree, nothing is removed.
    fn take_other_games_info(&mut self, root: &mut Note) -> Vec<Vec<Property>> {
        if !std::mem::replace(&mut self.has_source, true) {
            return Vec::new();
        }
        let known = &self.tree.note(NodeId::ROOT).properties;
        root.properties.retain(|properties| !known.contains(properties));
        let mut info: Vec<Vec<Property>> = Vec::new();
        for properties in &mut root.properties {
            properties.retain(|property| !property.is_about_the_file());
            info.push(properties.extract_if(.., |property| property.is_game_info()).collect());
        }
        root.properties.retain(|properties| !properties.is_empty());
        info.retain(|properties| !properties.is_empty());
        info
    }

    /// Adds every node of `other` that this tree lacks. For each node of `other` except the root,
    /// calls `visit` with this tree's node and then the other tree's.
    fn follow(
        &mut self,
        other: &Tree,
        mut visit: impl FnMut(&mut Self, NodeId, NodeId),
    ) -> Result<()> {
        let mut path = vec![NodeId::ROOT];
        for step in other.walk() {
            let Visit::Enter(theirs) = step else {
                path.pop();
                continue;
            };
            let play = match other.play(theirs) {
                Play::SetUp(id) => self.tree.play_of(other.set_up(id).clone())?,
                play => play,
            };
            let own = self.tree.child(path[path.len() - 1], play)?;
            visit(self, own, theirs);
            path.push(own);
        }
        Ok(())
    }

    pub fn finish(mut self, conflicts: &mut Conflicts) -> Tree {
        self.notes.finish(&mut self.tree, conflicts);
        self.tree
    }
}

/// Joins the games of a file into one tree for each rule and size.
#[derive(Default)]
pub struct Joiner {
    /// The games by rule and size. The rule is `None` for games with no stated or likely rule.
    boards: IndexMap<(Option<Rule>, Size), Joined>,
    pub conflicts: Conflicts,
}

enum Joined {
    /// A single game, which is kept exactly as it was read.
    One(Tree),
    Many(TreeMerger),
}

impl Joiner {
    pub fn add(&mut self, tree: Tree) -> Result<()> {
        let key = (suggested_rule(&tree), tree.size());
        match self.boards.get_mut(&key) {
            None => drop(self.boards.insert(key, Joined::One(tree))),
            Some(Joined::Many(merger)) => merger.add(&tree)?,
            Some(Joined::One(first)) => {
                let mut merger = TreeMerger::new(first.setting);
                merger.add(first)?;
                merger.add(&tree)?;
                self.boards[&key] = Joined::Many(merger);
            }
        }
        Ok(())
    }

    /// Returns the trees and the conflicts. Games with no stated or likely rule first take the rule
    /// of the other games of their size, if those agree.
    pub fn finish_with_one_rule(self) -> Result<(Vec<Tree>, Conflicts)> {
        let (mut trees, conflicts) = self.finish();
        let known: Vec<_> =
            trees.iter().filter_map(|it| Some((suggested_rule(it)?, it.size()))).collect();
        let mut joiner = Self { conflicts, ..Self::default() };
        for mut tree in trees.drain(..) {
            adopt_rule(&mut tree, &known);
            joiner.add(tree)?;
        }
        Ok(joiner.finish())
    }

    fn finish(mut self) -> (Vec<Tree>, Conflicts) {
        let tree_of = |joined: Joined| match joined {
            Joined::One(tree) => tree,
            Joined::Many(merger) => merger.finish(&mut self.conflicts),
        };
        (self.boards.into_values().map(tree_of).collect(), self.conflicts)
    }
}

impl Tree {
    /// Whether later games have been joined into the tree of a first one, as [`TreeMerger`] does.
    pub fn has_joined_games(&self) -> bool {
        let tells =
            |id: NodeId| self.note(id).properties.iter().flatten().any(Property::tells_of_a_game);
        tells(NodeId::ROOT) && self.node_ids().skip(1).any(|id| self.has_note(id) && tells(id))
    }
}

/// The tree's rule, unless it is only the default that nothing suggested.
pub fn suggested_rule(tree: &Tree) -> Option<Rule> {
    (tree.setting.rule.origin != Origin::Default).then(|| tree.rule())
}

/// Gives a tree with no stated or likely rule the rule of the `others` that have its board size, if
/// they all agree.
pub fn adopt_rule(tree: &mut Tree, others: &[(Rule, Size)]) {
    let size = tree.size();
    let mut rules = others.iter().filter(|(_, other)| *other == size).map(|&(rule, _)| rule);
    if let (None, Some(first)) = (suggested_rule(tree), rules.next())
        && rules.all(|rule| rule == first)
    {
        tree.setting.rule = Settled { value: first, origin: Origin::Likely };
    }
}

/// Converts a game without variations to a tree. A last move that is off the board or on an
/// occupied cell is dropped.
pub fn tree_of_draft(draft: &Draft, setting: Setting) -> Result<Tree> {
    let (mut builder, size) = (Builder::new(setting), setting.size.value);
    for (number, written) in (1..).zip(&draft.moves) {
        let cell =
            written.point.map(|it| it.counted_from(setting.rows.value, Rows::Top, size).on(size));
        let is_possible =
            cell.is_none_or(|cell| cell.is_some_and(|it| builder.board().is_free(it)));
        if !is_possible && number == draft.moves.len() {
            break;
        }
        let cell = cell.map(|cell| cell.with_context(|| format!("move {number} is off the board")));
        builder.descend(cell.transpose()?.map_or(Play::Pass, Play::Stone))?;
    }
    let mut info = sgf::game_info(&draft.players, draft.result, draft.preset.min(builder.depth()));
    info.extend(draft.details.iter().cloned());
    let properties = Some(info).filter(|info| !info.is_empty()).into_iter().collect();
    builder.tree.set_note(NodeId::ROOT, Note { properties, ..Note::default() });
    Ok(builder.tree)
}
