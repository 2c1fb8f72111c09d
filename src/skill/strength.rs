//! The three ways to name a strength: by level, by name and by rating.

use std::fmt;
use std::str::FromStr;

use super::ladder::{self, FULL_LEVEL, LichessRating, MAX_ELO, MIN_ELO, Place, Style};

/// A named opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

impl Difficulty {
    /// All of them, weakest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The level that it plays at.
    pub const fn level(self) -> usize {
        match self {
            Self::Easy => 1,
            Self::Normal => 6,
            Self::Hard => 12,
        }
    }

    /// The one that plays at a level, if any does.
    pub fn at(level: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.level() == level)
    }

    /// A line on each: its level, and which people it plays like.
    pub fn overview() -> String {
        let line =
            |it: Self| Strength::Named(it).introduce(format!("{it} is level {}.", it.level()));
        Self::ALL.map(line).join("\n")
    }

    /// Its name, with a capital.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Normal => "Normal",
            Self::Hard => "Hard",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How well to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// From 0 to [`FULL_LEVEL`].
    Level(usize),
    Named(Difficulty),
    /// From [`MIN_ELO`] to [`MAX_ELO`].
    Elo(usize),
}

impl Strength {
    /// As well as it can.
    pub const FULL: Self = Self::Level(FULL_LEVEL);

    /// The level so many above or below this one, by its name if it has one.
    pub fn stepped(self, steps: isize) -> Self {
        let level = self.level().saturating_add_signed(steps).min(FULL_LEVEL);
        Difficulty::at(level).map_or(Self::Level(level), Self::Named)
    }

    /// The rating on the ladder's scale. Full strength has none.
    pub fn elo(self) -> Option<usize> {
        match self {
            Self::Elo(elo) => Some(elo.clamp(MIN_ELO, MAX_ELO)),
            _ => ladder::elo(self.level()),
        }
    }

    /// The rating of the people whose errors it matches. Full strength has none.
    pub fn lichess_rating(self) -> Option<LichessRating> {
        Some(Place::of(self.elo()?).lichess_rating())
    }

    /// A sentence that names it, and after that one that says which people it plays like.
    pub fn introduce(self, sentence: String) -> String {
        match self.lichess_rating() {
            Some(rating) => format!("{sentence} It plays like someone rated {rating} on Lichess."),
            None => sentence,
        }
    }

    /// The nearest level.
    pub fn level(self) -> usize {
        match self {
            Self::Level(level) => level.min(FULL_LEVEL),
            Self::Named(difficulty) => difficulty.level(),
            Self::Elo(elo) => ladder::nearest_level(elo),
        }
    }

    /// How it plays, unless that is at full strength.
    pub(super) fn style(self) -> Option<Style> {
        Some(Place::of(self.elo()?).style())
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(FULL_LEVEL..) => write!(f, "full strength"),
            Self::Level(level) => write!(f, "level {level}"),
            Self::Named(difficulty) => write!(f, "{difficulty}"),
            Self::Elo(elo) => write!(f, "Elo {elo}"),
        }
    }
}

/// Text that names no strength.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StrengthError {
    #[error("a level is easy, normal, hard or a number from 0 to {FULL_LEVEL}")]
    Level,
    #[error("a rating is a number from {MIN_ELO} to {MAX_ELO}")]
    Elo,
}

/// Reads a name or a level's number, and all that `Display` writes, in any letter case.
impl FromStr for Strength {
    type Err = StrengthError;

    fn from_str(text: &str) -> Result<Self, StrengthError> {
        let text = text.trim().to_ascii_lowercase();
        let number = |text: &str| text.trim().parse::<usize>().ok();
        if let Some(rating) = text.strip_prefix("elo") {
            let elo = number(rating).filter(|elo| (MIN_ELO..=MAX_ELO).contains(elo));
            return elo.map(Self::Elo).ok_or(StrengthError::Elo);
        }
        if matches!(text.as_str(), "full" | "full strength") {
            return Ok(Self::FULL);
        }
        let named = Difficulty::ALL.into_iter().find(|d| d.name().eq_ignore_ascii_case(&text));
        let level = number(text.strip_prefix("level").unwrap_or(&text));
        (named.map(Self::Named))
            .or(level.filter(|&level| level <= FULL_LEVEL).map(Self::Level))
            .ok_or(StrengthError::Level)
    }
}
