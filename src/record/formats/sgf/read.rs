//! Reading each game of an SGF file into a tree.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use indexmap::IndexMap;

use super::fields::{self, HOTSPOT, PRESET, START};
use super::syntax::{Reader, Token};
use crate::game::{ByColour, Cell, Colour, Rows, Rule, SetUp};
use crate::record::draft::Draft;
use crate::record::join::Conflicts;
use crate::record::note::{Note, Property};
use crate::record::pending_notes::PendingNotes;
use crate::record::setting::{ReadOptions, Setting, SettledEncoding, Stated};
use crate::record::text::{BYTE_FOR_BYTE, TextError, encoding_named, encoding_of};
use crate::record::tree::{Builder, NodeId, Onward, Play, Tree};
use crate::record::words::unread_text;

/// Gomoku Quest's properties for a renju opening's first three stones, and for the fourth.
const QUEST_OPENING: &str = "QPR";
const QUEST_FOURTH: &str = "QSLW";

/// Whether a text looks like SGF. Other text may come before the first game, as when the game was
/// pasted from a message.
pub fn is_sgf(start: &str) -> bool {
    let begins_game = |line: &str| line.trim_start().starts_with("(;");
    start.trim_start().starts_with('(') || (!start.contains('\0') && start.lines().any(begins_game))
}

/// The games of a file, each read in its own encoding.
#[derive(Clone)]
pub struct Games<'a> {
    reader: Reader<'a>,
    options: ReadOptions,
    /// The encoding of the whole file, if its bytes have been turned into UTF-8 already.
    decoded_from: Option<SettledEncoding>,
    /// A message about the first text that was skipped between games.
    pub unread: Option<String>,
}

impl<'a> Games<'a> {
    pub fn new(
        bytes: &'a [u8],
        decoded_from: Option<SettledEncoding>,
        options: ReadOptions,
    ) -> Self {
        Self { reader: Reader::new(bytes, UTF_8), options, decoded_from, unread: None }
    }

    /// Advances to the next game, and returns whether there is one. Any text may lie between games.
    /// A game begins with `(;`, but the first game may lack the semicolon.
    pub fn find_next(&mut self, is_first: bool) -> bool {
        if is_first && matches!(self.reader.ahead().next(), Some(Token::Open)) {
            return true;
        }
        let (before, is_found) = (self.reader.rest(), self.reader.find_game());
        let passed_over = &before[..before.len() - self.reader.rest().len()];
        self.unread = self.unread.take().or_else(|| unread_text(passed_over));
        is_found
    }

    /// Reads the game that [`Self::find_next`] found. An error after the end of the main line does
    /// not fail the read, and is returned in [`Game::damage`].
    pub fn read(&mut self, conflicts: &mut Conflicts) -> Result<Game> {
        let encoding = self.choose_encoding();
        let stated = stated_ahead(&self.reader).with_context(|| self.place())?;
        let mut game = GameBuilder::new(stated, encoding, self.options);
        let damage = game.read(&mut self.reader).with_context(|| self.place()).err();
        match damage {
            Some(problem) if !game.has_whole_main_line => Err(problem),
            damage => game.finish(damage, conflicts),
        }
    }

    /// Skips the game that [`Self::find_next`] found.
    pub fn skip(&mut self) -> Result<()> {
        self.choose_encoding();
        let mut depth = 0;
        loop {
            match self.reader.token().with_context(|| self.place())? {
                Token::Open => depth += 1,
                Token::Close if depth == 1 => return Ok(()),
                Token::Close => depth -= 1,
                _ => {}
            }
        }
    }

    fn choose_encoding(&mut self) -> SettledEncoding {
        self.decoded_from.unwrap_or_else(|| {
            let option = self.options.encoding.map(Encoding::output_encoding);
            // Look for `CA` in a single-byte encoding. A multi-byte one could take a closing
            // bracket for part of a letter.
            self.reader.encoding = BYTE_FOR_BYTE;
            let encoding = encoding_of(&[], charset_ahead(&self.reader), option);
            self.reader.encoding = encoding.value;
            encoding
        })
    }

    fn place(&self) -> String {
        format!("line {}", self.reader.line)
    }
}

/// The properties of the game ahead, up to its first fork.
fn properties_ahead<'a>(reader: &Reader<'a>) -> impl Iterator<Item = Property> + use<'a> {
    let before_fork = |token: &Token| !matches!(token, Token::Open | Token::Close);
    reader.ahead().skip(1).take_while(before_fork).filter_map(|token| match token {
        Token::Property(property) => Some(property),
        _ => None,
    })
}

fn charset_ahead(reader: &Reader) -> Option<&'static Encoding> {
    let name = properties_ahead(reader).find(|property| property.name == "CA")?;
    encoding_named(&name.values[0]).ok()
}

fn stated_ahead(reader: &Reader) -> Result<Stated> {
    let mut stated = Stated { rows: Some(Rows::Top), ..Stated::default() };
    for Property { name, values } in properties_ahead(reader) {
        match name.as_str() {
            "GM" => fields::check_game(&values[0])?,
            "SZ" => stated.size = Some(fields::size(&values[0])?),
            "RU" => stated.rule = stated.rule.or(fields::rule(&values[0])),
            QUEST_OPENING => stated.likely_rule = Some(Rule::Renju),
            _ => {}
        }
    }
    Ok(stated)
}

/// One game of a file, with every variation.
pub struct Game {
    pub tree: Tree,
    /// Each node's place in the file, by node index. Caption nodes are added last, and have no
    /// entry.
    pub places: Vec<Place>,
    /// The error that stopped the reading after the main line, if there was one.
    pub damage: Option<anyhow::Error>,
}

#[derive(Clone, Copy)]
pub struct Place {
    line: usize,
    /// Whether the node is a pass that was inserted because the file has a move out of turn.
    is_missing_move: bool,
}

impl Game {
    /// The game along the first variation at every fork.
    pub fn main_line(&self) -> Result<Draft> {
        let path = self.tree.main_path();
        if let Some(index) = path.iter().position(|id| self.places[id.index()].is_missing_move) {
            let line = self.places[path[index].index()].line;
            let board = self.tree.board_after(&path[..=index]);
            let (number, colour) = (board.moves().len() + 1, board.to_move);
            bail!("line {line}: move {number} is {colour}'s, out of turn");
        }
        let nodes = || [NodeId::ROOT].into_iter().chain(path.iter().copied());
        Ok(self.draft(&path, |name| nodes().find_map(|id| self.tree.note(id).property(name))))
    }

    /// The other games that were joined into this tree. Each has its players or its result on its last
    /// move.
    pub fn joined_games(&self) -> Vec<Draft> {
        let mut drafts = Vec::new();
        if self.tree.has_joined_games() {
            self.tree.visit_paths(|path, _| {
                let lists = path.last().map_or(&[][..], |&id| &self.tree.note(id).properties);
                for list in lists.iter().filter(|list| list.iter().any(Property::tells_of_a_game)) {
                    let property =
                        |name: &str| Some(&*list.iter().find(|it| it.name == name)?.values[0]);
                    drafts.push(self.draft(path, property));
                }
                Onward::Descend
            });
        }
        drafts
    }

    /// The game along a path from the root, with the players, the date and the result that some SGF
    /// properties give.
    fn draft<'a>(&self, path: &[NodeId], property: impl Fn(&str) -> Option<&'a str>) -> Draft {
        let player = |colour: Colour| {
            let words: Vec<&str> =
                property(&format!("P{}", fields::letter(colour)))?.split_whitespace().collect();
            (!words.is_empty()).then(|| words.join(" "))
        };
        Draft {
            players: ByColour::from_fn(player),
            result: property("RE").and_then(|value| fields::result(value.trim())),
            details: property("DT").map(|date| Property::new("DT", date)).into_iter().collect(),
            preset: property(PRESET).and_then(|value| value.trim().parse().ok()).unwrap_or(0),
            ..Draft::of_path(&self.tree, path, |id| Some(self.places[id.index()].line))
        }
    }

    /// The tree for use as a library. Fails if part of the game could not be read, or if any move
    /// is off the board.
    pub fn into_whole_tree(self) -> Result<Tree> {
        self.damage.map_or(Ok(()), Err)?;
        let tree = self.tree;
        let is_off =
            |id: &NodeId| tree.play(*id).cell().is_some_and(|it| !tree.size().contains(it));
        match tree.node_ids().find(is_off) {
            Some(id) => bail!("line {}: a move is off the board", self.places[id.index()].line),
            None => Ok(tree),
        }
    }
}

/// Builds the tree of one game from its SGF tokens.
struct GameBuilder {
    builder: Builder,
    places: Vec<Place>,
    encoding: SettledEncoding,
    /// The rule to assume for value lines in comments that do not name a rule.
    values_rule: Rule,
    notes: PendingNotes,
    /// The labels read so far. Each belongs to a child move that comes later in the file, so they
    /// are attached at the end.
    labels: Vec<Label>,
    has_begun: bool,
    /// Whether the first closing bracket, which ends the main line, has been read.
    has_whole_main_line: bool,
}

struct Label {
    parent: NodeId,
    cell: Cell,
    text: String,
    /// The stones on the board after the labelled move.
    stones: usize,
}

impl GameBuilder {
    fn new(stated: Stated, encoding: SettledEncoding, options: ReadOptions) -> Self {
        let files_own = Setting::settle(stated, ReadOptions { likely_rule: None, ..options });
        Self {
            builder: Builder::new(Setting::settle(stated, options)),
            places: vec![Place { line: 1, is_missing_move: false }],
            encoding,
            values_rule: files_own.rule.value,
            notes: PendingNotes::default(),
            labels: Vec::new(),
            has_begun: false,
            has_whole_main_line: false,
        }
    }

    fn read(&mut self, reader: &mut Reader) -> Result<()> {
        let (mut forks, mut node, mut line) = (Vec::new(), Vec::new(), reader.line);
        loop {
            let before = reader.clone();
            let token = reader.token()?;
            if let Token::Property(property) = token {
                self.check_text(&property, reader)?;
                node.push(property);
                continue;
            }
            self.take_node(std::mem::take(&mut node), line, &before)
                .inspect_err(|_| reader.line = line)?;
            line = reader.line;
            match token {
                Token::Open => forks.push(self.builder.depth()),
                Token::Close => {
                    self.builder.back_to(forks.pop().unwrap_or(0));
                    self.has_whole_main_line = true;
                }
                _ => {}
            }
            if forks.is_empty() {
                return Ok(());
            }
        }
    }

    fn check_text(&mut self, property: &Property, reader: &Reader) -> Result<()> {
        ensure!(!reader.was_malformed, TextError::Undecodable(self.encoding));
        if !property.values.iter().all(|value| value.is_ascii()) {
            self.builder.tree.setting.encoding = Some(self.encoding);
        }
        Ok(())
    }

    /// Adds one SGF node to the tree. `rest` is a reader at the end of that node, for looking ahead
    /// to see whose turn it is.
    fn take_node(&mut self, properties: Vec<Property>, line: usize, rest: &Reader) -> Result<()> {
        if properties.is_empty() {
            return Ok(());
        }
        let is_first_node = !std::mem::replace(&mut self.has_begun, true);
        self.take_set_up(&properties, line, rest)?;
        for property in &properties {
            self.take_moves(property, line)?;
        }
        let mut note = Note::default();
        let mut others = Vec::new();
        for property in properties {
            self.take_annotation(property, &mut note, &mut others)?;
        }
        // The players and the result belong to the root, even if the first node also has a move.
        if is_first_node && self.builder.depth() > 0 {
            let info = others.extract_if(.., |property| property.is_game_info()).collect();
            self.add_note(NodeId::ROOT, Note::default(), info);
        }
        self.add_note(self.builder.here(), note, others);
        Ok(())
    }

    fn add_note(&mut self, id: NodeId, mut note: Note, properties: Vec<Property>) {
        note.properties.extend((!properties.is_empty()).then_some(properties));
        self.notes.add(&mut self.builder.tree, id, note);
    }

    fn take_set_up(&mut self, properties: &[Property], line: usize, rest: &Reader) -> Result<()> {
        let cells = self.cells_set_up_by(properties)?;
        let stated_turn = properties.iter().find(|property| property.name == "PL");
        let stated_turn = stated_turn
            .map(|turn| fields::colour(&turn.values[0]).context("PL names neither B nor W"))
            .transpose()?;
        if cells.is_empty() {
            return match stated_turn {
                Some(colour) if colour != self.builder.board().to_move => {
                    self.descend(Play::Pass, Place { line, is_missing_move: false })
                }
                _ => Ok(()),
            };
        }
        let mut set_up = SetUp::new(cells, Colour::Black);
        set_up.to_move = stated_turn
            .or_else(|| properties.iter().find_map(mover_in))
            .or_else(|| next_mover(rest))
            .unwrap_or_else(|| self.turn_by_count(&set_up));
        let play = self.builder.tree.play_of(set_up)?;
        self.descend(play, Place { line, is_missing_move: false })
    }

    fn cells_set_up_by(&self, properties: &[Property]) -> Result<Vec<(Cell, Option<Colour>)>> {
        let mut cells = IndexMap::new();
        // Stones go down after cells are emptied, so that `AE` and `AB` may name the same cell.
        for (name, contents) in
            [("AE", None), ("AB", Some(Colour::Black)), ("AW", Some(Colour::White))]
        {
            let named = properties.iter().filter(|property| property.name == name);
            for value in named.flat_map(|it| &it.values).filter(|value| !value.trim().is_empty()) {
                for cell in fields::rectangle(value, self.builder.tree.size())? {
                    let earlier = cells.insert(cell, contents).flatten();
                    let name = fields::cell_name(cell);
                    ensure!(earlier.is_none() || earlier == contents, "AB and AW both have {name}");
                }
            }
        }
        Ok(cells.into_iter().collect())
    }

    /// Guesses the side to move after a set-up: White if Black has more stones, otherwise Black.
    fn turn_by_count(&self, set_up: &SetUp) -> Colour {
        let mut board = self.builder.board().clone();
        set_up.apply(&mut board);
        let [black, white] = Colour::BOTH.map(|colour| board.stones_of(colour).count());
        if black > white { Colour::White } else { Colour::Black }
    }

    fn take_moves(&mut self, property: &Property, line: usize) -> Result<()> {
        let Property { name, values } = property;
        match name.as_str() {
            "B" | "W" => {
                ensure!(values.len() == 1, "a move has more than one cell");
                if mover_in(property) != Some(self.builder.board().to_move) {
                    // A move out of turn needs a pass before it. That is no error after a set-up,
                    // where either colour may begin a variation.
                    let is_missing_move =
                        !matches!(self.builder.tree.play(self.builder.here()), Play::SetUp(_));
                    self.descend(Play::Pass, Place { line, is_missing_move })?;
                }
                self.take_move(&values[0], line)
            }
            QUEST_OPENING | QUEST_FOURTH => {
                let cells = values.iter().flat_map(|value| value.split(','));
                cells
                    .filter(|cell| !cell.is_empty())
                    .try_for_each(|cell| self.take_move(cell, line))
            }
            _ => Ok(()),
        }
    }

    fn take_move(&mut self, value: &str, line: usize) -> Result<()> {
        let play = fields::point(value, self.builder.tree.size())?.map_or(Play::Pass, Play::Stone);
        self.descend(play, Place { line, is_missing_move: false })
    }

    fn descend(&mut self, play: Play, place: Place) -> Result<()> {
        self.builder.descend(play)?;
        self.places.push(place);
        Ok(())
    }

    /// Handles a property that is not a move or a set-up. Comments, labels and marks go into the
    /// tree's notes, and unknown properties go into `others`.
    fn take_annotation(
        &mut self,
        property: Property,
        note: &mut Note,
        others: &mut Vec<Property>,
    ) -> Result<()> {
        let Property { name, values } = &property;
        match name.as_str() {
            "B" | "W" | "AB" | "AW" | "AE" | "PL" | "FF" | "CA" | "SZ" | "GM" | QUEST_FOURTH => {}
            "RU" if values[0].trim().parse::<u8>().is_ok() => {}
            // Under an opening rule, the first three stones aim at a balanced position and not at
            // the best move, so they count as preset.
            QUEST_OPENING => {
                self.add_note(NodeId::ROOT, Note::default(), vec![Property::new(PRESET, "3")])
            }
            "C" => {
                let comment = Note::from_comment_with_values(&values.join("\n"), self.values_rule);
                self.add_note(self.builder.here(), comment, Vec::new());
            }
            "LB" => values.iter().try_for_each(|label| self.take_label(label))?,
            HOTSPOT => note.is_marked = true,
            START => note.is_start = true,
            _ => others.push(property),
        }
        Ok(())
    }

    fn take_label(&mut self, label: &str) -> Result<()> {
        let (name, text) = label.split_once(':').unwrap_or((label, ""));
        if !text.is_empty() {
            self.labels.push(Label {
                parent: self.builder.here(),
                cell: fields::cell_on_board(name, self.builder.tree.size())?,
                text: text.into(),
                stones: self.builder.board().moves().len() + 1,
            });
        }
        Ok(())
    }

    fn finish(mut self, damage: Option<anyhow::Error>, conflicts: &mut Conflicts) -> Result<Game> {
        let mut tree = self.builder.tree;
        self.notes.finish(&mut tree, conflicts);
        for Label { parent, cell, text, stones } in self.labels {
            let id = tree.child(parent, Play::Caption(cell))?;
            if !tree.note(id).is_shown_by(&text, stones) {
                self.notes.add(&mut tree, id, Note { label: text, ..Note::default() });
            }
        }
        self.notes.finish(&mut tree, conflicts);
        tree.take_rule_from_values();
        Ok(Game { tree, places: self.places, damage })
    }
}

/// The side to move that a `B`, `W` or `PL` property implies.
fn mover_in(Property { name, values }: &Property) -> Option<Colour> {
    match name.as_str() {
        "B" | "W" => fields::colour(name),
        "PL" => fields::colour(&values[0]),
        _ => None,
    }
}

/// The side to move according to the next move or `PL` in the current line. Returns `None` if the
/// line ends or has another set-up first.
fn next_mover(reader: &Reader) -> Option<Colour> {
    let is_end = |token: &Token| match token {
        Token::Property(Property { name, .. }) => matches!(name.as_str(), "AB" | "AW" | "AE"),
        token => matches!(token, Token::Close),
    };
    reader.ahead().take_while(|token| !is_end(token)).find_map(|token| match token {
        Token::Property(property) => mover_in(&property),
        _ => None,
    })
}
