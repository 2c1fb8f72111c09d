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
    //    Elo depth nodes leeway  slips  whim
    rung( 514,  1,   100, 73.00, 0.875, 1.44),
    rung( 641,  1,   100, 55.00, 0.800, 1.25),
    rung( 751,  1,   100, 42.00, 0.715, 1.10),
    rung( 841,  1,   100, 33.50, 0.645, 1.00),
    rung( 957,  2,   100, 25.50, 0.545, 0.87),
    rung(1041,  2,   110, 19.50, 0.460, 0.78),
    rung(1144,  3,   135, 15.00, 0.385, 0.71),
    rung(1264,  3,   165, 12.00, 0.315, 0.66),
    rung(1398,  3,   210,  9.50, 0.260, 0.62),
    rung(1530,  3,   240,  8.10, 0.224, 0.60),
    rung(1671,  4,   275,  7.05, 0.196, 0.60),
    rung(1841,  4,   340,  5.35, 0.148, 0.60),
    rung(2011,  5,   430,  4.10, 0.110, 0.60),
    rung(2100,  6,   550,  3.25, 0.085, 0.60),
    rung(2228,  6,   700,  2.55, 0.064, 0.60),
    rung(2333,  7,  1000,  1.85, 0.043, 0.60),
    rung(2434,  9,  1650,  1.20, 0.026, 0.60),
    rung(2514, 12,  3000,  0.72, 0.013, 0.60),
    rung(2621, 15,  5500,  0.35, 0.005, 0.60),
    rung(2789, 18, 10000,  0.10, 0.001, 0.60),
];

struct Rung {
    elo: usize,
    depth: u32,
    nodes: u32,
    leeway: f64,
    slips: f64,
    whim: f64,
}

const fn rung(elo: usize, depth: u32, nodes: u32, leeway: f64, slips: f64, whim: f64) -> Rung {
    Rung { elo, depth, nodes, leeway, slips, whim }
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
    /// How much the look of a move varies from one occasion to the next. At 1, moves of equal score
    /// are played as often as people play them; below that, the most natural is played more often.
    pub whim: f64,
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
        whim: blend(|rung| rung.whim),
        alertness: ((level as f64 + share) / Difficulty::Normal.level() as f64).min(1.0),
    }
}
