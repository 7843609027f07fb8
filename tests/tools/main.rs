//! The `fivefold` command, used as people use it.
#![cfg(feature = "tools")]

mod coach;
#[cfg(unix)]
mod database;
mod desk;
#[cfg(unix)]
mod files;
mod imports;
mod lab;
#[cfg(unix)]
mod learn;
mod library;
mod proofs;
mod release;
mod study;
#[cfg(unix)]
mod survival;
