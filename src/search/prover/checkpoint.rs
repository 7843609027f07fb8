//! Saves the nodes that took the most work, and their plans, so that a long proof can be resumed.
//! `docs/formats.md` describes the file.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::Prover;
use super::node::{Edge, Listing, Node, Status, Turn};
use super::plan::{Attack, Defences};
use crate::game::{Board, Cell, Colour, Size, notation};
use crate::util::{Bytes, FastMap, FileKind, excerpt};

const KIND: FileKind = FileKind { name: "proof in progress", magic: b"FFPR", versions: &[1] };
/// A node with less work is found again in about a millisecond.
const LEAST_WORK: f32 = 3000.0;
/// The column of a pass.
const NO_CELL: u8 = 0xff;
const LISTINGS: [Listing; 3] = [Listing::AgainstThreat, Listing::AfterQuietMove, Listing::Complete];

impl Prover {
    /// The checkpoint of the work on `root`.
    pub fn to_bytes(&self, root: &Board) -> Vec<u8> {
        let (nodes, mut writer) = (self.table.nodes_with_work(LEAST_WORK), Writer::default());
        nodes.iter().for_each(|(key, node)| writer.node(*key, node));
        let Writer { mut parts, nodes, numbers } = writer;
        let name = name_of(root);
        let [length, count] =
            [name.len(), numbers.len()].map(|number| (number as u32).to_le_bytes());
        parts.splice(..0, [&length, name.as_bytes(), &count].concat());
        parts.extend(nodes);
        KIND.seal(1, &parts)
    }

    /// Adds what [`Prover::to_bytes`] saved for the same position.
    pub fn load(&mut self, file: &[u8], root: &Board) -> Result<()> {
        let mut reader = Reader { bytes: Bytes::new(KIND.open(file)?.1), parts: Vec::new() };
        let length = u32::from_le_bytes(reader.bytes.array()?);
        let name = str::from_utf8(reader.bytes.take(length as usize)?)?;
        ensure!(name == name_of(root), "it is the proof of another position: {}", excerpt(name));
        for _ in 0..u32::from_le_bytes(reader.bytes.array()?) {
            let defences = reader.defences()?;
            reader.parts.push(self.table.share(defences));
        }
        while !reader.bytes.rest().is_empty() {
            let key = u64::from_le_bytes(reader.bytes.array()?);
            self.table.insert(key, reader.node()?);
        }
        Ok(())
    }
}

/// A position in words, whatever the order of its stones.
fn name_of(board: &Board) -> String {
    let [black, white] = Colour::BOTH.map(|colour| {
        let stones: Vec<Cell> =
            board.size().cells().filter(|&it| board.holds(it, colour)).collect();
        notation::write_pos(&stones, "")
    });
    format!("{} {}, {} to move, X {black}, O {white}", board.rule, board.size(), board.to_move)
}

#[derive(Default)]
struct Writer {
    /// The parts of the plans, each after the parts that it refers to.
    parts: Vec<u8>,
    nodes: Vec<u8>,
    /// The number of each part that has been written, from 1, by its address.
    numbers: FastMap<usize, u32>,
}

impl Writer {
    fn node(&mut self, key: u64, node: &Node) {
        let (turn, first_cost) = match node.turn {
            Turn::Attacker { first_cost, .. } => (LISTINGS.len(), first_cost),
            Turn::Defender(listing) => (listing as usize, 0.0),
        };
        self.nodes.extend(key.to_le_bytes());
        self.status(&node.status);
        self.nodes.push(turn as u8);
        self.nodes.extend([first_cost, node.work].map(f32::to_le_bytes).as_flattened());
        self.nodes.extend((node.edges.len() as u16).to_le_bytes());
        for edge in &node.edges {
            self.nodes.extend(cell_bytes(edge.cell));
            self.status(&edge.status);
            self.nodes.extend([edge.weight, edge.work].map(f32::to_le_bytes).as_flattened());
        }
    }

    fn status(&mut self, status: &Status) {
        let bytes = match status {
            Status::Open(cost) => [&[0], &cost.to_le_bytes()[..]].concat(),
            Status::Won(plan) => [&[1], &self.attack(plan)[..]].concat(),
            Status::Failed => vec![2],
        };
        self.nodes.extend(bytes);
    }

    /// The bytes that refer to a plan. Its parts are written first, if they have not been yet.
    fn attack(&mut self, attack: &Attack) -> [u8; 6] {
        let address = attack.identity().1;
        if attack.then.is_some() && !self.numbers.contains_key(&address) {
            let pass = attack.pass().map(|pass| (None, pass));
            let listed = attack.listed().iter().map(|(cell, answer)| (Some(*cell), answer));
            let answers: Vec<_> = pass.into_iter().chain(listed).collect();
            let mut part = (answers.len() as u16).to_le_bytes().to_vec();
            for (defence, answer) in answers {
                part.extend(cell_bytes(defence).into_iter().chain(self.attack(answer)));
            }
            self.parts.extend(part);
            self.numbers.insert(address, self.numbers.len() as u32 + 1);
        }
        let [x, y] = cell_bytes(Some(attack.cell));
        let [n0, n1, n2, n3] = self.numbers.get(&address).unwrap_or(&0).to_le_bytes();
        [x, y, n0, n1, n2, n3]
    }
}

fn cell_bytes(cell: Option<Cell>) -> [u8; 2] {
    cell.map_or([NO_CELL; 2], |cell| [cell.x() as u8, cell.y() as u8])
}

struct Reader<'a> {
    bytes: Bytes<'a>,
    parts: Vec<Arc<Defences>>,
}

impl Reader<'_> {
    fn node(&mut self) -> Result<Node> {
        let (status, [turn]) = (self.status()?, self.bytes.array()?);
        let (first_cost, work) = (self.number()?, self.number()?);
        let turn = match LISTINGS.get(usize::from(turn)) {
            Some(&listing) => Turn::Defender(listing),
            None => Turn::attacker(first_cost, work),
        };
        let edges = (0..self.count()?).map(|_| self.edge()).collect::<Result<_>>()?;
        let mut node = Node { work, ..Node::new(turn, edges) };
        if !matches!(status, Status::Open(_)) {
            node.settle(status);
        }
        Ok(node)
    }

    fn edge(&mut self) -> Result<Edge> {
        let (cell, status) = (self.cell()?, self.status()?);
        Ok(Edge { cell, status, weight: self.number()?, work: self.number()?, hint: None, busy: 0 })
    }

    fn status(&mut self) -> Result<Status> {
        Ok(match self.bytes.array()? {
            [0] => Status::Open(self.number()?),
            [1] => Status::Won(self.attack()?),
            [2] => Status::Failed,
            _ => bail!("it is damaged"),
        })
    }

    fn defences(&mut self) -> Result<Defences> {
        let (mut pass, mut listed) = (None, Vec::new());
        for _ in 0..self.count()? {
            match (self.cell()?, self.attack()?) {
                (Some(defence), answer) => listed.push((defence, answer)),
                (None, answer) => pass = Some(answer),
            }
        }
        let defences = Defences::new(pass, listed);
        ensure!(defences.plies() <= 2 * Size::MAX_AREA, "it is damaged");
        Ok(defences)
    }

    fn attack(&mut self) -> Result<Attack> {
        let cell = self.cell()?.context("it is damaged")?;
        let index = (u32::from_le_bytes(self.bytes.array()?) as usize).checked_sub(1);
        let then = index.map(|index| self.parts.get(index).cloned().context("it is damaged"));
        Ok(Attack { cell, then: then.transpose()? })
    }

    fn cell(&mut self) -> Result<Option<Cell>> {
        match self.bytes.array()? {
            [NO_CELL, _] => Ok(None),
            [x, y] => Size::LARGEST.cell(x.into(), y.into()).context("it is damaged").map(Some),
        }
    }

    fn count(&mut self) -> Result<u16> {
        Ok(u16::from_le_bytes(self.bytes.array()?))
    }

    fn number(&mut self) -> Result<f32> {
        let number = f32::from_le_bytes(self.bytes.array()?);
        Some(number).filter(|number| *number >= 0.0).context("it is damaged")
    }
}
