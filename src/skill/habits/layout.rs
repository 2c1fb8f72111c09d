//! The rows of the network's one table of weights: a row for each thing that can be noticed, and
//! then the layers.
//!
//! Squares and ranks are as the mover sees them, with its own pieces at the bottom. A piece is
//! *loose* if the enemy wins material by taking it, and a move is *safe* if it loses nothing on the
//! square that it reaches. Any change here needs a new run of `rookling habits`.

use shakmaty::{Rank, Role, Square};

/// The units in each layer, and so the weights in a row.
pub const WIDTH: usize = 64;
/// The rows in the table.
pub const ROWS: usize = STARTS[SIZES.len()];

const FLAG: usize = 2;
const ROLE: usize = 6;
const ROLE_OR_NONE: usize = 7;
const SQUARE: usize = 64;
const RANK: usize = 8;
const DISTANCE: usize = 8;
/// From none to six pawns or more.
const PAWNS: usize = 7;
/// From a queen down to a queen up. See [`balance`].
const BALANCE: usize = 19;
/// Less, the same or more. See [`trend`].
const TREND: usize = 3;

macro_rules! groups {
    ($($(#[$doc:meta])* $name:ident $sizes:expr,)*) => {
        /// A block of rows, one for each combination of a few small values.
        #[derive(Clone, Copy)]
        pub enum Group { $($(#[$doc])* $name,)* }
        const SIZES: &[&[usize]] = &[$(&$sizes,)*];
    };
}

groups! {
    // The board, which feeds the plan.

    /// Whether it is the mover's.
    Piece [FLAG, ROLE, SQUARE],
    /// Where the enemy's last move ended.
    LastReached [ROLE, SQUARE],
    /// Where it began.
    LastLeft [SQUARE],
    /// Where the mover's own last move ended.
    OwnLastReached [SQUARE],
    /// Whether the mover is White, and which sides may still castle.
    Sides [FLAG, FLAG, FLAG],

    // The situation, which is the same for every move.

    Lead [BALANCE],
    /// The number of pieces other than pawns and kings, and whether there are queens.
    Phase [15, FLAG],
    /// Half the move number.
    Stage [16],
    InCheck [FLAG],
    /// Whether the last move is known, and what it took.
    LastTook [FLAG, ROLE_OR_NONE],
    /// The most that the mover can win, and the most that it stands to lose.
    AtStake [PAWNS, PAWNS],

    // A move's path.

    Leaves [ROLE, SQUARE],
    Reaches [ROLE, SQUARE],
    /// Backward, sideways or forward, and how far.
    Travels [ROLE, TREND, DISTANCE],
    /// The files and the ranks between the piece and the enemy king.
    ReachesEnemyKing [ROLE, 6, DISTANCE],
    LeavesEnemyKing [ROLE, DISTANCE],
    /// The distance from the mover's king, before and after.
    OwnKingDistance [ROLE, 4, 4],
    /// The distance from the piece that moved last, before and after.
    ActionDistance [DISTANCE, DISTANCE],
    /// The piece that moved last time moves again: whether it had captured, and goes back.
    MovesAgain [ROLE, FLAG, FLAG],
    /// The piece takes the square that the mover's last move left, or passes over it.
    FollowsUp [ROLE, FLAG],
    Repeats [FLAG],
    /// Whether on the king's side.
    Castles [FLAG],
    GivesUpCastling [ROLE],
    /// Whether to a queen.
    Promotes [FLAG],

    // What it does for the position.

    /// The squares that the piece could go to next, before and after.
    MobilityBefore [ROLE, 10],
    MobilityAfter [ROLE, 10],
    /// The change in the number of squares that a side attacks: whether that is the mover.
    Space [FLAG, BALANCE],
    /// Whether the file has a pawn of the mover's, and one of the enemy's.
    LeavesFile [ROLE, FLAG, FLAG],
    ReachesFile [ROLE, FLAG, FLAG],
    /// Whether the pawn is passed, has a pawn beside it, and is blocked.
    PushesPawn [RANK, FLAG, FLAG, FLAG],
    /// The change in the distance to a side's nearest passed pawn or, failing that, nearest pawn:
    /// whether the pawn is the mover's, and whether it is passed.
    NearsPawn [ROLE, FLAG, FLAG, TREND, 4],
    /// The rank, from the enemy's side, of a passed pawn that the piece takes, blocks or watches.
    StopsPawn [3, RANK],
    /// Whether a pawn can drive the piece away at once, and whether one ever can.
    Outpost [ROLE, FLAG, FLAG],

    // Its tactics.

    /// The victim, and whether the move loses, trades or wins material.
    Captures [ROLE, ROLE, TREND],
    /// Takes the piece that moved last: what that had taken, and the outcome as above.
    Answers [ROLE_OR_NONE, TREND],
    /// What the exchange on the square wins.
    Exchange [ROLE, BALANCE],
    /// The cheapest attacker, whether there are more, and the number of defenders.
    LeavesAttack [ROLE, ROLE_OR_NONE, FLAG, 3],
    ReachesAttack [ROLE, ROLE_OR_NONE, FLAG, 3],
    /// The piece was loose, and whether the piece that moved last attacked it.
    Flees [ROLE, PAWNS, FLAG],
    /// The piece that wins the moved one: how far off it is, and whether it would go backward.
    HangsTo [ROLE, DISTANCE, FLAG],
    /// Another piece is loose afterwards, and whether it was before.
    LeavesLoose [ROLE, PAWNS, FLAG],
    /// Another piece is no longer loose, and whether the moved piece guards it.
    Rescues [ROLE, PAWNS, FLAG],
    /// The piece begins or ceases to guard another, and whether that one is attacked.
    Guards [FLAG, ROLE, FLAG],
    /// The target, and whether it is guarded, and was attacked by this piece before.
    Attacks [ROLE, ROLE, FLAG, FLAG],
    AttacksLastMover [ROLE, FLAG],
    /// An enemy piece becomes loose: whether the moved piece attacks it, and the move is safe.
    Threatens [ROLE, PAWNS, FLAG, FLAG],
    /// The number of new threats, a check included, and whether the move is safe.
    Threats [4, FLAG],
    /// What it takes less the worst loss that it allows, and the most that it threatens to win.
    Outcome [BALANCE, PAWNS],
    /// The piece lines up with an enemy one: the piece between, and whether that is the mover's.
    LinesUp [ROLE, ROLE, FLAG],
    /// Whether the piece shields its king or queen from a slider, before and after.
    Shields [ROLE, FLAG, FLAG],
    /// Whether the move is safe, and the number of legal replies.
    Checks [ROLE, FLAG, 5],
    /// The squares next to the enemy king that the piece attacks, and those attacked twice.
    Besieges [ROLE, 4, 3],
    /// For each king afterwards, the mover's or not: which of a knight, a bishop, a rook and a
    /// queen can check it safely, whether the queen can from next to it, and its flight squares.
    KingDanger [FLAG, 16, FLAG, 3],
    /// For each side afterwards, the mover or not: whether it has a knight fork.
    KnightFork [FLAG],

    // The layers.

    /// How far the rating is below the middle, and how far above: for the plan, then for a move.
    Rating [2, 2],
    /// How well the plan suits a piece that leaves a square, or reaches one.
    PlanFit [2, ROLE, SQUARE],
    PlanToHidden [WIDTH],
    HiddenToSecond [WIDTH],
    SecondBias [1],
    Output [1],
}

const STARTS: [usize; SIZES.len() + 1] = {
    let mut starts = [0; SIZES.len() + 1];
    let mut group = 0;
    while group < SIZES.len() {
        let (mut rows, mut value) = (1, 0);
        while value < SIZES[group].len() {
            rows *= SIZES[group][value];
            value += 1;
        }
        starts[group + 1] = starts[group] + rows;
        group += 1;
    }
    starts
};

impl Group {
    /// The row for these values. One that is too large counts as the largest.
    #[inline(always)]
    pub fn row<const N: usize>(self, values: [usize; N]) -> usize {
        let sizes = SIZES[self as usize];
        debug_assert_eq!(sizes.len(), N);
        let within = (0..N).fold(0, |row, i| row * sizes[i] + values[i].min(sizes[i] - 1));
        STARTS[self as usize] + within
    }

    /// All of its rows.
    #[inline(always)]
    pub fn rows(self) -> std::ops::Range<usize> {
        STARTS[self as usize]..STARTS[self as usize + 1]
    }
}

/// The row of a group for values of any [`Ordinal`] types, as in `row!(Leaves, role, square)`.
macro_rules! row {
    ($group:ident, $($value:expr),+) => {{
        use $crate::skill::habits::layout::{Group, Ordinal};
        Group::$group.row([$(Ordinal::ordinal($value)),+])
    }};
}
pub(super) use row;

/// A value that picks a row, counted from zero.
pub trait Ordinal {
    fn ordinal(self) -> usize;
}

macro_rules! ordinals {
    ($($type:ty: $value:ident => $ordinal:expr,)*) => {$(
        impl Ordinal for $type {
            #[inline(always)]
            fn ordinal(self) -> usize {
                let $value = self;
                $ordinal
            }
        }
    )*};
}

ordinals! {
    bool: flag => flag.into(),
    usize: count => count,
    u32: count => count as usize,
    i32: count => count.max(0) as usize,
    Rank: rank => rank.into(),
    Square: square => square.into(),
    Role: role => usize::from(role) - 1,
    Option<Role>: role => role.map_or(0, usize::from),
}

/// A gain or a loss as a value.
pub fn balance(gain: i32) -> i32 {
    gain + BALANCE as i32 / 2
}

/// The sign of a change as a value.
pub fn trend(change: i32) -> i32 {
    change.signum() + 1
}
