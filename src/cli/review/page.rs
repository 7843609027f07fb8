//! A review as one web page. `scripts/web` builds the template from `web/src/review`, and it is
//! checked in so that installing needs no Node.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use crate::shell::output;

/// Writes the page, with the JSON that `write_json` gives embedded in it.
pub fn write(path: &Path, write_json: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let (before, after) =
        include_str!("page.html").split_once("/* data */").expect("it has the gap");
    let mut page = Page(before.into());
    write_json(&mut page)?;
    page.0.extend(after.bytes());
    output::write_whole(path, &page.0)
}

/// Takes JSON, and escapes every `<`, so that a player's name cannot close the script element. The
/// page itself inserts names only as text, never as HTML.
struct Page(Vec<u8>);

impl Write for Page {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        for &byte in json {
            if byte == b'<' { self.0.extend(br"\u003c") } else { self.0.push(byte) }
        }
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
