//! The positions that a game went through, and who played it.

use shakmaty::{Chess, Color, Move, Position};

use crate::chess::notation::{color_name, move_number, san};
use crate::chess::pgn::PgnGame;
use crate::chess::{Game, after, after_pass};

/// A game without its variations. Move `ply` leads from position `ply` to the next.
pub struct MainLine {
    pub positions: Vec<Chess>,
    /// `None` is a null move, which stands in a scoresheet for a move that nobody wrote down.
    pub moves: Vec<Option<Move>>,
}

impl MainLine {
    /// The main line of `game`.
    pub fn new(game: &PgnGame) -> Self {
        let (mut positions, mut moves) = (vec![game.start.clone()], Vec::new());
        for node in &game.line.nodes {
            let position = &positions[moves.len()];
            let next = node.mv.map_or_else(|| after_pass(position), |mv| Some(after(position, mv)));
            let Some(next) = next else { break };
            positions.push(next);
            moves.push(node.mv);
        }
        Self { positions, moves }
    }

    /// Who is to move in position `ply`.
    pub fn mover(&self, ply: usize) -> Color {
        self.positions[ply].turn()
    }

    /// Position `ply` with its history, as far back as that matters to the rules.
    pub fn game_at(&self, ply: usize) -> Game {
        let earlier = &self.moves[..ply];
        let start = match earlier.iter().rposition(|mv| mv.is_none_or(|mv| mv.is_zeroing())) {
            Some(index) => index + usize::from(earlier[index].is_none()),
            None => 0,
        };
        let mut game = Game::new(self.positions[start].clone());
        earlier[start..].iter().flatten().for_each(|&mv| game.play(mv));
        game
    }

    /// Move `ply` in algebraic notation.
    pub fn san(&self, ply: usize) -> String {
        self.moves[ply].map_or_else(|| "--".to_owned(), |mv| san(&self.positions[ply], mv))
    }

    /// Move `ply` with its number.
    pub fn name(&self, ply: usize) -> String {
        format!("{} {}", move_number(&self.positions[ply]), self.san(ply))
    }
}

/// The name of whoever plays `side`, if the game has one.
pub fn player_name(game: &PgnGame, side: Color) -> Option<&str> {
    known_tag(game, color_name(side))
}

/// Whether the tags say that a program plays `side`.
pub fn is_program(game: &PgnGame, side: Color) -> bool {
    let kind = game.tag(&format!("{}Type", color_name(side)));
    kind.is_some_and(|kind| kind.eq_ignore_ascii_case("program"))
}

/// A tag's value, unless it is one of PGN's ways to say "unknown".
pub fn known_tag<'a>(game: &'a PgnGame, name: &str) -> Option<&'a str> {
    game.tag(name).map(str::trim).filter(|value| !value.trim_matches(['?', '.', '-']).is_empty())
}
