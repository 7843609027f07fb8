//! Commentary and progress bars.

use std::fmt;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// Prints a line of commentary. A long job goes on if nobody is reading, as it has files to write.
pub fn say(line: impl fmt::Display) {
    writeln!(io::stdout(), "{line}").ok();
}

/// A bar on standard error, which is drawn only if that is a terminal.
pub fn progress_bar(length: usize, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left  {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(length as u64).with_style(style)
}

/// Prints a remark on standard error. There is nowhere to report that this failed.
pub fn warn(line: impl fmt::Display) {
    writeln!(io::stderr(), "{line}").ok();
}
