//! The one table of levels, and the styles of play that lie between them.

use std::fmt;

use super::Difficulty;

/// The level that is not turned down at all.
pub const FULL_LEVEL: usize = 20;
/// The lowest rating on offer. Clients refuse a value outside the range that they were told, so a
/// calibration may widen it and never narrows it. A rating past the ladder's end plays as that end.
pub const MIN_ELO: usize = 514;
/// The highest rating on offer.
pub const MAX_ELO: usize = 2899;

/// From this level up, every basic mate is won. Each level below has half the technique of the next.
const EXPERT_LEVEL: f64 = 16.0;

/// `scripts/calibrate` writes this table. It measures the first two columns, and the others are those
/// of [`Style`].
#[rustfmt::skip]
const LADDER: [Rung; FULL_LEVEL] = [
    //    Elo Lichess habits depth  nodes  leeway  slips  whim oversight
    rung( 583,  400,  200,  1.00,   100, 300.00, 0.990, 1.35, 1.50),
    rung( 762,  664,  520,  1.00,   100, 280.00, 0.980, 1.05, 1.20),
    rung( 892,  800,  600,  1.00,   100, 250.00, 0.930, 1.00, 1.00),
    rung( 993,  936,  710,  1.00,   100, 220.00, 0.850, 0.97, 0.90),
    rung(1087, 1118,  830,  1.00,   100, 190.00, 0.760, 0.94, 0.85),
    rung(1172, 1299,  960,  1.00,   100, 160.00, 0.670, 0.93, 0.85),
    rung(1263, 1481, 1100,  1.00,   100, 130.00, 0.580, 0.92, 0.84),
    rung(1377, 1600, 1230,  1.70,   100,  75.00, 0.520, 0.92, 0.95),
    rung(1508, 1719, 1380,  2.30,   115,  44.00, 0.460, 0.92, 1.08),
    rung(1638, 1838, 1520,  2.70,   140,  28.00, 0.390, 0.92, 1.24),
    rung(1754, 1928, 1650,  3.10,   170,  19.00, 0.330, 0.92, 1.41),
    rung(1869, 2017, 1800,  3.50,   215,  13.50, 0.275, 0.92, 1.59),
    rung(1983, 2106, 1950,  4.00,   280,   9.60, 0.225, 0.92, 1.79),
    rung(2091, 2290, 2080,  4.70,   380,   6.80, 0.180, 0.92, 2.01),
    rung(2208, 2474, 2200,  5.70,   560,   4.50, 0.135, 0.92, 2.30),
    rung(2334, 2657, 2320,  7.00,   900,   2.90, 0.090, 0.92, 2.71),
    rung(2470, 2817, 2400,  9.00,  1650,   1.70, 0.055, 0.92, 3.20),
    rung(2602, 2977, 2400, 12.00,  3200,   0.90, 0.030, 0.92, 3.81),
    rung(2747, 3136, 2400, 15.00,  6200,   0.42, 0.015, 0.92, 4.50),
    rung(2899, 3296, 2400, 18.00, 12000,   0.10, 0.005, 0.92, 5.60),
];

struct Rung {
    elo: usize,
    lichess: u32,
    habits: u32,
    depth: f64,
    nodes: u32,
    leeway: f64,
    slips: f64,
    whim: f64,
    oversight: f64,
}

#[expect(clippy::too_many_arguments, reason = "they are the table's columns")]
const fn rung(
    elo: usize,
    lichess: u32,
    habits: u32,
    depth: f64,
    nodes: u32,
    leeway: f64,
    slips: f64,
    whim: f64,
    oversight: f64,
) -> Rung {
    Rung { elo, lichess, habits, depth, nodes, leeway, slips, whim, oversight }
}

/// How a player of some strength thinks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The rating that the model of people's moves is given.
    pub habits: u32,
    /// The last iteration. A fraction is the chance of one more.
    pub depth: f64,
    /// No iteration starts after this many nodes.
    pub nodes: f64,
    /// The points of winning chances given up for a move that people play e times as often.
    pub leeway: f64,
    /// The share of moves that are made without a proper look at the replies.
    pub slips: f64,
    /// The temperature at which a slip draws its move. At 1, moves of equal score are played as often
    /// as people play them; below that, the likeliest is played more often.
    pub whim: f64,
    /// What a slip adds to the logarithm of the chance of a move that overlooks a threat. Where slips
    /// are rare, each must overlook more, for the level to miss as many threats as people do.
    pub oversight: f64,
    /// The chance that a free piece, a recapture or a decisive lead gets care. It rises from 0 at
    /// Easy to 1 at Normal.
    pub alertness: f64,
    /// The share of an expert's effort that goes into a mate with minor pieces.
    pub technique: f64,
}

/// The rating of the people on Lichess who make as many errors as a level does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LichessRating(u32);

impl LichessRating {
    /// Too few games were played above this to tell ratings apart.
    const HIGHEST: u32 = 2500;
    /// Finer steps would claim more than was measured.
    const STEP: u32 = 50;
}

/// Such as "about 1250" or "over 2500".
impl fmt::Display for LichessRating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.0 + Self::STEP / 2) / Self::STEP * Self::STEP {
            rating @ ..=Self::HIGHEST => write!(f, "about {rating}"),
            _ => write!(f, "over {}", Self::HIGHEST),
        }
    }
}

/// A level's rating, unless the level is full strength.
pub fn elo(level: usize) -> Option<usize> {
    LADDER.get(level).map(|rung| rung.elo)
}

/// The level whose rating is nearest.
pub fn nearest_level(elo: usize) -> usize {
    (0..FULL_LEVEL).min_by_key(|&level| LADDER[level].elo.abs_diff(elo)).unwrap_or(0)
}

/// A point on the ladder: a level, and a share of the way to the next.
pub struct Place {
    level: usize,
    share: f64,
}

impl Place {
    /// Where a rating lies.
    pub fn of(elo: usize) -> Self {
        let level = LADDER[1..FULL_LEVEL - 1].partition_point(|rung| rung.elo <= elo);
        let (below, above) = (LADDER[level].elo, LADDER[level + 1].elo);
        Self { level, share: (elo.clamp(below, above) - below) as f64 / (above - below) as f64 }
    }

    fn blend(&self, column: fn(&Rung) -> f64) -> f64 {
        let (below, above) = (&LADDER[self.level], &LADDER[self.level + 1]);
        column(below) * (1.0 - self.share) + column(above) * self.share
    }

    pub fn lichess_rating(&self) -> LichessRating {
        LichessRating(self.blend(|rung| rung.lichess.into()) as u32)
    }

    pub fn style(&self) -> Style {
        let height = self.level as f64 + self.share;
        let [easy, normal] = [Difficulty::Easy, Difficulty::Normal].map(|it| it.level() as f64);
        Style {
            habits: self.blend(|rung| rung.habits.into()) as u32,
            depth: self.blend(|rung| rung.depth),
            nodes: self.blend(|rung| rung.nodes.into()),
            leeway: self.blend(|rung| rung.leeway),
            slips: self.blend(|rung| rung.slips),
            whim: self.blend(|rung| rung.whim),
            oversight: self.blend(|rung| rung.oversight),
            alertness: ((height - easy) / (normal - easy)).clamp(0.0, 1.0),
            technique: libm::exp2((height - EXPERT_LEVEL).min(0.0)),
        }
    }
}
