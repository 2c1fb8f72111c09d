//! The bench: fixed positions, each searched from an empty TT to a fixed depth.
//!
//! On one thread the node count depends on the search and the network alone, so it identifies a
//! version of the engine. The speed measures the build and the machine.

use std::time::Duration;

use crate::chess::{Game, epd};
use crate::search::{Limits, Outcome, Request};

const POSITIONS: &str = include_str!("../../bench/positions.epd");
/// Takes about two seconds.
pub const DEFAULT_DEPTH: u32 = 12;

/// The sums over all positions.
#[derive(Default)]
pub struct Totals {
    pub nodes: u64,
    pub elapsed: Duration,
}

/// Runs the bench with `search_afresh`, which must forget each search before the next.
pub fn run<E>(
    depth: u32,
    mut search_afresh: impl FnMut(Request) -> Result<Outcome, E>,
) -> Result<Totals, E> {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let mut totals = Totals::default();
    for (_, line) in epd::lines(POSITIONS.as_bytes()).flatten() {
        let position = epd::position(&line).expect("the bench's positions are valid");
        let progress = search_afresh(Request::new(Game::new(position), limits))?.progress;
        totals.nodes += progress.nodes;
        totals.elapsed += progress.elapsed;
    }
    Ok(totals)
}
