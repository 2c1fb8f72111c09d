//! The file that the games come from, and the one that the annotated games go to.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use same_file::Handle;

use crate::chess::pgn::{Dialect, PgnError, PgnGame, Reader};
use crate::cli::dialect::guess_warning;
use crate::files::{self, Draft, Unpacked};

/// Whether a file's name stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's name, fit for a message.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { files::printable_path(path) }
}

/// The games of a file. It warns once if their text is guessed at.
pub struct Games<'a> {
    path: &'a Path,
    dialect: Dialect,
    reader: Reader<'a>,
    /// A description of the first game, by which the file behind a pipe can be recognised.
    first: Option<String>,
}

impl<'a> Games<'a> {
    pub fn open(path: &'a Path, dialect: Dialect) -> io::Result<Self> {
        let source = match is_stdin(path) {
            true => Unpacked::new(io::stdin())?.single_file()?,
            false => files::open(path)?,
        };
        let reader = Reader::in_dialect(source, &dialect).keeping_slips();
        Ok(Self { path, dialect, reader, first: None })
    }

    /// Whether these games came through a pipe, and a file starts with the same one.
    fn were_piped_from(&self, file: &Path) -> bool {
        let is_piped = is_stdin(self.path) || !self.path.is_file();
        let first = |file| Reader::in_dialect(file, &self.dialect).keeping_slips().next();
        is_piped
            && files::open(file).ok().and_then(first).map(|game| format!("{game:?}")) == self.first
    }
}

impl Iterator for Games<'_> {
    type Item = Result<PgnGame, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let has_warned = self.reader.has_guessed_text();
        let game = self.reader.next()?;
        if self.reader.has_guessed_text() && !has_warned {
            files::warn(guess_warning(&name(self.path), &self.dialect));
        }
        self.first.get_or_insert_with(|| format!("{game:?}"));
        Some(game)
    }
}

/// The file of annotated games, which is replaced only once they are all there.
pub struct Output<'a> {
    path: &'a Path,
    sink: Option<Sink>,
}

enum Sink {
    Draft(Draft),
    /// A device or a pipe, which has no contents to lose and cannot be replaced.
    Stream(File),
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        match path.exists() && !path.is_file() {
            true => File::create(path).map(Self::Stream),
            false => Draft::new(path).map(Self::Draft),
        }
    }
}

impl<'a> Output<'a> {
    /// Starts no draft yet, in case there turns out to be nothing to put in it.
    pub fn new(path: &'a Path, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        ensure!(!is_stdin(path), "--output needs the name of a file");
        ensure!(
            !inputs.iter().any(|input| is_same_file(path, input)),
            "--output would overwrite the games in {}; choose another file",
            name(path)
        );
        Ok(Self { path, sink: None })
    }

    /// Starts the draft, if that is still to be done.
    pub fn prepare(&mut self) -> anyhow::Result<&mut dyn Write> {
        let sink = self.sink.take().map_or_else(|| Sink::open(self.path), Ok);
        Ok(match self.sink.insert(sink.with_context(|| cannot_write(self.path))?) {
            Sink::Draft(draft) => draft,
            Sink::Stream(stream) => stream,
        })
    }

    pub fn write(&mut self, game: &PgnGame) -> anyhow::Result<()> {
        let written = self.prepare()?.write_all(game.to_string().as_bytes());
        written.with_context(|| cannot_write(self.path))
    }

    /// A file that the games were piped from must get every one of them back.
    pub fn spare(&self, input: &Games, has_every_game: bool) -> anyhow::Result<()> {
        let loses = !has_every_game || input.reader.has_guessed_text();
        ensure!(
            !(loses && self.path.is_file() && input.were_piped_from(self.path)),
            "{} is left as it is, because --output would overwrite its games with {}; choose \
             another file",
            name(self.path),
            if has_every_game { "text whose encoding was guessed" } else { "only some of them" },
        );
        Ok(())
    }

    /// Puts the games in the file.
    pub fn finish(self) -> anyhow::Result<()> {
        let Some(Sink::Draft(draft)) = self.sink else { return Ok(()) };
        draft.commit().with_context(|| cannot_write(self.path))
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
