//! How wide a network is, and how many outputs it has.

/// Why no network has such a shape.
#[derive(Debug, thiserror::Error)]
pub enum ShapeError {
    #[error("the width is {0}, not a multiple of {step} from {step} to {max}", max = Shape::MAX_WIDTH, step = Shape::WIDTH_STEP)]
    Width(usize),
    #[error("the number of output buckets is {0}, not 1 to {max}", max = Shape::MAX_BUCKETS)]
    Buckets(usize),
}

/// The size of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    buckets: usize,
}

impl Shape {
    /// The most hidden units that a side may have.
    pub const MAX_WIDTH: usize = 1024;
    /// Every width is a multiple of this.
    pub const WIDTH_STEP: usize = 32;
    /// The most outputs that a network may have.
    pub const MAX_BUCKETS: usize = 16;
    /// The largest network.
    pub const MAX: Self = Self { width: Self::MAX_WIDTH, buckets: Self::MAX_BUCKETS };

    /// A shape with `width` hidden units a side and `buckets` outputs.
    pub fn new(width: usize, buckets: usize) -> Result<Self, ShapeError> {
        if !(1..=Self::MAX_WIDTH).contains(&width) || !width.is_multiple_of(Self::WIDTH_STEP) {
            return Err(ShapeError::Width(width));
        }
        if !(1..=Self::MAX_BUCKETS).contains(&buckets) {
            return Err(ShapeError::Buckets(buckets));
        }
        Ok(Self { width, buckets })
    }

    /// The number of hidden units a side.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of outputs.
    pub fn buckets(self) -> usize {
        self.buckets
    }

    /// The output that judges a board with so many pieces. Boards with extra pieces share the last.
    pub fn bucket(self, pieces: usize) -> usize {
        const FULL_BOARD: usize = 32;
        (pieces.clamp(1, FULL_BOARD) - 1) * self.buckets / FULL_BOARD
    }
}
