//! Says why castling is not allowed.

use shakmaty::{Bitboard, CastlingSide, Chess, File, Position, Role, Square, attacks};

use super::piece_on;

/// Why the side to move cannot castle on `side`, given that it cannot.
pub fn explain(position: &Chess, side: CastlingSide) -> String {
    let (board, color) = (position.board(), position.turn());
    let (Some(king), Some(rook)) = (board.king_of(color), position.castles().rook(color, side))
    else {
        return format!("You can't castle: {}.", lost_right(position, side));
    };
    if let Some(square) = (position.castles().path(color, side) & board.occupied()).first() {
        let piece = piece_on(board, square);
        return format!("You can't castle yet: the {piece} is between your king and the rook.");
    }
    if let Some(checker) = position.checkers().first() {
        let checker = piece_on(board, checker);
        return format!("You can't castle while your king is in check, from the {checker}.");
    }
    let others = board.occupied() ^ king ^ rook;
    let attacker = |square| board.attacks_to(square, !color, others).first();
    let target = side.king_to(color);
    let mut path = attacks::between(king, target).into_iter().chain(Bitboard::from(target));
    match path.find_map(|square| Some((square, piece_on(board, attacker(square)?)))) {
        Some((square, enemy)) if square == target => {
            format!(
                "You can't castle: your king would land in check on {square}, from the {enemy}."
            )
        }
        Some((square, enemy)) => {
            format!("You can't castle: your king would cross {square}, which the {enemy} attacks.")
        }
        None => "You can't castle here.".to_owned(),
    }
}

/// A position records only that the right is gone, so the cause is read from what else it shows.
fn lost_right(position: &Chess, side: CastlingSide) -> String {
    let color = position.turn();
    let home = |file| Square::from_coords(file, color.backrank());
    let corner = home(if side.is_king_side() { File::H } else { File::A });
    if position.castles().has(color, side.other()) {
        format!("the rook from {corner} has moved or been captured")
    } else if !position.our(Role::King).contains(home(File::E)) {
        "your king has moved".to_owned()
    } else if !position.our(Role::Rook).contains(corner) {
        format!("you have no rook on {corner}")
    } else {
        format!("your king or the rook on {corner} has moved, and moving back doesn't undo that")
    }
}
