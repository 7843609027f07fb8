//! Writing records and libraries, and reporting what each format cannot hold.

use std::borrow::Cow;

use anyhow::{Result, bail};
use encoding_rs::Encoding;

use super::draft::StatedResult;
use super::format::Format;
use super::formats::psq::PsqFile;
use super::formats::{renlib, sgf};
use super::join::Conflicts;
use super::library::{Contents, Library};
use super::note::{Note, Property};
use super::pending_notes::PendingNotes;
use super::replay::Record;
use super::setting::{Origin, Setting};
use super::text::BYTE_FOR_BYTE;
use super::tree::{NodeId, Play, Replay, Tree, Visit};
use crate::game::{Board, ByColour, Colour, Rule, SetUp};

/// The application that annotated games and puzzles name in their SGF.
pub const DERIVED: &str = "Fivefold coach";

impl Record {
    /// The game as SGF, with its rule, its players and its result.
    pub fn to_sgf(&self) -> String {
        self.to_tree().to_sgf()
    }

    pub(crate) fn to_tree(&self) -> Tree {
        let (board, mut tree) = (
            self.board.image(self.rows.symmetry()),
            Tree::new(Setting::certain(self.board.size(), self.board.rule)),
        );
        let result = self.stated_result.or(self.outcome().map(StatedResult::from));
        let mut info = sgf::game_info(
            &self.players,
            result,
            if self.preset > self.set_up { self.preset } else { 0 },
        );
        info.extend(self.date.map(|date| Property::new("DT", date.to_string())));
        tree.set_note(NodeId::ROOT, Note { properties: vec![info], ..Note::default() });
        tree.add_game(&board, self.set_up).expect("one game is within every limit");
        tree
    }

    /// The game as a .psq file for Piskvork, or `None` if it has a pass or stones that are out of
    /// turn, which that format cannot hold.
    pub fn to_psq(&self) -> Option<String> {
        let file = PsqFile {
            board: &self.board.image(self.rows.symmetry()),
            times: &[],
            preset: self.preset,
            players: ByColour::from_fn(|colour| {
                self.players[colour].as_deref().unwrap_or_default()
            }),
            between_engines: false,
            outcome: self.outcome(),
        };
        self.board.is_in_turn_order().then(|| file.to_string())
    }
}

impl Library {
    /// Encodes the library as a file. Its contents must suit the format, as the output of
    /// `join_libraries` does. `encoding` applies only to a .lib file, and defaults to windows-1252.
    pub fn to_bytes(&self, format: Format, encoding: Option<&'static Encoding>) -> Result<Vec<u8>> {
        Ok(match (&self.contents, format) {
            (Contents::Trees(trees), Format::Sgf) => {
                trees.iter().map(sgf::write).collect::<String>().into()
            }
            (Contents::Trees(trees), Format::RenLib) if let [tree] = &trees[..] => {
                renlib::write(&*without_set_ups(tree)?, encoding.unwrap_or(BYTE_FOR_BYTE))?
            }
            (Contents::Database(database), Format::Database) => {
                let mut bytes = Vec::new();
                database.write(&mut bytes)?;
                bytes
            }
            _ => bail!("a library is written as .lib, .sgf or .db"),
        })
    }

    /// A message for each kind of information in this library that `format` cannot hold.
    pub fn losses_in(&self, format: Format) -> Vec<String> {
        let Contents::Trees(trees) = &self.contents else { return Vec::new() };
        let losses = |tree: &Tree| match format {
            Format::RenLib => renlib_losses(tree),
            Format::Database => database_losses(tree),
            _ => sgf_losses(tree),
        };
        let losses = trees.iter().flat_map(losses).filter(|(applies, _)| *applies);
        losses.map(|(_, sentence)| sentence.into()).collect()
    }
}

/// Each possible loss: whether it applies, and its message.
type Losses = Vec<(bool, &'static str)>;

fn sgf_losses(tree: &Tree) -> Losses {
    let is_misplaced = |id: NodeId| match (tree.play(id), tree.note(id)) {
        (Play::Caption(_), note) => {
            Note { label: String::new(), ..note.clone() } != Note::default()
        }
        (play, note) => play.cell().is_none() && !note.label.is_empty(),
    };
    let sentence = "It cannot hold a label that is on no cell, or a comment on a bare label.";
    vec![(tree.node_ids().filter(|&id| tree.has_note(id)).any(is_misplaced), sentence)]
}

fn property_losses(tree: &Tree) -> (bool, &'static str) {
    let has_properties = tree.notes().any(|note| !note.properties.is_empty());
    (has_properties, "It cannot hold names, results and other SGF properties.")
}

fn renlib_losses(tree: &Tree) -> Losses {
    let values_name_rule = tree.notes().any(|note| note.value(tree.rule()).is_some());
    let has_other_rule = tree.rule() != Rule::Renju && tree.setting.rule.origin != Origin::Default;
    vec![
        property_losses(tree),
        (
            has_other_rule && !values_name_rule,
            "It cannot hold the rule, and reads as renju unless --rule is given.",
        ),
        (tree.has_set_ups(), "It cannot hold set-ups, and has their stones as moves and passes."),
    ]
}

fn database_losses(tree: &Tree) -> Losses {
    let any_note = |has: fn(&Note) -> bool| tree.notes().any(has);
    let order = "It cannot hold the order of moves and variations: each position is kept once, in \
                 one orientation.";
    let mut losses = vec![
        (true, order),
        property_losses(tree),
        (any_note(|note| note.is_marked || note.is_start), "It cannot hold RenLib's marks."),
        (
            any_note(|note| note.label.contains(char::is_control)),
            "It cannot hold line breaks in labels, and has spaces for them.",
        ),
    ];
    losses.extend(sgf_losses(tree));
    losses
}

/// The same tree, with each set-up as a line of moves and passes from the empty board.
fn without_set_ups(tree: &Tree) -> Result<Cow<'_, Tree>> {
    if !tree.has_set_ups() {
        return Ok(Cow::Borrowed(tree));
    }
    let (mut plain, mut notes) = (Tree::new(tree.setting), PendingNotes::default());
    plain.set_note(NodeId::ROOT, tree.note(NodeId::ROOT).clone());
    let (mut replay, mut path) = (Replay::new(tree), vec![NodeId::ROOT]);
    for visit in tree.walk() {
        match visit {
            Visit::Enter(id) => {
                replay.make(tree, tree.play(id));
                let own = match tree.play(id) {
                    Play::SetUp(_) => plain.add_game(&replay.board().in_turn_order(), 0)?,
                    play => plain.child(path[path.len() - 1], play)?,
                };
                notes.add(&mut plain, own, tree.note(id).clone());
                path.push(own);
            }
            Visit::Leave(id) => {
                replay.unmake(tree.play(id));
                path.pop();
            }
        }
    }
    notes.finish(&mut plain, &mut Conflicts::default());
    Ok(Cow::Owned(plain))
}

impl Tree {
    /// Marks a game's tree as made from other records, so that it is not counted beside them.
    pub fn mark_as_derived(&mut self) {
        self.edit_note(NodeId::ROOT, |note| {
            note.properties[0].insert(0, Property::new("AP", DERIVED))
        });
    }

    pub fn to_sgf(&self) -> String {
        sgf::write(self)
    }

    /// Adds a board's stones as a line from the root, and returns the line's last node. The first
    /// `set_up` stones form one set-up. The others are moves, with a pass before any that is out of
    /// turn.
    pub fn add_game(&mut self, board: &Board, set_up: usize) -> Result<NodeId> {
        let (mut id, mut to_move) = (NodeId::ROOT, Colour::Black);
        if set_up > 0 {
            let mut start = board.clone();
            (set_up..board.moves().len()).for_each(|_| start.undo());
            let play = self.play_of(SetUp::of(&start))?;
            (id, to_move) = (self.child(id, play)?, start.to_move);
        }
        for &cell in &board.moves()[set_up..] {
            if !board.holds(cell, to_move) {
                (id, to_move) = (self.child(id, Play::Pass)?, !to_move);
            }
            (id, to_move) = (self.child(id, Play::Stone(cell))?, !to_move);
        }
        if to_move == board.to_move { Ok(id) } else { self.child(id, Play::Pass) }
    }
}
