//! What the board itself says of a quiet move, before the histories know anything of it.
//!
//! Each question is answered for all moves at once, as a set of squares for each kind of piece.

use shakmaty::{Bitboard, Board, ByRole, Chess, Color, Move, Position, Role, Square, attacks};

use crate::chess::{AttackMaps, beside};
use crate::search::packed_move::origin;
use crate::search::params::*;

/// The squares that make a quiet move more or less promising.
pub struct Tactics {
    their_king: Square,
    pawns: Bitboard,
    /// Our pieces that the enemy could win.
    threatened: Bitboard,
    /// Our pieces that alone defend one that is attacked.
    guards: Bitboard,
    /// Where a guard is still on duty.
    posts: ByRole<Bitboard>,
    /// Where a piece would be lost.
    losses: ByRole<Bitboard>,
    checks: ByRole<Bitboard>,
    /// Where it attacks a loose enemy or a dearer one.
    threats: ByRole<Bitboard>,
    /// Where it joins an attack on an enemy with one defender.
    pressure: ByRole<Bitboard>,
    /// Where it defends one of ours that is outnumbered.
    rescues: ByRole<Bitboard>,
}

impl Tactics {
    /// The squares for the side to move.
    #[inline]
    pub fn new(position: &Chess, attack_maps: &AttackMaps) -> Self {
        let (board, side) = (position.board(), position.turn());
        let (ours, theirs) = (&attack_maps[side], &attack_maps[!side]);
        let (friends, enemies) = (position.us() & !board.kings(), position.them() & !board.kings());

        let cheaper = theirs.by_cheaper_pieces();
        let outbid = standing_on(board, cheaper);
        let outnumbered = (theirs.once & !ours.once) | (theirs.twice & !ours.twice);
        let threatened = friends & (outbid | outnumbered);
        let posts = bearing_on(board, side, friends & theirs.once & !ours.twice & !threatened);
        // A piece bears on the square that it goes to, so there it needs a second defender.
        let defended = |role| if role == Role::Pawn { ours.once } else { ours.twice };
        Self {
            their_king: board.king_of(!side).expect("a legal position has both kings"),
            pawns: board.pawns(),
            threatened,
            guards: standing_on(board, posts),
            posts,
            losses: ByRole::new_with(|role| cheaper[role] | (theirs.once & !defended(role))),
            checks: bearing_on(board, side, position.their(Role::King)),
            threats: threats(board, side, enemies & !theirs.once & !ours.once),
            pressure: bearing_on(board, side, enemies & ours.once & theirs.once & !theirs.twice),
            rescues: bearing_on(board, side, threatened & !outbid),
        }
    }

    /// How promising a quiet move looks, in the units of the histories.
    #[inline]
    pub fn score(&self, mv: Move) -> i32 {
        let (role, from, to) = (mv.role(), origin(mv), mv.to());
        let is_pawn = role == Role::Pawn;
        let is_safe = !self.losses[role].contains(to);
        let checks = self.checks[role].contains(to);
        let threatens = self.threats[role].contains(to);
        let presses = self.pressure[role].contains(to) & !self.pressure[role].contains(from);
        let escapes = self.threatened.contains(from);
        let rescues = self.rescues[role].contains(to) & !escapes;
        let deserts = self.guards.contains(from) & !self.posts[role].contains(to);
        let leaves_piece = (self.threatened.without(from) & !self.pawns).any() & !rescues;
        let approach = from.distance(self.their_king) as i32 - to.distance(self.their_king) as i32;

        // No branches here: the processor could not guess them.
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        when(checks, order_check())
            + when(is_safe & checks, order_safe_check())
            + when(is_safe & threatens, order_threat())
            + when(is_safe & presses & !threatens, order_pressure())
            + when(is_safe & escapes, order_escape())
            + when(rescues, order_rescue())
            + when(is_pawn, order_pawn())
            + when(mv.is_castle(), order_castle())
            + approach * order_approach()
            - when(!is_safe, order_unsafe())
            - when(leaves_piece | (!is_safe & !is_pawn), order_hanging_piece())
            - when(deserts, order_desertion())
    }
}

/// The squares from which each of `side`'s pieces would attack a dearer enemy, or a `loose` one.
#[inline(always)]
fn threats(board: &Board, side: Color, loose: Bitboard) -> ByRole<Bitboard> {
    let enemies = board.by_color(!side) & !board.kings();
    let on_rooks = bearing_on(board, side, enemies & board.rooks());
    let on_queens = bearing_on(board, side, enemies & board.queens());
    let mut threats = bearing_on(board, side, loose);
    threats.pawn |= beside((enemies & !board.pawns()).shift(side.fold_wb(-8, 8)));
    threats.knight |= on_rooks.knight | on_queens.knight;
    threats.bishop |= on_rooks.bishop | on_queens.bishop;
    threats.rook |= on_queens.rook;
    threats
}

/// The squares from which each of `side`'s pieces would attack any of `squares`.
#[inline(always)]
fn bearing_on(board: &Board, side: Color, squares: Bitboard) -> ByRole<Bitboard> {
    let mut from = ByRole::<Bitboard>::default();
    for square in squares {
        from.pawn |= attacks::pawn_attacks(!side, square);
        from.knight |= attacks::knight_attacks(square);
        from.bishop |= attacks::bishop_attacks(square, board.occupied());
        from.rook |= attacks::rook_attacks(square, board.occupied());
        from.king |= attacks::king_attacks(square);
    }
    ByRole { queen: from.bishop | from.rook, ..from }
}

/// The pieces that stand on one of the squares for their kind.
#[inline(always)]
fn standing_on(board: &Board, squares: ByRole<Bitboard>) -> Bitboard {
    let pieces = Role::ALL.map(|role| squares[role] & board.by_role(role));
    pieces.into_iter().fold(Bitboard::EMPTY, Bitboard::with)
}

#[cfg(test)]
mod tests {
    use shakmaty::san::San;

    use super::*;
    use crate::chess::Game;

    #[test]
    fn each_tactic_ranks_its_move_above_a_like_one_without_it() {
        for (tactic, fen, better, worse) in [
            ("check", "4k3/8/8/8/8/8/R7/7K w", "Re2", "Rd2"),
            ("threat to a loose piece", "k7/8/2n5/8/8/8/7R/7K w", "Rc2", "Rd2"),
            ("threat to a dearer piece", "k7/3p4/4r3/8/8/8/4N3/7K w", "Nf4", "Nc3"),
            ("pawn's threat", "k7/2p5/3n4/8/2P3P1/8/8/7K w", "c5", "g5"),
            ("pressure", "k7/2p5/3n4/8/8/B7/7R/7K w", "Rd2", "Re2"),
            ("escape", "k7/8/8/8/3p4/4N3/8/1N5K w", "Nf1", "Nd2"),
            ("rescue", "1k2r3/8/8/8/4N3/8/8/R6K w", "Re1", "Rd1"),
            ("safety", "k7/8/8/8/3p4/8/8/3N3K w", "Nf2", "Nc3"),
            ("guard's duty", "k3r3/8/8/8/4N3/8/8/4R2K w", "Re2", "Rd1"),
        ] {
            let game = Game::from_moves(&format!("{fen} - - 0 1"), "");
            let position = game.position();
            let tactics = Tactics::new(position, &AttackMaps::new(position.board()));
            let [better, worse] = [better, worse].map(|san| {
                tactics.score(san.parse::<San>().unwrap().to_move(&**position).unwrap())
            });
            // By more than a few steps towards the king could account for.
            assert!(better > worse + 4 * order_approach(), "{tactic}: {better} against {worse}");
        }
    }
}
