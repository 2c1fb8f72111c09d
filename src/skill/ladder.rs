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
    rung( 428,  1,   100, 80.00, 0.900, 1.50),
    rung( 597,  1,   100, 55.00, 0.800, 1.25),
    rung( 721,  1,   100, 40.00, 0.700, 1.08),
    rung( 854,  1,   100, 32.00, 0.630, 0.98),
    rung( 942,  2,   100, 25.00, 0.540, 0.86),
    rung(1046,  2,   120, 17.00, 0.420, 0.74),
    rung(1155,  3,   150, 13.00, 0.340, 0.68),
    rung(1264,  3,   200, 10.00, 0.270, 0.63),
    rung(1376,  3,   260,  7.50, 0.210, 0.60),
    rung(1580,  4,   340,  5.70, 0.160, 0.60),
    rung(1679,  4,   440,  4.40, 0.120, 0.60),
    rung(1868,  5,   600,  3.40, 0.090, 0.60),
    rung(1980,  6,   850,  2.60, 0.065, 0.60),
    rung(2097,  7,  1200,  2.00, 0.048, 0.60),
    rung(2195,  8,  1750,  1.50, 0.034, 0.60),
    rung(2313, 10,  2650,  1.08, 0.023, 0.60),
    rung(2404, 12,  4300,  0.75, 0.014, 0.60),
    rung(2486, 14,  7200,  0.48, 0.008, 0.60),
    rung(2615, 16, 12000,  0.28, 0.004, 0.60),
    rung(2717, 18, 20000,  0.15, 0.002, 0.60),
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
