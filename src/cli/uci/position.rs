//! The `position` command, and moves as UCI writes them.

use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position};

use super::words::split_at_word;
use crate::chess::{Game, parse_fen};

/// A position as the client wrote it. What it means depends on `UCI_Chess960` when its turn comes.
#[derive(Clone, Debug)]
pub struct PositionCommand {
    /// `None` for the start position.
    fen: Option<String>,
    moves: String,
}

impl PositionCommand {
    /// Reads what follows `position`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (start, moves) = split_at_word(text, "moves");
        let fen = match start.split_once(' ') {
            None if start.eq_ignore_ascii_case("startpos") => None,
            Some((word, fen)) if word.eq_ignore_ascii_case("fen") => Some(fen.to_owned()),
            _ => return Err(format!("expected 'startpos' or 'fen FEN', not '{start}'")),
        };
        Ok(Self { fen, moves: moves.to_owned() })
    }

    /// Plays the moves. One bad move refuses the whole, since a part is some other position.
    pub fn to_game(&self, chess960: bool) -> Result<Game, String> {
        let start = match &self.fen {
            Some(fen) => parse_fen(fen, CastlingMode::from_chess960(chess960))
                .map_err(|error| error.to_string())?,
            None => Chess::new(),
        };
        let mut game = Game::new(start);
        for (word, number) in self.moves.split_whitespace().zip(1..) {
            play(&mut game, word).map_err(|cause| format!("move {number} of the list: {cause}"))?;
        }
        Ok(game)
    }
}

fn play(game: &mut Game, word: &str) -> Result<(), String> {
    match read_move(game.position(), word)? {
        Some(mv) => game.play(mv),
        // Analysis programs pass in order to ask what the threat is.
        None => {
            let passed = game.position().after_pass().ok_or("a side in check cannot pass")?;
            *game = Game::new(Chess::clone(&passed));
        }
    }
    Ok(())
}

/// Reads a legal move, or `None` for the null move `0000`.
pub fn read_move(position: &Chess, word: &str) -> Result<Option<Move>, String> {
    match word.to_ascii_lowercase().parse::<UciMove>() {
        Ok(UciMove::Null) => Ok(None),
        Ok(uci) => uci.to_move(position).map(Some).map_err(|_| format!("'{word}' is illegal")),
        Err(_) => Err(format!("'{word}' is not a move such as e2e4 or e7e8q")),
    }
}

/// How to write castling from this position on.
///
/// A Chess960 position that was set before the option was turned off keeps its notation, since
/// the standard one would name some other move.
pub fn castling_notation(position: &Chess, chess960: bool) -> CastlingMode {
    if chess960 {
        CastlingMode::Chess960
    } else {
        CastlingMode::detect(&position.to_setup(EnPassantMode::Legal))
    }
}
