//! The UCI protocol and the command line, tested against the real binary.
//!
//! No test measures time. Where a fault would make the engine think too long, the test gives it a
//! clock with which it would think for hours.

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod arguments;
mod bad_input;
mod clients;
mod clocks;
mod draws;
mod files;
mod ordering;
mod positions;
mod prompt;
mod random;
mod reference;
mod skill;
mod solve;
mod tablebases;
mod tune;

const START: &str = "startpos";
const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
const MATED: &str = "startpos moves f2f3 e7e5 g2g4 d8h4";
const ONE_LEGAL_MOVE: &str = "k7/8/8/8/8/8/1r6/K7 w - - 0 1";
const OPPONENT_IN_CHECK: &str = "4k3/8/8/8/8/8/8/4RK2 w - - 0 1";

/// How many of the lines start with `prefix`.
fn count(lines: impl IntoIterator<Item: AsRef<str>>, prefix: &str) -> usize {
    lines.into_iter().filter(|line| line.as_ref().starts_with(prefix)).count()
}
