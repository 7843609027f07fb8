//! An engine's command line: which program it starts, and in which folder.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

pub struct CommandLine {
    /// The program as the user wrote it.
    pub program: String,
    pub arguments: Vec<String>,
    /// The program's absolute path, or `None` for a bare name that the system has to look up.
    path: Option<PathBuf>,
}

impl CommandLine {
    /// Splits the text into words as a shell would, unless all of it is the path of a file. So a
    /// path with spaces needs no quotes of its own.
    pub fn parse(text: &str) -> Result<Self> {
        if Path::new(text).is_file() {
            let path = Some(path::absolute(text)?);
            return Ok(Self { program: text.into(), arguments: Vec::new(), path });
        }
        let mut words = shlex::split(text).context("its quotes do not match")?.into_iter();
        let program = words.next().context("the command is empty")?;
        let has_folder = Path::new(&program).components().count() > 1;
        let path = has_folder.then(|| path::absolute(&program)).transpose()?;
        Ok(Self { program, arguments: words.collect(), path })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(self.path.as_deref().unwrap_or(Path::new(&self.program)));
        if let Some(folder) = self.own_folder() {
            command.current_dir(folder);
        }
        command.args(&self.arguments);
        command
    }

    /// The executable that the system would start, if there is one.
    pub fn executable(&self) -> Option<PathBuf> {
        match &self.path {
            Some(path) => with_system_extension(path),
            None => find_program(&self.program),
        }
    }

    /// The path that a word means to the running engine.
    pub fn resolve(&self, word: &str) -> PathBuf {
        self.own_folder().unwrap_or(Path::new("")).join(word)
    }

    /// A program that is given by its path runs in its own folder, as under Piskvork. One that is
    /// given by a bare name, such as `wine`, runs in the current folder.
    fn own_folder(&self) -> Option<&Path> {
        self.path.as_deref().and_then(Path::parent)
    }
}

/// Looks a bare program name up in `PATH`. Windows first tries the running program's folder.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let running = env::current_exe().ok().filter(|_| cfg!(windows));
    let first = running.as_deref().and_then(Path::parent).map(Path::to_path_buf);
    let search_path = env::var_os("PATH").unwrap_or_default();
    let folders = first.into_iter().chain(env::split_paths(&search_path));
    folders.filter_map(|folder| with_system_extension(&folder.join(name))).find(|it| can_run(it))
}

/// The file at this path. On Windows, the path may leave out the file's `.exe`.
fn with_system_extension(path: &Path) -> Option<PathBuf> {
    let paths = [path.with_added_extension(env::consts::EXE_EXTENSION), path.into()];
    paths.into_iter().find(|path| path.is_file())
}

#[cfg(unix)]
fn can_run(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn can_run(_: &Path) -> bool {
    true
}
