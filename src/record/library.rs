//! A whole file as a tree, and a tree as a file, with a word for whatever is lost on the way.

use anyhow::{Result, bail};
use encoding_rs::{Encoding, WINDOWS_1252};

use super::database::Database;
use super::draft::{Draft, ReadOptions, WrittenMove, counted, main_line_only};
use super::format::Format;
use super::note::Note;
use super::replay::Record;
use super::tree::{Builder, NodeId, Play, Tree};
use super::{renlib, sgf, sgf_tree};
use crate::game::{Colour, Rule};

/// RenLib's own. It gives every byte a letter, so that text in any other goes back unharmed.
pub const USUAL_ENCODING: &Encoding = WINDOWS_1252;

pub struct Library {
    pub tree: Tree,
    /// What the file holds and the tree does not, in sentences.
    pub left_out: Vec<String>,
    /// Whether the file does not state its encoding, and none was given.
    encoding_is_assumed: bool,
    /// All the records of a database, of which the tree has those of one rule.
    database: Option<Database>,
}

impl Library {
    pub fn new(tree: Tree) -> Self {
        Self { tree, left_out: Vec::new(), encoding_is_assumed: false, database: None }
    }

    pub(super) fn of_renlib(bytes: &[u8], options: ReadOptions) -> Result<Self> {
        let (rule, encoding) =
            (options.rule.unwrap_or(Rule::Renju), options.encoding.unwrap_or(USUAL_ENCODING));
        let tree = renlib::read(bytes, rule, encoding)?;
        Ok(Self { encoding_is_assumed: options.encoding.is_none(), ..Self::new(tree) })
    }

    pub(super) fn of_database(bytes: &[u8], options: ReadOptions) -> Result<Self> {
        let database = Database::from_bytes(bytes, options.encoding.unwrap_or(USUAL_ENCODING))?;
        let (tree, others) = database.to_tree(options.rule, options.size)?;
        let others = (others > 0).then(|| {
            format!(
                "Left out: {} under another rule or size. --rule and --size pick them.",
                counted(others, "position")
            )
        });
        Ok(Self {
            left_out: others.into_iter().collect(),
            database: Some(database),
            ..Self::new(tree)
        })
    }

    pub(super) fn of_sgf(bytes: &[u8], text: &str, options: ReadOptions) -> Result<Self> {
        let (tree, games) = sgf_tree::read(bytes, text, options)?;
        let others = (games > 1).then(|| match options.game {
            Some(game) => format!("This is game {game} of {games}."),
            None => format!("Its {games} games are joined into one tree: --game picks one."),
        });
        Ok(Self { left_out: others.into_iter().collect(), ..Self::new(tree) })
    }

    pub fn of_record(record: &Record) -> Result<Self> {
        let board = &record.board;
        let mut builder =
            Builder::new(board.size(), (!record.rule_is_assumed).then_some(board.rule));
        for &cell in board.moves() {
            if !board.holds(cell, builder.board().to_move) {
                builder.descend(Play::Pass)?;
            }
            builder.descend(Play::Stone(cell))?;
        }
        if builder.board().to_move != board.to_move {
            builder.descend(Play::Pass)?;
        }
        let player = |colour: Colour| {
            Some((format!("P{}", sgf::letter(colour)), vec![record.players[colour].clone()?]))
        };
        let result =
            record.stated_result.map(|result| ("RE".into(), vec![sgf::result_words(result)]));
        let preset =
            (record.preset > 0).then(|| (sgf::PRESET.into(), vec![record.preset.to_string()]));
        let properties =
            Colour::BOTH.into_iter().filter_map(player).chain(result).chain(preset).collect();
        builder.tree.edit_note(NodeId::ROOT, |note| note.properties = properties);
        Ok(Self { left_out: record.notes(), ..Self::new(builder.tree) })
    }

    pub(super) fn main_line(self) -> Draft {
        let tree = &self.tree;
        let leaves = tree.count(|id| tree.play(id).is_turn() && tree.turns(id).next().is_none());
        Draft {
            size: Some(tree.size),
            rule: tree.rule,
            moves: tree
                .main_line(NodeId::ROOT)
                .map(|id| WrittenMove::at(tree.play(id).cell(), None))
                .collect(),
            left_out: self
                .left_out
                .iter()
                .cloned()
                .chain(main_line_only(leaves.saturating_sub(1)))
                .collect(),
            ..Draft::default()
        }
    }

    /// Whether some bytes were no text in the encoding that they were read in.
    pub fn is_garbled(&self) -> bool {
        self.texts().any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    }

    /// What a reader should know, in sentences.
    pub fn notes(&self) -> Vec<String> {
        let encoding = if self.is_garbled() {
            Some(
                "Some text is not in the expected encoding: --encoding names another, such as gbk.",
            )
        } else if self.encoding_is_assumed && !self.texts().all(str::is_ascii) {
            Some(
                "The text was read as windows-1252: --encoding names another, such as gbk or big5.",
            )
        } else {
            None
        };
        let clashes = self.tree.count(|id| matches!(self.tree.play(id), Play::Clash(_)));
        let clashes = (clashes > 0).then(|| {
            format!("It has {} on a cell that is taken. Such lines are not shown, and a database cannot hold them.", counted(clashes, "move"))
        });
        self.left_out.iter().cloned().chain(encoding.map(String::from)).chain(clashes).collect()
    }

    /// Adds another library, and says what had to give way.
    pub fn merge(&mut self, other: Self) -> Result<Option<String>> {
        if let (Some(own), Some(theirs)) = (self.tree.rule, other.tree.rule)
            && own != theirs
        {
            bail!("its rule is {theirs}, not {own}");
        }
        self.tree.rule = self.tree.rule.or(other.tree.rule);
        if let Some(theirs) = &other.database {
            self.database.get_or_insert_default().merge(theirs)?;
        }
        let clashes = self.tree.merge(&other.tree)?;
        Ok((clashes > 0)
            .then(|| format!("{} gave way to an earlier file's.", counted(clashes, "label"))))
    }

    /// The file, and what it cannot hold. The encoding is for a RenLib file.
    pub fn to_bytes(
        &self,
        format: Format,
        encoding: &'static Encoding,
    ) -> Result<(Vec<u8>, Vec<String>)> {
        let bytes = match format {
            Format::Sgf => sgf_tree::write(&self.tree).into_bytes(),
            Format::RenLib => renlib::write(&self.tree, encoding)?,
            Format::Database => {
                let mut database = self.database.clone().unwrap_or_default();
                database.add_tree(&self.tree)?;
                database.to_bytes()?
            }
            _ => bail!("a library is written as .lib, .sgf or .db"),
        };
        Ok((bytes, self.losses(format, encoding)))
    }

    fn losses(&self, format: Format, encoding: &'static Encoding) -> Vec<String> {
        let (is_lib, is_database) = (format == Format::RenLib, format == Format::Database);
        let any_note = |has: fn(&Note) -> bool| self.tree.notes().any(has);
        let losses = [
            (
                format != Format::Sgf && any_note(|note| !note.properties.is_empty()),
                "It cannot hold names, results and other SGF properties.".into(),
            ),
            (
                is_lib && self.tree.rule.is_some_and(|rule| rule != Rule::Renju),
                "It cannot hold the rule, and reads as renju unless --rule is given.".into(),
            ),
            (
                is_lib && self.texts().any(|text| encoding.encode(text).2),
                format!("It cannot hold some letters in {}, and has their numbers instead: --to-encoding names another encoding.", encoding.name()),
            ),
            (
                is_database && self.database.is_none(),
                "It cannot hold the order of moves and variations: each position is kept once, in one orientation.".into(),
            ),
            (is_database && any_note(|note| note.is_marked || note.is_start), "It cannot hold RenLib's marks.".into()),
            (is_database && self.tree.rule.is_none(), "The rule was taken to be freestyle: --rule names another.".into()),
        ];
        losses.into_iter().filter_map(|(applies, sentence)| applies.then_some(sentence)).collect()
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.tree.notes().flat_map(|note| [note.comment.as_str(), &note.label])
    }
}
