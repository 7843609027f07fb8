//! Joining trees, by their moves. What they say of a position is joined by [`super::join`].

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

/// A tree that other trees of its rule and size are being added to.
pub struct Growing {
    pub tree: Tree,
    pub notes: PendingNotes,
    /// Whether a source has been added. The first keeps its players and its result at the root.
    has_source: bool,
}

impl Growing {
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
        self.follow(other, |growing, own, theirs| {
            if other.has_note(theirs) {
                growing.notes.add(&mut growing.tree, own, other.note(theirs).clone());
            }
            own_end = if theirs == end { own } else { own_end };
        })?;
        self.notes.add(&mut self.tree, own_end, Note { properties: info, ..Note::default() });
        Ok(())
    }

    /// The root can name the players of only one game. As SGF intends, those of a later game go
    /// where its line is its own, which is at its end.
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

    /// Shows `visit` this tree's node for each of the other's, which is added if need be.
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
    /// A game that suggests no rule has `None`.
    boards: IndexMap<(Option<Rule>, Size), Joined>,
    pub conflicts: Conflicts,
}

enum Joined {
    /// A game that is alone stays exactly as it is.
    One(Tree),
    Many(Growing),
}

impl Joiner {
    pub fn add(&mut self, tree: Tree) -> Result<()> {
        let key = (suggested_rule(&tree), tree.size());
        match self.boards.get_mut(&key) {
            None => drop(self.boards.insert(key, Joined::One(tree))),
            Some(Joined::Many(growing)) => growing.add(&tree)?,
            Some(Joined::One(first)) => {
                let mut growing = Growing::new(first.setting);
                growing.add(first)?;
                growing.add(&tree)?;
                self.boards[&key] = Joined::Many(growing);
            }
        }
        Ok(())
    }

    /// The trees, with the games that suggest no rule joined to those that do.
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
            Joined::Many(growing) => growing.finish(&mut self.conflicts),
        };
        (self.boards.into_values().map(tree_of).collect(), self.conflicts)
    }
}

pub fn suggested_rule(tree: &Tree) -> Option<Rule> {
    (tree.setting.rule.origin != Origin::Default).then(|| tree.rule())
}

/// A tree that suggests no rule takes that of the others on its board, if they agree.
pub fn adopt_rule(tree: &mut Tree, others: &[(Rule, Size)]) {
    let size = tree.size();
    let mut rules = others.iter().filter(|(_, other)| *other == size).map(|&(rule, _)| rule);
    if let (None, Some(first)) = (suggested_rule(tree), rules.next())
        && rules.all(|rule| rule == first)
    {
        tree.setting.rule = Settled { value: first, origin: Origin::Likely };
    }
}

/// A game without variations as a tree. A last move that forfeited the game is no part of it.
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
