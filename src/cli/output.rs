//! Writing files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// Replaces a file in one step, so that an interruption leaves the old one or the new.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("part");
    let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
