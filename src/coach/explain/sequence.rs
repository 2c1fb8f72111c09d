//! A line of play, with every position on the way.

use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

use crate::chess::after;
use crate::chess::notation::{destination, piece_on};
use crate::chess::tactics::{self, victim_square};

/// A line, seen from one side: the attacker. Move `ply` leads from position `ply` to the next.
pub struct Sequence {
    pub positions: Vec<Chess>,
    pub moves: Vec<Move>,
    /// The ply of the attacker's first move: 1 if the line opens with the mistake that allows it.
    pub first: usize,
}

impl Sequence {
    /// A line whose attacker moves at ply `first`.
    pub fn new(start: &Chess, moves: &[Move], first: usize) -> Self {
        let mut positions = vec![start.clone()];
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(after(&positions[ply], mv));
        }
        Self { positions, moves: moves.to_vec(), first }
    }

    pub fn attacker(&self) -> Color {
        self.positions[0].turn() ^ (self.first % 2 == 1)
    }

    pub fn board(&self, ply: usize) -> &Board {
        self.positions[ply].board()
    }

    /// The plies before `end` at which the attacker moves.
    pub fn own_plies(&self, end: usize) -> impl Iterator<Item = usize> + use<> {
        (self.first..end.min(self.moves.len())).step_by(2)
    }

    pub fn gives_check(&self, ply: usize) -> bool {
        self.positions[ply + 1].is_check()
    }

    /// Whether the attacker's move `ply` is a capture or a check.
    pub fn is_forcing(&self, ply: usize) -> bool {
        self.moves[ply].is_capture() || self.gives_check(ply)
    }

    /// Whether the line goes on after move `ply`, and not by taking the piece that made it.
    pub fn stays(&self, ply: usize) -> bool {
        self.moves.get(ply + 1).is_some_and(|reply| reply.to() != self.moves[ply].to())
    }

    /// What the defender puts in the way of move `ply` with no need to, in pawns.
    pub fn offered(&self, ply: usize) -> i32 {
        let Some(earlier) = ply.checked_sub(1).filter(|&earlier| earlier > self.first) else {
            return 0;
        };
        let (offer, position) = (self.moves[earlier], &self.positions[earlier]);
        let is_attacked = |square| {
            position.board().attacks_to(square, self.attacker(), position.board().occupied()).any()
        };
        let is_free = !offer.is_capture()
            && !position.is_check()
            && !offer.from().is_some_and(is_attacked)
            && offer.to() == self.moves[ply].to();
        self.moves[ply].capture().filter(|_| is_free).map_or(0, tactics::value)
    }

    /// Where the piece that move `capture` takes stood in position `ply`.
    pub fn victim_at(&self, capture: usize, ply: usize) -> Square {
        let its_sides_moves = (ply..capture).rev().step_by(2).map(|ply| self.moves[ply]);
        its_sides_moves.fold(victim_square(self.moves[capture]), |square, mv| {
            mv.from().filter(|_| destination(mv) == square).unwrap_or(square)
        })
    }

    /// "the rook on a1" in position `ply`, or just "the king".
    pub fn name(&self, ply: usize, square: Square) -> String {
        match self.board(ply).role_at(square) {
            Some(Role::King) => "the king".to_owned(),
            _ => format!("the {}", piece_on(self.board(ply), square)),
        }
    }
}
