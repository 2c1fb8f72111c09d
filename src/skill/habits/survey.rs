//! What a glance at a board shows: attacks, loose pieces, passed pawns and threats to a king.
//!
//! It is made for every legal move, so it works on bitboards alone and plays nothing out.

use shakmaty::{Bitboard, Board, Color, Rank, Role, Square, attacks};

use crate::chess::tactics::value;
use crate::chess::{AttackMaps, beside};

/// More than any exchange wins, so that a king takes nothing that is guarded.
const KING_PAWNS: i32 = 100;

/// A board, and what is under attack on it.
pub struct Survey<'a> {
    pub board: &'a Board,
    pub attacks: AttackMaps,
    /// The pieces of both sides that the enemy wins material by taking.
    pub loose: Bitboard,
    pinned: Bitboard,
    losses: [u8; 64],
}

/// The checks that a king has to fear.
pub struct KingDanger {
    /// A bit for each of a knight, a bishop, a rook and a queen that has a safe check.
    pub checkers: usize,
    /// Whether the queen has one from next to the king.
    pub contact: bool,
    pub flights: usize,
}

impl<'a> Survey<'a> {
    pub fn new(board: &'a Board) -> Self {
        let shields = |side| board.king_of(side).map(|king| shields(board, king, side));
        let pinned = Color::ALL.into_iter().filter_map(shields).fold(Bitboard::EMPTY, |a, b| a | b);
        let attacks = AttackMaps::new(board);
        let mut survey = Self { board, attacks, loose: Bitboard::EMPTY, pinned, losses: [0; 64] };
        for owner in Color::ALL {
            for square in board.by_color(owner) & !board.kings() & survey.attacks[!owner].once {
                let prize = board.role_at(square).map_or(0, value);
                let loss = survey.exchange(square, !owner, board.occupied(), prize);
                survey.losses[usize::from(square)] = loss as u8;
                survey.loose.set(square, loss > 0);
            }
        }
        survey
    }

    /// The pawns' worth that the owner of the piece on `square` loses if the enemy takes it.
    pub fn loss(&self, square: Square) -> i32 {
        self.losses[usize::from(square)].into()
    }

    /// The loose pieces of a side.
    pub fn loose_of(&self, side: Color) -> Bitboard {
        self.loose & self.board.by_color(side)
    }

    /// The most that a side stands to lose on one square.
    pub fn worst_loss(&self, side: Color) -> i32 {
        self.loose_of(side).into_iter().map(|square| self.loss(square)).max().unwrap_or(0)
    }

    /// The pieces of a side that attack or guard a square.
    pub fn attackers(&self, square: Square, side: Color) -> Bitboard {
        self.board.attacks_to(square, side, self.board.occupied())
    }

    /// The least valuable of some pieces.
    pub fn cheapest(&self, pieces: Bitboard) -> Option<(Role, Square)> {
        pieces.first()?;
        let first = |role| Some((role, (pieces & self.board.by_role(role)).first()?));
        Role::ALL.into_iter().find_map(first)
    }

    /// The static exchange evaluation of taking `prize`, for a side that is free not to.
    fn exchange(&self, square: Square, side: Color, occupied: Bitboard, prize: i32) -> i32 {
        let pin_line = self.board.king_of(side).map(|king| attacks::ray(king, square));
        let held = self.pinned & !pin_line.unwrap_or_default();
        let able = if prize == KING_PAWNS { occupied } else { occupied & !held };
        let attackers = self.board.attacks_to(square, side, occupied) & able;
        self.cheapest(attackers).map_or(0, |(role, from)| {
            let risked = if role == Role::King { KING_PAWNS } else { value(role) };
            (prize - self.exchange(square, !side, occupied.without(from), risked)).max(0)
        })
    }

    /// The squares that a side can go to without being taken for nothing.
    fn safe_squares(&self, side: Color) -> Bitboard {
        let (ours, theirs) = (&self.attacks[side], &self.attacks[!side]);
        let only_by_king = theirs.by_role.king & !theirs.twice;
        !self.board.by_color(side) & (!theirs.once | (only_by_king & ours.twice))
    }

    /// The squares that the piece on `square` can go to without meeting a cheaper attacker.
    pub fn mobility(&self, square: Square, side: Color, role: Role) -> usize {
        let theirs = &self.attacks[!side];
        let barred =
            if role == Role::King { theirs.once } else { theirs.by_cheaper_pieces()[role] };
        (self.board.attacks_from(square) & !self.board.by_color(side) & !barred).count()
    }

    pub fn king_danger(&self, king: Square, side: Color) -> KingDanger {
        let (enemy, safe) = (&self.attacks[!side], self.safe_squares(!side));
        let checks = |role: Role| {
            attacks::attacks(king, role.of(side), self.board.occupied())
                & enemy.by_role[role]
                & safe
        };
        let checks = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(checks);
        let around = attacks::king_attacks(king);
        KingDanger {
            checkers: checks.iter().fold(0, |bits, squares| 2 * bits + usize::from(squares.any())),
            contact: checks[3].intersects(around),
            flights: (around & !self.board.by_color(side) & !enemy.once).count(),
        }
    }

    /// Whether a knight can safely attack two of the enemy's king, queens and rooks at once.
    pub fn has_knight_fork(&self, side: Color) -> bool {
        let board = self.board;
        let targets = (board.kings() | board.rooks_and_queens()) & board.by_color(!side);
        let squares = self.attacks[side].by_role.knight & self.safe_squares(side);
        squares
            .into_iter()
            .any(|square| (attacks::knight_attacks(square) & targets).more_than_one())
    }
}

/// The pieces of a side that stand alone between `target` and an enemy bishop, rook or queen.
pub fn shields(board: &Board, target: Square, side: Color) -> Bitboard {
    let sliders = (attacks::rook_attacks(target, Bitboard::EMPTY) & board.rooks_and_queens())
        | (attacks::bishop_attacks(target, Bitboard::EMPTY) & board.bishops_and_queens());
    let shield = |slider| (attacks::between(target, slider) & board.occupied()).single_square();
    let alone: Bitboard =
        (sliders & board.by_color(!side)).into_iter().filter_map(shield).collect();
    alone & board.by_color(side)
}

/// The squares that lie ahead of `square` for a side, on its file and on those beside it.
pub fn front_span(square: Square, side: Color) -> Bitboard {
    let file = Bitboard::from_file(square.file());
    let files = file | beside(file);
    let steps = 8 * square.rank() as i32;
    let ahead = match side {
        Color::White => Bitboard::FULL.without(Rank::First).shift(steps),
        Color::Black => Bitboard::FULL.without(Rank::Eighth).shift(steps - 56),
    };
    files & ahead
}

/// Whether no enemy pawn can stop a pawn of this side on `square`.
pub fn is_passed(board: &Board, square: Square, side: Color) -> bool {
    front_span(square, side).is_disjoint(board.by_piece((!side).pawn()))
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;
    use crate::chess::Game;

    #[test]
    fn a_loss_counts_guards_batteries_and_pins() {
        for (fen, loss) in [
            ("4k3/8/8/3n4/8/8/8/3RK3 w", 3),
            ("4k3/8/4p3/3n4/8/8/8/3RK3 w", 0),
            ("3rk3/8/8/3n4/8/8/3R4/3RK3 w", 3),
            ("4k3/8/4p3/3n4/8/8/4R3/3RK3 w", 3),
            ("8/8/4k3/3n4/2K5/8/8/8 w", 0),
        ] {
            let game = Game::from_moves(fen, "");
            assert_eq!(Survey::new(game.position().board()).loss(Square::D5), loss, "{fen}");
        }
    }

    #[test]
    fn a_front_span_lies_ahead_and_stays_on_the_board() {
        use Square::*;
        assert_eq!(front_span(A7, Color::White), [A8, B8].into_iter().collect());
        assert_eq!(front_span(G2, Color::Black), [F1, G1, H1].into_iter().collect());
        assert!(front_span(E8, Color::White).is_empty() && front_span(E1, Color::Black).is_empty());
    }
}
