//! A position with the history that led to it.

use shakmaty::{Chess, Color, EnPassantMode, KnownOutcome, Move, Position, PositionError, Setup};

use super::KeyedPosition;

/// The half-moves without a capture or a pawn move that make a draw.
pub const FIFTY_MOVES: u32 = 100;

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Checkmate { winner: Color },
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
}

impl Ending {
    /// Who won, if anyone.
    pub fn outcome(self) -> KnownOutcome {
        match self {
            Self::Checkmate { winner } => KnownOutcome::Decisive { winner },
            _ => KnownOutcome::Draw,
        }
    }
}

/// A position, and the keys of the earlier positions that it could still repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: KeyedPosition,
    earlier_keys: Vec<u64>,
    last_moves: [Option<Move>; 2],
}

impl Game {
    /// A game that starts from `position`.
    pub fn new(position: Chess) -> Self {
        Self {
            position: KeyedPosition::new(position),
            earlier_keys: Vec::new(),
            last_moves: [None; 2],
        }
    }

    /// The current position.
    pub fn position(&self) -> &KeyedPosition {
        &self.position
    }

    /// The keys since the last capture or pawn move, oldest first, without the current one.
    pub fn earlier_keys(&self) -> &[u64] {
        &self.earlier_keys
    }

    /// The last move and the one before it, as far as they are known.
    pub fn last_moves(&self) -> [Option<Move>; 2] {
        self.last_moves
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        if mv.is_zeroing() {
            self.earlier_keys.clear();
        } else {
            self.earlier_keys.push(self.position.key());
        }
        self.position = self.position.after(mv);
        self.last_moves = [Some(mv), self.last_moves[0]];
    }

    /// This game with one more legal move.
    pub fn after(&self, mv: Move) -> Self {
        let mut game = self.clone();
        game.play(mv);
        game
    }

    /// This game, with its fifty moves counted afresh if they have passed and nobody claimed the
    /// draw. Otherwise every move would look like one.
    pub fn played_on(&self) -> Self {
        let mut game = self.clone();
        if self.position.halfmoves() >= FIFTY_MOVES {
            let setup = Setup { halfmoves: 0, ..self.position.to_setup(EnPassantMode::Legal) };
            let fresh = setup.position::<Chess>(self.position.castles().mode());
            if let Ok(fresh) = fresh.or_else(PositionError::ignore_too_much_material) {
                game.position = KeyedPosition::new(fresh);
            }
        }
        game
    }

    /// How many times the current position has stood on the board, this time included.
    pub fn occurrences(&self) -> usize {
        let key = self.position.key();
        1 + self.earlier_keys.iter().filter(|&&k| k == key).count()
    }

    /// Whether a repetition, the fifty moves or a lack of material makes this a draw, mate aside.
    pub fn is_drawn_by_rule(&self) -> bool {
        self.draw_by_rule().is_some()
    }

    fn draw_by_rule(&self) -> Option<Ending> {
        if self.position.is_insufficient_material() {
            Some(Ending::InsufficientMaterial)
        } else if self.occurrences() >= 3 {
            Some(Ending::Repetition)
        } else {
            (self.position.halfmoves() >= FIFTY_MOVES).then_some(Ending::FiftyMoves)
        }
    }

    /// Why the game is over, if it is. Mate on the hundredth half-move wins.
    pub fn ending(&self) -> Option<Ending> {
        let position = &self.position;
        if position.is_checkmate() {
            Some(Ending::Checkmate { winner: !position.turn() })
        } else if position.is_stalemate() {
            Some(Ending::Stalemate)
        } else {
            self.draw_by_rule()
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Chess::new())
    }
}

#[cfg(test)]
impl Game {
    /// The game after the given UCI moves from a FEN, for tests.
    pub fn from_moves(fen: &str, moves: &str) -> Self {
        let mut game = Self::new(super::parse_fen(fen, shakmaty::CastlingMode::Standard).unwrap());
        for text in moves.split_whitespace() {
            let uci: shakmaty::uci::UciMove = text.parse().unwrap();
            game.play(uci.to_move(&*game.position).unwrap());
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ending(fen: &str, moves: &str) -> Option<Ending> {
        Game::from_moves(fen, moves).ending()
    }

    #[test]
    fn mate_on_the_hundredth_half_move_wins() {
        let fen = "7k/8/6K1/8/8/8/8/R7 w - - 99 90";
        assert_eq!(ending(fen, "a1a8"), Some(Ending::Checkmate { winner: Color::White }));
        assert_eq!(ending(fen, "a1a7"), Some(Ending::FiftyMoves));
    }

    #[test]
    fn stalemate_and_bare_kings_are_draws() {
        assert_eq!(ending("7k/5Q2/8/8/8/8/8/K7 b - -", ""), Some(Ending::Stalemate));
        assert_eq!(ending("k7/8/8/8/8/8/1r6/K7 w - -", "a1b2"), Some(Ending::InsufficientMaterial));
    }

    #[test]
    fn an_en_passant_square_counts_only_when_the_capture_is_legal() {
        let moves = "d7d5 a1b1 h8g8 b1a1 g8h8 a1b1 h8g8 b1a1 g8h8";
        assert_eq!(ending("4r2k/3p4/8/4P3/8/Q7/8/R3K3 b - -", moves), Some(Ending::Repetition));
        assert_eq!(ending("5r1k/3p4/8/4P3/8/Q7/8/R3K3 b - -", moves), None);
    }
}
