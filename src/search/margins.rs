//! The search's margins and reductions, as pure functions of the parameters.

use once_cell::sync::Lazy;

use super::Depth;
use super::params::*;

/// One ply, in the units of a late move reduction.
pub const PLY: i32 = 1024;

/// How far above beta the evaluation must be to skip searching a node.
pub fn reverse_futility(depth: Depth, improving: bool) -> i32 {
    (RFP_PER_DEPTH * (depth - Depth::from(improving))).max(RFP_MIN_MARGIN)
}

/// How far below alpha the evaluation must be to try only captures.
pub fn razor(depth: Depth) -> i32 {
    RAZOR_BASE + RAZOR_PER_DEPTH * depth
}

/// How much shallower the search after a pass is, with the evaluation `surplus` above beta.
pub fn null_move_reduction(depth: Depth, surplus: i32) -> Depth {
    NMP_BASE_REDUCTION
        + depth / NMP_DEPTH_DIVISOR
        + (surplus / NMP_EVAL_DIVISOR).min(NMP_MAX_EVAL_REDUCTION)
}

/// How many moves a node tries before it gives up on its quiet ones.
pub fn late_move_count(depth: Depth, improving: bool) -> usize {
    ((LMP_BASE + depth * depth) / (2 - Depth::from(improving))) as usize
}

/// The most that a quiet move is expected to gain.
pub fn futility(depth: Depth) -> i32 {
    FUTILITY_BASE + FUTILITY_PER_DEPTH * depth
}

/// The most material that a move may lose and still be searched.
pub fn exchange_loss(depth: Depth, noisy: bool) -> i32 {
    if noisy { SEE_NOISY_PER_DEPTH * depth } else { SEE_QUIET_PER_DEPTH_SQUARED * depth * depth }
}

/// How far every other move must fall short for the table's move to be singular.
pub fn singular(depth: Depth) -> i32 {
    SINGULAR_SIXTEENTHS_PER_DEPTH * depth / 16
}

/// The reduction of a move that comes after `tried` others, in units of [`PLY`].
#[inline]
pub fn late_move_reduction(depth: Depth, tried: usize, noisy: bool) -> i32 {
    static LOGARITHMS: Lazy<[i32; 64]> =
        Lazy::new(|| std::array::from_fn(|n| (f64::from(PLY) * (n.max(1) as f64).ln()) as i32));
    let log = |n: usize| LOGARITHMS[n.min(63)];
    let (base, slope) =
        if noisy { (LMR_NOISY_BASE, LMR_NOISY_SLOPE) } else { (LMR_QUIET_BASE, LMR_QUIET_SLOPE) };
    base + slope * (log(depth as usize) * log(tried + 1) / PLY) / PLY
}
