//! Lists the mistakes of a game. Name a file to review it in place of the built-in one.

use std::env;
use std::error::Error;
use std::io::{self, Write};

use fivefold::{Engine, Limits, ReadOptions, Record, Verdict};

const GAME: &str = "(;GM[4]SZ[15]RU[1]PB[Black]PW[White]\
    ;B[hh];W[hg];B[ig];W[gi];B[jf];W[gg];B[ke];W[ld];B[ih];W[fg];B[jh];W[eg];B[dg];W[gh];B[gj];W[gf]\
    ;B[kh];W[ge])";

fn main() -> Result<(), Box<dyn Error>> {
    let record = match env::args_os().nth(1) {
        Some(path) => Record::open(path, ReadOptions::default())?,
        None => Record::read(GAME.as_bytes(), ReadOptions::default())?,
    };
    let review = Engine::new().review(&record, Limits::nodes(20_000))?;

    let mut out = io::stdout();
    for (number, judged) in (1..).zip(&review.moves) {
        if !matches!(judged.verdict(), Verdict::Best | Verdict::Fine) {
            let (verdict, better) = (judged.verdict().name(), judged.best().first_move());
            writeln!(
                out,
                "{number}. {} {}: {verdict}. Better was {better}.",
                judged.colour,
                judged.cell()
            )?;
        }
    }
    Ok(writeln!(out, "{}", record.summary())?)
}
