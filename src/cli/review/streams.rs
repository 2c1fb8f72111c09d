//! The file that the games come from, and the one that the annotated games go to.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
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
    tally: Tally,
}

/// Enough of some games to recognise the file that they were piped from, and to miss a part of it.
#[derive(Default)]
struct Tally {
    /// The first that could be read.
    first: Option<PgnGame>,
    games_and_moves: usize,
}

impl Tally {
    fn add(&mut self, game: &Result<PgnGame, PgnError>) {
        if self.first.is_none() {
            self.first = game.as_ref().ok().cloned();
        }
        self.games_and_moves += 1 + game.as_ref().map_or(0, |game| game.line.nodes.len());
    }
}

impl<'a> Games<'a> {
    pub fn open(path: &'a Path, dialect: Dialect) -> io::Result<Self> {
        let source = match is_stdin(path) {
            true => Unpacked::new(io::stdin())?.single_file()?,
            false => files::open(path)?,
        };
        let reader = Reader::in_dialect(source, &dialect).keeping_slips();
        Ok(Self { path, dialect, reader, tally: Tally::default() })
    }

    /// A tally of the file, if these games came through a pipe and it holds the first of them.
    fn tally_if_piped_from(&self, file: &Path) -> Option<Tally> {
        let is_piped = is_stdin(self.path) || !self.path.is_file();
        let source = (is_piped && file.is_file()).then(|| files::open(file).ok())??;
        let first = self.tally.first.as_ref()?;
        let (mut tally, mut holds_first) = (Tally::default(), false);
        for game in Reader::in_dialect(source, &self.dialect).keeping_slips() {
            tally.add(&game);
            holds_first |= game.is_ok_and(|game| game == *first);
        }
        holds_first.then_some(tally)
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
        self.tally.add(&game);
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
    /// A device, a pipe or standard output, which cannot be replaced.
    Stream(Box<dyn Write>),
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if is_handle_of(path, Handle::stdout().ok()) {
            Ok(Self::Stream(Box::new(io::stdout())))
        } else if path.exists() && !path.is_file() {
            Ok(Self::Stream(Box::new(File::create(path)?)))
        } else {
            Draft::new(path).map(Self::Draft)
        }
    }
}

impl<'a> Output<'a> {
    /// Refuses a file that is one of the inputs.
    pub fn new(path: &'a Path, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        ensure!(!is_stdin(path), "--output needs the name of a file");
        ensure!(
            !inputs.iter().any(|input| is_same_file(path, input)),
            "--output would overwrite the games in {}; choose another file",
            name(path)
        );
        Ok(Self { path, sink: None })
    }

    /// Fails if the file cannot be written. It keeps no draft yet, so that a run that is stopped in
    /// its first game leaves nothing behind.
    pub fn check(&mut self) -> anyhow::Result<()> {
        if self.sink.is_none() {
            self.sink()?;
            self.sink.take_if(|sink| matches!(sink, Sink::Draft(_)));
        }
        Ok(())
    }

    /// Starts the draft, if that is still to be done.
    fn sink(&mut self) -> anyhow::Result<&mut dyn Write> {
        let sink = self.sink.take().map_or_else(|| Sink::open(self.path), Ok);
        Ok(match self.sink.insert(sink.with_context(|| cannot_write(self.path))?) {
            Sink::Draft(draft) => draft,
            Sink::Stream(stream) => stream,
        })
    }

    pub fn write(&mut self, game: &PgnGame) -> anyhow::Result<()> {
        let written = self.sink()?.write_all(game.to_string().as_bytes());
        written.with_context(|| cannot_write(self.path))
    }

    /// A file that the games were piped from must get back all that it held.
    pub fn spare(&self, input: &Games, has_every_game: bool) -> anyhow::Result<()> {
        let Some(old) = input.tally_if_piped_from(self.path) else { return Ok(()) };
        let less = if !has_every_game || input.tally.games_and_moves < old.games_and_moves {
            "only some of them"
        } else if input.reader.has_guessed_text() {
            "text whose encoding was guessed"
        } else if input.reader.has_skipped_text() {
            "a copy that lacks the text between them"
        } else {
            return Ok(());
        };
        bail!(
            "{} is left as it is, because --output would overwrite its games with {less}; choose \
             another file",
            name(self.path)
        )
    }

    /// Puts the games in the file.
    pub fn finish(self) -> anyhow::Result<()> {
        let Some(Sink::Draft(draft)) = self.sink else { return Ok(()) };
        draft.commit().with_context(|| cannot_write(self.path))
    }
}

fn is_same_file(output: &Path, input: &Path) -> bool {
    is_handle_of(output, if is_stdin(input) { Handle::stdin().ok() } else { handle(input) })
}

fn is_handle_of(path: &Path, other: Option<Handle>) -> bool {
    other.is_some() && other == handle(path)
}

/// Only an ordinary file's, since opening a named pipe could block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name(path))
}
