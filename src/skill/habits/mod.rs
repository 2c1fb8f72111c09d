//! How natural a move looks to a person, before any calculation.
//!
//! A move's `features` each have a weight, which `fit` learns from games between people.

mod features;
pub mod fit;
#[rustfmt::skip]
mod weights;

use std::collections::HashMap;

use once_cell::sync::Lazy;
use shakmaty::Move;

use features::Feature;
pub use features::View;

static WEIGHTS: Lazy<HashMap<Feature, f64>> =
    Lazy::new(|| weights::WEIGHTS.iter().copied().collect());

/// The logarithm of how often people play such a move, plus a constant for the position.
pub fn naturalness(view: &View, mv: Move) -> f64 {
    view.features(mv).iter().filter_map(|feature| WEIGHTS.get(feature)).sum()
}
