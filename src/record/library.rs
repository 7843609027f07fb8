//! The whole contents of a file: trees of moves, or a database of positions.

use std::borrow::Cow;

use anyhow::Result;

use super::database::Database;
use super::join::Conflicts;
use super::lookup::Knowledge;
use super::merge::TreeMerger;
use super::setting::{Origin, ReadOptions, Setting, Settled, SettledEncoding, Stated};
use super::text::{BYTE_FOR_BYTE, has_stray_bytes};
use super::tree::{Play, Tree};
use super::words::counted;
use crate::game::{Board, Rows, Rule, Size};

#[derive(Clone)]
pub enum Contents {
    /// One tree for each rule and size. There is at least one.
    Trees(Vec<Tree>),
    Database(Database),
}

/// The moves or positions of a file, with all their comments, labels and values.
#[derive(Clone)]
pub struct Library {
    pub contents: Contents,
    /// Messages about what changed in reading the file, such as skipped text or joined games. If
    /// there are any, saving the library would not reproduce the file.
    pub left_out: Vec<String>,
    /// Whether the file holds several games, which an explorer can count.
    pub is_collection: bool,
}

impl Library {
    pub fn new(contents: Contents) -> Self {
        Self { contents, left_out: Vec::new(), is_collection: false }
    }

    pub fn of_tree(tree: Tree) -> Self {
        Self::new(Contents::Trees(vec![tree]))
    }

    /// Each rule and size that the library holds, with its number of moves or positions.
    pub fn boards(&self) -> Vec<((Rule, Size), usize)> {
        match &self.contents {
            Contents::Trees(trees) => {
                trees.iter().map(|it| ((it.rule(), it.size()), it.count_moves())).collect()
            }
            Contents::Database(database) => database.boards(),
        }
    }

    /// Chooses the rule and size to work with, among those that the library holds. A part that
    /// matches the options is preferred, then a part under the likely rule, and then the largest.
    pub fn setting(&self, options: ReadOptions) -> Setting {
        let fits = |(rule, size): (Rule, Size)| {
            options.rule.is_none_or(|it| it == rule) && options.size.is_none_or(|it| it == size)
        };
        let merit = |&(board, moves): &((Rule, Size), usize)| {
            (fits(board), options.likely_rule == Some(board.0), moves)
        };
        let best = self.boards().into_iter().rev().max_by_key(merit).map(|(board, _)| board);
        match &self.contents {
            Contents::Trees(trees) => {
                let chosen = trees.iter().find(|it| Some((it.rule(), it.size())) == best);
                chosen.expect("there is a tree").setting
            }
            // A database can hold any board, so the options may pick one that is still empty.
            Contents::Database(database) => {
                let (rule, size) = best.filter(|&board| fits(board)).unzip();
                let stated = Stated { rule, size, rows: Some(Rows::Top), ..Stated::default() };
                Setting { encoding: database.encoding(), ..Setting::settle(stated, options) }
            }
        }
    }

    /// The number of moves, or of a database's positions, under one rule and size.
    pub fn count(&self, setting: Setting) -> usize {
        let wanted = (setting.rule.value, setting.size.value);
        self.boards().into_iter().find(|&(board, _)| board == wanted).map_or(0, |(_, count)| count)
    }

    /// The part of the library that [`Self::setting`] chooses, as a tree.
    pub fn tree(&self, options: ReadOptions) -> Result<Cow<'_, Tree>> {
        let setting = self.setting(options);
        Ok(match &self.contents {
            Contents::Trees(trees) => {
                Cow::Borrowed(trees.iter().find(|it| it.setting == setting).expect("it was picked"))
            }
            Contents::Database(database) => {
                let mut merger = TreeMerger::new(setting);
                database.add_to(&mut merger)?;
                Cow::Owned(merger.finish(&mut Conflicts::default()))
            }
        })
    }

    /// Looks up a position. The board's rows must count from the top, and its rule and size should
    /// come from [`Self::setting`].
    pub fn look_up(&self, board: &Board) -> Knowledge {
        match &self.contents {
            Contents::Trees(trees) => {
                let own =
                    trees.iter().find(|it| (it.rule(), it.size()) == (board.rule, board.size()));
                own.map(|tree| tree.look_up(board)).unwrap_or_default()
            }
            Contents::Database(database) => database.look_up(board),
        }
    }

    /// The encoding that the text was read in, or `None` if all the text is ASCII.
    pub fn encoding(&self) -> Option<SettledEncoding> {
        match &self.contents {
            Contents::Trees(trees) => trees.iter().find_map(|tree| tree.setting.encoding),
            Contents::Database(database) => database.encoding(),
        }
    }

    /// Whether the text was read byte for byte, because its real encoding is unknown.
    pub fn has_unknown_encoding(&self) -> bool {
        self.encoding() == Some(Settled { value: BYTE_FOR_BYTE, origin: Origin::Default })
    }

    /// A message that lists the library's parts under other rules or sizes than `setting`.
    pub fn other_boards(&self, setting: Setting) -> Option<String> {
        let own = (setting.rule.value, setting.size.value);
        let describe = |((rule, size), count): ((Rule, Size), usize)| {
            format!("{} of {rule} on {size}", counted(count, self.unit()))
        };
        let others: Vec<String> =
            self.boards().into_iter().filter(|&(board, _)| board != own).map(describe).collect();
        (!others.is_empty())
            .then(|| format!("It also holds {}: --rule and --size pick them.", others.join(", ")))
    }

    /// The word for what this library counts: moves for trees, and positions for a database.
    pub fn unit(&self) -> &'static str {
        if matches!(self.contents, Contents::Trees(_)) { "move" } else { "position" }
    }

    /// Messages for the user about the file: skipped parts, illegal moves and undecodable text.
    pub fn notes(&self) -> Vec<String> {
        let (illegal, spoilt) = match &self.contents {
            Contents::Trees(trees) => (
                trees.iter().map(count_illegal_moves).sum(),
                trees.iter().map(count_spoilt_notes).sum(),
            ),
            Contents::Database(database) => (0, database.count_spoilt_texts()),
        };
        let illegal = (illegal > 0).then(|| {
            format!(
                "It has {} on a cell that is taken. Such lines are not shown, and a database \
                 cannot hold them.",
                counted(illegal, "move")
            )
        });
        let spoilt = (spoilt > 0).then(|| {
            format!(
                "It has {} with bytes that are no letters in its encoding. They are kept, and \
                 shown like this: ⟦F6⟧.",
                counted(spoilt, "text")
            )
        });
        self.left_out.iter().cloned().chain(illegal).chain(spoilt).collect()
    }
}

fn count_illegal_moves(tree: &Tree) -> usize {
    tree.node_ids().filter(|&id| matches!(tree.play(id), Play::Illegal(_))).count()
}

fn count_spoilt_notes(tree: &Tree) -> usize {
    tree.notes().filter(|it| has_stray_bytes(&it.comment) || has_stray_bytes(&it.label)).count()
}
