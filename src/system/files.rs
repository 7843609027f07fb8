//! Reading files, within limits that keep a wrong path from filling the memory.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::eval::Weights;

pub fn load_weights(path: &Path) -> Result<Weights> {
    let read = || -> Result<Weights> {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        // The mark is enough to refuse any other file, however large.
        file.by_ref().take(Weights::MARK.len() as u64).read_to_end(&mut bytes)?;
        if bytes == Weights::MARK {
            file.read_to_end(&mut bytes)?;
        }
        Weights::from_bytes(&bytes)
    };
    read().with_context(|| format!("cannot use the weights in {}", path.display()))
}

/// Above the largest libraries and collections of games that players have.
pub const MOST_LIBRARY_MEGABYTES: u64 = 256;

pub fn read(path: &Path, most_megabytes: u64) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    check_length(file.metadata()?.len(), most_megabytes)?;
    read_stream(file, most_megabytes)
}

pub fn read_stream(stream: impl Read, most_megabytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take((most_megabytes << 20) + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64, most_megabytes)?;
    Ok(bytes)
}

fn check_length(bytes: u64, most_megabytes: u64) -> Result<()> {
    ensure!(bytes <= most_megabytes << 20, "it is over {most_megabytes} MB, which is too large");
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn endless_input_is_refused() {
        let problem = super::read_stream(std::io::repeat(b' '), 16).unwrap_err();
        assert!(problem.to_string().contains("16 MB"));
    }
}
