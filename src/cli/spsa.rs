//! `rookling spsa`: the search's parameters, as OpenBench's SPSA form takes them.

use std::io::{self, Write};

use crate::search::{PARAMS, Param};

/// The last learning rate.
const R_END: f64 = 0.002;
/// The last perturbation is this share of the range.
const C_END_SHARE: f64 = 0.05;
/// A smaller perturbation would seldom change a whole number.
const MIN_C_END: f64 = 0.5;
/// A range that is wider than this many defaults is so only to let a technique be switched off.
const MAX_RANGE_IN_DEFAULTS: i32 = 4;

/// Prints `name, int, value, min, max, c_end, r_end` for each parameter.
pub fn run() -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    for Param { name, default, min, max, .. } in &PARAMS {
        let useful = if *default == 0 { i32::MAX } else { MAX_RANGE_IN_DEFAULTS * default.abs() };
        let c_end = (f64::from((max - min).min(useful)) * C_END_SHARE).max(MIN_C_END);
        writeln!(out, "{name}, int, {default}, {min}, {max}, {c_end:.2}, {R_END}")?;
    }
    Ok(())
}
