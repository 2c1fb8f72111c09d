//! Static exchange evaluation: what a move wins once both sides have traded on its square.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square, attacks};

use crate::chess::AttackMaps;
use crate::eval::piece_value;
use crate::search::packed_move::origin;

/// What a move captures and promotes to, before any reply.
#[inline]
pub fn immediate_gain(mv: Move) -> i32 {
    mv.capture().map_or(0, piece_value)
        + mv.promotion().map_or(0, |role| piece_value(role) - piece_value(Role::Pawn))
}

/// [`see_at_least`], answered at once where the enemy bears on neither end of the move.
#[inline]
pub fn see_given_attacks(
    position: &Chess,
    attack_maps: &AttackMaps,
    mv: Move,
    threshold: i32,
) -> bool {
    let ends = Bitboard::from(origin(mv)).with(mv.to());
    if attack_maps[!position.turn()].once.intersects(ends) || mv.is_en_passant() {
        see_at_least(position, mv, threshold)
    } else {
        immediate_gain(mv) >= threshold
    }
}

/// Whether the exchange that starts with `mv` gains at least `threshold`. Pins are ignored.
pub fn see_at_least(position: &Chess, mv: Move, threshold: i32) -> bool {
    if mv.is_castle() {
        return threshold <= 0;
    }
    let mut surplus = immediate_gain(mv) - threshold;
    if surplus < 0 {
        return false;
    }
    surplus -= piece_value(mv.promotion().unwrap_or(mv.role()));
    if surplus >= 0 {
        return true;
    }

    let (board, square) = (position.board(), mv.to());
    let mut occupied = board.occupied().without(origin(mv));
    if mv.is_en_passant() {
        occupied.discard(Square::from_coords(square.file(), origin(mv).rank()));
    }
    let mut attackers = steppers_attacking(board, square)
        | diagonal_attackers(board, square, occupied)
        | straight_attackers(board, square, occupied);

    // The side whose turn it is would lose by stopping here, so it captures if it can.
    let mut side = !position.turn();
    loop {
        attackers &= occupied;
        let Some((role, from)) = cheapest(board, attackers & board.by_color(side)) else {
            break;
        };
        if role == Role::King && (attackers & board.by_color(!side)).any() {
            break;
        }
        side = !side;
        surplus = -surplus - 1 - piece_value(role);
        if surplus >= 0 {
            break;
        }
        occupied.discard(from);
        if matches!(role, Role::Pawn | Role::Bishop | Role::Queen) {
            attackers |= diagonal_attackers(board, square, occupied);
        }
        if matches!(role, Role::Rook | Role::Queen) {
            attackers |= straight_attackers(board, square, occupied);
        }
    }
    side != position.turn()
}

fn cheapest(board: &Board, pieces: Bitboard) -> Option<(Role, Square)> {
    if pieces.is_empty() {
        return None;
    }
    Role::ALL.into_iter().find_map(|role| Some((role, (pieces & board.by_role(role)).first()?)))
}

fn steppers_attacking(board: &Board, square: Square) -> Bitboard {
    let pawns = (attacks::pawn_attacks(Color::White, square) & board.black())
        | (attacks::pawn_attacks(Color::Black, square) & board.white());
    (pawns & board.pawns())
        | (attacks::knight_attacks(square) & board.knights())
        | (attacks::king_attacks(square) & board.kings())
}

fn diagonal_attackers(board: &Board, square: Square, occupied: Bitboard) -> Bitboard {
    attacks::bishop_attacks(square, occupied) & board.bishops_and_queens()
}

fn straight_attackers(board: &Board, square: Square, occupied: Bitboard) -> Bitboard {
    attacks::rook_attacks(square, occupied) & board.rooks_and_queens()
}

#[cfg(test)]
mod tests {
    use shakmaty::uci::UciMove;

    use super::*;
    use crate::chess::{Game, random_positions};

    #[test]
    fn the_short_cut_gives_the_same_answers() {
        for position in random_positions(1000) {
            let attack_maps = AttackMaps::new(position.board());
            for mv in position.legal_moves() {
                for threshold in [-400, -1, 0, 1, 100, 400] {
                    assert_eq!(
                        see_given_attacks(&position, &attack_maps, mv, threshold),
                        see_at_least(&position, mv, threshold)
                    );
                }
            }
        }
    }

    #[test]
    fn exchanges_have_their_exact_worth() {
        for (fen, mv, gain) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", -420),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3QK3 w - -", "d2d5", -420),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("8/8/4k3/3p4/8/8/3R4/4K3 w - -", "d2d5", -420),
            ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7b8q", -100),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w - -", "c3d5", -330),
            ("4k3/8/8/8/8/8/8/4K2R w K -", "e1g1", 0),
        ] {
            let game = Game::from_moves(fen, "");
            let position: &Chess = game.position();
            let mv = mv.parse::<UciMove>().unwrap().to_move(position).unwrap();
            assert!(see_at_least(position, mv, gain), "{fen}");
            assert!(!see_at_least(position, mv, gain + 1), "{fen}");
        }
    }
}
