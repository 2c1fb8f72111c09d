//! Reads the games that the page stores or is given.

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::chess::pgn::{Dialect, PgnGame, Reader};
use crate::coach::view::Card;

/// A game as the page stores it.
#[derive(Serialize)]
pub struct Entry {
    pub pgn: String,
    card: Card,
}

impl Entry {
    pub fn of(game: &PgnGame) -> Self {
        Self { pgn: game.to_string(), card: Card::of(game) }
    }
}

/// The games of a file, and what was wrong or in doubt in it.
#[derive(Default, Serialize)]
pub struct Import {
    games: Vec<Entry>,
    problems: Vec<String>,
}

/// `pieces` holds the file's piece letters, unless it is empty.
pub fn read(file: &[u8], pieces: &str) -> Result<Import> {
    let pieces = Some(pieces.trim()).filter(|it| !it.is_empty()).map(str::parse).transpose()?;
    let mut reader = Reader::in_dialect(file, &Dialect { pieces, ..Dialect::default() });
    let mut import = Import::default();
    for (number, game) in (1..).zip(&mut reader) {
        match game {
            Ok(game) => {
                import.games.push(Entry::of(&game));
                import
                    .problems
                    .extend(game.warnings.iter().map(|it| format!("game {number}: {it}")));
            }
            Err(error) => import.problems.push(without_flags(&error.to_string())),
        }
    }
    ensure!(import.games.len() + import.problems.len() > 0, "there is no game in it");
    if reader.has_guessed_text() && !import.games.is_empty() {
        import
            .problems
            .push("the file is not in UTF-8, so names and comments may look wrong".into());
    }
    Ok(import)
}

/// The page has a field where the command line has a flag.
fn without_flags(message: &str) -> String {
    message.replace("as in --pieces", "such as").replace("--pieces", "those given")
}

/// A game that the page has stored.
pub fn stored(pgn: &str) -> Result<PgnGame> {
    Ok(Reader::new(pgn.as_bytes()).next().context("the saved game is empty")??)
}
