//! `fivefold library`: a player's own books, in RenLib, SGF or Yixin's database.

mod expand;
mod options;
mod show;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use crate::record::{Library, USUAL_ENCODING, counted, encoding_named};
use crate::shell::console::say;
use crate::shell::output;
use crate::shell::source::read_library;
use options::{ReadArgs, writable_format};

/// Look into, convert, merge and grow libraries: RenLib's .lib, SGF and Yixin's .db
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(show::Args),
    /// Write a library in another format, and say what that cannot hold
    #[command(after_help = "Example:\n  fivefold library convert book.lib book.sgf --encoding gbk")]
    Convert {
        input: PathBuf,
        /// A .lib, .sgf or .db file
        output: PathBuf,
        #[command(flatten)]
        options: JoinArgs,
    },
    /// Join libraries or games into one library
    #[command(
        after_help = "Example:\n  fivefold library merge mine.lib hers.sgf game.psq --output all.lib"
    )]
    Merge {
        /// The files to join. Without --output, the last one is the file to write
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// A .lib, .sgf or .db file
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        options: JoinArgs,
    },
    Expand(expand::Args),
}

#[derive(clap::Args)]
struct JoinArgs {
    #[command(flatten)]
    read: ReadArgs,
    /// The encoding of a .lib file that is written [default: that of --encoding, or windows-1252]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    to_encoding: Option<&'static Encoding>,
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        Command::Show(args) => show::run(args),
        Command::Convert { input, output, options } => {
            join(std::slice::from_ref(input), output, options)
        }
        Command::Merge { files, output: Some(output), options } => join(files, output, options),
        Command::Merge { files, output: None, options } => {
            let (output, inputs) = files.split_last().context("name the files to join")?;
            ensure!(inputs.len() >= 2, "name the file to write with --output");
            join(inputs, output, options)
        }
        Command::Expand(args) => expand::run(args),
    }
}

fn join(inputs: &[PathBuf], output: &Path, args: &JoinArgs) -> Result<()> {
    let (format, options) = (writable_format(output)?, args.read.options());
    inputs.iter().try_for_each(|input| output::check_is_not(output, Some(input)))?;
    ensure!(
        output::is_unused(output) || args.force,
        "{} already exists: --force replaces it",
        output.display()
    );
    let mut joined: Option<Library> = None;
    for input in inputs {
        let library = read_library(input, options)?;
        let mut notes = library.notes();
        match &mut joined {
            Some(joined) => {
                notes.extend(joined.merge(library).with_context(|| input.display().to_string())?)
            }
            None => joined = Some(library),
        }
        notes.iter().for_each(|note| say(format!("{}: {note}", input.display())));
    }
    let library = joined.context("name the files to join")?;
    let (bytes, losses) = library
        .to_bytes(format, args.to_encoding.or(options.encoding).unwrap_or(USUAL_ENCODING))?;
    output::write_whole(output, &bytes)?;
    say(format!("{}: {} written.", output.display(), counted(library.tree.count_moves(), "move")));
    losses.iter().for_each(|loss| say(format!("{}: {loss}", output.display())));
    Ok(())
}
