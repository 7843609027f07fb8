//! Reads files with size limits, so that naming the wrong file cannot exhaust the memory.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::eval::Weights;

pub fn load_weights(path: &Path) -> Result<Weights> {
    let read = || -> Result<Weights> {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        // Check the magic bytes first, so that a large file of another kind is refused unread.
        file.by_ref().take(Weights::MARK.len() as u64).read_to_end(&mut bytes)?;
        if bytes == Weights::MARK {
            file.read_to_end(&mut bytes)?;
        }
        Weights::from_bytes(&bytes)
    };
    read().with_context(|| format!("cannot use the weights in {}", path.display()))
}

pub fn read(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    check_length(file.metadata()?.len(), most_bytes)?;
    read_stream(file, most_bytes)
}

pub fn read_stream(stream: impl Read, most_bytes: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64, most_bytes)?;
    Ok(bytes)
}

fn check_length(bytes: u64, most_bytes: usize) -> Result<()> {
    let limit = match most_bytes >> 20 {
        0 => format!("{} KB", most_bytes >> 10),
        megabytes => format!("{megabytes} MB"),
    };
    ensure!(bytes <= most_bytes as u64, "it is over {limit}, which is too large");
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn endless_input_is_refused() {
        let problem = super::read_stream(std::io::repeat(b' '), 16 << 20).unwrap_err();
        assert!(problem.to_string().contains("16 MB"));
    }
}
