//! A file that holds one game: replaced atomically, and never with another game.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::files::{Draft, printable_path};

/// Why a game was not written.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(
        "{0} already exists, and is left as it is: choose another name, or go on with its game \
         by `rookling play --resume --pgn FILE`"
    )]
    Taken(String),
    #[error("cannot write {path}: {cause}")]
    Io { path: String, cause: io::Error },
}

/// A file, with what this program last saw in it.
pub struct GameFile {
    path: PathBuf,
    /// Anything else in the file was put there by someone else, and must not be lost.
    content: Vec<u8>,
}

impl GameFile {
    /// A file that has just been read.
    pub fn existing(path: &Path, content: Vec<u8>) -> Self {
        Self { path: path.to_owned(), content }
    }

    /// Writes a game to a file that is missing or empty.
    pub fn create(path: &Path, pgn: &str) -> Result<Self, SaveError> {
        let mut file = Self::existing(path, Vec::new());
        file.write(pgn).map(|()| file)
    }

    /// Writes a game to the first that is free of `game.pgn`, `game-2.pgn`, `game-3.pgn` and so on.
    pub fn create_beside(path: &Path, pgn: &str) -> Result<Self, SaveError> {
        let mut candidate = path.to_owned();
        let mut number = 1;
        loop {
            match Self::create(&candidate, pgn) {
                Err(SaveError::Taken(_)) => number += 1,
                done => return done,
            }
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}.pgn"));
            candidate.set_file_name(name);
        }
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the game with its newer state.
    pub fn write(&mut self, pgn: &str) -> Result<(), SaveError> {
        self.replace(pgn).map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => SaveError::Taken(shown(&self.path)),
            _ => SaveError::Io { path: shown(&self.path), cause },
        })?;
        self.content = pgn.into();
        Ok(())
    }

    fn replace(&self, pgn: &str) -> io::Result<()> {
        let old = self.path.metadata().ok().filter(fs::Metadata::is_file);
        if let Some(old) = &old
            && (old.len() != self.content.len() as u64 || fs::read(&self.path)? != self.content)
        {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let mut draft = Draft::new(&self.path)?;
        draft.write_all(pgn.as_bytes())?;
        if old.is_some() { draft.commit() } else { draft.commit_new() }
    }
}

/// A path that is safe to show, in quotes if a shell would need them.
pub fn shown(path: &Path) -> String {
    let path = printable_path(path);
    if path.contains([' ', '\'', '(', ')', '&', ';']) { format!("\"{path}\"") } else { path }
}
