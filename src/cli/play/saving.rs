//! Keeps a game's files up to date, and the game going when they cannot be written.

use std::path::{Path, PathBuf};

use super::archive;
use super::file::{GameFile, SaveError, shown};

/// Where one game is saved.
#[derive(Default)]
pub struct Saving {
    /// The file that the player named at the start, beside which later games go.
    named: Option<PathBuf>,
    /// The game's own file, once it has one.
    file: Option<GameFile>,
    /// The files that `save FILE` has added, each with whether its last save failed.
    copies: Vec<(GameFile, bool)>,
    /// Whether no file holds the game as it stands.
    is_behind: bool,
}

impl Saving {
    /// For a game that gets a file in the games folder when it is first saved.
    pub fn in_archive() -> Self {
        Self::default()
    }

    /// For a game that was found in the games folder.
    pub fn resumed(file: GameFile) -> Self {
        Self { file: Some(file), ..Self::default() }
    }

    /// For a game in a file that the player named.
    pub fn named(file: GameFile) -> Self {
        Self { named: Some(file.path().to_owned()), ..Self::resumed(file) }
    }

    /// For a game whose file must stay as it is.
    pub fn beside(path: &Path) -> Self {
        Self { named: Some(path.to_owned()), ..Self::default() }
    }

    /// For the game after this one.
    pub fn next(&self) -> Self {
        Self { named: self.named.clone(), ..Self::default() }
    }

    /// The file that holds the game as it stands.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().filter(|_| !self.is_behind).map(GameFile::path)
    }

    /// Whether the game has changed since any file took it.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// The command that goes on with the game.
    pub fn resume_command(&self) -> String {
        let path = self.file.as_ref().map(GameFile::path).or(self.named.as_deref());
        match path.filter(|path| path.parent() != Some(&archive::folder())) {
            Some(path) => format!("rookling play --resume --pgn {}", shown(path)),
            None => "rookling play --resume".to_owned(),
        }
    }

    /// Writes the game to all its files, and returns any news. A failure is news only once.
    pub fn save(&mut self, pgn: &str) -> Vec<String> {
        let own = self.save_own(pgn);
        let was_behind = std::mem::replace(&mut self.is_behind, own.is_err());
        let mut news = Vec::from_iter(own.unwrap_or_else(|error| {
            let advice = "Type `save FILE` to put it elsewhere.";
            (!was_behind).then(|| format!("The game is not saved: {error:#}. {advice}"))
        }));
        for (copy, was_behind) in &mut self.copies {
            let written = copy.write(pgn);
            if !std::mem::replace(was_behind, written.is_err()) {
                news.extend(written.err().map(|error| format!("A copy is out of date: {error}.")));
            }
        }
        news
    }

    /// Returns a notice if the game has moved to another file.
    fn save_own(&mut self, pgn: &str) -> anyhow::Result<Option<String>> {
        let Some(file) = &mut self.file else {
            self.file = Some(match &self.named {
                Some(path) => GameFile::create_beside(path, pgn)?,
                None => archive::add(pgn)?,
            });
            return Ok(None);
        };
        match file.write(pgn) {
            Err(SaveError::Taken(old)) => {
                *file = GameFile::create_beside(file.path(), pgn)?;
                let new = shown(file.path());
                Ok(Some(format!(
                    "Something else has changed {old}, so this game goes on in {new}."
                )))
            }
            other => Ok(other.map(|()| None)?),
        }
    }

    /// Saves the game in one more file from now on, which takes the place of one that has failed.
    pub fn add_copy(&mut self, path: &Path, pgn: &str) -> Result<(), SaveError> {
        let mut files = self.file.iter_mut().chain(self.copies.iter_mut().map(|(copy, _)| copy));
        if let Some(known) = files.find(|file| file.path() == path) {
            return known.write(pgn);
        }
        let copy = GameFile::create(path, pgn)?;
        if self.path().is_some() {
            self.copies.push((copy, false));
        } else {
            (self.file, self.is_behind) = (Some(copy), false);
        }
        Ok(())
    }
}
