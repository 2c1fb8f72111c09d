//! The network's inputs: a piece or a motif on a square, as one side sees it.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, CastlingSide, Color, File, Move, Piece, Role, Square};

use super::motif::{KINDS, motifs};
use super::pawn_pair::PAIR_INPUTS;
use crate::chess::AttackMaps;

/// Six roles and then the kinds of motif, each for two colours and 64 squares.
pub const SQUARE_INPUTS: usize = (Role::ALL.len() + KINDS) << KIND_SHIFT;
/// Those, and then the pairs of pawns.
pub const INPUTS: usize = SQUARE_INPUTS + PAIR_INPUTS;

// A feature's bits are kind, colour, rank and file, so that a change of perspective is one exclusive or.
const KIND_SHIFT: u16 = 7;
const COLOR_BIT: u16 = 0b1_000_000;
const RANK_BITS: u16 = 0b0_111_000;
const FILE_BITS: u16 = 0b0_000_111;

/// A piece, or a motif of one side, on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature(u16);

impl Feature {
    /// The feature that is on while `piece` stands on `square`.
    pub fn new(piece: Piece, square: Square) -> Self {
        Self::of_kind(piece.role as usize - Role::Pawn as usize, piece.color, square)
    }

    /// Gives `found` the feature of each motif on a board.
    #[inline(always)]
    pub fn of_motifs(board: &Board, attack_maps: &AttackMaps, mut found: impl FnMut(Self)) {
        for side in [Color::White, Color::Black] {
            let mut sets = motifs(board, attack_maps, side);
            // Most sets are empty. One loop over the squares of the others saves many mispredicted
            // branches.
            const { assert!(KINDS <= u64::BITS as usize) };
            let mut filled = sets.iter().rfold(0, |bits, set| bits << 1 | u64::from(set.any()));
            while filled != 0 {
                let kind = filled.trailing_zeros() as usize;
                let square = sets[kind].pop_front().expect("the set is filled");
                filled ^= u64::from(sets[kind].is_empty()) << kind;
                found(Self::of_kind(Role::ALL.len() + kind, side, square));
            }
        }
    }

    #[inline(always)]
    fn of_kind(kind: usize, side: Color, square: Square) -> Self {
        Self((kind as u16) << KIND_SHIFT | side.fold_wb(0, COLOR_BIT) | square as u16)
    }
}

/// All the features of a board, as a set of squares for each kind and colour.
#[derive(Clone)]
pub struct FeatureSet([Bitboard; SQUARE_INPUTS / Square::ALL.len()]);

impl FeatureSet {
    /// No features.
    pub const EMPTY: Self = Self([Bitboard::EMPTY; _]);

    /// The pieces and the motifs on a board.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let (mut set, attack_maps) = (Self::EMPTY, AttackMaps::new(board));
        for side in [Color::White, Color::Black] {
            let pieces = Role::ALL.map(|role| board.by_piece(role.of(side)));
            let kinds = pieces.into_iter().chain(motifs(board, &attack_maps, side));
            for (both, squares) in set.0.as_chunks_mut::<2>().0.iter_mut().zip(kinds) {
                both[side.fold_wb(0, 1)] = squares;
            }
        }
        set
    }

    /// Gives `found` each feature that is in only one of the two sets, and whether that is this one.
    #[inline(always)]
    pub fn differences(&self, other: &Self, mut found: impl FnMut(Feature, bool)) {
        let pairs = self.0.iter().zip(&other.0);
        let mut differing = pairs.rfold(0, |bits, (a, b)| bits << 1 | u128::from(a != b));
        while differing != 0 {
            let index = differing.trailing_zeros() as usize;
            differing &= differing - 1;
            (self.0[index] ^ other.0[index]).for_each(|square| {
                let feature = Feature((index * Square::ALL.len()) as u16 | square as u16);
                found(feature, self.0[index].contains(square));
            });
        }
    }
}

/// How one side sees the board: as White, with its own king on the queen's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective(u16);

impl Perspective {
    /// The perspective of `side`, whose king stands on `king`.
    pub fn new(side: Color, king: Square) -> Self {
        let mirror = if king.file() >= File::E { FILE_BITS } else { 0 };
        Self(side.fold_wb(0, COLOR_BIT | RANK_BITS) | mirror)
    }

    /// The input, below [`SQUARE_INPUTS`], that `feature` turns on in this perspective.
    pub fn input(self, feature: Feature) -> usize {
        usize::from(feature.0 ^ self.0)
    }
}

/// What a move does to the features.
#[derive(Clone, Debug, Default)]
pub struct Change {
    pub added: ArrayVec<Feature, 2>,
    pub removed: ArrayVec<Feature, 2>,
    /// Whether the king crossed the middle of the board, which changes all of its side's inputs.
    pub mirrors_mover: bool,
}

impl Change {
    /// The change when `mover` plays `mv`.
    #[inline(always)]
    pub fn new(mover: Color, mv: Move) -> Self {
        let mut change = Self::default();
        match mv {
            Move::Normal { role, from, capture, to, promotion } => {
                change.shift(role.of(mover), from, promotion.unwrap_or(role), to);
                change.removed.extend(capture.map(|victim| Feature::new(victim.of(!mover), to)));
            }
            Move::EnPassant { from, to } => {
                change.shift(mover.pawn(), from, Role::Pawn, to);
                let victim = Square::from_coords(to.file(), from.rank());
                change.removed.push(Feature::new((!mover).pawn(), victim));
            }
            Move::Castle { king, rook } => {
                let side = CastlingSide::from_king_side(king < rook);
                change.shift(mover.king(), king, Role::King, side.king_to(mover));
                change.shift(mover.rook(), rook, Role::Rook, side.rook_to(mover));
            }
            Move::Put { role, to } => change.added.push(Feature::new(role.of(mover), to)),
        }
        change
    }

    #[inline(always)]
    fn shift(&mut self, piece: Piece, from: Square, becomes: Role, to: Square) {
        self.removed.push(Feature::new(piece, from));
        self.added.push(Feature::new(becomes.of(piece.color), to));
        self.mirrors_mover |= (piece.role == Role::King)
            & (Perspective::new(piece.color, from) != Perspective::new(piece.color, to));
    }
}
