//! Which strength the settings ask for, and the seed that its slips come from.

use super::{Engine, Settings};
use crate::skill::Strength;

/// The largest seed that a client can set.
pub const MAX_SEED: usize = i32::MAX as usize;

/// A seed for one game, which a client could set to play that game again.
pub fn fresh_seed() -> usize {
    rand::random_range(1..=MAX_SEED)
}

impl Settings {
    /// A rating overrides a name, which overrides a level.
    pub fn strength(&self) -> Strength {
        if self.limit_strength {
            return Strength::Elo(self.elo);
        }
        self.difficulty.map_or(Strength::Level(self.skill_level), Strength::Named)
    }
}

impl Engine {
    /// Sets whichever options make later searches play at `strength`.
    pub fn set_strength(&mut self, strength: Strength) {
        let settings = &mut self.settings;
        (settings.limit_strength, settings.difficulty) = (false, None);
        match strength {
            Strength::Level(level) => settings.skill_level = level,
            Strength::Named(difficulty) => settings.difficulty = Some(difficulty),
            Strength::Elo(elo) => (settings.limit_strength, settings.elo) = (true, elo),
        }
    }

    /// The seed in force: the one that was set, or else this game's own.
    pub fn seed(&self) -> usize {
        if self.settings.seed == 0 { self.game_seed } else { self.settings.seed }
    }

    /// What a search that is turned down says of itself.
    pub(super) fn strength_notice(&self) -> Option<String> {
        let (strength, seed) = (self.settings.strength(), self.seed());
        let rating = match (strength, strength.elo()?) {
            (Strength::Elo(_), _) => String::new(),
            (_, elo) => format!(" (Elo {elo})"),
        };
        Some(format!("strength is limited to {strength}{rating}, with seed {seed}"))
    }
}
