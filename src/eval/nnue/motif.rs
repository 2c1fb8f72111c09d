//! Threats, pins, checks, forks, passed pawns and attacks, as inputs of the network.
//!
//! Each depends on many squares at once, which one hidden layer can hardly work out from the pieces
//! alone. A position has only a few, so they are found afresh for each evaluation.

use std::array::from_fn;

use shakmaty::{Bitboard, Board, ByRole, Color, Rank, Role, Square, attacks};

use crate::chess::{AttackMap, AttackMaps, MAX_PIECES_PER_SIDE, beside};

/// The kinds of attack: each role but the king can be attacked by each role.
const ATTACK_KINDS: usize = 5 * 6;
/// The kinds of motif.
pub const KINDS: usize = 23 + ATTACK_KINDS;
/// No board has more motifs. For each side: a threat, six attacks and four more for every piece; a
/// blocker, a weak square and a queen's check in each direction from the king; three more checks; and
/// a queen's blocker and a fork on every square.
pub const MAX_MOTIFS: usize = 2 * (11 * MAX_PIECES_PER_SIDE + 3 * 8 + 3 + 2 * 64);

/// The squares on which `side` has each kind of motif, in the order of the network's inputs.
#[inline(always)]
pub fn motifs(board: &Board, attack_maps: &AttackMaps, side: Color) -> [Bitboard; KINDS] {
    let survey = Survey {
        board,
        side,
        pieces: board.by_color(side),
        king: board.king_of(side).expect("a legal position has both kings"),
        ours: &attack_maps[side],
        theirs: &attack_maps[!side],
    };
    let (threatened, outnumbered) = survey.threats();
    let blockers = survey.blockers(survey.king, Bitboard::FULL);
    let weak_squares = survey.weak_squares();
    let [knight_check, slider_check, queen_check, contact_check] = survey.checks(weak_squares);
    let [held_passers, free_passers] = survey.passed_pawns();
    let ([by_knight, by_bishop, by_rook], queen_blockers) = survey.exposed_queens();
    let mut kinds = [Bitboard::EMPTY; KINDS];
    let (first, attacks) = kinds.split_at_mut(KINDS - ATTACK_KINDS);
    attacks.copy_from_slice(survey.attacks().as_flattened());
    first.copy_from_slice(&[
        threatened.pawn,
        threatened.knight,
        threatened.bishop,
        threatened.rook,
        threatened.queen,
        outnumbered & board.pawns(),
        outnumbered & !board.pawns(),
        blockers & survey.pieces,
        blockers & !survey.pieces,
        weak_squares,
        knight_check,
        slider_check,
        queen_check,
        contact_check,
        held_passers,
        free_passers,
        survey.pawn_push_targets(),
        by_knight,
        by_bishop,
        by_rook,
        queen_blockers & survey.pieces,
        queen_blockers & !survey.pieces,
        survey.knight_forks(),
    ]);
    kinds
}

/// A board, as one side sees it.
struct Survey<'a> {
    board: &'a Board,
    side: Color,
    pieces: Bitboard,
    king: Square,
    ours: &'a AttackMap,
    theirs: &'a AttackMap,
}

impl Survey<'_> {
    /// The pieces that are attacked by cheaper ones or without a defender, and the others that have
    /// several attackers to their one defender.
    #[inline(always)]
    fn threats(&self) -> (ByRole<Bitboard>, Bitboard) {
        let (pieces, cheaper) = (self.pieces.without(self.king), self.theirs.by_cheaper_pieces());
        let hanging = self.theirs_alone();
        let threatened =
            ByRole::new_with(|role| pieces & self.board.by_role(role) & (cheaper[role] | hanging));
        let others = threatened.into_iter().fold(pieces, Bitboard::without);
        (threatened, others & self.theirs.twice & !self.ours.twice)
    }

    /// The pieces of either side that alone shield `target` from one of the enemy's `sliders`.
    #[inline(always)]
    fn blockers(&self, target: Square, sliders: Bitboard) -> Bitboard {
        let board = self.board;
        let aiming = (attacks::rook_attacks(target, Bitboard::EMPTY) & board.rooks_and_queens())
            | (attacks::bishop_attacks(target, Bitboard::EMPTY) & board.bishops_and_queens());
        (aiming & sliders & !self.pieces)
            .into_iter()
            .map(|from| attacks::between(target, from) & board.occupied())
            .filter(|between| !between.more_than_one())
            .fold(Bitboard::EMPTY, Bitboard::with)
    }

    /// The squares beside the king that are attacked, and that only the king defends.
    #[inline(always)]
    fn weak_squares(&self) -> Bitboard {
        self.ours.by_role.king & self.theirs.once & !self.ours.twice
    }

    /// The king's square if it can be checked from an undefended one: by a knight, by a bishop or a
    /// rook, and by a queen. Last, the weak squares that a queen can go to with support.
    #[inline(always)]
    fn checks(&self, weak_squares: Bitboard) -> [Bitboard; 4] {
        let (open, occupied) = (!self.board.by_color(!self.side), self.board.occupied());
        let ByRole { knight, bishop, rook, queen, .. } = self.theirs.by_role;
        let diagonals = attacks::bishop_attacks(self.king, occupied);
        let lines = attacks::rook_attacks(self.king, occupied);
        let king_if_safe = |squares: Bitboard| {
            if (squares & open & !self.ours.once).any() {
                self.king.into()
            } else {
                Bitboard::EMPTY
            }
        };
        [
            king_if_safe(attacks::knight_attacks(self.king) & knight),
            king_if_safe((diagonals & bishop) | (lines & rook)),
            king_if_safe((diagonals | lines) & queen),
            weak_squares & open & queen & self.theirs.twice,
        ]
    }

    /// The passed pawns whose way is blocked or is guarded by the enemy alone, and the rest.
    #[inline(always)]
    fn passed_pawns(&self) -> [Bitboard; 2] {
        let stopped = self.behind(self.board.by_piece(Role::Pawn.of(!self.side)));
        let passed = self.pieces & self.board.pawns() & !(stopped | beside(stopped));
        let held = self.behind(self.board.occupied() | self.theirs_alone());
        [passed & held, passed & !held]
    }

    /// The pieces, other than pawns, that an enemy pawn can attack by a push that does not hang it.
    #[inline(always)]
    fn pawn_push_targets(&self) -> Bitboard {
        let (enemy, empty) = (!self.side, !self.board.occupied());
        let pushed = |pawns: Bitboard| pawns.shift(enemy.fold_wb(8, -8)) & empty;
        let single = pushed(self.board.by_piece(enemy.pawn()));
        let double = pushed(single & enemy.relative_rank(Rank::Third));
        let safe = (single | double) & (!self.ours.once | self.theirs.once);
        self.pieces & !self.board.pawns() & beside(safe).shift(enemy.fold_wb(8, -8))
    }

    /// The queens that a knight, a bishop and a rook can attack from a safe square, the last two with
    /// support. Then the pieces that alone shield a queen from a bishop or a rook.
    #[inline(always)]
    fn exposed_queens(&self) -> ([Bitboard; 3], Bitboard) {
        let ByRole { knight, bishop, rook, .. } = self.theirs.by_role;
        let (safe, occupied) = (self.safe_for_them(), self.board.occupied());
        let supported = safe & self.theirs.twice;
        let (mut exposed, mut blockers) = ([Bitboard::EMPTY; 3], Bitboard::EMPTY);
        for queen in self.pieces & self.board.queens() {
            let posts = [
                attacks::knight_attacks(queen) & knight & safe,
                attacks::bishop_attacks(queen, occupied) & bishop & supported,
                attacks::rook_attacks(queen, occupied) & rook & supported,
            ];
            for (queens, squares) in exposed.iter_mut().zip(posts) {
                *queens |= Bitboard(u64::from(squares.any()) << queen as u32);
            }
            blockers |= self.blockers(queen, !self.board.queens());
        }
        (exposed, blockers)
    }

    /// The safe squares from which an enemy knight would attack two of the king, the queens, the rooks
    /// and the undefended bishops.
    #[inline(always)]
    fn knight_forks(&self) -> Bitboard {
        let loose_bishops = self.board.bishops() & !self.ours.once;
        let prey = (self.board.rooks_and_queens() | loose_bishops) & self.pieces;
        let (mut once, mut twice) = (attacks::knight_attacks(self.king), Bitboard::EMPTY);
        for squares in prey.into_iter().map(attacks::knight_attacks) {
            twice |= once & squares;
            once |= squares;
        }
        twice & self.theirs.by_role.knight & self.safe_for_them()
    }

    /// For each role from pawn to queen, its pieces that each role attacks.
    #[inline(always)]
    fn attacks(&self) -> [[Bitboard; 6]; 5] {
        from_fn(|victim| {
            let victims = self.pieces & self.board.by_role(Role::ALL[victim]);
            from_fn(|attacker| victims & self.theirs.by_role[Role::ALL[attacker]])
        })
    }

    /// The squares that the enemy attacks and this side does not defend.
    #[inline(always)]
    fn theirs_alone(&self) -> Bitboard {
        self.theirs.once & !self.ours.once
    }

    /// The squares where an enemy piece can go and not be lost: they are undefended, or their one
    /// defender is no pawn and is outnumbered.
    #[inline(always)]
    fn safe_for_them(&self) -> Bitboard {
        let outnumbered = self.theirs.twice & !self.ours.twice & !self.ours.by_role.pawn;
        (!self.ours.once | outnumbered) & !self.board.by_color(!self.side)
    }

    /// The squares from which this side's pawns would come to any of `squares` by marching on.
    #[inline(always)]
    fn behind(&self, squares: Bitboard) -> Bitboard {
        let back = self.side.fold_wb(-8, 8);
        [1, 2, 4].into_iter().fold(squares.shift(back), |all, ranks| all | all.shift(ranks * back))
    }
}

#[cfg(test)]
mod tests {
    use std::ops::RangeBounds;

    use super::*;

    const FIRST_LOOMING: usize = 22;
    const FIRST_ATTACK: usize = 29;

    /// White's motifs of the `wanted` kinds, each as its kind's number in the manual and its square.
    fn found(fen: &str, wanted: impl RangeBounds<usize>) -> String {
        let board: Board = fen.parse().unwrap();
        let kinds = motifs(&board, &AttackMaps::new(&board), Color::White);
        let mut turned = board.clone();
        turned.mirror();
        let blacks = motifs(&turned, &AttackMaps::new(&turned), Color::Black);
        assert_eq!(blacks.map(Bitboard::flip_vertical), kinds);
        let name = |(kind, squares): (usize, Bitboard)| {
            squares.into_iter().map(move |square| format!("{kind}:{square}"))
        };
        let kinds = (Role::ALL.len()..).zip(kinds).filter(|(kind, _)| wanted.contains(kind));
        kinds.flat_map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_kind_is_found_on_its_square() {
        for (fen, expected) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", ""),
            // Threats.
            ("8/8/8/1p6/kP6/8/8/7K", "6:b4"),
            ("k7/8/8/2p5/1N1B4/8/1R1R4/7K", "7:b4 8:d4"),
            ("k7/8/8/2n5/R3Q3/8/8/7K", "9:a4 10:e4"),
            ("k7/8/8/2n5/N3B3/8/1N3N2/7K", ""),
            ("k7/8/1n1p1n2/3P4/8/8/3R4/7K", "11:d5"),
            ("k7/8/1n3n2/3N4/8/8/3R4/7K", "12:d5"),
            // Blockers.
            ("k6r/8/8/8/8/8/7N/7K", "13:h2 15:h2"),
            ("k6r/7p/8/8/8/8/8/7K", "14:h7"),
            ("k6r/7p/8/8/8/8/7N/7K", ""),
            // The king's squares.
            ("8/8/8/8/8/5k2/8/7K", "15:g2"),
            ("k7/8/8/5n2/8/8/8/7K", "16:h1"),
            ("k7/8/8/5n2/8/8/8/5N1K", ""),
            ("k7/1p6/r7/8/8/8/8/7K", "17:h1"),
            ("k7/q7/1p6/8/8/8/8/7K", "18:h1"),
            // Passed pawns.
            ("k7/8/8/P6P/8/8/8/7K", "20:a5 21:h5"),
            ("k7/6p1/8/7P/8/8/8/7K", ""),
            ("k7/8/8/6pP/8/8/8/7K", "21:h5"),
        ] {
            assert_eq!(found(fen, ..FIRST_LOOMING), expected, "{fen}");
        }
    }

    #[test]
    fn a_queen_with_support_threatens_the_squares_that_only_the_king_defends() {
        assert_eq!(found("8/8/8/8/8/5k2/q7/7K", 19..20), "19:g2");
        assert_eq!(found("5k2/8/8/8/8/8/q7/7K", 19..20), "");
    }

    #[test]
    fn threats_that_are_a_move_away_are_found() {
        for (fen, expected) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", ""),
            // Pawn pushes: single, double, blocked, and to a square where the pawn would hang.
            ("k7/8/2p5/8/1N1P4/8/8/7K", ""),
            ("k7/8/2p5/8/1N6/8/8/7K", "22:b4"),
            ("k7/2p5/8/8/1N6/8/8/7K", "22:b4"),
            ("k7/2p5/2p5/2p5/3N4/8/8/7K", ""),
            ("k7/8/2p5/8/1B6/8/8/7K", ""),
            ("k7/8/1pp5/8/1B6/8/8/7K", "22:b4"),
            // Attacks on the queen.
            ("k7/8/8/n7/3Q4/8/8/7K", "23:d4"),
            ("k4b2/7r/8/8/3Q4/8/8/6K1", "24:d4"),
            ("k1b5/7r/8/8/3Q4/8/8/6K1", "25:d4"),
            ("k4b2/8/8/8/3Q4/8/8/6K1", ""),
            // Its blockers.
            ("k2r4/8/3N4/8/3Q4/8/8/7K", "26:d6"),
            ("k2r4/8/3p4/8/3Q4/8/8/7K", "27:d6"),
            ("k2q4/8/3p4/8/3Q4/8/8/7K", ""),
            // Forks.
            ("k7/8/8/8/1n6/8/8/R3K3", "28:c2"),
            ("k7/8/8/8/1n6/8/8/R2BK3", ""),
        ] {
            assert_eq!(found(fen, FIRST_LOOMING..FIRST_ATTACK), expected, "{fen}");
        }
    }

    #[test]
    fn an_attack_is_named_by_its_victim_and_its_attacker() {
        for (fen, expected) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", ""),
            ("8/8/8/2p5/kP6/8/8/7K", "29:b4 34:b4"),
            ("k7/8/1n3n2/3N4/8/8/3R4/7K", "36:d5"),
            ("k2r4/8/8/3B4/8/8/3R4/7K", "44:d5"),
            ("k7/1b6/8/1q1Q4/8/8/4R3/7K", "51:e2 55:d5 57:d5"),
        ] {
            assert_eq!(found(fen, FIRST_ATTACK..), expected, "{fen}");
        }
    }
}
