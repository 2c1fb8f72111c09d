//! Finds the player whom `--player` means.

use deunicode::deunicode;
use shakmaty::Color;

use crate::chess::notation::color_name;
use crate::chess::pgn::PgnGame;
use crate::coach::review::player_name;

/// How well a side fits what was asked for, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    PartOfWord,
    Words,
    Colour,
    WholeName,
}

/// The sides of a game that fit `wanted` best, if any does. Letter case and accents do not count.
pub fn find(wanted: &str, game: &PgnGame) -> Option<(Fit, Vec<Color>)> {
    let best = Color::ALL.into_iter().filter_map(|side| fit(wanted, game, side)).max()?;
    let sides = Color::ALL.into_iter().filter(|&side| fit(wanted, game, side) == Some(best));
    Some((best, sides.collect()))
}

fn fit(wanted: &str, game: &PgnGame, side: Color) -> Option<Fit> {
    let (wanted, name) = (words(wanted), words(player_name(game, side).unwrap_or_default()));
    if wanted.is_empty() {
        None
    } else if name == wanted {
        Some(Fit::WholeName)
    } else if wanted == words(color_name(side)) {
        Some(Fit::Colour)
    } else if wanted.iter().all(|word| name.contains(word)) {
        Some(Fit::Words)
    } else {
        name.join(" ").contains(&wanted.join(" ")).then_some(Fit::PartOfWord)
    }
}

/// What is left of a name, however it is written: "Lee, Zoë" and "zoe lee" are one person.
pub fn key(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.sort();
    if words.is_empty() { vec![name.to_owned()] } else { words }
}

fn words(name: &str) -> Vec<String> {
    let plain = deunicode(name).to_lowercase();
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}
