//! Moves stones to a board of another size, or puts them under another rule.

use crate::app::line::Turn;
use crate::app::notice::{Done, Notice};
use crate::game::{Cell, Rule, SetUp, Size};
use crate::record::{NodeId, Note, Play, Setting, Tree, Visit};

/// The SGF properties whose values are cells, or pairs of them.
const MARKUP: [&str; 10] = ["AR", "CR", "DD", "LN", "MA", "SL", "SQ", "TR", "5A", "5B"];

/// How far every stone moves, to the right and down.
#[derive(Clone, Copy)]
pub struct Shift(i32, i32);

impl Shift {
    /// Keeps the stones' places relative to the centre, so that changing back restores them.
    pub fn between(from: Size, to: Size, mut cells: impl Iterator<Item = Cell>) -> Done<Self> {
        let along =
            |place: fn(Cell) -> usize| place(to.centre()) as i32 - place(from.centre()) as i32;
        let (right, down) = (along(Cell::x), along(Cell::y));
        let fits = cells.all(|cell| to.shifted(cell, right, down).is_some());
        if fits { Ok(Self(right, down)) } else { Err(Notice::DoesNotFit) }
    }

    fn cell(self, cell: Cell) -> Cell {
        Size::LARGEST.shifted(cell, self.0, self.1).expect("the shift was made for this cell")
    }

    pub fn turn(self, turn: &Turn) -> Turn {
        match turn {
            Turn::Stone(cell) => Turn::Stone(self.cell(*cell)),
            Turn::Pass => Turn::Pass,
            Turn::SetUp(SetUp { cells, to_move }) => {
                let cells = cells.iter().map(|&(cell, contents)| (self.cell(cell), contents));
                Turn::SetUp(SetUp::new(cells.collect(), *to_move))
            }
        }
    }

    /// Moves the note's marks along with the stones, and drops the rule that it names.
    fn note(self, note: &Note) -> Note {
        let point = |name: &str| match name.as_bytes() {
            &[x @ b'a'..=b'z', y @ b'a'..=b'z'] => [(x, self.0), (y, self.1)]
                .map(|(letter, by)| char::from(letter.wrapping_add_signed(by as i8)))
                .into_iter()
                .collect(),
            _ => name.to_string(),
        };
        let mut note = note.clone();
        for list in &mut note.properties {
            list.retain(|property| property.name != "RU");
            let markup = list.iter_mut().filter(|it| MARKUP.contains(&it.name.as_str()));
            for value in markup.flat_map(|property| &mut property.values) {
                *value = value.split(':').map(point).collect::<Vec<_>>().join(":");
            }
        }
        note.properties.retain(|list| !list.is_empty());
        note
    }
}

/// A copy of a tree with all its lines and notes, under a rule and on a board.
pub fn on_board(tree: &Tree, rule: Rule, size: Size) -> Done<(Tree, Shift)> {
    let entered = |visit: Visit| if let Visit::Enter(id) = visit { Some(id) } else { None };
    let cells = tree.walk().filter_map(entered).flat_map(|id| Turn::at(tree, id).cells());
    let shift = Shift::between(tree.size(), size, cells)?;
    let (mut copy, mut path) = (Tree::new(Setting::certain(size, rule)), vec![NodeId::ROOT]);
    copy.set_note(NodeId::ROOT, shift.note(tree.note(NodeId::ROOT)));
    for visit in tree.walk() {
        let Some(id) = entered(visit) else {
            path.pop();
            continue;
        };
        let parent = path[path.len() - 1];
        let own = match tree.play(id) {
            Play::Illegal(cell) => copy.add(parent, Play::Illegal(shift.cell(cell)))?,
            Play::Caption(cell) => copy.add(parent, Play::Caption(shift.cell(cell)))?,
            _ => shift.turn(&Turn::at(tree, id)).add_to(&mut copy, parent)?,
        };
        if tree.has_note(id) {
            copy.set_note(own, shift.note(tree.note(id)));
        }
        path.push(own);
    }
    Ok((copy, shift))
}
