//! What the pieces are worth, where the network is not asked.

use shakmaty::Role;

/// A piece's value, on a scale where a pawn is 100.
#[inline]
pub fn piece_value(role: Role) -> i32 {
    match role {
        Role::Pawn => 100,
        Role::Knight | Role::Bishop => 330,
        Role::Rook => 520,
        Role::Queen => 1000,
        Role::King => 0,
    }
}
