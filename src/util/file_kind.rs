//! The framing of a stored file: magic bytes, a format version, the body, and the body's checksum.

use anyhow::{Context, Result, bail, ensure};

use super::checksum;

/// A file format: its name for error messages, its magic bytes, and the versions that can be read.
pub struct FileKind {
    pub name: &'static str,
    pub magic: &'static [u8; 4],
    pub versions: &'static [u8],
}

impl FileKind {
    /// Wraps a body in the framing.
    pub fn seal(&self, version: u8, body: &[u8]) -> Vec<u8> {
        [self.magic.as_slice(), &[version], body, &checksum(body).to_le_bytes()].concat()
    }

    /// Checks the magic bytes, the version and the checksum, and returns the version and the body.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u8, &'a [u8])> {
        let Some([version, rest @ ..]) = bytes.strip_prefix(self.magic) else {
            bail!("it is not a Fivefold {}", self.name);
        };
        ensure!(
            self.versions.contains(version),
            "its format version {version} needs a newer Fivefold"
        );
        let (body, sum) = rest.split_last_chunk().context("it is cut short")?;
        ensure!(checksum(body) == u32::from_le_bytes(*sum), "it is damaged");
        Ok((*version, body))
    }
}
