//! What `library show` finds about a position, in a library or in a collection of games.

use std::path::Path;

use anyhow::{Result, ensure};

use super::explore::{FilterArgs, choose_board, is_index, read_games};
use super::inputs::read_file_or_link;
use super::options::{ReadArgs, StartArgs};
use crate::analysis::coach::Tally;
use crate::analysis::coach::explorer::Exploration;
use crate::game::{Board, Cell, Ending};
use crate::record::proof::moves_by_pass;
use crate::record::{
    Contents, Continuation, Knowledge, Library, ReadOptions, Record, Setting, Tag, Value, counted,
};

pub struct View {
    pub setting: Setting,
    pub game: Record,
    /// Its cells are in the game's row direction.
    pub knowledge: Knowledge,
    /// For a collection, the games that reach the position, and those of each continuation.
    pub games: Option<Exploration>,
    /// How many moves, positions or games there are under this rule and size, and which of those.
    pub count: (usize, &'static str),
    pub notes: Vec<String>,
}

impl View {
    pub fn find(
        path: &Path,
        start: &StartArgs,
        read: &ReadArgs,
        filter: &FilterArgs,
    ) -> Result<Self> {
        let options = read.options_for(&start.moves);
        if path.is_dir() || is_index(path) {
            return Self::of_games(path, start, read, filter);
        }
        let library = read_file_or_link(path, options)?;
        let mut view = Self::of_library(&library, start.game(read, &library, options)?, options)?;
        if (library.is_collection && path.is_file()) || filter.is_given() {
            let (explorer, _) = read_games(path, options)?;
            view.add_games(
                explorer.look_up(&view.game.game(), &filter.filter()),
                filter.is_given(),
            );
        }
        Ok(view)
    }

    /// The results of the games with a continuation, if this is a collection.
    pub fn tally_of(&self, cell: Cell) -> Option<Tally> {
        let moves = &self.games.as_ref()?.moves;
        let is_it =
            |(own, _): &&(Cell, Tally)| self.game.board.twins(cell).any(|twin| twin == *own);
        Some(moves.iter().find(is_it).map_or_else(Tally::default, |it| it.1))
    }

    fn of_library(library: &Library, game: Record, options: ReadOptions) -> Result<Self> {
        let (setting, board, to_file) =
            (library.setting(options), &game.board, game.rows.symmetry());
        // Look the position up in the file's own row direction. The lookup tries that orientation
        // first, so of two symmetric moves it shows the one that the file has.
        let mut knowledge = library.look_up(&board.image(to_file));
        if !knowledge.is_found && game.ending == Ending::Open {
            add_moves_by_pass(&mut knowledge, library, &board.image(to_file), options)?;
        }
        for known in &mut knowledge.continuations {
            known.cell = to_file.apply(board.size(), known.cell);
        }
        let mut notes = library.notes();
        notes.extend(library.other_boards(setting));
        // Finding a database's set-ups means building its whole tree, which is slow for a large book.
        let is_quick = matches!(library.contents, Contents::Trees(_));
        if board.moves().is_empty() && (is_quick || knowledge.continuations.is_empty()) {
            notes.extend(set_ups_note(library, options)?);
        }
        let count = (library.count(setting), library.unit());
        Ok(Self { setting, game, knowledge, games: None, count, notes })
    }

    fn of_games(
        path: &Path,
        start: &StartArgs,
        read: &ReadArgs,
        filter: &FilterArgs,
    ) -> Result<Self> {
        ensure!(
            start.set_up.is_none(),
            "--set-up needs a library, and this is a collection of games"
        );
        let (options, filter) = (read.options_for(&start.moves), filter.filter());
        let (explorer, is_assumed) = read_games(path, options)?;
        let (setting, games, note) = choose_board(&explorer, is_assumed, &filter, options)?;
        let game = read.game_of(None, &start.moves, setting)?;
        let (found, notes) = (explorer.look_up(&game.game(), &filter), note.into_iter().collect());
        let mut view = Self {
            setting,
            game,
            knowledge: Knowledge::default(),
            games: None,
            count: (games, "game"),
            notes,
        };
        view.add_games(found, true);
        Ok(view)
    }

    /// Puts the games' moves first, the most frequent at the top, and joins those that mirror each other.
    /// With `only_games`, the library's other moves are dropped.
    fn add_games(&mut self, found: Exploration, only_games: bool) {
        let mut others = std::mem::take(&mut self.knowledge.continuations);
        for &(cell, _) in &found.moves {
            let is_twin = |it: &mut Continuation| {
                it.is_move && self.game.board.twins(cell).any(|twin| twin == it.cell)
            };
            let known = others.extract_if(.., is_twin).reduce(|first, _| first);
            self.knowledge.continuations.push(known.unwrap_or_else(|| Continuation::bare(cell)));
        }
        self.knowledge.continuations.extend(others.into_iter().filter(|_| !only_games));
        self.knowledge.is_found = found.tally.games > 0 || (self.knowledge.is_found && !only_games);
        self.games = Some(found);
    }
}

/// Adds the moves with which a proof goes on in a position that it leaves to a pass.
fn add_moves_by_pass(
    knowledge: &mut Knowledge,
    library: &Library,
    board: &Board,
    options: ReadOptions,
) -> Result<()> {
    // Following the passes needs an index of the whole library, so it is done only after a result.
    let has_result =
        |earlier: &Board| library.look_up(earlier).value.and_then(Value::result).is_some();
    let before = |later: &Board| {
        let mut earlier = (!later.moves().is_empty()).then(|| later.clone())?;
        earlier.undo();
        Some(earlier)
    };
    if !std::iter::successors(before(board), before).any(|earlier| has_result(&earlier)) {
        return Ok(());
    }
    let Some(found) = moves_by_pass(&*library.tree(options)?, board) else { return Ok(()) };
    let tag = if found.winner == board.to_move { Tag::WON } else { Tag::LOST };
    let value = Some(Value { tag, ..Value::blank(board.rule) });
    let continuation = |cell: Cell| Continuation { value, ..Continuation::bare(cell) };
    *knowledge = Knowledge {
        is_found: true,
        comments: vec![format!(
            "{} wins as after a pass. That has been checked on this board.",
            found.winner
        )],
        value: None,
        continuations: found.moves.into_iter().map(continuation).collect(),
    };
    Ok(())
}

fn set_ups_note(library: &Library, options: ReadOptions) -> Result<Option<String>> {
    let count = library.tree(options)?.set_up_positions().len();
    Ok((count > 0).then(|| format!("It has {}: --set-up N shows one.", counted(count, "set-up"))))
}
