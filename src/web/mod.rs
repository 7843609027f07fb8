//! The Rust side of the browser app. The page in `web/` runs this module in two workers, and sends
//! them requests in JSON. One worker holds the [`study`], which is the tree of moves on the board.
//! The other is the [`thinker`], which searches. The page stops a search by terminating that
//! worker.

#[allow(unsafe_code)]
mod bridge;
mod human_game;
mod study;
mod thinker;
mod view;

use std::fmt::Display;
use std::str::FromStr;

use anyhow::Result;
use serde::{Deserialize, Deserializer, de};

/// A value that is written in JSON as a string, such as `h8` or `renju`, and parsed with `FromStr`.
#[derive(Clone, Copy)]
struct Text<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map(Self).map_err(de::Error::custom)
    }
}
