//! The file that the games come from, and the one that the annotated games go to.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use same_file::Handle;

use crate::chess::pgn::PgnGame;
use crate::files::{self, Unpacked};

/// Whether a file's name stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's name, fit for a message.
pub fn name(path: &Path) -> String {
    match is_stdin(path) {
        true => "standard input".to_owned(),
        false => files::printable_path(path),
    }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if is_stdin(path) { Unpacked::new(io::stdin())?.single_file() } else { files::open(path) }
}

/// The file of annotated games. Each is written as it is done, so an interruption loses only one.
pub struct Output<'a> {
    path: &'a Path,
    file: Option<File>,
}

impl<'a> Output<'a> {
    /// Leaves the file alone for now, in case there turns out to be nothing to put in it.
    pub fn new(path: &'a Path, input: &Path) -> anyhow::Result<Self> {
        ensure!(!is_stdin(path), "--output needs the name of a file");
        ensure!(
            !is_same_file(path, input),
            "--output would overwrite the games in {}; choose another file",
            name(path)
        );
        Ok(Self { path, file: None })
    }

    /// Creates the file, if that is still to be done.
    pub fn prepare(&mut self) -> anyhow::Result<&mut File> {
        let file = self.file.take().map_or_else(|| File::create(self.path), Ok);
        Ok(self.file.insert(file.with_context(|| cannot_write(self.path))?))
    }

    pub fn write(&mut self, game: &PgnGame) -> anyhow::Result<()> {
        let written = self.prepare()?.write_all(game.to_string().as_bytes());
        written.with_context(|| cannot_write(self.path))
    }
}

fn is_same_file(output: &Path, input: &Path) -> bool {
    // Opening anything else, such as a named pipe, could block.
    let regular = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if is_stdin(input) { Handle::stdin().ok() } else { regular(input) };
    input.is_some() && input == regular(output)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name(path))
}
