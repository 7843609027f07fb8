//! The browser's front end. The page in `web/` runs this module in two workers, and sends each
//! requests in JSON: one keeps the [`study`] on the board, and the other is the [`thinker`], which
//! can be thrown away at any moment to stop it.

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

/// A value that JSON holds as its usual text, such as `h8` or `renju`.
#[derive(Clone, Copy)]
struct Text<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map(Self).map_err(de::Error::custom)
    }
}
