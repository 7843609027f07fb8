//! A cursor for reading a binary file. It tracks the byte offset for error messages.

use anyhow::{Context, Result};

pub struct Bytes<'a> {
    all: &'a [u8],
    read: usize,
}

impl<'a> Bytes<'a> {
    pub fn new(all: &'a [u8]) -> Self {
        Self { all, read: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.all[self.read..]
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count).context("the file is cut short")?;
        self.read += count;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into()?)
    }

    pub fn offset(&self) -> usize {
        self.read
    }

    pub fn place(&self) -> String {
        format!("byte {}", self.read)
    }
}
