//! The `fivefold` command, used as people use it.
#![cfg(feature = "tools")]

mod desk;
#[cfg(unix)]
mod files;
mod lab;
#[cfg(unix)]
mod learn;
mod library;
mod study;
