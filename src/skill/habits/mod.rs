//! How natural a move looks to a person, before any calculation.
//!
//! A move's `features` each have a weight, which `rookling habits` learns from games between people.

mod features;
#[rustfmt::skip]
mod weights;

use std::collections::HashMap;

use once_cell::sync::Lazy;
use shakmaty::Move;

pub use features::{Feature, MoveContext};

static WEIGHTS: Lazy<HashMap<Feature, f64>> =
    Lazy::new(|| weights::WEIGHTS.iter().copied().collect());

/// The logarithm of how often people play such a move, plus a constant for the position.
pub fn naturalness(context: &MoveContext, mv: Move) -> f64 {
    context.features(mv).iter().filter_map(|feature| WEIGHTS.get(feature)).sum()
}
