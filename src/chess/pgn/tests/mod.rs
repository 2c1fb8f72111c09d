//! Reads games as people save them, and reads back what is written.

mod boundaries;
mod moves;
mod properties;
mod text;
mod writing;

use super::*;

fn games(bytes: &[u8]) -> Vec<PgnGame> {
    Reader::new(bytes).map(Result::unwrap).collect()
}

fn game(text: &str) -> PgnGame {
    let [game] = games(text.as_bytes()).try_into().unwrap();
    game
}

/// The written moves on one line.
fn movetext(game: &PgnGame) -> String {
    game.to_string().split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each game's moves, or its error.
fn describe(reader: Reader) -> Vec<String> {
    reader.map(|game| game.map_or_else(|error| error.to_string(), |game| movetext(&game))).collect()
}

fn read(text: &str) -> Vec<String> {
    describe(Reader::new(text.as_bytes()))
}

fn read_with(pieces: &str, text: &str) -> Vec<String> {
    let dialect = Dialect { pieces: Some(pieces.parse().unwrap()), ..Dialect::default() };
    describe(Reader::in_dialect(text.as_bytes(), &dialect))
}
