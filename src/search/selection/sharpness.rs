//! Tells the nodes at which a mate may be near. There the evaluation is a poor guide to pruning,
//! since the way to a mate is often a sacrifice or a zugzwang.

use shakmaty::{Board, Color};

use crate::chess::AttackMaps;
use crate::search::params::decided_score;
use crate::search::window::Window;

/// Whether a king is boxed in, or the game is so far decided that only the mate is left to find.
#[inline]
pub fn is_sharp(board: &Board, attack_maps: &AttackMaps, window: Window) -> bool {
    window.beta.0.abs() >= decided_score()
        || Color::ALL.into_iter().any(|side| is_boxed_in(board, attack_maps, side))
}

/// Whether `side`'s king has no square to go to, with the enemy bearing on one beside it. For
/// speed, the square behind a king in check counts as free.
#[inline]
fn is_boxed_in(board: &Board, attack_maps: &AttackMaps, side: Color) -> bool {
    let (ring, guarded) = (attack_maps[side].by_role.king, attack_maps[!side].once);
    ring.is_subset(guarded | board.by_color(side)) && ring.intersects(guarded)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Score;

    #[test]
    fn a_king_is_boxed_in_by_the_enemy_and_not_by_its_own_pieces_alone() {
        let is_sharp = |board: &Board, window| is_sharp(board, &AttackMaps::new(board), window);
        let level = Window::above(Score::DRAW);
        assert!(!is_sharp(&Board::new(), level));
        assert!(is_sharp(&Board::new(), Window::above(Score(-5000))));
        assert!(is_sharp(&"7k/6pp/8/8/8/8/B7/K7".parse().unwrap(), level));
        assert!(!is_sharp(&"7k/6pp/8/8/8/8/1B6/K7".parse().unwrap(), level));
    }
}
