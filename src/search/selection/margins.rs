//! The search's margins and reductions, as pure functions of the parameters.

use once_cell::sync::Lazy;

use crate::search::Depth;
use crate::search::params::*;

/// One ply, in the units of a late move reduction.
pub const PLY: i32 = 1024;

/// How far above beta the evaluation must be to skip searching a node.
pub fn reverse_futility(depth: Depth, improving: bool, correction: i32) -> i32 {
    (rfp_per_depth() * (depth - Depth::from(improving))).max(rfp_min_margin())
        + correction * rfp_correction_percent() / 100
}

/// How far below alpha the evaluation must be to try only captures.
pub fn razor(depth: Depth) -> i32 {
    razor_base() + razor_per_depth() * depth
}

/// How much shallower the search after a null move is, with the evaluation `surplus` above beta.
pub fn null_move_reduction(depth: Depth, surplus: i32) -> Depth {
    nmp_base_reduction()
        + depth / nmp_depth_divisor()
        + (surplus / nmp_eval_divisor()).min(nmp_max_eval_reduction())
}

/// How many moves a node tries before it gives up on its quiet ones.
pub fn late_move_pruning(depth: Depth, improving: bool) -> usize {
    ((lmp_base() + depth * depth) / (2 - Depth::from(improving))) as usize
}

/// The most that a quiet move with this history is expected to gain.
pub fn futility(depth: Depth, history: i32) -> i32 {
    futility_base() + futility_per_depth() * depth + history / futility_history_divisor()
}

/// The most that a capture which loses material is expected to gain.
pub fn noisy_futility(depth: Depth) -> i32 {
    noisy_futility_per_depth() * depth
}

/// The most material that a move may lose and still be searched.
pub fn see_pruning(depth: Depth, noisy: bool) -> i32 {
    if noisy {
        see_noisy_per_depth() * depth
    } else {
        see_quiet_per_depth_squared() * depth * depth
    }
}

/// How far every other move must fall short for the TT move to be singular.
pub fn singular(depth: Depth) -> i32 {
    singular_sixteenths_per_depth() * depth / 16
}

/// The reduction of a move that comes after `tried` others, in units of [`PLY`].
#[inline]
pub fn late_move_reduction(depth: Depth, tried: usize, noisy: bool, history: i32) -> i32 {
    static LOGARITHMS: Lazy<[i32; 64]> =
        Lazy::new(|| std::array::from_fn(|n| (f64::from(PLY) * libm::log(n.max(1) as f64)) as i32));
    let log = |n: usize| LOGARITHMS[n.min(63)];
    let (base, slope) = if noisy {
        (lmr_noisy_base(), lmr_noisy_slope())
    } else {
        (lmr_quiet_base(), lmr_quiet_slope())
    };
    base + slope * (log(depth as usize) * log(tried + 1) / PLY) / PLY
        - history / lmr_history_divisor()
}
