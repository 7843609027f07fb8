//! Commentary and progress bars.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};

static FIRST_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints a line of commentary. A long job goes on if nobody is reading, as it has files to write.
pub fn say(line: impl fmt::Display) {
    if let Err(problem) = writeln!(io::stdout(), "{line}") {
        FIRST_FAILURE.get_or_init(|| problem);
    }
}

/// An error if some of the commentary could not be written.
pub fn check_said() -> io::Result<()> {
    FIRST_FAILURE.get().map_or(Ok(()), |problem| Err(io::Error::new(problem.kind(), problem)))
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

/// A user's text could hold escape codes that take over the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// Prints sentences about a file, each after its name.
pub fn say_of(file: &Path, sentences: &[String]) {
    sentences.iter().for_each(|it| say(format!("{}: {}", file.display(), printable(it))));
}
