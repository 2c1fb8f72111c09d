//! What a person notices about a move at a glance.

use std::cmp::Ordering;

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Rank, Role, Square, attacks};

use crate::chess::tactics::value;
use crate::chess::{Game, after};

/// One thing to notice. Squares and ranks are as the mover sees them, with its own pieces at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    Moves(Role, Phase),
    Leaves(Role, Rank),
    Reaches(Role, Square),
    /// Forward is greater.
    Advances(Role, Ordering),
    /// The distance to the enemy king, compared with what it was.
    KingDistance(Phase, Ordering),
    /// The distance from where the opponent just moved to.
    ActionDistance(u32),
    Castles,
    GivesUpCastling(Role),
    /// Whether to a queen.
    Promotes(bool),
    PushesPassedPawn(Phase),
    RookTakesOpenFile,
    /// The piece that moved last time moves again, and whether it shuffles back for no reason.
    MovesAgain(bool),
    /// The victim, and how it compares with what the capturer stands to lose.
    Captures(Role, Ordering),
    /// Takes the piece that just moved: whether that had captured, and whether this is affordable.
    Answers(bool, bool),
    /// Here and below, the flag says whether the moved piece is safe.
    Checks(bool),
    Threatens(Role, bool),
    Flees(Role, bool),
    /// The moved piece can be won, and whether by a pawn.
    Hangs(Role, bool),
    /// The pawns' worth that the opponent can win from the other pieces.
    Exposes(i32),
    /// Another piece that was in danger no longer is.
    Protects,
}

/// The stage of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    Opening,
    Middle,
    Ending,
}

impl Phase {
    fn of(position: &Chess) -> Self {
        const OPENING_MOVES: u32 = 10;
        const ENDING_PIECES: usize = 6;
        let board = position.board();
        if (board.occupied() & !board.pawns() & !board.kings()).count() <= ENDING_PIECES {
            Self::Ending
        } else if position.fullmoves().get() <= OPENING_MOVES {
            Self::Opening
        } else {
            Self::Middle
        }
    }
}

/// A position as the side to move sees it.
pub struct MoveContext<'a> {
    position: &'a Chess,
    side: Color,
    phase: Phase,
    their_last: Option<Move>,
    our_last: Option<Move>,
    /// The enemy pieces whose attacks are noticed.
    seen: Bitboard,
    /// The mover's pieces that seem to be in danger.
    endangered: Bitboard,
}

impl<'a> MoveContext<'a> {
    /// The context of a player who overlooks what the `unseen` pieces attack.
    pub fn new(game: &'a Game, unseen: Bitboard) -> Self {
        let position: &Chess = game.position();
        let [their_last, our_last] = game.last_moves();
        let seen = position.them() & !unseen;
        let in_danger = |&square: &Square| danger(position.board(), square, seen) > 0;
        let endangered = position.us().into_iter().filter(in_danger).collect();
        let (side, phase) = (position.turn(), Phase::of(position));
        Self { position, side, phase, their_last, our_last, seen, endangered }
    }

    /// All that is noticed about a legal move.
    pub fn features(&self, mv: Move) -> Vec<Feature> {
        let mut noticed = Vec::with_capacity(16);
        let next = after(self.position, mv);
        match mv.from().filter(|_| !mv.is_castle()) {
            Some(from) => {
                self.notice_path(mv, from, &mut noticed);
                self.notice_purpose(mv, from, &next, &mut noticed);
                self.notice_tactics(mv, from, &next, &mut noticed);
            }
            None => noticed.push(Feature::Castles),
        }
        let (board, others) = (next.board(), next.them().without(mv.to()));
        let at_stake = |square| danger(board, square, self.seen);
        noticed.push(Feature::Exposes(others.into_iter().map(at_stake).max().unwrap_or(0)));
        if (others & self.endangered).into_iter().any(|square| at_stake(square) == 0) {
            noticed.push(Feature::Protects);
        }
        noticed
    }

    /// Where the piece goes.
    fn notice_path(&self, mv: Move, from: Square, noticed: &mut Vec<Feature>) {
        let (role, to) = (mv.role(), mv.to());
        let [own_from, own_to] = [from, to].map(|square| self.own(square));
        noticed.extend([
            Feature::Moves(role, self.phase),
            Feature::Leaves(role, own_from.rank()),
            Feature::Reaches(role, own_to),
            Feature::Advances(role, own_to.rank().cmp(&own_from.rank())),
        ]);
        noticed.extend(self.position.board().king_of(!self.side).map(|king| {
            Feature::KingDistance(self.phase, to.distance(king).cmp(&from.distance(king)))
        }));
        noticed.extend(self.their_last.map(|last| Feature::ActionDistance(last.to().distance(to))));
        if let Some(last) = self.our_last.filter(|last| last.to() == from) {
            let has_reason =
                mv.is_capture() || self.endangered.contains(from) || self.position.is_check();
            noticed.push(Feature::MovesAgain(last.from() == Some(to) && !has_reason));
        }
    }

    /// What the move does for the position.
    fn notice_purpose(&self, mv: Move, from: Square, next: &Chess, noticed: &mut Vec<Feature>) {
        let (role, to, board) = (mv.role(), mv.to(), next.board());
        let rights = |position: &Chess| {
            position.castles().castling_rights() & Bitboard::from_rank(self.side.backrank())
        };
        if rights(next) != rights(self.position) {
            noticed.push(Feature::GivesUpCastling(role));
        }
        noticed.extend(mv.promotion().map(|to| Feature::Promotes(to == Role::Queen)));
        let blocks = |pawn: Square| {
            pawn.file().distance(to.file()) <= 1 && self.own(pawn).rank() > self.own(to).rank()
        };
        if role == Role::Pawn && !next.our(Role::Pawn).into_iter().any(blocks) {
            noticed.push(Feature::PushesPassedPawn(self.phase));
        }
        let own_pawns = board.pawns() & board.by_color(self.side);
        let is_open = |square: Square| own_pawns.is_disjoint(Bitboard::from_file(square.file()));
        if role == Role::Rook && is_open(to) && !is_open(from) {
            noticed.push(Feature::RookTakesOpenFile);
        }
    }

    /// What the moved piece takes, attacks and risks.
    fn notice_tactics(&self, mv: Move, from: Square, next: &Chess, noticed: &mut Vec<Feature>) {
        let (role, to, board) = (mv.role(), mv.to(), next.board());
        let risk = danger(board, to, self.seen);
        let taken = mv.capture().map_or(0, value);
        let is_safe = risk <= taken;
        if let Some(victim) = mv.capture() {
            let cost = if is_attacked(board, to, self.seen & next.us()) { value(role) } else { 0 };
            noticed.push(Feature::Captures(victim, taken.cmp(&cost)));
            let answered = self.their_last.filter(|last| last.to() == to);
            noticed.extend(answered.map(|last| Feature::Answers(last.is_capture(), is_safe)));
        }
        if !is_safe {
            let by_pawn = is_attacked(board, to, next.our(Role::Pawn));
            noticed.push(Feature::Hangs(role, by_pawn));
        }
        if self.endangered.contains(from) {
            noticed.push(Feature::Flees(role, is_safe));
        }
        if next.is_check() {
            noticed.push(Feature::Checks(is_safe));
        }
        let reach = attacks::attacks(to, role.of(self.side), board.occupied());
        let targets = (reach & next.us()).into_iter();
        let threatened = targets.filter(|&target| danger(board, target, to.into()) > 0);
        noticed.extend(
            threatened.filter_map(|at| board.role_at(at)).map(|r| Feature::Threatens(r, is_safe)),
        );
    }

    fn own(&self, square: Square) -> Square {
        self.side.fold_wb(square, square.flip_vertical())
    }
}

/// Whether any of the `attackers`, which are enemies of the piece on `square`, attack it.
fn is_attacked(board: &Board, square: Square, attackers: Bitboard) -> bool {
    board
        .color_at(square)
        .is_some_and(|owner| (board.attacks_to(square, !owner, board.occupied()) & attackers).any())
}

/// The pawns' worth that `attackers` seem to win from the piece on `square`, with no counting beyond
/// one capture each way.
fn danger(board: &Board, square: Square, attackers: Bitboard) -> i32 {
    let Some(piece) = board.piece_at(square) else { return 0 };
    let bearing = |side| board.attacks_to(square, side, board.occupied());
    let roles = (bearing(!piece.color) & attackers).into_iter().filter_map(|at| board.role_at(at));
    match roles.min() {
        None => 0,
        Some(_) if bearing(piece.color).is_empty() => value(piece.role),
        Some(Role::King) => 0,
        Some(cheapest) => (value(piece.role) - value(cheapest)).max(0),
    }
}
