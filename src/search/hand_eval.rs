//! A hand-written evaluation, which plays the first games for the network to learn from.

use once_cell::sync::Lazy;
use shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square, attacks};

use super::threats::attacked_by_role;

/// Whether the search uses this evaluation instead of the network.
pub static IN_USE: Lazy<bool> = Lazy::new(|| std::env::var_os("ROOKLING_HAND_EVAL").is_some());

const TEMPO: i32 = 18;

/// Middlegame and endgame sums.
#[derive(Default)]
struct Sum(i32, i32);

impl Sum {
    fn add(&mut self, count: i32, middlegame: i32, endgame: i32) {
        self.0 += count * middlegame;
        self.1 += count * endgame;
    }
}

/// The score for the side to move.
pub fn evaluate(position: &Chess) -> i32 {
    let (board, us) = (position.board(), position.turn());
    let (ours, theirs) = (side(board, us), side(board, !us));
    let count = |men: Bitboard| men.count() as i32;
    let phase = (count(board.knights() | board.bishops())
        + 2 * count(board.rooks())
        + 4 * count(board.queens()))
    .min(24);
    let score = ((ours.0 - theirs.0) * phase + (ours.1 - theirs.1) * (24 - phase)) / 24;
    let leader = board.by_color(if score > 0 { us } else { !us });
    let pawns = count(board.pawns() & leader);
    let force = |men: Bitboard| {
        3 * count(men & (board.knights() | board.bishops()))
            + 5 * count(men & board.rooks())
            + 9 * count(men & board.queens())
    };
    let scale =
        if pawns == 0 && force(leader) - force(!leader) <= 3 { 2 } else { (12 + pawns).min(16) };
    score * scale / 16 + TEMPO
}

fn centrality(square: Square) -> i32 {
    let inward = |line: i32| line.min(7 - line);
    inward(square.file() as i32) + inward(square.rank() as i32) - 3
}

fn ahead(square: Square, us: Color) -> Bitboard {
    let rank = square.rank() as u32;
    Bitboard(us.fold_wb(!0u64 << 8 << (8 * rank), (1 << (8 * rank)) - 1))
}

fn side(board: &Board, us: Color) -> Sum {
    let mut sum = Sum::default();
    let (own, enemy) = (board.by_color(us), board.by_color(!us));
    let (our_pawns, their_pawns) = (own & board.pawns(), enemy & board.pawns());
    let (Some(king), Some(their_king)) = (board.king_of(us), board.king_of(!us)) else {
        return sum;
    };
    let (guarded, unsafe_squares) =
        (attacked_by_role(board, us, Role::Pawn), attacked_by_role(board, !us, Role::Pawn));
    let file = |square: Square| Bitboard::from(square.file());
    let beside = |square: Square| {
        [-1, 1]
            .into_iter()
            .filter_map(|d| square.file().offset(d))
            .fold(Bitboard::EMPTY, |all, f| all | f)
    };
    let rank = |square: Square| us.relative_rank(square.rank()) as i32;

    for pawn in our_pawns {
        let (advance, front) = (rank(pawn) - 1, ahead(pawn, us));
        sum.add(1, 85 + 5 * centrality(pawn).max(0) + 2 * advance, 120 + 2 * advance);
        sum.add(i32::from((beside(pawn) & our_pawns).is_empty()), -10, -14);
        sum.add(i32::from((file(pawn) & front & our_pawns).any()), -10, -24);
        let connected = guarded.contains(pawn) || (beside(pawn) & pawn.rank() & our_pawns).any();
        sum.add(i32::from(connected), 6 + advance * advance * 3 / 2, 3 + advance * advance * 3 / 2);
        if ((file(pawn) | beside(pawn)) & front & their_pawns).is_empty()
            && let Some(stop) = pawn.offset(us.fold_wb(8, -8))
        {
            let free = i32::from(!board.occupied().contains(stop));
            sum.add(advance * advance, 2 + free, 4 + 3 * free);
            sum.add(
                advance * (2 * their_king.distance(stop) as i32 - king.distance(stop) as i32 - 3),
                0,
                3,
            );
        }
    }

    let zone = attacks::king_attacks(their_king);
    let zone = zone | zone.shift(us.fold_wb(-8, 8));
    let (mut attackers, mut pressure) = (0, 0);
    for (role, worth, usual, mobility, central, weight) in [
        (Role::Knight, (350, 380), 4, (7, 7), (7, 7), 3),
        (Role::Bishop, (365, 400), 6, (6, 6), (3, 3), 2),
        (Role::Rook, (490, 690), 6, (3, 5), (1, 0), 3),
        (Role::Queen, (1050, 1280), 12, (2, 4), (0, 6), 4),
    ] {
        for square in own & board.by_role(role) {
            let reach = attacks::attacks(square, role.of(us), board.occupied());
            sum.add(1, worth.0, worth.1);
            sum.add(
                (reach & !unsafe_squares & !our_pawns).count() as i32 - usual,
                mobility.0,
                mobility.1,
            );
            sum.add(centrality(square), central.0, central.1);
            if (reach & zone).any() {
                attackers += 1;
                pressure += weight + (reach & zone).count() as i32;
            }
            if role == Role::Rook {
                sum.add(i32::from((file(square) & our_pawns).is_empty()), 15, 8);
                sum.add(i32::from((file(square) & board.pawns()).is_empty()), 20, 0);
                sum.add(i32::from(rank(square) == 6), 10, 20);
                sum.add((reach & enemy & board.queens()).count() as i32, 35, 15);
            } else if role != Role::Queen {
                sum.add(i32::from(rank(square) == 0), -14, -4);
                let outpost = rank(square) >= 3
                    && guarded.contains(square)
                    && (beside(square) & ahead(square, us) & their_pawns).is_empty();
                sum.add(i32::from(outpost), 28, 14);
                sum.add((reach & enemy & board.rooks_and_queens()).count() as i32, 35, 20);
            }
        }
    }
    if attackers >= 2 {
        let queens = 1 + i32::from((own & board.queens()).any()) * 2;
        sum.add((pressure * pressure * queens / 7).min(500), 1, 0);
    }
    sum.add(i32::from((own & board.bishops()).more_than_one()), 28, 60);
    sum.add((guarded & enemy & !board.pawns()).count() as i32, 45, 30);

    let near = attacks::king_attacks(king) & ahead(king, us);
    sum.add((near & our_pawns).count() as i32, 16, 0);
    sum.add((near.shift(us.fold_wb(8, -8)) & our_pawns).count() as i32, 9, 0);
    sum.add(i32::from((file(king) & our_pawns).is_empty()), -28, 0);
    sum.add(
        1,
        [20, 35, 15, -15, -5, -10, 35, 20][king.file() as usize] - 22 * rank(king).min(4),
        0,
    );
    sum.add(centrality(king), 0, 13);
    sum
}
