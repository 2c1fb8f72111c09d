//! Saves the game when it should be saved, and tells the player where it is.

use std::path::Path;

use anyhow::{Result, ensure};

use super::file::shown;
use super::saving::Saving;
use super::screen::{announce, say, show};
use crate::coach::play::Record;

/// The files of the game that is being played.
pub struct Keeper {
    saving: Saving,
}

impl Keeper {
    pub fn new(saving: Saving) -> Self {
        Self { saving }
    }

    pub fn save(&mut self, record: &Record) -> Result<()> {
        Ok(self.saving.save(&record.to_string()).into_iter().try_for_each(announce)?)
    }

    /// For a change that is not worth a file to a game that has none yet.
    pub fn save_if_kept(&mut self, record: &Record) -> Result<()> {
        if self.saving.path().is_some() { self.save(record) } else { Ok(()) }
    }

    /// Obeys `save` and `save FILE`.
    pub fn save_on_request(&mut self, record: &Record, path: Option<&Path>) -> Result<()> {
        let saved_in = |path| format!("The game is saved after every move, in {}", shown(path));
        let Some(path) = path else {
            self.save(record)?;
            let unsaved = || "The game is still not saved. Type `save FILE`.".to_owned();
            return Ok(show(self.saving.path().map_or_else(unsaved, saved_in))?);
        };
        match self.saving.add_copy(path, &record.to_string()) {
            Ok(()) => Ok(show(saved_in(path))?),
            Err(error) => Ok(say(format!("Not saved there: {error}."))?),
        }
    }

    /// Closes this game, and keeps the next one from here on.
    pub fn turn_to_next_game(&mut self, record: &Record) -> Result<()> {
        self.close(record)?;
        self.saving = self.saving.next();
        Ok(())
    }

    /// Closes the last game, and fails if it is in no file.
    pub fn leave(&mut self, record: &Record) -> Result<()> {
        self.close(record)?;
        ensure!(!self.saving.is_behind(), "the game could not be saved");
        Ok(())
    }

    /// Says where the game can be found again. One that no file would take is printed instead.
    fn close(&mut self, record: &Record) -> Result<()> {
        if self.saving.is_behind() {
            self.save(record)?;
        }
        if self.saving.is_behind() {
            announce("The game could not be saved, so here it is to copy:")?;
            show(format!("\n{record}"))?;
        } else if let Some(path) = self.saving.path().map(shown) {
            show(format!("The game is saved in {path}"))?;
            if record.finish().is_none() {
                show(format!("To go on with it: {}", self.saving.resume_command()))?;
            } else if !record.plies().is_empty() {
                show(format!("To try any mistakes again: rookling review --retry {path}"))?;
            }
        }
        Ok(())
    }
}
