//! What a person notices about a position, whichever move comes next.

use shakmaty::{Bitboard, ByColor, Color, Move, Position, Square};

use super::layout::{balance, row};
use super::survey::{Survey, is_passed};
use crate::chess::{Game, tactics};

/// A position as the side to move sees it.
pub struct Context<'a> {
    pub game: &'a Game,
    pub side: Color,
    pub survey: Survey<'a>,
    pub their_last: Option<Move>,
    pub our_last: Option<Move>,
    pub passed_pawns: ByColor<Bitboard>,
}

impl<'a> Context<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (side, board) = (game.position().turn(), game.position().board());
        let [their_last, our_last] = game.last_moves();
        let passed_pawns = ByColor::new_with(|owner| {
            let pawns = board.by_piece(owner.pawn()).into_iter();
            pawns.filter(|&pawn| is_passed(board, pawn, owner)).collect()
        });
        Self { game, side, survey: Survey::new(board), their_last, our_last, passed_pawns }
    }

    /// A square as it would be if the mover were White.
    pub fn own(&self, square: Square) -> Square {
        self.side.fold_wb(square, square.flip_vertical())
    }

    /// The rows that say where the pieces stand, and which moved last.
    pub fn board_rows(&self) -> Vec<usize> {
        let may_castle = |side| self.game.position().castles().has_color(side);
        let side = self.side;
        let mut rows = vec![row!(Sides, side.is_white(), may_castle(side), may_castle(!side))];
        for (square, piece) in self.survey.board {
            rows.push(row!(Piece, piece.color == side, piece.role, self.own(square)));
        }
        if let Some(last) = self.their_last {
            rows.push(row!(LastReached, last.role(), self.own(last.to())));
            rows.extend(last.from().map(|from| row!(LastLeft, self.own(from))));
        }
        rows.extend(self.our_last.map(|last| row!(OwnLastReached, self.own(last.to()))));
        rows
    }

    /// The rows that say how the game stands.
    pub fn situation_rows(&self) -> Vec<usize> {
        let (position, board, side) = (self.game.position(), self.survey.board, self.side);
        let pieces = board.occupied() & !board.pawns() & !board.kings();
        vec![
            row!(Lead, balance(tactics::material(board, side) - tactics::material(board, !side))),
            row!(Phase, pieces.count(), board.queens().any()),
            row!(Stage, position.fullmoves().get() / 2),
            row!(InCheck, position.is_check()),
            row!(LastTook, self.their_last.is_some(), self.their_last.and_then(Move::capture)),
            row!(AtStake, self.survey.worst_loss(!side), self.survey.worst_loss(side)),
        ]
    }
}
