//! The one table of levels, and the styles of play that lie between them.

use super::Difficulty;

/// The level that is not turned down at all.
pub const FULL_LEVEL: usize = 20;
/// The rating of the lowest level.
pub const MIN_ELO: usize = LADDER[0].elo;
/// The rating of the highest level below full strength.
pub const MAX_ELO: usize = LADDER[FULL_LEVEL - 1].elo;

/// `bench/ladder.py` measures the ratings. The other columns are those of [`Style`].
#[rustfmt::skip]
const LADDER: [Rung; FULL_LEVEL] = [
    //    Elo depth  nodes  leeway  slips
    rung( 300,  1,     100, 60.0,  0.80),
    rung( 430,  1,     100, 35.0,  0.60),
    rung( 560,  1,     100, 22.0,  0.48),
    rung( 690,  2,     100, 16.0,  0.40),
    rung( 830,  2,     150, 12.0,  0.33),
    rung( 960,  2,     200,  9.5,  0.28),
    rung(1100,  3,     250,  8.0,  0.24),
    rung(1230,  3,     300,  6.8,  0.20),
    rung(1370,  3,     350,  5.8,  0.17),
    rung(1500,  4,     400,  5.0,  0.14),
    rung(1630,  4,     500,  4.2,  0.12),
    rung(1770,  5,     600,  3.5,  0.10),
    rung(1900,  6,     800,  2.9,  0.08),
    rung(2030,  7,    1100,  2.4,  0.06),
    rung(2160,  8,    1500,  1.9,  0.05),
    rung(2290,  9,    2100,  1.5,  0.04),
    rung(2420, 10,    3000,  1.1,  0.03),
    rung(2550, 12,    4500,  0.8,  0.02),
    rung(2680, 14,    7000,  0.5,  0.01),
    rung(2800, 16,   11000,  0.3,  0.005),
];

struct Rung {
    elo: usize,
    depth: u32,
    nodes: u32,
    leeway: f64,
    slips: f64,
}

const fn rung(elo: usize, depth: u32, nodes: u32, leeway: f64, slips: f64) -> Rung {
    Rung { elo, depth, nodes, leeway, slips }
}

/// How a player of some strength thinks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The last iteration. A fraction is the chance of one more.
    pub depth: f64,
    /// No iteration starts after this many nodes.
    pub nodes: f64,
    /// The points of winning chances given up for a move that looks e times as natural.
    pub leeway: f64,
    /// The share of moves that are made without a proper look at the replies.
    pub slips: f64,
    /// The chance that a free piece or a recapture is sure to be noticed. It is 1 from Normal up.
    pub alertness: f64,
}

/// A level's rating, unless the level is full strength.
pub fn elo(level: usize) -> Option<usize> {
    LADDER.get(level).map(|rung| rung.elo)
}

/// The level whose rating is nearest.
pub fn nearest_level(elo: usize) -> usize {
    (0..FULL_LEVEL).min_by_key(|&level| LADDER[level].elo.abs_diff(elo)).unwrap_or(0)
}

/// The style for a rating from [`MIN_ELO`] to [`MAX_ELO`]: a blend of the levels on either side.
pub fn style(elo: usize) -> Style {
    let level = LADDER[1..FULL_LEVEL - 1].partition_point(|rung| rung.elo <= elo);
    let (below, above) = (&LADDER[level], &LADDER[level + 1]);
    let share = (elo - below.elo) as f64 / (above.elo - below.elo) as f64;
    let blend = |column: fn(&Rung) -> f64| column(below) * (1.0 - share) + column(above) * share;
    Style {
        depth: blend(|rung| rung.depth.into()),
        nodes: blend(|rung| rung.nodes.into()),
        leeway: blend(|rung| rung.leeway),
        slips: blend(|rung| rung.slips),
        alertness: ((level as f64 + share) / Difficulty::Normal.level() as f64).min(1.0),
    }
}
