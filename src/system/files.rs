//! Reading files, within limits that keep a wrong path from filling the memory.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::eval::Weights;

pub fn load_weights(path: &Path) -> Result<Weights> {
    const MOST_BYTES: u64 = 4 << 20;
    let read = || -> Result<Weights> {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Weights::from_bytes(&bytes)
    };
    read().with_context(|| format!("cannot use the weights in {}", path.display()))
}
