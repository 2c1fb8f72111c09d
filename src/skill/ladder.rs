//! The one table of levels, and the styles of play that lie between them.

use std::fmt;

use super::Difficulty;

/// The level that is not turned down at all.
pub const FULL_LEVEL: usize = 20;
/// The lowest rating on offer. Clients refuse a value outside the range that they were told, so a
/// calibration may widen it and never narrows it. A rating past the ladder's end plays as that end.
pub const MIN_ELO: usize = 514;
/// The highest rating on offer.
pub const MAX_ELO: usize = 2789;

/// From this level up, every basic mate is won. Each level below has half the technique of the next.
const EXPERT_LEVEL: f64 = 16.0;

/// `scripts/calibrate` writes this table. It measures the first two columns, and the others are those
/// of [`Style`].
#[rustfmt::skip]
const LADDER: [Rung; FULL_LEVEL] = [
    //    Elo Lichess habits depth  nodes  leeway  slips  whim
    rung( 514,  400,  300,  1.00,   100, 250.00, 0.990, 1.15),
    rung( 680,  650,  520,  1.00,   100, 200.00, 0.950, 0.92),
    rung( 790,  800,  670,  1.00,   100, 165.00, 0.880, 0.92),
    rung( 890,  900,  820,  1.00,   100, 135.00, 0.810, 0.92),
    rung( 990, 1050,  950,  1.30,   100, 105.00, 0.730, 0.92),
    rung(1090, 1150, 1080,  1.70,   100,  80.00, 0.650, 0.92),
    rung(1190, 1300, 1200,  2.00,   100,  60.00, 0.570, 0.92),
    rung(1310, 1450, 1350,  2.30,   115,  42.00, 0.480, 0.92),
    rung(1440, 1600, 1480,  2.60,   135,  29.00, 0.400, 0.92),
    rung(1580, 1750, 1600,  3.00,   165,  20.00, 0.330, 0.92),
    rung(1720, 1900, 1750,  3.40,   205,  14.50, 0.280, 0.92),
    rung(1860, 2000, 1900,  3.90,   260,  10.50, 0.230, 0.92),
    rung(2000, 2150, 2050,  4.50,   340,   7.50, 0.190, 0.92),
    rung(2120, 2300, 2150,  5.30,   470,   5.30, 0.150, 0.92),
    rung(2240, 2400, 2250,  6.20,   680,   3.70, 0.115, 0.92),
    rung(2350, 2500, 2350,  7.40,  1050,   2.50, 0.080, 0.92),
    rung(2460, 2600, 2400,  9.00,  1750,   1.60, 0.050, 0.92),
    rung(2570, 2700, 2400, 12.00,  3200,   0.90, 0.030, 0.92),
    rung(2680, 2800, 2400, 15.00,  5800,   0.42, 0.015, 0.92),
    rung(2789, 2900, 2400, 18.00, 10500,   0.10, 0.005, 0.92),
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
) -> Rung {
    Rung { elo, lichess, habits, depth, nodes, leeway, slips, whim }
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
    /// The chance that a free piece, a recapture or a decisive lead gets care. It is 1 from Normal
    /// up.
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
        Style {
            habits: self.blend(|rung| rung.habits.into()) as u32,
            depth: self.blend(|rung| rung.depth),
            nodes: self.blend(|rung| rung.nodes.into()),
            leeway: self.blend(|rung| rung.leeway),
            slips: self.blend(|rung| rung.slips),
            whim: self.blend(|rung| rung.whim),
            alertness: (height / Difficulty::Normal.level() as f64).min(1.0),
            technique: libm::exp2((height - EXPERT_LEVEL).min(0.0)),
        }
    }
}
