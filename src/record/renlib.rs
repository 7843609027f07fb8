//! RenLib's .lib files: a tree on 15x15, depth first, at two bytes a move.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

use super::bytes::Bytes;
use super::format::RENLIB_MAGIC as MAGIC;
use super::note::Note;
use super::tree::{Builder, NodeId, Play, Tree, Visit};
use crate::game::{Cell, Rule, Size};

const HEADER_BYTES: usize = 20;
/// The oldest files have no header, and begin with this move.
const CENTRE: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the second of those further bytes.
const HAS_LABEL: u8 = 0x01;
/// Parts a comment's first line from the rest.
const END_OF_TITLE: &str = "\u{8}";

pub fn read(bytes: &[u8], rule: Rule, encoding: &'static Encoding) -> Result<Tree> {
    let (mut bytes, mut builder) = (Bytes::new(bytes), Builder::new(Size::FIFTEEN, Some(rule)));
    let read =
        skip_header(&mut bytes).and_then(|()| read_nodes(&mut bytes, &mut builder, encoding));
    read.with_context(|| bytes.place())?;
    Ok(builder.tree)
}

fn skip_header(bytes: &mut Bytes) -> Result<()> {
    if bytes.rest().first() != Some(&CENTRE) {
        ensure!(bytes.rest().starts_with(MAGIC), "it is not a RenLib library");
        let major = bytes.take(HEADER_BYTES)?[MAGIC.len()];
        ensure!(major <= 3, "it is from a later RenLib, of version {major}");
    }
    Ok(())
}

fn read_nodes(bytes: &mut Bytes, builder: &mut Builder, encoding: &'static Encoding) -> Result<()> {
    // The depths at which a sibling is still to come.
    let (mut forks, mut is_first) = (Vec::new(), true);
    while !(is_first && bytes.rest().is_empty()) {
        let [code, flags] = bytes.array()?;
        forks.extend((flags & HAS_SIBLING != 0).then_some(builder.depth()));
        if code != 0 || !is_first {
            builder.descend(play_of(code, flags)?)?;
        }
        is_first = false;
        if flags & !(HAS_SIBLING | IS_LEAF | IS_NO_MOVE) != 0 {
            let note = read_note(bytes, flags, encoding)?;
            builder.tree.edit_note(builder.here(), |own| *own = note);
        }
        if flags & IS_LEAF != 0 {
            let Some(depth) = forks.pop() else { break };
            builder.back_to(depth);
        }
    }
    ensure!(bytes.rest().is_empty(), "the tree ends here, but the file goes on");
    Ok(())
}

fn play_of(code: u8, flags: u8) -> Result<Play> {
    let cell = match (code % 16, code / 16) {
        (0, 0) => return Ok(Play::Pass),
        (column @ 1.., row @ ..15) => Cell::new(usize::from(column) - 1, row.into()),
        _ => bail!("the move {code:#04x} is off the board"),
    };
    let is_caption = flags & IS_NO_MOVE != 0 && flags & IS_LEAF != 0;
    Ok(if is_caption { Play::Caption(cell) } else { Play::Stone(cell) })
}

fn read_note(bytes: &mut Bytes, flags: u8, encoding: &'static Encoding) -> Result<Note> {
    let [_, more_flags] = if flags & HAS_MORE_FLAGS != 0 { bytes.array()? } else { [0, 0] };
    let decoded = |text: &[u8]| encoding.decode_without_bom_handling(text).0.into_owned();
    let comment = match (flags & HAS_COMMENT != 0, flags & HAS_OLD_COMMENT != 0) {
        (true, _) => decoded(text_until(bytes, |byte| byte == 0)?.0),
        (false, true) => {
            let (text, last) = text_until(bytes, |byte| byte >= 0x80)?;
            decoded(&[text, &[last - 0x80]].concat())
        }
        (false, false) => String::new(),
    };
    let label =
        if more_flags & HAS_LABEL != 0 { text_until(bytes, |byte| byte == 0)?.0 } else { &[] };
    Ok(Note {
        label: decoded(label),
        is_marked: flags & IS_MARKED != 0,
        is_start: flags & IS_START != 0,
        ..Note::from_comment_with_value(&comment.replacen(END_OF_TITLE, "\n", 1))
    })
}

/// A text, and the byte that ends it. Both together are padded to an even length.
fn text_until<'a>(bytes: &mut Bytes<'a>, is_end: fn(u8) -> bool) -> Result<(&'a [u8], u8)> {
    let length = bytes.rest().iter().position(|&byte| is_end(byte)).context("a text has no end")?;
    let padded = bytes.take((length + 1).next_multiple_of(2))?;
    Ok((&padded[..length], padded[length]))
}

pub fn write(tree: &Tree, encoding: &'static Encoding) -> Result<Vec<u8>> {
    ensure!(tree.size == Size::FIFTEEN, "a RenLib library holds only 15x15, and not {}", tree.size);
    let mut out = [MAGIC, &[3, 4], &[0xff; 10]].concat();
    let mut first_plays = tree.children(NodeId::ROOT).map(|id| tree.play(id));
    let is_one_stone =
        matches!((first_plays.next(), first_plays.next()), (Some(Play::Stone(_)), None));
    let root = tree.note(NodeId::ROOT);
    if !is_one_stone || !root.comment_with_value().is_empty() || root.is_marked || root.is_start {
        write_node(&mut out, tree, NodeId::ROOT, encoding);
    }
    for visit in tree.walk(NodeId::ROOT) {
        if let Visit::Enter(id) = visit {
            write_node(&mut out, tree, id, encoding);
        }
    }
    Ok(out)
}

fn write_node(out: &mut Vec<u8>, tree: &Tree, id: NodeId, encoding: &'static Encoding) {
    let (play, note) = (tree.play(id), tree.note(id));
    let comment = note.comment_with_value().replacen('\n', END_OF_TITLE, 1).replace('\n', "\r\n");
    let flags = [
        (HAS_SIBLING, tree.next_sibling(id).is_some()),
        (IS_LEAF, tree.children(id).next().is_none()),
        (IS_MARKED, note.is_marked),
        (HAS_COMMENT, !comment.is_empty()),
        (IS_START, note.is_start),
        (IS_NO_MOVE, !play.is_turn()),
        (HAS_MORE_FLAGS, !note.label.is_empty()),
    ];
    out.push(play.cell().map_or(0, |cell| (16 * cell.y() + cell.x() + 1) as u8));
    out.push(flags.into_iter().map(|(flag, is_set)| flag * u8::from(is_set)).sum());
    if !note.label.is_empty() {
        out.extend([0, HAS_LABEL]);
    }
    for text in [&comment, &note.label].into_iter().filter(|text| !text.is_empty()) {
        out.extend(encoding.encode(text).0.iter().filter(|&&byte| byte != 0));
        out.resize((out.len() + 1).next_multiple_of(2), 0);
    }
}
