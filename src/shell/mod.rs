//! What every `fivefold` command needs from the shell that runs it: common options, input and
//! output files, progress bars and signals.

pub mod collection;
pub mod console;
pub mod options;
pub mod output;
pub mod picture;
pub mod signals;
pub mod source;
