//! Says why a piece cannot go to a square.

use shakmaty::{Bitboard, Chess, Position, Rank, Role, Square, attacks};

use super::typed::PartialMove;
use super::{color_name, how_it_moves, piece_on, role_name};

/// What stops a move. The later ones stop a move that is nearer to legal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    Shape,
    LateDoubleStep,
    Blocked(Square),
    OwnPiece,
    NothingToCapture,
    LateEnPassant(Square),
    /// Holds the square that the pawn would have to go to.
    OnlyEnPassant(Square),
    /// Holds the square of the piece that could take the king.
    KingAttacked(Square),
    Promotion,
}

/// Why no legal move fits. Of several pieces, it speaks of the one that comes nearest.
pub fn explain(position: &Chess, partial: &PartialMove) -> String {
    let (board, to) = (position.board(), partial.to);
    let attempts = partial.candidates(position).into_iter().filter_map(|from| {
        let attempt = Attempt { position, role: board.role_at(from)?, from, to };
        Some((attempt.obstacle(), attempt))
    });
    match attempts.max_by_key(|(obstacle, _)| *obstacle) {
        Some((Obstacle::Shape, _)) if partial.candidates(position).contains(to) => {
            format!("Your {} is there already. Type where it should go.", piece_on(board, to))
        }
        Some((Obstacle::Shape, attempt)) if partial.candidates(position).more_than_one() => {
            let (role, rule) = (role_name(attempt.role), how_it_moves(attempt.role));
            format!("No {role} of yours can reach {to}. {rule}")
        }
        Some((obstacle, attempt)) => attempt.explain(obstacle),
        None => no_such_piece(position, partial),
    }
}

/// Why the mover's piece on `from` has no legal move, given that it has none.
pub fn why_stuck(position: &Chess, from: Square) -> String {
    let (board, role) = (position.board(), position.board().role_at(from).unwrap_or(Role::Pawn));
    let obstacles = Square::ALL.map(|to| Attempt { position, role, from, to }.obstacle());
    match obstacles.into_iter().max() {
        Some(Obstacle::KingAttacked(_)) if role == Role::King => {
            "It would be in check on every square that it can reach.".to_owned()
        }
        Some(Obstacle::KingAttacked(attacker)) if position.checkers().contains(attacker) => {
            format!(
                "Your king is in check from the {}, and it can't stop that.",
                piece_on(board, attacker)
            )
        }
        Some(Obstacle::KingAttacked(attacker)) => {
            format!("It is pinned: it shields your king from the {}.", piece_on(board, attacker))
        }
        _ => format!("Its way is blocked. {}", how_it_moves(role)),
    }
}

fn no_such_piece(position: &Chess, partial: &PartialMove) -> String {
    let wanted = partial.role.map_or("piece", role_name);
    let Some(from) = partial.origin() else {
        return match (partial.file, partial.rank) {
            (Some(file), _) => format!("You have no {wanted} on the {file}-file."),
            (_, Some(rank)) => format!("You have no {wanted} on rank {rank}."),
            _ => format!("You have no {wanted}."),
        };
    };
    match position.board().piece_at(from) {
        None => format!("There is no piece on {from}."),
        Some(piece) if piece.color == position.turn() => {
            format!("Your piece on {from} is a {}, not a {wanted}.", role_name(piece.role))
        }
        Some(piece) => {
            let [theirs, ours] = [piece.color, !piece.color].map(color_name);
            format!("The {} on {from} is {theirs}'s, and you are {ours}.", role_name(piece.role))
        }
    }
}

/// One piece's try at a square.
struct Attempt<'a> {
    position: &'a Chess,
    role: Role,
    from: Square,
    to: Square,
}

impl Attempt<'_> {
    fn obstacle(&self) -> Obstacle {
        let on_the_way = if self.role == Role::Pawn { self.pawn_way() } else { self.piece_way() };
        // A move that passes every other test can be wrong only in what it promotes to.
        (on_the_way.or_else(|| self.king_attacker().map(Obstacle::KingAttacked)))
            .unwrap_or(Obstacle::Promotion)
    }

    fn piece_way(&self) -> Option<Obstacle> {
        let piece = self.role.of(self.position.turn());
        if !attacks::attacks(self.from, piece, Bitboard::EMPTY).contains(self.to) {
            return Some(Obstacle::Shape);
        }
        self.blocker(attacks::between(self.from, self.to)).or(self
            .position
            .us()
            .contains(self.to)
            .then_some(Obstacle::OwnPiece))
    }

    fn pawn_way(&self) -> Option<Obstacle> {
        let color = self.position.turn();
        if attacks::pawn_attacks(color, self.from).contains(self.to) {
            return self.pawn_capture();
        }
        let skipped = self.to.offset(color.fold_wb(8, -8)).filter(|&square| {
            self.position.legal_ep_square() == Some(square)
                && attacks::pawn_attacks(color, self.from).contains(square)
        });
        if let Some(square) = skipped {
            return Some(Obstacle::OnlyEnPassant(square));
        }
        let advance = (self.to.rank() - self.from.rank()) * color.fold_wb(1, -1);
        if self.from.file() != self.to.file() || !(1..=2).contains(&advance) {
            Some(Obstacle::Shape)
        } else if advance == 2 && self.from.rank() != color.relative_rank(Rank::Second) {
            Some(Obstacle::LateDoubleStep)
        } else {
            self.blocker(attacks::between(self.from, self.to) | self.to)
        }
    }

    fn pawn_capture(&self) -> Option<Obstacle> {
        let position = self.position;
        let could_have_passed = self.from.rank() == position.turn().relative_rank(Rank::Fifth)
            && position.their(Role::Pawn).contains(self.beside());
        if position.us().contains(self.to) {
            Some(Obstacle::OwnPiece)
        } else if position.them().contains(self.to) || self.is_en_passant() {
            None
        } else if could_have_passed {
            Some(Obstacle::LateEnPassant(self.beside()))
        } else {
            Some(Obstacle::NothingToCapture)
        }
    }

    fn is_en_passant(&self) -> bool {
        self.role == Role::Pawn && self.position.maybe_ep_square() == Some(self.to)
    }

    /// Where a pawn that is taken en passant stands.
    fn beside(&self) -> Square {
        Square::from_coords(self.to.file(), self.from.rank())
    }

    fn blocker(&self, way: Bitboard) -> Option<Obstacle> {
        let blockers = way & self.position.board().occupied();
        blockers.into_iter().min_by_key(|&square| self.from.distance(square)).map(Obstacle::Blocked)
    }

    /// An enemy piece that would attack the king after the move.
    fn king_attacker(&self) -> Option<Square> {
        let (board, color) = (self.position.board(), self.position.turn());
        let king = if self.role == Role::King { self.to } else { board.king_of(color)? };
        let taken = if self.is_en_passant() { self.beside() } else { self.to };
        let occupied = board.occupied().without(self.from).without(taken).with(self.to);
        board.attacks_to(king, !color, occupied).without(taken).first()
    }

    fn explain(&self, obstacle: Obstacle) -> String {
        let on = |square| piece_on(self.position.board(), square);
        let (piece, to) = (on(self.from), self.to);
        match obstacle {
            Obstacle::Shape => {
                format!("Your {piece} can't reach {to}. {}", how_it_moves(self.role))
            }
            Obstacle::LateDoubleStep => {
                format!("Your {piece} has moved. A pawn goes two squares only at its first move.")
            }
            Obstacle::Blocked(square) if self.role == Role::Pawn => format!(
                "The way is blocked by the {}. A pawn can't jump, and captures only diagonally.",
                on(square)
            ),
            Obstacle::Blocked(square) => {
                format!("The way is blocked by the {}. Only knights can jump.", on(square))
            }
            Obstacle::OwnPiece => format!("Your own {} is in the way.", on(to)),
            Obstacle::NothingToCapture => {
                format!("A pawn moves diagonally only to capture, and there is nothing on {to}.")
            }
            Obstacle::LateEnPassant(square) => format!(
                "You can't take the {}. En passant is possible only on the very next move after a \
                 pawn advances two squares at once.",
                on(square)
            ),
            Obstacle::OnlyEnPassant(square) => format!(
                "You can take the {} en passant, but your pawn then lands on the square that it \
                 skipped: move it to {square}.",
                on(to)
            ),
            Obstacle::KingAttacked(attacker) => self.explain_check(attacker),
            Obstacle::Promotion if self.role == Role::Pawn && Bitboard::BACKRANKS.contains(to) => {
                "A pawn must become a queen, a rook, a bishop or a knight.".to_owned()
            }
            Obstacle::Promotion => "Only a pawn that reaches the last rank is promoted.".to_owned(),
        }
    }

    fn explain_check(&self, attacker: Square) -> String {
        let (board, to) = (self.position.board(), self.to);
        let enemy = piece_on(board, attacker);
        if board.kings().contains(attacker) {
            format!("Your king would be in check on {to}: two kings can never stand side by side.")
        } else if self.role == Role::King {
            format!("Your king would be in check on {to}, from the {enemy}.")
        } else if self.position.checkers().contains(attacker) {
            format!(
                "Your king is in check from the {enemy}, and that move doesn't stop it. Move the \
                 king, block the check or capture the attacker."
            )
        } else {
            let piece = piece_on(board, self.from);
            format!(
                "Your {piece} is pinned: that move would put your king in check from the {enemy}."
            )
        }
    }
}
