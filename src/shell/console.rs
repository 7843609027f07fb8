//! Status messages, warnings and progress bars.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};

/// The first error that [`say`] met, kept for [`check_said`].
static FIRST_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints a status line on standard output. A failure is only recorded, so that a long job still
/// finishes and writes its files after its output has been closed.
pub fn say(line: impl fmt::Display) {
    if let Err(problem) = writeln!(io::stdout(), "{line}") {
        FIRST_FAILURE.get_or_init(|| problem);
    }
}

/// Returns an error if any call to [`say`] failed.
pub fn check_said() -> io::Result<()> {
    FIRST_FAILURE.get().map_or(Ok(()), |problem| Err(io::Error::new(problem.kind(), problem)))
}

/// A progress bar on standard error. It is drawn only if standard error is a terminal.
pub fn progress_bar(length: usize, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left  {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(length as u64).with_style(style)
}

/// A line on standard error that shows the time so far and a message, if that is a terminal.
pub fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed_precise} {wide_msg}");
    ProgressBar::no_length().with_style(style.expect("the template is well formed"))
}

/// Prints a line on standard error. A failure is ignored, since there is nowhere to report it.
pub fn warn(line: impl fmt::Display) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Replaces control characters with `?`, because text from a file could hold escape codes that take
/// over the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// Prints each sentence on its own line, prefixed with the file's name.
pub fn say_of(file: &Path, sentences: &[String]) {
    sentences.iter().for_each(|it| say(format!("{}: {}", file.display(), printable(it))));
}
