//! One position, ready to draw.

use serde::Serialize;
use shakmaty::{Board, Chess, Color, Move, Position};

use crate::chess::notation::{color_name, describe, role_name, steps};
use crate::chess::{after, tactics, to_fen};
use crate::coach::remark::ShownMove;
use crate::coach::review::MainLine;

/// A position, and the move that led to it.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    pub fen: String,
    pub turn: &'static str,
    pub is_check: bool,
    /// How far White is ahead in material.
    pub lead: i32,
    pub last: Option<LastMove>,
    /// The moves that the player may make, in UCI notation. Most frames are only looked at.
    pub moves: Vec<String>,
}

/// A move, for the board and the move list.
#[derive(Clone, Debug, Serialize)]
pub struct LastMove {
    #[serde(flatten)]
    pub mv: ShownMove,
    pub number: u32,
    pub words: String,
    pub captured: Option<&'static str>,
}

/// A side as JSON names it.
pub fn side_key(side: Color) -> &'static str {
    side.fold_wb("white", "black")
}

impl Frame {
    /// A position that no move led to.
    pub fn of(position: &Chess) -> Self {
        Self {
            fen: to_fen(position),
            turn: side_key(position.turn()),
            is_check: position.is_check(),
            ..Self::of_board(position.board())
        }
    }

    /// Pieces that need not make a legal position, with White to move.
    pub fn of_board(board: &Board) -> Self {
        Self {
            fen: board.to_string(),
            turn: side_key(Color::White),
            is_check: false,
            lead: tactics::lead(board, Color::White),
            last: None,
            moves: Vec::new(),
        }
    }

    /// The position after a legal move.
    pub fn after(position: &Chess, mv: Move) -> Self {
        let last = LastMove {
            mv: ShownMove::new(position, mv),
            number: position.fullmoves().get(),
            words: format!("{}: {}.", color_name(position.turn()), describe(mv)),
            captured: mv.capture().map(role_name),
        };
        Self { last: Some(last), ..Self::of(&after(position, mv)) }
    }

    /// `start`, and the position after each move of a line.
    pub fn line(start: &Chess, line: &[Move]) -> Vec<Self> {
        let later = steps(start, line).map(|(position, mv)| Self::after(&position, mv));
        [Self::of(start)].into_iter().chain(later).collect()
    }

    /// Each position of a game that may have null moves.
    pub fn main_line(line: &MainLine) -> Vec<Self> {
        let frame = |ply: usize| match ply.checked_sub(1).and_then(|last| line.moves[last]) {
            Some(mv) => Self::after(&line.positions[ply - 1], mv),
            None => Self::of(&line.positions[ply]),
        };
        (0..line.positions.len()).map(frame).collect()
    }

    /// Lets the player move in this frame, which shows `position`.
    pub fn offer_moves(&mut self, position: &Chess) {
        let uci = |mv: &Move| mv.to_uci(position.castles().mode()).to_string();
        self.moves = position.legal_moves().iter().map(uci).collect();
    }
}
