//! Tells the nodes at which a mate may be near. There the evaluation is a poor guide to pruning,
//! since the way to a mate is often a sacrifice or a zugzwang.

use shakmaty::{Board, Color, attacks};

use super::params::decided_score;
use super::window::Window;

/// Whether a king is boxed in, or the game is so far decided that only the mate is left to find.
#[inline]
pub fn is_sharp(board: &Board, window: Window) -> bool {
    window.beta.0.abs() >= decided_score()
        || Color::ALL.into_iter().any(|side| is_boxed_in(board, side))
}

/// Whether `side`'s king has no square to go to, with the enemy bearing on one beside it.
#[inline]
fn is_boxed_in(board: &Board, side: Color) -> bool {
    board.king_of(side).is_some_and(|king| {
        let (ring, without_king) = (attacks::king_attacks(king), board.occupied().without(king));
        let is_guarded = |square| board.attacks_to(square, !side, without_king).any();
        (ring & !board.by_color(side)).into_iter().all(is_guarded)
            && ring.into_iter().any(is_guarded)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::Score;

    #[test]
    fn a_king_is_boxed_in_by_the_enemy_and_not_by_its_own_men_alone() {
        let level = Window::above(Score::DRAW);
        assert!(!is_sharp(&Board::new(), level));
        assert!(is_sharp(&Board::new(), Window::above(Score(-5000))));
        assert!(is_sharp(&"7k/6pp/8/8/8/8/B7/K7".parse().unwrap(), level));
        assert!(!is_sharp(&"7k/6pp/8/8/8/8/1B6/K7".parse().unwrap(), level));
    }
}
