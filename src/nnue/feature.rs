//! The network's inputs: a piece on a square, as one side sees it.

use arrayvec::ArrayVec;
use shakmaty::{CastlingSide, Color, File, Move, Piece, Role, Square};

/// Six roles, two colours, 64 squares.
pub const INPUTS: usize = 768;

// A feature's bits are role, colour, rank and file, so that a change of view is one exclusive or.
const ROLE_SHIFT: u16 = 7;
const COLOR_BIT: u16 = 0b1_000_000;
const RANK_BITS: u16 = 0b0_111_000;
const FILE_BITS: u16 = 0b0_000_111;

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature(u16);

impl Feature {
    /// The feature that is on while `piece` stands on `square`.
    pub fn new(piece: Piece, square: Square) -> Self {
        let role = (piece.role as u16 - Role::Pawn as u16) << ROLE_SHIFT;
        Self(role | piece.color.fold_wb(0, COLOR_BIT) | square as u16)
    }
}

/// How one side sees the board: as White, with its own king on the queen's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View(u16);

impl View {
    /// The view of `side`, whose king stands on `king`.
    pub fn new(side: Color, king: Square) -> Self {
        let mirror = if king.file() >= File::E { FILE_BITS } else { 0 };
        Self(side.fold_wb(0, COLOR_BIT | RANK_BITS) | mirror)
    }

    /// The input, below [`INPUTS`], that `feature` turns on in this view.
    pub fn input(self, feature: Feature) -> usize {
        usize::from(feature.0 ^ self.0)
    }
}

/// What a move does to the features.
#[derive(Clone, Debug, Default)]
pub struct Change {
    pub added: ArrayVec<Feature, 2>,
    pub removed: ArrayVec<Feature, 2>,
    /// The side whose king crossed the middle of the board, which changes all of its inputs.
    pub mirrored: Option<Color>,
}

impl Change {
    /// The change when `mover` plays `mv`.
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

    fn shift(&mut self, piece: Piece, from: Square, becomes: Role, to: Square) {
        self.removed.push(Feature::new(piece, from));
        self.added.push(Feature::new(becomes.of(piece.color), to));
        if piece.role == Role::King && View::new(piece.color, from) != View::new(piece.color, to) {
            self.mirrored = Some(piece.color);
        }
    }
}
