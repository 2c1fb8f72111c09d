//! The opponents to choose from.

use serde::Serialize;

use crate::skill::{Difficulty, FULL_LEVEL, Strength};

/// One level, as a chooser shows it.
#[derive(Clone, Debug, Serialize)]
pub struct Level {
    pub level: usize,
    /// What a game's terms call it.
    pub strength: String,
    /// Three levels have one.
    pub name: Option<&'static str>,
    /// Such as "about 1250", on Lichess. Full strength has none.
    pub rating: Option<String>,
    pub text: String,
}

impl Level {
    /// All of them, the weakest first.
    pub fn all() -> Vec<Self> {
        (0..=FULL_LEVEL).map(Self::new).collect()
    }

    fn new(level: usize) -> Self {
        let named = Difficulty::at(level);
        let strength = named.map_or(Strength::Level(level), Strength::Named);
        let opening = match level {
            FULL_LEVEL => format!("Level {level} is Rookling at full strength."),
            _ => format!("Level {level} of {FULL_LEVEL}."),
        };
        Self {
            level,
            strength: strength.to_string(),
            name: named.map(Difficulty::name),
            rating: strength.lichess_rating().map(|rating| rating.to_string()),
            text: strength.introduce(opening),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_below_full_strength_says_which_people_it_plays_like() {
        let mut levels = Level::all();
        assert_eq!(levels.pop().unwrap().rating, None);
        for level in levels {
            let ending = format!("rated {} on Lichess.", level.rating.unwrap());
            assert!(level.text.ends_with(&ending), "{}", level.text);
        }
    }
}
