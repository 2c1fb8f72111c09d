//! The positions that a game went through, and moves written as a book would.

use shakmaty::{Chess, Color, Move, Position};

use crate::chess::notation::{numbered, san};
use crate::chess::pgn::PgnGame;
use crate::chess::{Game, after};

/// A game's main line. Move `ply` leads from position `ply` to the next.
pub struct Record {
    pub positions: Vec<Chess>,
    pub moves: Vec<Move>,
}

impl Record {
    pub fn new(game: &PgnGame) -> Self {
        let moves: Vec<Move> = game.moves().collect();
        let mut positions = vec![game.start.clone()];
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(after(&positions[ply], mv));
        }
        Self { positions, moves }
    }

    /// Who is to move in position `ply`.
    pub fn mover(&self, ply: usize) -> Color {
        self.positions[ply].turn()
    }

    /// Position `ply` with its history, as far back as that matters to the rules.
    pub fn game_at(&self, ply: usize) -> Game {
        let start = self.moves[..ply].iter().rposition(|mv| mv.is_zeroing()).unwrap_or(0);
        let mut game = Game::new(self.positions[start].clone());
        self.moves[start..ply].iter().for_each(|&mv| game.play(mv));
        game
    }

    /// Move `ply` with its number.
    pub fn name(&self, ply: usize) -> String {
        numbered(&self.positions[ply], self.moves[ply])
    }
}

/// Each move of a line, with the position that it is played from.
pub fn steps(start: &Chess, line: &[Move]) -> impl Iterator<Item = (Chess, Move)> {
    line.iter().scan(start.clone(), |position, &mv| {
        let next = after(position, mv);
        Some((std::mem::replace(position, next), mv))
    })
}

/// A line as in `12... Nf6 13. e5 Nd5`.
pub fn written(start: &Chess, line: &[Move]) -> String {
    let words = steps(start, line).enumerate().map(|(index, (position, mv))| {
        let has_number = index == 0 || position.turn() == Color::White;
        if has_number { numbered(&position, mv) } else { san(&position, mv) }
    });
    words.collect::<Vec<_>>().join(" ")
}
