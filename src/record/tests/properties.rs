//! Random trees with comments, labels, values, set-ups and transpositions, through every format.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::eval::Score;
use crate::game::{SetUp, Symmetry};
use crate::record::note::Property;
use crate::record::tree::{Onward, Replay, Visit};

const COMMENTS: [&str; 11] = [
    "1",
    "see game 12",
    "",
    "花月，黑胜",
    "ほしのかたち",
    "Größe",
    "two\nlines\n\nmore",
    "]\\[(;",
    "\nno title",
    " x: y ",
    "ends in \\",
];

/// The moves lie on a small patch of the board, so that lines transpose and mirror each other.
pub fn random_library(random: &mut Random) -> Library {
    let mut tree = Tree::new(Setting::certain(Size::FIFTEEN, Rule::Renju));
    let has_set_ups = random.percent_chance(50);
    for _ in 0..random.below(20) {
        let (mut id, mut replay) = (NodeId::ROOT, Replay::new(&tree));
        for _ in 0..random.below(7) {
            let play = match random_cell(random) {
                _ if has_set_ups && random.percent_chance(10) => {
                    tree.play_of(random_set_up(random)).unwrap()
                }
                cell if replay.board().is_free(cell) => Play::Stone(cell),
                _ => Play::Pass,
            };
            id = tree.child(id, play).unwrap();
            replay.make(&tree, play);
        }
        annotate(&mut tree, id, random);
    }
    Library::of_tree(tree)
}

fn random_cell(random: &mut Random) -> Cell {
    Cell::new(6 + random.below(3), 6 + random.below(3))
}

fn random_set_up(random: &mut Random) -> SetUp {
    let cells: BTreeSet<Cell> = (0..=random.below(3)).map(|_| random_cell(random)).collect();
    let to_move = random.pick(&Colour::BOTH).unwrap();
    let contents = [None, Some(Colour::Black), Some(Colour::White)];
    SetUp::new(cells.into_iter().map(|it| (it, random.pick(&contents).unwrap())).collect(), to_move)
}

fn annotate(tree: &mut Tree, id: NodeId, random: &mut Random) {
    let scores =
        [Score::estimate(random.below(900) as i32 - 450), Score::win_in(7), Score::loss_in(4)];
    let value =
        Value::of_search(Rule::Renju, random.pick(&scores).unwrap(), random.below(40) as i16);
    tree.edit_note(id, |note| {
        note.comment = random.pick(&COMMENTS).unwrap().into();
        note.values = random.percent_chance(40).then_some(value).into_iter().collect();
        note.is_marked = random.percent_chance(20);
        let name = vec![Property::new("N", random.pick(&COMMENTS).unwrap())];
        note.properties = random.percent_chance(20).then_some(name).into_iter().collect();
    });
    let label = tree.child(id, Play::Caption(Cell::new(6 + random.below(9), 6))).unwrap();
    tree.edit_note(label, |note| note.label = random.pick(&["A", "胜", "1:]"]).unwrap().into());
}

/// Describes a library for comparison: the set of its nodes with their paths, and separately the
/// order of its moves.
fn contents(library: &Library) -> (BTreeSet<String>, Vec<String>) {
    let (tree, mut path, mut order) = (library.tree(TOP).unwrap(), Vec::new(), Vec::new());
    let mut nodes = BTreeSet::from([format!("{:?}", tree.note(NodeId::ROOT))]);
    for visit in tree.walk() {
        let Visit::Enter(id) = visit else {
            path.pop();
            continue;
        };
        path.push(match tree.play(id) {
            Play::SetUp(set_up) => format!("{:?}", tree.set_up(set_up)),
            play => format!("{play:?}"),
        });
        order.extend(path.last().filter(|_| tree.play(id).is_step()).cloned());
        nodes.insert(format!("{path:?} {:?}", tree.note(id)));
    }
    (nodes, order)
}

/// All that a library says of one position.
#[derive(Default)]
struct Said {
    comments: Vec<String>,
    values: Vec<Value>,
    labels: BTreeSet<(Cell, String)>,
}

/// Collects each position's comments, values and labels under its database key, which is the same
/// in any orientation.
fn said_in(library: &Library) -> BTreeMap<Vec<u8>, Said> {
    let renju = ReadOptions { rule: Some(Rule::Renju), ..TOP };
    let (tree, mut all) = (library.tree(renju).unwrap(), BTreeMap::<Vec<u8>, Said>::new());
    tree.visit_positions(|id, board| {
        let (key, note) = (Key::of(board).unwrap(), tree.note(id));
        let said = all.entry(key.bytes.clone()).or_default();
        said.comments.extend(Some(note.comment.clone()).filter(|it| !it.is_empty()));
        said.values.extend(&note.values);
        for child in tree.children(id).filter(|&child| !tree.note(child).label.is_empty()) {
            let cell = key.stored(tree.play(child).cell().unwrap());
            said.labels.insert((cell, tree.note(child).label.clone()));
        }
        Onward::Descend
    });
    all
}

/// Checks that `kept` has every position and comment of `source`, and gives the number of values
/// and labels that it contradicts.
fn contradicted(kept: &Library, source: &Library) -> usize {
    let (kept, mut missing) = (said_in(kept), 0);
    for (key, Said { comments, values, labels }) in said_in(source) {
        let known = &kept[&key];
        for comment in comments {
            let has_it = |all: &String| format!("\n{all}\n").contains(&format!("\n{comment}\n"));
            assert!(known.comments.iter().any(has_it), "{comment:?} in {:?}", known.comments);
        }
        for value in values {
            let is_as_good = |&own: &Value| {
                let mut conflicts = Vec::new();
                join_values(Some(own), value, &mut conflicts) == own && conflicts.is_empty()
            };
            assert!(value.proved_plies().is_some() || known.values.iter().any(is_as_good));
            missing += usize::from(!known.values.iter().any(is_as_good));
        }
        missing += labels.difference(&known.labels).count();
    }
    missing
}

/// Joins, saves and reopens libraries, and checks that whatever is not kept is reported.
fn checked_join(sources: &[&Library], format: Format) -> Library {
    let losses = joined(sources, format).unwrap().losses;
    let kept = reopened(&saved(sources, format).unwrap());
    let missing: usize = sources.iter().map(|source| contradicted(&kept, source)).sum();
    let is_reported = losses.iter().any(|loss| loss.starts_with("Contradiction"));
    assert!(missing == 0 || is_reported, "{format:?}: {losses:?}");
    kept
}

#[test]
fn sgf_gives_back_every_tree_exactly() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let library = random_library(&mut random);
        assert_eq!(contents(&through(&library, Format::Sgf)), contents(&library));
    }
}

#[test]
fn renlib_gives_back_exactly_all_but_set_ups_and_properties_and_reports_those() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let library = random_library(&mut random);
        let (back, losses) =
            (checked_join(&[&library], Format::RenLib), library.losses_in(Format::RenLib));
        assert_eq!(contents(&back) == contents(&library), losses.is_empty(), "{losses:?}");
        assert_eq!(contents(&through(&back, Format::RenLib)), contents(&back));
    }
}

#[test]
fn a_database_keeps_what_is_known_of_each_position_in_any_orientation() {
    let mut random = Random::new(3);
    for _ in 0..60 {
        let library = random_library(&mut random);
        let database = checked_join(&[&library], Format::Database);
        library.tree(TOP).unwrap().visit_positions(|_, board| {
            let image = board.image(Symmetry::all(board.size()).nth(random.below(8)).unwrap());
            let (known, by_tree) = (database.look_up(&image), library.look_up(&image));
            assert!(known.is_found && known.value.is_some() == by_tree.value.is_some());
            assert_eq!(known.comment().is_empty(), by_tree.comment().is_empty());
            Onward::Descend
        });
        // A database is the same after a trip through a tree.
        let again = through(&through(&database, Format::Sgf), Format::Database);
        assert_eq!(
            saved(&[&again], Format::Database).unwrap(),
            saved(&[&database], Format::Database).unwrap()
        );
    }
}

#[test]
fn merging_a_file_with_itself_changes_nothing() {
    let mut random = Random::new(4);
    for format in FORMATS.repeat(60) {
        let file = through(&random_library(&mut random), format);
        let twice = joined(&[&file, &file], format).unwrap();
        assert!(twice.losses.iter().all(|loss| !loss.starts_with("Contradiction")));
        assert_eq!(saved(&[&file, &file], format).unwrap(), saved(&[&file], format).unwrap());
    }
}

#[test]
fn merging_in_either_order_and_from_any_formats_loses_nothing() {
    let mut random = Random::new(5);
    for output in FORMATS.repeat(50) {
        let mut random_file =
            || through(&random_library(&mut random), random.pick(&FORMATS).unwrap());
        let (first, second) = (random_file(), random_file());
        let one_way = checked_join(&[&first, &second], output);
        let other_way = checked_join(&[&second, &first], output);
        if output != Format::RenLib {
            assert!(said_in(&one_way).keys().eq(said_in(&other_way).keys()));
        }
        let again = checked_join(&[&one_way, &second], output);
        assert_eq!(count(&again), count(&one_way));
    }
}

#[test]
fn a_tree_gains_no_move_from_its_own_database() {
    let mut random = Random::new(6);
    for _ in 0..100 {
        let tree = random_library(&mut random);
        let database = through(&tree, Format::Database);
        for inputs in [[&tree, &database], [&database, &tree]] {
            assert_eq!(count(&checked_join(&inputs, Format::Sgf)), count(&tree));
        }
    }
}
