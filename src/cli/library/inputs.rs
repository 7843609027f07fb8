//! Reading the files and links that a library command is given.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use crate::record::{
    Format, Input, Library, Origin, ReadOptions, RecordFile, Settled, encoding_named, format_of,
};
use crate::shell::console::say_of;
use crate::system::library_file::read_library;
use crate::util::excerpt;

/// The value of `--encoding-of`.
#[derive(Clone)]
pub struct FileEncoding {
    path: PathBuf,
    encoding: &'static Encoding,
}

pub fn file_and_encoding(text: &str) -> Result<FileEncoding> {
    let (path, name) = text.rsplit_once('=').context("expected a value such as book.lib=gbk")?;
    Ok(FileEncoding { path: path.into(), encoding: encoding_named(name)? })
}

/// Reads each input, and prints its notes.
pub fn read_inputs(
    paths: &[PathBuf],
    encodings: &[FileEncoding],
    options: ReadOptions,
) -> Result<Vec<Input>> {
    for FileEncoding { path, .. } in encodings {
        ensure!(paths.contains(path), "--encoding-of names {}, which is no input", path.display());
    }
    let read = |path: &PathBuf| {
        let own_encoding = encodings.iter().rfind(|it| it.path == *path).map(|it| it.encoding);
        let encoding = own_encoding.or(options.encoding);
        let library = read_file_or_link(path, ReadOptions { encoding, ..options })?;
        let shared =
            shared_encoding(&library).filter(|_| own_encoding.is_none() && paths.len() > 1);
        say_of(path, &[library.notes(), shared.into_iter().collect()].concat());
        Ok(Input { name: path.display().to_string(), library })
    };
    paths.iter().map(read).collect()
}

pub fn read_file_or_link(path: &Path, options: ReadOptions) -> Result<Library> {
    let (word, as_typed) = (path.to_string_lossy(), ReadOptions { encoding: None, ..options });
    if path.exists() || format_of(word.as_bytes(), as_typed) != Format::Link {
        return read_library(path, options);
    }
    RecordFile::open(word.as_bytes(), as_typed)?.library().with_context(|| excerpt(&word))
}

/// A warning that a file's text was read in the encoding given by `--encoding`. That option applies
/// to every input, and the user may have meant it for another file.
fn shared_encoding(library: &Library) -> Option<String> {
    let Settled { value, .. } = library.encoding().filter(|it| it.origin == Origin::Option)?;
    Some(format!("Its text is read as {}: --encoding-of names another encoding.", value.name()))
}
