//! Joining libraries into one of a given format, as `convert` and `merge` do.

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use indexmap::IndexSet;

use super::database::Database;
use super::format::Format;
use super::join::Conflicts;
use super::library::{Contents, Library};
use super::merge::{TreeMerger, adopt_rule, suggested_rule};
use super::setting::{ReadOptions, Setting};
use super::text::TextError;
use super::tree::Tree;
use super::words::counted;
use crate::game::{Rule, Size};

/// A library, with its name for use in messages.
pub struct Input {
    pub name: String,
    pub library: Library,
}

pub struct Joined {
    pub library: Library,
    /// Messages about what was left out, what conflicted, and what the format cannot hold.
    pub losses: Vec<String>,
}

/// Joins libraries into one that suits `format`. In a conflict the earlier input wins. `encoding`
/// is the encoding that a .lib output will be written in.
pub fn join_libraries(
    mut inputs: Vec<Input>,
    format: Format,
    encoding: Option<&'static Encoding>,
    options: ReadOptions,
) -> Result<Joined> {
    check_encodings(&inputs, format, encoding)?;
    share_rules(&mut inputs);
    let mut conflicts = Conflicts::default();
    let mut losses: IndexSet<String> = inputs.iter().flat_map(assumed_rules).collect();
    let contents = if format == Format::Database {
        let mut database = None;
        for Input { name, library } in &inputs {
            losses.extend(library.losses_in(format));
            match (&mut database, &library.contents) {
                (None, Contents::Database(first)) => database = Some(first.clone()),
                _ => database
                    .get_or_insert_default()
                    .add(library, &mut conflicts)
                    .context(name.clone())?,
            }
        }
        Contents::Database(database.unwrap_or_default())
    } else {
        let boards = boards_to_write(&inputs, format, options)?;
        for Input { name, library } in &inputs {
            let left_out =
                library.boards().into_iter().filter(|(board, _)| !boards.contains(board));
            losses.extend(left_out.map(|((rule, size), count)| {
                let count = counted(count, library.unit());
                format!(
                    "Left out of {name}: {count} of {rule} on {size}. --rule and --size pick them."
                )
            }));
        }
        let trees = boards.into_iter().map(|board| join_board(&inputs, board, &mut conflicts));
        let library = Library::new(Contents::Trees(trees.collect::<Result<_>>()?));
        losses.extend(library.losses_in(format));
        library.contents
    };
    let conflicts = conflicts.sentences(options.rows.unwrap_or_default());
    Ok(Joined {
        library: Library::new(contents),
        losses: losses.into_iter().chain(conflicts).collect(),
    })
}

/// A message for each of an input's trees whose rule was assumed rather than stated.
fn assumed_rules(Input { name, library }: &Input) -> Vec<String> {
    let Contents::Trees(trees) = &library.contents else { return Vec::new() };
    let assumed = trees.iter().filter(|tree| tree.setting.rule.origin.is_assumed());
    let sentence = |tree: &Tree| {
        format!("The rule of {name} was taken to be {}: --rule names another.", tree.rule())
    };
    assumed.map(sentence).collect()
}

/// Refuses a join that could garble text whose encoding is unknown. Such text can only be copied
/// byte for byte into a file of the same format, and no other input may add non-ASCII text. Even
/// two files of unknown encoding are refused, because their encodings may differ.
fn check_encodings(inputs: &[Input], format: Format, encoding: Option<&Encoding>) -> Result<()> {
    let Some(index) = inputs.iter().position(|input| input.library.has_unknown_encoding()) else {
        return Ok(());
    };
    let Input { name, library } = &inputs[index];
    let keeps_bytes = match library.contents {
        Contents::Trees(_) => format == Format::RenLib && encoding.is_none(),
        Contents::Database(_) => format == Format::Database && index == 0,
    };
    // Inputs with the same name are versions of one file, so they have the same encoding.
    let is_only_text = inputs.iter().all(|it| it.name == *name || it.library.encoding().is_none());
    match keeps_bytes && is_only_text {
        true => Ok(()),
        false => Err(TextError::UnknownEncoding).context(name.clone()),
    }
}

/// Gives each tree that has no stated or likely rule the rule of the other inputs, if they agree.
fn share_rules(inputs: &mut [Input]) {
    let suggested = |input: &Input| match &input.library.contents {
        Contents::Trees(trees) => {
            trees.iter().filter_map(|it| Some((suggested_rule(it)?, it.size()))).collect()
        }
        Contents::Database(database) => {
            database.boards().into_iter().map(|it| it.0).collect::<Vec<_>>()
        }
    };
    let known: Vec<(Rule, Size)> = inputs.iter().flat_map(suggested).collect();
    for input in inputs {
        if let Contents::Trees(trees) = &mut input.library.contents {
            trees.iter_mut().for_each(|tree| adopt_rule(tree, &known));
        }
    }
}

/// The rules and sizes that the output will hold. SGF takes all of them, except that the options
/// can filter those of a database. A .lib file holds only one, so it is an error if an input has
/// moves or positions only under others.
fn boards_to_write(
    inputs: &[Input],
    format: Format,
    options: ReadOptions,
) -> Result<IndexSet<(Rule, Size)>> {
    let board_of = |setting: Setting| (setting.rule.value, setting.size.value);
    let mut boards = IndexSet::new();
    if format == Format::RenLib {
        let options =
            ReadOptions { size: Some(Size::FIFTEEN), likely_rule: Some(Rule::Renju), ..options };
        let (rule, size) = board_of(inputs[0].library.setting(options));
        for Input { name, library } in inputs {
            if let [((other_rule, other_size), _), ..] = library.boards()[..]
                && library.boards().iter().all(|&(board, _)| board != (rule, size))
            {
                bail!(
                    "{name} is of {other_rule} on {other_size}, and a .lib file holds only one rule \
                     and size, here {rule} on {size}. SGF and .db hold several"
                );
            }
        }
        return Ok([(rule, size)].into());
    }
    for Input { library, .. } in inputs {
        let is_picked = |&(rule, size): &(Rule, Size)| {
            matches!(library.contents, Contents::Trees(_))
                || (options.rule.is_none_or(|it| it == rule)
                    && options.size.is_none_or(|it| it == size))
        };
        boards.extend(library.boards().into_iter().map(|(board, _)| board).filter(is_picked));
    }
    if boards.is_empty() {
        boards.insert(board_of(inputs[0].library.setting(options)));
    }
    Ok(boards)
}

/// Joins all that the inputs hold under one rule and size into one tree.
///
/// Trees are joined move by move. A database's position is attached to a node that already has that
/// position, in any orientation and by any move order. So if there is a database among the inputs,
/// the moves of all the trees are added first.
fn join_board(
    inputs: &[Input],
    (rule, size): (Rule, Size),
    conflicts: &mut Conflicts,
) -> Result<Tree> {
    let first_tree = inputs.iter().find_map(|input| tree_in(input, rule, size).next());
    if let ([_], Some(tree)) = (inputs, first_tree) {
        return Ok(tree.clone());
    }
    let mut merger =
        TreeMerger::new(first_tree.map_or(Setting::certain(size, rule), |it| it.setting));
    let has_database = inputs.iter().any(|it| matches!(it.library.contents, Contents::Database(_)));
    for input in inputs.iter().filter(|_| has_database) {
        tree_in(input, rule, size)
            .try_for_each(|it| merger.add_lines(it))
            .context(input.name.clone())?;
    }
    for input in inputs {
        let added = match &input.library.contents {
            Contents::Trees(_) => tree_in(input, rule, size).try_for_each(|tree| merger.add(tree)),
            Contents::Database(database) => database.add_to(&mut merger),
        };
        added.context(input.name.clone())?;
    }
    Ok(merger.finish(conflicts))
}

fn tree_in(input: &Input, rule: Rule, size: Size) -> impl Iterator<Item = &Tree> {
    let trees = match &input.library.contents {
        Contents::Trees(trees) => &trees[..],
        Contents::Database(_) => &[],
    };
    trees.iter().filter(move |tree| (tree.rule(), tree.size()) == (rule, size))
}

impl Database {
    /// Joins any library to this database.
    pub fn add(&mut self, library: &Library, conflicts: &mut Conflicts) -> Result<()> {
        if library.has_unknown_encoding() {
            return Err(TextError::UnknownEncoding.into());
        }
        match &library.contents {
            Contents::Trees(trees) => {
                trees.iter().try_for_each(|tree| self.add_tree(tree, conflicts))
            }
            Contents::Database(other) => self.add_database(other, conflicts),
        }
    }
}
