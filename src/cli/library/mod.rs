//! `fivefold library`: a player's own books, in RenLib, SGF or Yixin's database.

mod book;
mod check;
mod expand;
mod explore;
mod fill;
mod inputs;
mod options;
mod show;
mod view;
mod wording;

pub use options::writable_format;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use crate::record::{Format, Joined, counted, encoding_named, join_libraries};
use crate::shell::console::say_of;
use crate::shell::output;
use crate::system::library_file::{Writer, is_unused};
use inputs::{FileEncoding, file_and_encoding, read_inputs};
use options::ReadArgs;

/// View, convert, merge, expand and check libraries: RenLib's .lib, SGF and Yixin's .db
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(show::Args),
    /// Write a library in another format, and report what that format cannot hold
    #[command(after_help = "Example:\n  fivefold library convert book.lib book.sgf --encoding gbk")]
    Convert {
        /// A library, a file of games, or a link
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
        /// The files to join. Where two contradict each other, the earlier one wins
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The .lib, .sgf or .db file to write
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        /// The encoding of one input file, overriding --encoding. Repeat the option for more files
        #[arg(long, value_name = "FILE=NAME", value_parser = file_and_encoding)]
        encoding_of: Vec<FileEncoding>,
        #[command(flatten)]
        options: JoinArgs,
    },
    Expand(expand::Args),
    Check(check::Args),
    Index(explore::IndexArgs),
}

#[derive(clap::Args)]
struct JoinArgs {
    #[command(flatten)]
    read: ReadArgs,
    /// The encoding of a .lib file that is written [default: that of --encoding, or windows-1252]
    #[arg(long, value_name = "NAME", value_parser = renlib_encoding)]
    to_encoding: Option<&'static Encoding>,
    /// Replace the output file if it exists, discarding its contents
    #[arg(long)]
    force: bool,
}

/// Parses `--to-encoding`. UTF-16 is refused, because a .lib file ends each text with a zero byte.
fn renlib_encoding(name: &str) -> Result<&'static Encoding> {
    let encoding = encoding_named(name)?;
    ensure!(encoding.is_ascii_compatible(), "a .lib file cannot be written in {}", encoding.name());
    Ok(encoding)
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        Command::Show(args) => show::run(args),
        Command::Convert { input, output, options } => {
            join(std::slice::from_ref(input), &[], output, options)
        }
        Command::Merge { files, output, encoding_of, options } => {
            join(files, encoding_of, output, options)
        }
        Command::Check(args) => check::run(args),
        Command::Index(args) => explore::write_index(args),
        Command::Expand(args) => expand::run(args),
    }
}

fn join(
    paths: &[PathBuf],
    encodings: &[FileEncoding],
    output: &Path,
    args: &JoinArgs,
) -> Result<()> {
    let (format, options) = (writable_format(output)?, args.read.options());
    paths.iter().try_for_each(|path| output::check_is_not(output, Some(path)))?;
    let mut writer = Writer::claim(output)?;
    output::refuse_if_used(output, is_unused(output) || args.force)?;
    let inputs = read_inputs(paths, encodings, options)?;
    let encoding = args.to_encoding.or(options.encoding.filter(|it| it.is_ascii_compatible()));
    let Joined { library, losses } = join_libraries(inputs, format, encoding, options)?;
    let bytes = library.to_bytes(format, encoding);
    let bytes = bytes.with_context(|| format!("cannot write {}", output.display()))?;
    writer.save(|mut file| Ok(file.write_all(&bytes)?))?;

    let count = library.boards().iter().map(|(_, count)| count).sum();
    say_of(output, &[format!("{} written.", counted(count, library.unit()))]);
    say_of(output, &losses);
    if format == Format::RenLib
        && encoding.is_none()
        && library.encoding().is_some()
        && !library.has_unknown_encoding()
    {
        say_of(
            output,
            &["Its text is in windows-1252: --to-encoding names another encoding.".into()],
        );
    }
    Ok(())
}
