//! The scales of a network's integers, and the limits that keep its arithmetic from overflowing.

use crate::chess::MAX_PIECES_PER_SIDE;

/// The evaluation that raises the logit of the expected score by one.
pub const UNITS_PER_LOGIT: i32 = 400;
/// The integer that stands for 1.0 in the hidden layer, and so the top of its activation.
pub const HIDDEN_SCALE: i16 = 255;
/// The integer that stands for 1.0 in an output weight. Most of those are below 0.2, and at a scale
/// of 64 their rounding raised the loss by 0.3%.
pub const OUTPUT_SCALE: i16 = 512;
/// The largest hidden weight or bias: a bias and a weight for every piece add up within 16 bits.
/// Pairs of pawns can take a sum past that, and it then wraps. A test shows that no game does
/// so with the embedded network.
pub const HIDDEN_LIMIT: i16 = i16::MAX / (2 * MAX_PIECES_PER_SIDE as i16 + 1);
/// The largest output weight.
pub const OUTPUT_LIMIT: i16 = 2 * OUTPUT_SCALE;
/// Added to the square of a hidden unit, so that it fits a signed 16-bit lane.
pub const SQUARE_OFFSET: i16 = i16::MIN;
