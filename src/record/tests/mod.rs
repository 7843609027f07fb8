//! Tests of reading, joining and writing records, and what they share.

mod damage;
mod games;
mod libraries;
mod properties;
mod sites;

use anyhow::Result;
use encoding_rs::GBK;

use super::database::{Database, Key};
use super::*;
use crate::game::samples::board_of;
use crate::game::{Board, ByColour, Cell, Colour, Ending, Outcome, Rows, Rule, Size, notation};
use crate::util::Random;

/// Options that leave a file's cells as the file has them.
const TOP: ReadOptions = ReadOptions {
    game: None,
    size: None,
    rule: None,
    likely_rule: None,
    likely_size: None,
    encoding: None,
    rows: Some(Rows::Top),
    format: None,
    result_in_name: None,
};
const FORMATS: [Format; 3] = [Format::Sgf, Format::RenLib, Format::Database];
const RIF: &str = r#"<?xml version="1.0"?><database><rules><rule id="1" name="Gomoku - Swap2"/><rule id="2" name="RIF"/></rules>
<players><player id="7" name="A" surname="B &amp; C"/></players><games>
<game id="1" rule="1" black="7" white="9" bresult="0.5"><move></move></game>
<game id="2" rule="2" black="9" white="7" bresult="0"><move>h8 i9
j10</move><info>x</info></game></games></database>"#;

fn read_record(bytes: &[u8], options: ReadOptions) -> Result<Record> {
    RecordFile::open(bytes, options)?.record()
}

fn read_library(bytes: &[u8], options: ReadOptions) -> Result<Library> {
    RecordFile::open(bytes, options)?.library()
}

fn sgf(text: &str) -> Library {
    read_library(text.as_bytes(), TOP).unwrap()
}

fn tree_of(text: &str) -> Tree {
    sgf(text).tree(TOP).unwrap().into_owned()
}

fn text_of(library: &Library) -> String {
    String::from_utf8(library.to_bytes(Format::Sgf, None).unwrap()).unwrap()
}

fn count(library: &Library) -> usize {
    library.boards().iter().map(|(_, count)| count).sum()
}

/// GB18030 has every letter, so a .lib file in it holds any text.
fn joined(libraries: &[&Library], format: Format) -> Result<Joined> {
    let inputs = libraries.iter().map(|&it| Input { name: "input".into(), library: it.clone() });
    join_libraries(inputs.collect(), format, Some(encoding_rs::GB18030), TOP)
}

fn saved(libraries: &[&Library], format: Format) -> Result<Vec<u8>> {
    joined(libraries, format)?.library.to_bytes(format, Some(encoding_rs::GB18030))
}

fn reopened(bytes: &[u8]) -> Library {
    read_library(bytes, ReadOptions { encoding: Some(encoding_rs::GB18030), ..TOP }).unwrap()
}

/// The library as it is after being converted, saved and opened again.
fn through(library: &Library, format: Format) -> Library {
    reopened(&saved(&[library], format).unwrap())
}

fn unpacked(database: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    std::io::copy(&mut lz4_flex::frame::FrameDecoder::new(database), &mut plain).unwrap();
    plain
}

fn explained(problem: anyhow::Error) -> String {
    EncodingOptions { reading: "--encoding", writing: "--to-encoding" }.explain(&problem)
}
