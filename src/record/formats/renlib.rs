//! RenLib's .lib files: a tree on 15x15, depth first, at two bytes a move.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

use crate::game::{Cell, Rule, Size};
use crate::record::format::RENLIB_MAGIC as MAGIC;
use crate::record::note::Note;
use crate::record::setting::{ReadOptions, Setting, Stated};
use crate::record::text::{TextTally, encode};
use crate::record::tree::{Builder, NodeId, Play, Replay, Tree, Visit};
use crate::util::Bytes;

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
/// A flag in the second of the two extra bytes that `HAS_MORE_FLAGS` announces.
const HAS_LABEL: u8 = 0x01;
/// Separates a comment's first line from the rest.
const END_OF_TITLE: &str = "\u{8}";

pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Tree> {
    let stated = Stated { likely_rule: Some(Rule::Renju), ..Stated::board(Size::FIFTEEN) };
    let (mut bytes, mut builder) =
        (Bytes::new(bytes), Builder::new(Setting::settle(stated, options)));
    let mut texts = TextTally::new(None, options.encoding);
    let read =
        skip_header(&mut bytes).and_then(|()| read_nodes(&mut bytes, &mut builder, &mut texts));
    read.with_context(|| bytes.place())?;
    let mut tree = builder.tree;
    tree.setting.encoding = texts.finish()?;
    tree.take_rule_from_values();
    Ok(tree)
}

fn skip_header(bytes: &mut Bytes) -> Result<()> {
    if bytes.rest().first() != Some(&CENTRE) {
        ensure!(bytes.rest().starts_with(MAGIC), "it is not a RenLib library");
        let major = bytes.take(HEADER_BYTES)?[MAGIC.len()];
        ensure!(major <= 3, "it is from a later RenLib, of version {major}");
    }
    Ok(())
}

fn read_nodes(bytes: &mut Bytes, builder: &mut Builder, texts: &mut TextTally) -> Result<()> {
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
            let mut note = read_note(bytes, flags, texts, builder.tree.rule())?;
            if note.is_shown_by(&note.label, builder.board().moves().len()) {
                note.label.clear();
            }
            builder.tree.set_note(builder.here(), note);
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

fn read_note(bytes: &mut Bytes, flags: u8, texts: &mut TextTally, rule: Rule) -> Result<Note> {
    let [_, more_flags] = if flags & HAS_MORE_FLAGS != 0 { bytes.array()? } else { [0, 0] };
    let comment = match (flags & HAS_COMMENT != 0, flags & HAS_OLD_COMMENT != 0) {
        (true, _) => texts.decode(text_until(bytes, |byte| byte == 0)?.0),
        (false, true) => {
            let (text, last) = text_until(bytes, |byte| byte >= 0x80)?;
            texts.decode(&[text, &[last - 0x80]].concat())
        }
        (false, false) => String::new(),
    };
    let label =
        if more_flags & HAS_LABEL != 0 { text_until(bytes, |byte| byte == 0)?.0 } else { &[] };
    Ok(Note {
        label: texts.decode(label),
        is_marked: flags & IS_MARKED != 0,
        is_start: flags & IS_START != 0,
        ..Note::from_comment_with_values(&comment.replace(END_OF_TITLE, "\n"), rule)
    })
}

/// Reads a text and the byte that ends it. The file pads the two together to an even length.
fn text_until<'a>(bytes: &mut Bytes<'a>, is_end: fn(u8) -> bool) -> Result<(&'a [u8], u8)> {
    let length = bytes.rest().iter().position(|&byte| is_end(byte)).context("a text has no end")?;
    let padded = bytes.take((length + 1).next_multiple_of(2))?;
    Ok((&padded[..length], padded[length]))
}

/// Encodes a tree as a .lib file. The tree must have no set-ups.
pub fn write(tree: &Tree, encoding: &'static Encoding) -> Result<Vec<u8>> {
    let size = tree.size();
    ensure!(size == Size::FIFTEEN, "a RenLib library holds only 15x15, and not {size}");
    let (mut out, mut replay) = ([MAGIC, &[3, 4], &[0xff; 10]].concat(), Replay::new(tree));
    if needs_root(tree) {
        write_node(&mut out, tree, NodeId::ROOT, &tree.note(NodeId::ROOT).label, encoding)?;
    }
    for visit in tree.walk() {
        match visit {
            Visit::Enter(id) => {
                replay.make(tree, tree.play(id));
                let label = tree.note(id).label_or_value(tree.rule(), replay.board().moves().len());
                write_node(&mut out, tree, id, &label, encoding)?;
            }
            Visit::Leave(id) => replay.unmake(tree.play(id)),
        }
    }
    Ok(out)
}

/// Whether the root needs a node in the file. RenLib omits the root if its only child is a stone
/// and it has no comment, label or mark.
fn needs_root(tree: &Tree) -> bool {
    let mut first_plays = tree.children(NodeId::ROOT).map(|id| tree.play(id));
    let is_one_stone =
        matches!((first_plays.next(), first_plays.next()), (Some(Play::Stone(_)), None));
    let root = Note { properties: Vec::new(), ..tree.note(NodeId::ROOT).clone() };
    !is_one_stone || root != Note::default()
}

fn write_node(
    out: &mut Vec<u8>,
    tree: &Tree,
    id: NodeId,
    label: &str,
    encoding: &'static Encoding,
) -> Result<()> {
    let (play, note) = (tree.play(id), tree.note(id));
    let comment = note.comment_with_values();
    // In the file, a zero byte ends a text and a backspace ends a comment's first line.
    let reserved = comment.chars().find(|letter| matches!(letter, '\0' | '\u{8}'));
    if let Some(letter) = reserved.or(label.contains('\0').then_some('\0')) {
        bail!("a RenLib library cannot hold the character {letter:?}");
    }
    let comment = comment.replacen('\n', END_OF_TITLE, 1).replace('\n', "\r\n");
    let flags = [
        (HAS_SIBLING, tree.next_sibling(id).is_some()),
        (IS_LEAF, tree.children(id).next().is_none()),
        (IS_MARKED, note.is_marked),
        (HAS_COMMENT, !comment.is_empty()),
        (IS_START, note.is_start),
        (IS_NO_MOVE, !play.is_step()),
        (HAS_MORE_FLAGS, !label.is_empty()),
    ];
    out.push(play.cell().map_or(0, |cell| (16 * cell.y() + cell.x() + 1) as u8));
    out.push(flags.into_iter().map(|(flag, is_set)| flag * u8::from(is_set)).sum());
    if !label.is_empty() {
        out.extend([0, HAS_LABEL]);
    }
    for text in [&comment, label].into_iter().filter(|text| !text.is_empty()) {
        out.extend(encode(text, encoding)?);
        out.resize((out.len() + 1).next_multiple_of(2), 0);
    }
    Ok(())
}
