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
    skipped: String,
}

impl PositionCommand {
    /// Reads what follows `position`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (start, moves) = split_at_word(text, "moves");
        let words: Vec<&str> = start.split(' ').collect();
        let is = |word: &str, keyword| word.eq_ignore_ascii_case(keyword);
        let expected = || format!("expected 'startpos' or 'fen FEN', not '{start}'");
        let at = words.iter().position(|word| is(word, "startpos") || is(word, "fen"));
        let at = at.ok_or_else(expected)?;
        let rest = &words[at + 1..];
        let (fen, after) = rest.split_at(if is(words[at], "fen") { fen_fields(rest) } else { 0 });
        let unknown = [&words[..at], after].concat();
        // To skip a move, or a second start, would set some other position than was meant.
        let matters = |word: &&str| {
            word.to_ascii_lowercase().parse::<UciMove>().is_ok()
                || word.contains('/')
                || is(word, "startpos")
        };
        if unknown.iter().any(matters) || (is(words[at], "fen") && fen.is_empty()) {
            return Err(format!("{}; 'moves' comes before any moves", expected()));
        }
        let fen = (!fen.is_empty()).then(|| fen.join(" "));
        Ok(Self { fen, moves: moves.to_owned(), skipped: unknown.join(" ") })
    }

    /// What to tell the client of the unknown words, which the protocol skips.
    pub fn complaint(&self) -> Option<String> {
        (!self.skipped.is_empty()).then(|| format!("position: skipped '{}'", self.skipped))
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

/// How many of the words belong to the FEN that they start with. Its two counters may be missing.
fn fen_fields(words: &[&str]) -> usize {
    const BEFORE_COUNTERS: usize = 4;
    let counters = words.iter().skip(BEFORE_COUNTERS).take(2);
    let counters = counters.take_while(|word| !word.starts_with(char::is_alphabetic));
    words.len().min(BEFORE_COUNTERS) + counters.count()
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
